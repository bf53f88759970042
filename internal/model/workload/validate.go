package workload

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Check fails for a spec that is past a limit, or else for one that is not valid.
func Check(spec *v1alpha1.AppSpec) error {
	if err := CheckSize(spec); err != nil {
		return err
	}
	return Validate(spec)
}

// Validate names the first mistake that the schema cannot see, since it takes several fields to make.
// It refuses nothing that release 0.1.0 could say.
func Validate(spec *v1alpha1.AppSpec) error {
	all := All(spec)
	err := cmp.Or(checkNames(all), checkOrder(all), checkHosts(spec.Hosts, all))
	for _, w := range all {
		err = cmp.Or(err, w.checkPorts(), w.checkMounts(spec.Volumes), w.checkFiles(), w.checkSealed(), w.checkPaths(), w.checkHealthCommand(spec.GeneratedSecrets))
	}
	return err
}

func listed[T any](items []T, name func(T) string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

func nameOf(w Workload) string { return w.Name }

func checkNames(all []Workload) error {
	uses := map[string]int{}
	for _, w := range all {
		uses[w.Name]++
	}
	for _, w := range all {
		if w.Role == Job && (uses[w.Name] > 1 || w.Label() == v1alpha1.WorkloadImageCheck) {
			return fmt.Errorf("%s: the name %s is taken by another workload. Choose another", w.Field("name"), w.Name)
		}
	}
	owners := map[string]string{"localhost": "each pod itself"}
	for _, w := range all {
		// Another workload may take the name app for an alias, since a Compose file often has a proxy in front of its app.
		if !w.IsJob() && w.Role != App {
			owners[w.Name] = "the workload " + w.Name
		}
	}
	for _, w := range all {
		for _, alias := range w.Aliases {
			if owner, taken := owners[string(alias)]; taken {
				return fmt.Errorf("%s: the name %s is taken by %s. Remove it, or choose another", w.Field("aliases"), alias, owner)
			}
			if !w.HasService() {
				return fmt.Errorf("%s: an alias leads only to declared ports, and %s has none. Set its port or extraPorts", w.Field("aliases"), w.Name)
			}
			owners[string(alias)] = "an alias of " + w.Name
		}
	}
	return nil
}

func checkOrder(all []Workload) error {
	for _, w := range all {
		for _, name := range w.After {
			if indexOf(all, name) < 0 {
				return fmt.Errorf("%s: there is no workload named %q. Name one of: %s", w.Field("after"), name, listed(all, nameOf))
			}
		}
	}
	if _, cycle := statedOrder(all); cycle != nil {
		return fmt.Errorf("%s: the order is a cycle, %s, so nothing in it could start. Remove one of those entries",
			all[indexOf(all, cycle[0])].Field("after"), strings.Join(cycle, " after "))
	}
	return nil
}

func checkHosts(hosts []v1alpha1.Host, all []Workload) error {
	for _, host := range hosts {
		switch i := indexOf(all, cmp.Or(host.Workload, v1alpha1.WorkloadApp)); {
		case i < 0:
			return fmt.Errorf("spec.hosts[%s].workload: there is no workload named %q. Name one of: %s",
				host.Name, host.Workload, listed(slices.DeleteFunc(slices.Clone(all), Workload.IsJob), nameOf))
		case all[i].IsJob():
			return fmt.Errorf("spec.hosts[%s].workload: %s is a job, which serves nothing. Name the app, a component or a dependency", host.Name, host.Workload)
		case host.Port == 0 && all[i].Port == 0:
			return fmt.Errorf("spec.hosts[%s].port: %s has no port of its own. Give the one that serves this host", host.Name, all[i].Name)
		}
	}
	return nil
}

func (w Workload) checkPorts() error {
	taken := []v1alpha1.ExtraPort{withProtocol(v1alpha1.ExtraPort{ContainerPort: w.Port})}
	for _, port := range w.ExtraPorts {
		if port = withProtocol(port); slices.Contains(taken, port) {
			return fmt.Errorf("%s: %s has the port %d/%s twice, counting %s. Remove one", w.Field("extraPorts"), w.Name, port.ContainerPort, port.Protocol, w.Field("port"))
		}
		taken = append(taken, port)
	}
	return nil
}

func staysInside(relative v1alpha1.RelativePath) bool {
	return !path.IsAbs(string(relative)) && !slices.Contains(strings.Split(string(relative), "/"), "..")
}

func (w Workload) checkMounts(declared []v1alpha1.Volume) error {
	for _, mount := range w.stated().Mounts {
		if _, known := w.Volume(mount); !known {
			return fmt.Errorf("%s[%s]: there is no volume named %q. Add it to spec.volumes, which has: %s", w.Field("mounts"), mount.MountPath, mount.Volume,
				listed(declared, func(volume v1alpha1.Volume) string { return string(volume.Name) }))
		}
		if !staysInside(mount.SubPath) {
			return fmt.Errorf("%s[%s].subPath: %q must be a folder inside the volume, with no leading slash and no dot segment", w.Field("mounts"), mount.MountPath, mount.SubPath)
		}
	}
	return nil
}

func (w Workload) checkFiles() error {
	for _, files := range w.stated().Files {
		field, taken := fmt.Sprintf("%s[%s]", w.Field("files"), files.MountPath), []string(nil)
		for _, entry := range Entries(files) {
			field, name := field, path.Clean(string(entry.Path))
			if files.Entries != nil {
				field += fmt.Sprintf(".entries[%s]", entry.Path)
				// The kubelet keeps its own files in the folder, under names that start with two dots.
				if !staysInside(entry.Path) || name == "." || strings.HasPrefix(name, "..") {
					return fmt.Errorf("%s: the path must be that of a file inside the folder, with no leading slash and no dot segment", field)
				}
			}
			if _, err := Bytes(entry.Content); err != nil {
				return fmt.Errorf("%s.base64: %w. Encode the file again, or give it as text", field, err)
			}
			for _, other := range taken {
				if strings.HasPrefix(other+"/", name+"/") || strings.HasPrefix(name, other+"/") {
					return fmt.Errorf("%s: the file %s is in its way. Rename one of the two", field, other)
				}
			}
			taken = append(taken, name)
		}
	}
	return nil
}

// checkPaths leaves a clash among the kinds of mount that release 0.1.0 had to Kubernetes, which lets some pass.
func (w Workload) checkPaths() error {
	type use struct {
		field string
		old   bool
	}
	var err error
	uses := map[string]use{}
	add := func(at v1alpha1.MountPath, next use) {
		cleaned := path.Clean(string(at))
		if earlier, taken := uses[cleaned]; taken && (!earlier.old || !next.old) {
			err = cmp.Or(err, fmt.Errorf("%s: the path %s is taken by %s too. Mount only one thing there", w.Field(next.field), cleaned, w.Field(earlier.field)))
		}
		uses[cleaned] = next
	}
	if w.Storage != nil {
		add(w.Storage.MountPath, use{"storage", true})
	}
	for _, files := range w.Files {
		add(files.MountPath, use{"files", !IsInline(files) && files.Key == ""})
	}
	for _, mount := range w.Mounts {
		add(mount.MountPath, use{"mounts", false})
	}
	for _, files := range w.Files {
		for _, inner := range slices.Sorted(maps.Keys(uses)) {
			if rest, inside := strings.CutPrefix(inner, path.Clean(string(files.MountPath))+"/"); inside && IsInline(files) && !HasEntry(files, rest) {
				err = cmp.Or(err, fmt.Errorf("%s: %s lies inside %s[%s], which is read-only and has no such entry. Make it one, or mount it elsewhere",
					w.Field(uses[inner].field), inner, w.Field("files"), files.MountPath))
			}
		}
	}
	return err
}

// checkHealthCommand catches a reference that the kubelet would replace with nothing: for a probe it expands only plain values.
func (w Workload) checkHealthCommand(generated []string) error {
	if len(w.HealthCommand) == 0 {
		return nil
	}
	unexpanded := slices.Clone(generated)
	for _, variable := range w.Env {
		unexpanded = slices.DeleteFunc(unexpanded, func(name string) bool { return name == variable.Name })
		if variable.ValueFrom != nil || variable.Sealed != "" || strings.Contains(unescaped(variable.Value), "$(") {
			unexpanded = append(unexpanded, variable.Name)
		}
	}
	for _, name := range unexpanded {
		if strings.Contains(unescaped(strings.Join(w.HealthCommand, " ")), "$("+name+")") {
			return fmt.Errorf(`%s: Kubernetes cannot expand $(%s) in a probe. Let a shell read it, as in [sh, -c, 'check "$%[2]s"']`, w.Field("healthCommand"), name)
		}
	}
	return nil
}

func unescaped(text string) string { return strings.ReplaceAll(text, "$$", "") }
