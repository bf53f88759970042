package registry

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// maxConfigBytes bounds a config once its history and labels are left out, and with that the cache.
const maxConfigBytes = 32 << 10

// configFile is an image's config as a registry holds it.
type configFile struct {
	OS     string
	Config struct {
		Entrypoint, Cmd, Shell, Env, OnBuild []string
		User, WorkingDir                     string
		ExposedPorts, Volumes                map[string]struct{}
		Healthcheck                          struct {
			Test                           []string
			Interval, Timeout, StartPeriod time.Duration
			Retries                        int32
		}
	}
}

func (f configFile) imageConfig() (v1alpha1.ImageConfig, error) {
	given, health := f.Config, f.Config.Healthcheck
	config := v1alpha1.ImageConfig{
		Entrypoint: given.Entrypoint, Cmd: given.Cmd, Shell: given.Shell, Env: given.Env, User: given.User, WorkingDir: given.WorkingDir,
		Ports: slices.Sorted(maps.Keys(given.ExposedPorts)), Volumes: slices.Sorted(maps.Keys(given.Volumes)),
		OnBuild: len(given.OnBuild) > 0, HealthTest: health.Test,
	}
	check := v1alpha1.HealthCheck{
		IntervalSeconds: seconds(health.Interval), TimeoutSeconds: seconds(health.Timeout), StartPeriodSeconds: seconds(health.StartPeriod), Retries: max(0, health.Retries),
	}
	if check != (v1alpha1.HealthCheck{}) {
		config.HealthCheck = &check
	}
	switch encoded, _ := json.Marshal(config); {
	case f.OS != "linux":
		return v1alpha1.ImageConfig{}, errNoLinuxImage
	case len(encoded) > maxConfigBytes:
		return v1alpha1.ImageConfig{}, errTooLarge
	}
	return config, nil
}

func seconds(d time.Duration) int32 { return int32(min(math.Ceil(max(0, d).Seconds()), math.MaxInt32)) }
