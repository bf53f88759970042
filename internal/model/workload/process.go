package workload

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// BaselineCapabilities are those that the baseline Pod Security level lets a container add. With NET_RAW, they are the default ones.
var BaselineCapabilities = strings.Fields("AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT")

// BaselineSysctls are the kernel settings that the baseline Pod Security level allows.
var BaselineSysctls = strings.Fields(`kernel.shm_rmid_forced net.ipv4.ip_local_port_range net.ipv4.ip_local_reserved_ports net.ipv4.ip_unprivileged_port_start
	net.ipv4.ping_group_range net.ipv4.tcp_fin_timeout net.ipv4.tcp_keepalive_intvl net.ipv4.tcp_keepalive_probes net.ipv4.tcp_keepalive_time
	net.ipv4.tcp_rmem net.ipv4.tcp_syncookies net.ipv4.tcp_wmem`)

// linuxSignals lists the signals from number 1. The plugin may run on a system that numbers them otherwise.
var linuxSignals = strings.Fields(`HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ
	VTALRM PROF WINCH IO PWR SYS`)

// SignalNumber gives Linux's number for a signal such as SIGINT, int, SIGRTMIN+3 or 2. It is zero for a text that names none.
func SignalNumber(text string) int {
	const firstRealTime, last = 34, 64
	name, base := strings.TrimPrefix(strings.ToUpper(text), "SIG"), 0
	if offset, is := strings.CutPrefix(name, "RTMIN"); is {
		name, base = cmp.Or(strings.TrimPrefix(offset, "+"), "0"), firstRealTime
	}
	if number, err := strconv.ParseUint(name, 10, 8); err == nil && base+int(number) <= last {
		return base + int(number)
	}
	return slices.Index(linuxSignals, name) + 1
}

// NumericID reads the number of a user or a group. It is nil for a name.
func NumericID(text string) *int64 {
	if parsed, err := strconv.ParseUint(text, 10, 31); err == nil {
		return new(int64(parsed))
	}
	return nil
}

var (
	accountName    = regexp.MustCompile(`^\w[-\w.@]{0,99}$`)
	capabilityName = regexp.MustCompile(`^[A-Z_]+$`)
	sysctlValue    = regexp.MustCompile(`^[-0-9,\s]{1,256}$`)
)

// IsAccountName reports whether a text can be the name, or the number, of a user or a group.
func IsAccountName(text string) bool { return accountName.MatchString(text) }

// IsSysctlValue reports whether a text can be the value of one of BaselineSysctls, which all take numbers.
func IsSysctlValue(text string) bool { return sysctlValue.MatchString(text) }

// IsSupervised reports whether the helper stays beside the workload's program, to act when that exits with code 0.
func (w Workload) IsSupervised() bool { return w.OnSuccess != "" && len(w.Command) > 0 }

// HealthCommandGates reports whether the workload is ready only once its healthCommand has succeeded.
func (w Workload) HealthCommandGates() bool {
	return len(w.HealthCommand) > 0 && (w.HealthCheck == nil || w.HealthCheck.Awaited)
}

// HealthTimes is a healthCheck with Docker's defaults filled in.
func HealthTimes(check v1alpha1.HealthCheck) v1alpha1.HealthCheck {
	check.IntervalSeconds, check.TimeoutSeconds, check.Retries = cmp.Or(check.IntervalSeconds, 30), cmp.Or(check.TimeoutSeconds, 30), cmp.Or(check.Retries, 3)
	return check
}

// checkProcess refuses the fields of v1alpha1.Process that contradict each other, or that the baseline Pod Security level would refuse.
func (w Workload) checkProcess() error {
	return cmp.Or(w.checkLifecycle(), w.checkUser(), w.checkCapabilities(), w.checkSysctls())
}

func (w Workload) checkLifecycle() error {
	switch {
	case w.StopSignal != "" && SignalNumber(w.StopSignal) == 0:
		return w.mistake(w.Path("stopSignal"), fmt.Sprintf("%q is no signal", w.StopSignal), "Name one such as SIGINT")
	case w.OnSuccess != "" && w.IsJob():
		return w.mistake(w.Path("onSuccess"), "a job is done when it exits with code 0", "Remove it")
	case w.OnSuccess == v1alpha1.OnSuccessComplete && w.Role == App:
		return w.mistake(w.Path("onSuccess"), "an app that has completed would have nothing to serve", "Make this a component or a job")
	case w.HealthCheck != nil && (len(w.HealthCommand) == 0 || w.IsJob()):
		return w.mistake(w.Path("healthCheck"), "it is only for the healthCommand of a workload that keeps running", "Remove it, or set that")
	}
	for _, name := range w.AfterStarted {
		if !slices.Contains(w.After, name) {
			return w.mistake(w.Path("afterStarted"), fmt.Sprintf("%q is not in after", name), "Add it there")
		}
	}
	return nil
}

func (w Workload) checkUser() error {
	switch user, group, hasGroup := strings.Cut(w.RunAsName, ":"); {
	case w.RunAsName == "":
	case !IsAccountName(user) || hasGroup && !IsAccountName(group):
		return w.mistake(w.Path("runAsName"), fmt.Sprintf("%q is no user", w.RunAsName), "Write it as in www-data or www-data:staff")
	case w.RunAsUser != nil || w.RunAsGroup != nil || w.AsImageUser():
		return w.mistake(w.Path("runAsName"), "it takes the place of runAsUser, runAsGroup and runAsImageUser", "Set only one kind")
	case len(w.Command) == 0:
		return w.mistake(w.Path("runAsName"), "the name is looked up by a program that then starts the command, and there is none", "Set command to the image's entry point")
	}
	for _, group := range w.Groups {
		if NumericID(group) == nil && (w.RunAsName == "" || !IsAccountName(group)) {
			return w.mistake(w.Path("groups"), fmt.Sprintf("%q is no group's number", group), "Give the number, or a name together with runAsName")
		}
	}
	return nil
}

func (w Workload) checkCapabilities() error {
	if w.Capabilities == nil {
		return nil
	}
	for _, name := range w.Capabilities.Add {
		if !slices.Contains(BaselineCapabilities, name) {
			return w.mistake(w.Path("capabilities"), fmt.Sprintf("%q is beyond the baseline Pod Security level", name), "Add only: "+strings.Join(BaselineCapabilities, ", "))
		}
	}
	for _, name := range w.Capabilities.Drop {
		if !capabilityName.MatchString(name) || strings.HasPrefix(name, "CAP_") {
			return w.mistake(w.Path("capabilities"), fmt.Sprintf("%q is no capability", name), "Write it as in NET_RAW")
		}
	}
	return nil
}

func (w Workload) checkSysctls() error {
	for _, name := range slices.Sorted(maps.Keys(w.Sysctls)) {
		if !slices.Contains(BaselineSysctls, name) {
			return w.mistake(w.Path("sysctls"), fmt.Sprintf("%.100q is beyond the baseline Pod Security level", name), "Set only: "+strings.Join(BaselineSysctls, ", "))
		}
		if !IsSysctlValue(w.Sysctls[name]) {
			return w.mistake(w.Path("sysctls"), name+" takes numbers", "Correct its value")
		}
	}
	return nil
}
