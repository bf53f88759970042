package compose

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// service is one of the project's, with all that the stages have learnt of it.
type service struct {
	types.ServiceConfig
	settings serviceSettings
	env      map[string]string
	// needs holds the services in its depends_on that run.
	needs []*service

	// image is the one to run, and build how that is made, if it is.
	image string
	build *Build
	// known describes its image, or the one that it is built on.
	known knownImage

	files  []v1alpha1.Files
	mounts []v1alpha1.Mount
	// folders holds its binds of folders that have files.
	folders []boundFolder
	// droppedData holds its anonymous volumes for data that would hide files of its image.
	droppedData []v1alpha1.Mount

	ports ports
	role  workload.Role
	// name is its workload's.
	name    string
	aliases []v1alpha1.ObjectName
}

func (s *service) at(keys ...string) place { return append(place{"services", s.Name}, keys...) }

func (c *converter) service(name string) *service {
	if i := slices.IndexFunc(c.services, func(s *service) bool { return s.Name == name }); i >= 0 {
		return c.services[i]
	}
	return nil
}

func (c *converter) gatherServices() (err error) {
	skipped := map[string]bool{}
	for _, name := range c.serviceOrder() {
		config, enabled := c.project.Services[name]
		if !enabled {
			if disabled, listed := c.project.DisabledServices[name]; listed {
				c.note(place{"services", name, "profiles"}, "left out, since none of its profiles (%s) is chosen", strings.Join(disabled.Profiles, ", "))
			}
			continue
		}
		s := &service{ServiceConfig: config}
		if err := decodeStrictly(s.Extensions[extension], &s.settings); err != nil {
			return c.fault(s.at(extension), "it takes skip and job, each true or false, and publish, a list of ports: %v", err)
		}
		if skipped[name] = s.settings.Skip || s.GetScale() == 0; skipped[name] {
			c.note(s.at(), "left out, as its %s or its number of replicas asks", extension)
			continue
		}
		if s.Image == "" && s.Build == nil {
			return c.fault(s.at(), "it has neither an image nor a build")
		}
		if test := ptr.Deref(s.HealthCheck, types.HealthCheckConfig{}).Test; len(test) > 0 && !slices.Contains([]string{"CMD", "CMD-SHELL", "NONE"}, test[0]) {
			return c.fault(s.at("healthcheck", "test"), "a test that is a list must start with CMD, CMD-SHELL or NONE")
		}
		if err := c.checkKeys(s); err != nil {
			return err
		}
		if s.env, err = c.environment(s); err != nil {
			return err
		}
		c.services = append(c.services, s)
	}
	if len(c.services) == 0 {
		return c.fault(place{"services"}, "every service is left out. Choose a profile, with --profile or in spec.from.profiles")
	}
	return c.link(skipped)
}

func (c *converter) link(skipped map[string]bool) error {
	for _, s := range c.services {
		for _, name := range slices.Sorted(maps.Keys(s.DependsOn)) {
			_, disabled := c.project.DisabledServices[name]
			switch needed := c.service(name); {
			case needed != nil:
				s.needs = append(s.needs, needed)
			case skipped[name], disabled && !s.DependsOn[name].Required:
			case disabled:
				return c.fault(s.at("depends_on", name), "%s is left out by its profiles. Choose one of them, or mark this entry required: false", name)
			default:
				return c.fault(s.at("depends_on", name), "there is no service named %q", name)
			}
		}
	}
	// What is left once every service whose needs are met has been taken away is a cycle, or waits for one.
	waiting := slices.Clone(c.services)
	for before := 0; before != len(waiting); {
		before = len(waiting)
		left := sets.New(waiting...)
		waiting = slices.DeleteFunc(waiting, func(s *service) bool { return !left.HasAny(s.needs...) })
	}
	if len(waiting) == 0 {
		return nil
	}
	var cycle []string
	s := waiting[0]
	for ; !slices.Contains(cycle, s.Name); s = s.needs[slices.IndexFunc(s.needs, func(other *service) bool { return slices.Contains(waiting, other) })] {
		cycle = append(cycle, s.Name)
	}
	return c.fault(s.at("depends_on"), "this is a cycle: %s", strings.Join(append(cycle[slices.Index(cycle, s.Name):], s.Name), " needs "))
}

// words splits a name into its parts, in lower case.
func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}

// slug makes a DNS label of at most this length. A longer one ends in a hash, so that two stay apart.
func slug(name string, length int) string {
	label := cmp.Or(strings.Join(words(name), "-"), "x")
	if len(label) > length {
		return fmt.Sprintf("%s-%06x", strings.TrimRight(label[:length-7], "-"), crc32.ChecksumIEEE([]byte(name))>>8)
	}
	return label
}

// unique numbers a label that is taken.
func unique(label string, taken func(string) bool) string {
	free := label
	for i := 2; taken(free); i++ {
		free = fmt.Sprint(label, "-", i)
	}
	return free
}
