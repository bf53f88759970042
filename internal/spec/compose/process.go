package compose

import (
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
)

// setProcess writes how a service's program is started and stopped, and what its end means.
func (c *converter) setProcess(s *service, container *v1alpha1.Container) error {
	container.TTY, container.Stdin, container.Init, container.ReadOnlyRoot = s.Tty, s.StdinOpen, ptr.Deref(s.Init, false), s.ReadOnly
	if container.StopSignal = s.StopSignal; s.StopSignal != "" && (workload.SignalNumber(s.StopSignal) == 0 || len(s.StopSignal) > len("SIGRTMIN+30")) {
		return c.errorAt(s.at("stop_signal"), "%.40q is no signal. Name one such as SIGINT", s.StopSignal)
	}
	if s.StopGracePeriod != nil {
		const maxStopSeconds = 600
		if container.StopSeconds = new(min(wholeSeconds(s.StopGracePeriod), maxStopSeconds)); *container.StopSeconds < wholeSeconds(s.StopGracePeriod) {
			c.explain(s.at("stop_grace_period"), "it gets 10 minutes, which is the most")
		}
	}
	// Under Docker too, an exit fails the services that wait for its health.
	if s.role == workload.App || s.role == workload.Job || c.gatesOnHealth(s) {
		return nil
	}
	if container.OnSuccess = v1alpha1.OnSuccessComplete; s.restartsAlways() {
		container.OnSuccess = v1alpha1.OnSuccessRestart
	}
	if !s.isPlainServer() && !s.spellOutCommand(container) && !s.restartsAlways() {
		c.explain(s.at(), "its image's entry point is not known, so it may be started once more if it exits with code 0. For work that ends, write %s: {job: true}", extension)
	}
	return nil
}

func (s *service) restartsAlways() bool {
	if s.Deploy != nil && s.Deploy.RestartPolicy != nil {
		return slices.Contains([]string{"any", types.RestartPolicyAlways, types.RestartPolicyUnlessStopped}, s.Deploy.RestartPolicy.Condition)
	}
	return s.Restart == types.RestartPolicyAlways || s.Restart == types.RestartPolicyUnlessStopped
}

// isPlainServer reports whether a service is so unlikely to end that it need not run below the helper.
// That is one with a URL, and someone else's image that has ports and runs its own program.
func (s *service) isPlainServer() bool {
	if len(s.ports.web) > 0 {
		return true
	}
	// Any other command may be a script that loads rows and ends, which must not run twice.
	runsOwnProgram := len(s.Command) == 0 || strings.HasPrefix(s.Command[0], "-") ||
		s.known.Kind == catalog.Backing && len(s.config.Cmd) > 0 && s.Command[0] == s.config.Cmd[0]
	return s.build == nil && len(s.ports.all)+len(s.config.Ports) > 0 && s.Entrypoint == nil && runsOwnProgram
}

// spellOutCommand writes the image's part of the command into the container, so that the helper can start it. It reports whether the whole command is known.
func (s *service) spellOutCommand(container *v1alpha1.Container) bool {
	const maxWords, maxWordBytes = 64, 16384
	if len(container.Command) > 0 || s.config.Unread || s.Entrypoint != nil {
		return len(container.Command) > 0
	}
	args := container.Args
	if len(args) == 0 {
		args = workload.Literal(s.config.Cmd)
	}
	line := slices.Concat(workload.Literal(s.config.Entrypoint), args)
	if len(line) == 0 || len(line) > maxWords || slices.ContainsFunc(line, func(word string) bool { return len(word) > maxWordBytes }) {
		return false
	}
	program := max(1, len(s.config.Entrypoint))
	container.Command, container.Args = line[:program:program], append([]string(nil), line[program:]...)
	return true
}
