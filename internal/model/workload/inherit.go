package workload

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func inherit(app, own v1alpha1.Container) v1alpha1.Container {
	// As in a Pod, a new command does not get the old one's arguments.
	if len(own.Command) == 0 {
		own.Command = app.Command
		if len(own.Args) == 0 {
			own.Args = app.Args
		}
	}
	own.Env = overlay(app.Env, own.Env, func(v v1alpha1.EnvVar) string { return v.Name })
	own.EnvFrom = slices.Concat(app.EnvFrom, own.EnvFrom)

	// What an heir mounts at a path takes the place of what the app has there, of either kind.
	files := slices.DeleteFunc(slices.Clone(app.Files), func(f v1alpha1.Files) bool {
		return slices.ContainsFunc(own.Mounts, func(m v1alpha1.Mount) bool { return samePath(m.MountPath, f.MountPath) })
	})
	mounts := slices.DeleteFunc(slices.Clone(app.Mounts), func(m v1alpha1.Mount) bool {
		return slices.ContainsFunc(own.Files, func(f v1alpha1.Files) bool { return samePath(m.MountPath, f.MountPath) })
	})
	own.Files = overlay(files, own.Files, func(f v1alpha1.Files) string { return string(f.MountPath) })
	own.Mounts = overlay(mounts, own.Mounts, func(m v1alpha1.Mount) string { return path.Clean(string(m.MountPath)) })

	own.Resources, own.WorkingDir = cmp.Or(own.Resources, app.Resources), cmp.Or(own.WorkingDir, app.WorkingDir)
	own.Architecture = cmp.Or(own.Architecture, app.Architecture)
	if own.RunAsName == "" {
		if own.RunAsUser == nil && !isTrue(own.RunAsImageUser) {
			own.RunAsUser, own.RunAsImageUser, own.RunAsName = app.RunAsUser, cmp.Or(own.RunAsImageUser, app.RunAsImageUser), app.RunAsName
		}
		own.RunAsGroup = cmp.Or(own.RunAsGroup, app.RunAsGroup)
	}
	own.Process = inheritProcess(app.Process, own.Process)
	return own
}

// inheritProcess passes on what a program may do. How it is checked and how it ends belong to the one program, and are not inherited.
func inheritProcess(app, own v1alpha1.Process) v1alpha1.Process {
	own.Init, own.ReadOnlyRoot, own.Capabilities = own.Init || app.Init, own.ReadOnlyRoot || app.ReadOnlyRoot, cmp.Or(own.Capabilities, app.Capabilities)
	if len(own.Groups) == 0 {
		own.Groups = app.Groups
	}
	if len(own.Sysctls) == 0 {
		own.Sysctls = app.Sysctls
	}
	return own
}

// AsImageUser reports whether the workload runs as whoever its image says.
func (w Workload) AsImageUser() bool { return isTrue(w.RunAsImageUser) }

func isTrue(option *bool) bool { return option != nil && *option }

func samePath(a, b v1alpha1.MountPath) bool { return path.Clean(string(a)) == path.Clean(string(b)) }

// overlay replaces in place, so that an inherited $(NAME) sees the new value.
func overlay[T any](base, own []T, key func(T) string) []T {
	merged := slices.Clone(base)
	for _, item := range own {
		if i := slices.IndexFunc(merged, func(other T) bool { return key(other) == key(item) }); i >= 0 {
			merged[i] = item
		} else {
			merged = append(merged, item)
		}
	}
	return merged
}

func (w Workload) inherits(field string) bool {
	if w.Own == nil {
		return false
	}
	switch top, _, _ := strings.Cut(field, "."); top {
	case "image":
		return true
	case "runAsUser", "runAsImageUser", "runAsName":
		return w.Own.RunAsUser == nil && w.Own.RunAsImageUser == nil && w.Own.RunAsName == ""
	case "capabilities":
		return w.Own.Capabilities == nil
	case "groups":
		return len(w.Own.Groups) == 0
	case "sysctls":
		return len(w.Own.Sysctls) == 0
	case "resources":
		return w.Own.Resources == nil
	case "architecture":
		return w.Own.Architecture == ""
	case "workingDir":
		return w.Own.WorkingDir == ""
	case "files":
		return len(w.Own.Files) == 0
	case "mounts":
		return len(w.Own.Mounts) == 0
	case "env":
		return len(w.Own.Env)+len(w.Own.EnvFrom) == 0
	default:
		return false
	}
}
