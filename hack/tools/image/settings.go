package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// settings are the changes to the base image's config.
type settings struct {
	user, workdir, stopSignal   string
	entrypoint, cmd             words
	env, labels, volumes, ports []string
	health                      v1.HealthConfig
}

// words is a command line, given as a JSON list or as text that is split at spaces.
type words []string

func (w *words) set(text string) error {
	if strings.HasPrefix(text, "[") {
		return json.Unmarshal([]byte(text), w)
	}
	*w = strings.Fields(text)
	return nil
}

func (s *settings) addFlags() {
	repeated := func(name, usage string, values *[]string) {
		flag.Func(name, usage+"; may repeat", func(value string) error { *values = append(*values, value); return nil })
	}
	flag.StringVar(&s.user, "user", "", "user to run as")
	flag.StringVar(&s.workdir, "workdir", "", "folder to start in")
	flag.StringVar(&s.stopSignal, "stop-signal", "", "signal that stops the container")
	flag.Func("entrypoint", "entry point, as a JSON list or split at spaces", s.entrypoint.set)
	flag.Func("cmd", "default arguments, as a JSON list or split at spaces", s.cmd.set)
	repeated("env", "NAME=VALUE", &s.env)
	repeated("label", "NAME=VALUE", &s.labels)
	repeated("volume", "folder that is a volume", &s.volumes)
	repeated("expose", "PORT or PORT/udp", &s.ports)
	flag.Func("health-cmd", "health check, as a JSON list or a line for the shell", s.setHealthCheck)
	flag.DurationVar(&s.health.Interval, "health-interval", 0, "time between health checks")
	flag.DurationVar(&s.health.Timeout, "health-timeout", 0, "time after which a health check fails")
	flag.DurationVar(&s.health.StartPeriod, "health-start-period", 0, "time in which failed health checks do not count")
	flag.IntVar(&s.health.Retries, "health-retries", 0, "failed health checks in a row that make the container unhealthy")
}

func (s *settings) setHealthCheck(text string) error {
	if !strings.HasPrefix(text, "[") {
		s.health.Test = []string{"CMD-SHELL", text}
		return nil
	}
	var command words
	err := command.set(text)
	s.health.Test = append([]string{"CMD"}, command...)
	return err
}

func (s *settings) applyTo(config *v1.Config) {
	config.User = cmp.Or(s.user, config.User)
	config.WorkingDir = cmp.Or(s.workdir, config.WorkingDir)
	config.StopSignal = cmp.Or(s.stopSignal, config.StopSignal)
	if len(s.entrypoint) > 0 {
		config.Entrypoint, config.Cmd = s.entrypoint, nil
	}
	if len(s.cmd) > 0 {
		config.Cmd = s.cmd
	}
	if s.health.Test != nil {
		config.Healthcheck = &s.health
	}
	for _, variable := range s.env {
		name, _, _ := strings.Cut(variable, "=")
		config.Env = append(slices.DeleteFunc(config.Env, func(old string) bool { return strings.HasPrefix(old, name+"=") }), variable)
	}
	for _, volume := range s.volumes {
		put(&config.Volumes, volume, struct{}{})
	}
	for _, port := range s.ports {
		number, protocol, _ := strings.Cut(port, "/")
		put(&config.ExposedPorts, number+"/"+cmp.Or(protocol, "tcp"), struct{}{})
	}
	for _, label := range s.labels {
		key, value, _ := strings.Cut(label, "=")
		put(&config.Labels, key, value)
	}
}

func put[V string | struct{}](entries *map[string]V, key string, value V) {
	if *entries == nil {
		*entries = map[string]V{}
	}
	(*entries)[key] = value
}
