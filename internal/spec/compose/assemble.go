package compose

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// assemble writes the spec from what the stages have found, and checks it.
func (c *converter) assemble() (err error) {
	spec := &c.result.Spec
	if spec.About, err = c.about(); err != nil {
		return err
	}
	spec.GeneratedSecrets, spec.VolumeOrigins = c.settings.GeneratedSecrets, c.origins()
	for _, v := range c.volumes {
		spec.Volumes = append(spec.Volumes, v.Volume)
	}
	c.result.Services = map[string]string{}
	for _, s := range c.services {
		c.result.Services[s.name] = s.Name
		container, err := c.container(s)
		if err = cmp.Or(err, c.checkNeeds(s)); err != nil {
			return err
		}
		if s.settings.Check {
			if err := c.addCheck(s, container); err != nil {
				return err
			}
			continue
		}
		image, name := v1alpha1.Image(s.image), v1alpha1.WorkloadName(s.name)
		switch port, network := s.network(); s.role {
		case workload.App:
			spec.Image, spec.Port, spec.Container, spec.Network, spec.Rollout = image, port, container, network, c.rollout(s)
		case workload.Job:
			spec.Jobs = append(spec.Jobs, v1alpha1.Job{Name: v1alpha1.ShortName(name), Image: image, When: ptr.Deref(s.settings.When, ""), Container: container})
		case workload.Dependency:
			spec.Dependencies = append(spec.Dependencies, v1alpha1.Dependency{Name: name, Image: image, Port: port, Container: container, Network: network, Rollout: c.rollout(s)})
		default:
			spec.Components = append(spec.Components, v1alpha1.Component{Name: name, Image: image, Port: port, Container: container, Network: network, Rollout: c.rollout(s)})
		}
		if err := cmp.Or(c.checkCount(s.at(), "jobs", len(spec.Jobs), 10), c.checkCount(s.at(), "services of its kind", max(len(spec.Dependencies), len(spec.Components)), 50)); err != nil {
			return err
		}
	}
	if err := c.checkCount(keyPath{extension}, "generated secrets", len(spec.GeneratedSecrets), 32); err != nil {
		return err
	}
	if err := workload.Check(spec); err != nil {
		return c.errorAt(c.serviceWithMistake(err).at(), "as a preview, %v", err)
	}
	return nil
}

// rollout follows deploy.update_config.order. Without one it is empty, and the workload's volumes decide.
func (c *converter) rollout(s *service) v1alpha1.Rollout {
	if s.Deploy == nil || s.Deploy.UpdateConfig == nil {
		return ""
	}
	switch order := s.Deploy.UpdateConfig.Order; {
	case order == "stop-first":
		return v1alpha1.RolloutStopFirst
	case order != "start-first":
		return ""
	case s.role == workload.Dependency && c.writesVolume(s):
		c.note(s.at("deploy", "update_config", "order"), "it stops first all the same, since two versions of it must never write to its volume")
		return ""
	default:
		return v1alpha1.RolloutOverlap
	}
}

func (s *service) network() (port *v1alpha1.Port, network v1alpha1.Network) {
	network.Aliases, network.AnyPort = s.aliases, len(s.ports.all) == 0 || s.ports.truncated && s.role != workload.App
	for _, other := range s.ports.all {
		if other != (v1alpha1.ExtraPort{ContainerPort: s.ports.probed}) {
			network.ExtraPorts = append(network.ExtraPorts, other)
		}
	}
	// The ports are sorted, or a new mention of one could reorder them and so restart a database.
	slices.SortFunc(network.ExtraPorts, func(a, b v1alpha1.ExtraPort) int {
		return cmp.Or(cmp.Compare(a.ContainerPort, b.ContainerPort), cmp.Compare(a.Protocol, b.Protocol))
	})
	if s.ports.probed != 0 {
		port = &v1alpha1.Port{ContainerPort: s.ports.probed, SetEnv: new(false)}
	}
	return port, network
}

// serviceWithMistake finds the service whose workload an error of workload.Check is about. One about the whole spec goes to the app.
func (c *converter) serviceWithMistake(err error) *service {
	if mistake, is := errors.AsType[*workload.Mistake](err); is {
		if i := slices.IndexFunc(c.services, func(s *service) bool { return s.name == mistake.Workload }); i >= 0 {
			return c.services[i]
		}
	}
	return c.app
}

func (c *converter) checkCount(at keyPath, what string, count, limit int) error {
	if count > limit {
		return c.errorAt(at, "a preview may have %d %s, and this makes %d", limit, what, count)
	}
	return nil
}

// checkLimits repeats the limits of the CRD's schema, because the API server's refusal could not name a line of the Compose file.
func (c *converter) checkLimits(s *service, container v1alpha1.Container) error {
	longest := func(texts []string) (length int) {
		for _, text := range texts {
			length = max(length, len(text))
		}
		return length
	}
	err := cmp.Or(
		c.checkCount(s.at("entrypoint"), "words there", len(container.Command), 64), c.checkCount(s.at("command"), "words there", len(container.Args), 128),
		c.checkCount(s.at("command"), "bytes in a word", longest(slices.Concat(container.Command, container.Args, container.HealthCommand)), 16384),
		c.checkCount(s.at("healthcheck"), "words there", len(container.HealthCommand), 64),
		c.checkCount(s.at("depends_on"), "entries there", len(container.After), 64), c.checkCount(s.at("environment"), "variables there", len(container.Env), 1024),
	)
	for _, variable := range container.Env {
		if err == nil {
			err = c.checkCount(s.at("environment", variable.Name), "bytes in "+variable.Name, len(variable.Value), 32768)
		}
	}
	for _, mount := range container.Mounts {
		if err == nil && !path.IsAbs(string(mount.MountPath)) {
			err = c.errorAt(s.at("tmpfs"), "%q must be an absolute path", mount.MountPath)
		}
	}
	return err
}
