package compose

import (
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
)

// honouredKeys lists the keys of a service that some stage reads, and harmlessKeys those that make no difference to a preview.
var (
	honouredKeys = strings.Fields(`build cap_add cap_drop command configs container_name cpus depends_on deploy entrypoint env_file environment expose extends
		extra_hosts group_add healthcheck hostname image init links mem_limit mem_reservation network_mode networks platform ports profiles read_only restart
		scale secrets shm_size stdin_open stop_grace_period stop_signal sysctls tmpfs tty user volumes volumes_from working_dir`)
	harmlessKeys = strings.Fields(`annotations attach blkio_config cgroup_parent cpu_count cpu_percent cpu_period cpu_quota cpu_rt_period cpu_rt_runtime
		cpu_shares cpuset develop domainname isolation label_file labels logging mac_address mem_swappiness memswap_limit oom_kill_disable
		oom_score_adj pids_limit pull_policy pull_refresh_after storage_opt`)
)

// nodeKeys lists the keys for which the node's own setting stands. They seldom change what a service does.
var nodeKeys = strings.Fields("credential_spec runtime security_opt ulimits userns_mode uts")

// droppedKeys says, for some keys that are dropped, what a preview does instead. Any other unlisted key is dropped with a general note.
var droppedKeys = map[string]string{
	"ipc":        "each pod has its own; shm_size gives it more shared memory",
	"post_start": "make it a job that depends on this service",
}

const leaveOutAdvice = "Take it out in compose.preview.yaml, or leave the service out with x-preview: {skip: true}"

// refusedKey finds a key with which a service cannot run in a preview, and says why.
func refusedKey(s *service) (key, cause string) {
	var reserved []types.DeviceRequest
	if s.Deploy != nil && s.Deploy.Resources.Reservations != nil {
		reserved = s.Deploy.Resources.Reservations.Devices
	}
	for _, rule := range []struct {
		applies    bool
		key, cause string
	}{
		{s.Privileged, "privileged", "a preview's containers have no privileges on their node"},
		{len(s.Devices) > 0, "devices", "a preview gets none of its node's devices"},
		{len(s.DeviceCgroupRules) > 0, "device_cgroup_rules", "a preview gets none of its node's devices"},
		{len(s.Gpus) > 0, "gpus", "a preview gets none of its node's devices"},
		{len(reserved) > 0, "deploy", "a preview gets none of its node's devices"},
		{s.UseAPISocket, "use_api_socket", "a preview has no Docker engine"},
		{s.NetworkMode == "host", "network_mode", "a preview cannot use its node's network"},
		{strings.Contains(s.NetworkMode, ":"), "network_mode", "each service has a network of its own, and reaches the others by name"},
		{s.Pid != "", "pid", "a service sees only its own processes"},
		{s.Cgroup == "host", "cgroup", "a preview shares no namespace with its node"},
		{len(s.PreStart) > 0, "pre_start", "what must run first has to be a service, awaited with service_completed_successfully"},
		{s.Provider != nil, "provider", "a preview runs only images"},
	} {
		if rule.applies {
			return rule.key, rule.cause
		}
	}
	return "", ""
}

// refusableKeys lists the keys that refusedKey judges by their values. With any value that it accepts, they are harmless.
var refusableKeys = strings.Fields("privileged devices device_cgroup_rules gpus use_api_socket pid cgroup pre_start provider")

func (c *converter) checkKeys(s *service) error {
	if key, cause := refusedKey(s); key != "" {
		return c.errorAt(s.at(key), "%s. %s", cause, leaveOutAdvice)
	}
	for _, key := range c.serviceKeys[s.Name] {
		switch {
		case slices.Contains(honouredKeys, key), slices.Contains(harmlessKeys, key), slices.Contains(refusableKeys, key), strings.HasPrefix(key, "x-"):
		case slices.Contains(nodeKeys, key):
			c.explain(s.at(key), "dropped: the node's own setting is used")
		case droppedKeys[key] != "":
			c.note(s.at(key), "dropped: %s", droppedKeys[key])
		default:
			c.note(s.at(key), "dropped: a preview has no such setting")
		}
	}
	if s.GetScale() > 1 {
		c.explain(s.at(scaleKey(s)), "it runs once, not %d times", s.GetScale())
	}
	if s.NetworkMode == "none" {
		c.note(s.at("network_mode"), "dropped: every pod has a network, so it can reach what the other services can")
	}
	return nil
}

func scaleKey(s *service) string {
	if s.Scale != nil {
		return "scale"
	}
	return "deploy"
}
