package compose

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	imagename "github.com/distribution/reference"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
	"neuralops.ca/preview-operator/internal/spec/compose/dockerfile"
)

// These bound spec.imageConfigs. A config that is past one of them is recorded as unread.
const (
	maxConfigBytes, maxRecordBytes = 4 << 10, 64 << 10
	maxConfigVolumes               = 32
)

// recordedConfigs gives what the running preview was converted with.
// An image that it runs and has no record of was converted without its config.
func recordedConfigs(running *v1alpha1.AppSpec) []v1alpha1.ImageConfig {
	if running == nil {
		return nil
	}
	recorded := slices.Clone(running.ImageConfigs)
	for _, w := range workload.All(running) {
		if indexOfConfig(recorded, w.Image) < 0 {
			recorded = append(recorded, v1alpha1.ImageConfig{Image: w.Image, Unread: true})
		}
	}
	return recorded
}

func indexOfConfig(configs []v1alpha1.ImageConfig, image string) int {
	return slices.IndexFunc(configs, func(config v1alpha1.ImageConfig) bool { return config.Image == image })
}

// recordConfigs gives a config for each image. The preview's record wins even where it says that the image was unread,
// since another answer would change the pod, and a database without a volume would lose its rows.
func (c *converter) recordConfigs(images []string) (record []v1alpha1.ImageConfig) {
	recorded := recordedConfigs(c.Running)
	known := recorded
	lacking := slices.DeleteFunc(slices.Clone(images), func(image string) bool { return indexOfConfig(known, image) >= 0 })
	if c.ReadConfigs != nil && len(lacking) > 0 {
		known = slices.Concat(known, c.ReadConfigs(lacking))
	}
	room := maxRecordBytes
	for _, image := range images {
		config := standInFor(image, recorded)
		if i := indexOfConfig(known, image); i >= 0 {
			config = recordable(known[i])
		}
		if encoded, _ := json.Marshal(config); len(encoded) > min(maxConfigBytes, room) || len(config.Volumes) > maxConfigVolumes {
			config = v1alpha1.ImageConfig{Image: image, Unread: true}
		} else {
			room -= len(encoded)
		}
		record = append(record, config)
	}
	return record
}

// standInFor is the config of an image that could not be read. It has the volumes of another tag that the preview runs, so that their data stays mounted.
func standInFor(image string, recorded []v1alpha1.ImageConfig) v1alpha1.ImageConfig {
	config := v1alpha1.ImageConfig{Image: image, Unread: true}
	for _, other := range recorded {
		if len(config.Volumes) == 0 && repositoryOf(other.Image) == repositoryOf(image) {
			config.Volumes = recordable(other).Volumes
		}
	}
	return config
}

func repositoryOf(image string) string {
	if named, err := imagename.ParseNormalizedNamed(image); err == nil {
		return named.Name()
	}
	return image
}

// harmlessVariable matches what a Dockerfile's paths, ports and users are made of. Any other value may be a
// password that was built into the image, and more people may read a preview than may pull its images.
var harmlessVariable = regexp.MustCompile(`^\w+=(|/[\w./:@-]*|\d{1,5})$|^\w*(USER|GROUP)(_?NAME)?=[a-z_][a-z0-9_-]*$`)

var secretName = regexp.MustCompile(`(?i)^\w*(pass(word|wd|phrase)?|secret|token|key|pin)=`)

// recordable gives a config the one form in which the converter uses it, so that a later conversion from the record gives the same spec.
func recordable(given v1alpha1.ImageConfig) v1alpha1.ImageConfig {
	config := *given.DeepCopy()
	for i, entry := range config.Env {
		name, value, _ := strings.Cut(entry, "=")
		if heap := heapOption.FindAllString(value, 2); len(heap) > 0 { // Of a JVM's options, only its heap's size is used.
			config.Env[i] = name + "=" + strings.Join(strings.Fields(strings.Join(heap, " ")), " ")
		} else if !harmlessVariable.MatchString(entry) || secretName.MatchString(entry) {
			config.Env[i] = name
		}
	}
	for i, folder := range config.Volumes {
		config.Volumes[i] = path.Join("/", folder)
	}
	config.Ports, config.Volumes = dockerfile.NumberedPorts(config.Ports), slices.Compact(slices.Sorted(slices.Values(config.Volumes)))
	if len(config.HealthTest) < 2 || config.HealthTest[0] != "CMD" && config.HealthTest[0] != "CMD-SHELL" {
		config.HealthTest = nil
	}
	return config
}

// tellOfUnread says which configs are not known. For a base, or an image in the catalog, little is lost by that.
func (c *converter) tellOfUnread(record []v1alpha1.ImageConfig) {
	var matter []string
	var first *service
	for _, config := range record {
		i := slices.IndexFunc(c.services, func(s *service) bool { return s.image == config.Image && s.known.Kind == catalog.Unknown })
		switch {
		case !config.Unread:
		case i < 0 || c.ReadConfigs == nil:
			c.explain(nil, "the config of %s was not read, so only the files tell how it runs", config.Image)
		case first == nil:
			first = c.services[i]
			fallthrough
		default:
			matter = append(matter, config.Image)
		}
	}
	if first != nil {
		c.note(first.at("image"), "the HEALTHCHECK, EXPOSE, VOLUME and USER of %s could not be read. State those that matter here, or let the registry be read and delete the preview so that it is made anew", strings.Join(matter, ", "))
	}
}
