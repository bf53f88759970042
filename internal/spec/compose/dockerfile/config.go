package dockerfile

import (
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const (
	// Scratch is the base that is no image.
	Scratch    = "scratch"
	maxVolumes = 32
)

// phpServer matches the official images on whose working folder Dockerfiles commonly rely.
var phpServer = regexp.MustCompile(`^(docker\.io/)?(library/)?(php:.*(apache|fpm)|wordpress($|:))`)

// stageOn starts a stage from an image.
func (r *reader) stageOn(image string) *Stage {
	stage := &Stage{Base: image, variables: variables{}}
	if image == r.Base.Image && image != "" {
		stage.Config = inherited(r.Base)
	} else {
		stage.Config.Unread = image != Scratch
	}
	if stage.Config.Unread && stage.Config.WorkingDir == "" && phpServer.MatchString(image) {
		stage.Config.WorkingDir = "/var/www/html"
	}
	for _, entry := range stage.Config.Env {
		name, value, given := strings.Cut(entry, "=")
		if !given {
			value = unknown
		}
		stage.variables.set(name, value)
	}
	return stage
}

// inherited is the config with which a stage starts. The ONBUILD instructions of its base may change any part of it.
func inherited(base v1alpha1.ImageConfig) v1alpha1.ImageConfig {
	config := *base.DeepCopy()
	config.Image, config.Unread, config.OnBuild = "", base.Unread || base.OnBuild, false
	return config
}

// certain returns a text that the config needs. If some of it is unknown, the config becomes Unread instead.
func (r *reader) certain(text string) string {
	if strings.Contains(text, unknown) || len(text) > maxWordBytes {
		r.stage.Config.Unread = true
		return ""
	}
	return text
}

// setEnv copies one of the stage's variables to its config.
func (s *Stage) setEnv(name string) {
	value, set := s.variables[name]
	if !set {
		return
	}
	entry := name + "=" + value
	if strings.Contains(value, unknown) {
		entry = name
	}
	if i := slices.IndexFunc(s.Config.Env, func(other string) bool { key, _, _ := strings.Cut(other, "="); return key == name }); i >= 0 {
		s.Config.Env[i] = entry
	} else {
		s.Config.Env = append(s.Config.Env, entry)
	}
}

func (r *reader) readVolume(operands []string) {
	config := &r.stage.Config
	for _, operand := range operands {
		if len(config.Volumes) >= maxVolumes {
			config.Unread = true
			return
		}
		// Docker counts a relative one from the root, and not from the working folder.
		if folder := r.certain(r.word(operand, r.stage.variables)); folder != "" && !slices.Contains(config.Volumes, path.Join("/", folder)) {
			config.Volumes = append(config.Volumes, path.Join("/", folder))
		}
	}
}

// command gives the words of a CMD or an ENTRYPOINT. One that is no list is run by the shell that the stage has at that line.
func (r *reader) command(operands []string, isList bool) []string {
	if isList {
		return operands
	}
	shell := r.stage.Config.Shell
	if len(shell) == 0 {
		shell = []string{"/bin/sh", "-c"}
	}
	return append(slices.Clip(shell), strings.Join(operands, " "))
}

// readHealthCheck replaces the whole of the base's check, its times too.
func (r *reader) readHealthCheck(operands, flags []string, isList bool) {
	config := &r.stage.Config
	switch config.HealthCheck = nil; {
	case !strings.EqualFold(operands[0], "CMD") || len(operands) == 1:
		config.HealthTest = []string{"NONE"}
		return
	case isList:
		config.HealthTest = append([]string{"CMD"}, operands[1:]...)
	default:
		config.HealthTest = []string{"CMD-SHELL", strings.Join(operands[1:], " ")}
	}
	var check v1alpha1.HealthCheck
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, "=")
		duration, _ := time.ParseDuration(value) // The builder refuses what is malformed.
		switch name {
		case "--interval":
			check.IntervalSeconds = seconds(duration)
		case "--timeout":
			check.TimeoutSeconds = seconds(duration)
		case "--start-period":
			check.StartPeriodSeconds = seconds(duration)
		case "--retries":
			retries, _ := strconv.ParseInt(value, 10, 32)
			check.Retries = int32(max(0, retries))
		}
	}
	if check != (v1alpha1.HealthCheck{}) {
		config.HealthCheck = &check
	}
}

func seconds(d time.Duration) int32 { return int32(min(math.Ceil(max(0, d).Seconds()), math.MaxInt32)) }

// NumberedPorts writes each port of the operands of EXPOSE once, as in 80/tcp.
func NumberedPorts(operands []string) (ports []string) {
	for _, operand := range operands {
		numbers, protocol, _ := strings.Cut(strings.ToLower(operand), "/")
		if protocol == "" {
			protocol = "tcp"
		}
		from, to, isRange := strings.Cut(numbers[strings.LastIndex(numbers, ":")+1:], "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.ParseUint(from, 10, 16)
		last, lastErr := strconv.ParseUint(to, 10, 16)
		for number := max(first, 1); firstErr == nil && lastErr == nil && number <= last && len(ports) < maxPorts; number++ {
			if port := fmt.Sprintf("%d/%s", number, protocol); !slices.Contains(ports, port) {
				ports = append(ports, port)
			}
		}
	}
	return ports
}
