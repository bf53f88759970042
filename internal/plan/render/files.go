package render

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// oneFile is the path, in its volume, of a file that is mounted alone.
const oneFile = "file"

// ConfigMaps renders a workload's inline files. Each is named by its content, so the version that
// serves keeps its own during a rollout, and workloads that inherit the app's files share them.
func (r Renderer) ConfigMaps(w workload.Workload) (all []*corev1.ConfigMap) {
	for _, files := range w.Files {
		if workload.IsInline(files) && !workload.IsSealed(files) && !copiesNothing(files) {
			all = append(all, r.configMap(files))
		}
	}
	return all
}

func (r Renderer) configMap(files v1alpha1.Files) *corev1.ConfigMap {
	if known := r.configMaps[files]; known != nil {
		return known
	}
	configMap := &corev1.ConfigMap{Immutable: new(true), Data: map[string]string{}, BinaryData: map[string][]byte{}}
	var contents [][]byte
	for i, entry := range workload.Entries(files) {
		content, _ := workload.Bytes(entry.Content) // A spec that cannot be decoded is refused.
		if contents = append(contents, content); utf8.Valid(content) {
			configMap.Data[strconv.Itoa(i)] = string(content)
		} else {
			configMap.BinaryData[strconv.Itoa(i)] = content
		}
	}
	configMap.ObjectMeta = r.meta(dotted(r.App, "files."+Hash(contents)), Labels(r.App))
	r.configMaps[files] = configMap
	return configMap
}

func (r Renderer) mountFiles(w workload.Workload, pod *corev1.PodSpec) {
	sealed := r.sealedName(w)
	if sealed != "" {
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: sealedVolume, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: sealed}}})
	}
	container := &pod.Containers[0]
	for i, files := range w.Files {
		if files.FromImage != nil || copiesNothing(files) {
			continue
		}
		volume := r.filesVolume(w, i)
		if pod.Volumes = append(pod.Volumes, volume); workload.IsCopied(files) {
			continue
		}
		mount := corev1.VolumeMount{Name: volume.Name, MountPath: string(files.MountPath), ReadOnly: true}
		if workload.IsOneFile(files) {
			mount.SubPath = oneFile
		}
		container.VolumeMounts = append(container.VolumeMounts, mount)
	}
	for _, f := range r.fillings(w) {
		if f.ownMount != nil {
			addVolume(pod, copiesVolume(f.volume))
			container.VolumeMounts = append(container.VolumeMounts, *f.ownMount)
		}
	}
}

// copiesNothing reports whether some files are an empty folder that the helper makes.
func copiesNothing(files v1alpha1.Files) bool {
	return workload.IsCopied(files) && files.Entries != nil && len(*files.Entries) == 0
}

// filesVolume is the ConfigMap or Secret that holds a workload's files of this index.
func (r Renderer) filesVolume(w workload.Workload, i int) corev1.Volume {
	files := w.Files[i]
	volume, items := corev1.Volume{Name: workload.FilesVolume + strconv.Itoa(i)}, []corev1.KeyToPath(nil)
	if files.Key != "" {
		items = []corev1.KeyToPath{{Key: files.Key, Path: oneFile}}
	}
	for j, entry := range workload.Entries(files) {
		items = append(items, corev1.KeyToPath{Key: strconv.Itoa(j), Path: path.Clean(cmp.Or(string(entry.Path), oneFile)), Mode: mode(entry.Content)})
	}
	switch {
	case files.Secret != "":
		volume.Secret = &corev1.SecretVolumeSource{SecretName: string(files.Secret), Items: items, DefaultMode: mode(files.Content)}
	case files.ConfigMap != "":
		volume.ConfigMap = &corev1.ConfigMapVolumeSource{LocalObjectReference: local(files.ConfigMap), Items: items, DefaultMode: mode(files.Content)}
	case workload.IsSealed(files):
		for j := range items {
			items[j].Key = sealedFileKey(i, j)
		}
		volume.Name = workload.InlineVolume + strconv.Itoa(i)
		volume.Secret = &corev1.SecretVolumeSource{SecretName: r.sealedName(w), Items: items, DefaultMode: mode(files.Content)}
	default:
		volume.Name = workload.InlineVolume + strconv.Itoa(i)
		volume.ConfigMap = &corev1.ConfigMapVolumeSource{Items: items, DefaultMode: mode(files.Content)}
		volume.ConfigMap.Name = r.configMap(files).Name
	}
	return volume
}

func addVolume(pod *corev1.PodSpec, volume corev1.Volume) {
	if !slices.ContainsFunc(pod.Volumes, func(other corev1.Volume) bool { return other.Name == volume.Name }) {
		pod.Volumes = append(pod.Volumes, volume)
	}
}

func mode(content v1alpha1.Content) *int32 {
	if content.Executable {
		return new(int32(0o755))
	}
	return nil
}

func local(name v1alpha1.ObjectName) corev1.LocalObjectReference {
	return corev1.LocalObjectReference{Name: string(name)}
}
