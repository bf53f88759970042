package render

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/fill"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const (
	// filesKey is an annotation that changes with what the helper puts in place, and so makes that part of the revision.
	filesKey = "platform.neuralops.ca/files"
	// refillKey is an annotation that names the pod's volumes which have been lost, and so may be empty again.
	refillKey = "platform.neuralops.ca/lost-volumes"
)

// markFillings is the part of fill that comes before the revision is set.
func (r Renderer) markFillings(w workload.Workload, template *corev1.PodTemplateSpec) {
	var tasks []fill.Task
	for _, f := range r.fillings(w) {
		tasks = append(tasks, f.Task)
	}
	if tasks != nil {
		template.Annotations[filesKey] = Hash(tasks)
	}
}

// fill adds an init container for each image that a pod's files come from. That is done after the revision is set, since the
// containers also depend on the app's generation and on the other workloads, and neither of those may restart the pod.
func (r Renderer) fill(w workload.Workload, template *corev1.PodTemplateSpec) {
	own := r.fillings(w)
	all := slices.Concat(own, r.borrowed(w, own))
	var lost []string
	for _, f := range all {
		if f.IsLasting && r.isLost(f.Volume) && !slices.Contains(lost, f.Volume) {
			lost = append(lost, f.Volume)
		}
	}
	if lost != nil {
		template.Annotations[refillKey] = strings.Join(lost, ",")
	}
	all = slices.DeleteFunc(all, func(f filling) bool { return r.isKnownDone(w, f) })
	// Each container takes about a second, so files that are in no image join the first that there is.
	spare := ""
	if i := slices.IndexFunc(all, func(f filling) bool { return f.image != "" }); i >= 0 {
		spare = all[i].image
	}
	for _, f := range all {
		f.App, f.Generation, f.MayGoBack = string(r.App.GetUID()), r.App.GetGeneration(), r.mayGoBack(w, f)
		f.Rivals, f.Points = r.rivals(f), r.points(w, f)
		// A check's image never replaces the files that it is to test. A Fill yields to its rivals anyway, but the other kinds would merge with theirs.
		if w.IsCheck() && f.image == w.Image && f.Kind != fill.Fill && len(f.Rivals) > 0 {
			f.OnlyFirst, f.Rivals = true, nil
		}
		container := r.fillContainer(w, &template.Spec, cmp.Or(f.image, spare))
		if f.IsOwn = r.needsWorkloadsUser(w, f); f.IsOwn {
			container = r.fillContainerAsUser(w, &template.Spec)
		} else if f.mayBeOpened && r.hasUnknownUser(w) {
			f.IsOpen = true
		}
		addTask(&template.Spec, container, f)
	}
}

func (r Renderer) isLost(volume string) bool {
	name := VolumeName(r.App, v1alpha1.Volume{Name: v1alpha1.ShortName(volume)})
	return slices.ContainsFunc(r.App.AppStatus().Children, func(child v1alpha1.ChildStatus) bool {
		return child.Lost && child.Kind == "PersistentVolumeClaim" && child.Name == name
	})
}

func (r Renderer) mayGoBack(w workload.Workload, f filling) bool {
	return f.IsLasting && !f.OnlyFirst && !w.IsJob() && w.StopsFirst(r.replicas(w))
}

// isKnownDone reports whether a filling can be left out of a wake, since the present spec has been ready. A ConfigMap changes
// without the spec. And a version that another may give way to must be able to bring its files back, though a database's image has none.
func (r Renderer) isKnownDone(w workload.Workload, f filling) bool {
	hasBeenReady := status.Current(r.App) && r.App.AppStatus().ReadySince != nil && !w.IsCheck()
	isOfConfigMap := f.source != nil && strings.HasPrefix(f.source.Name, workload.FilesVolume)
	bringsBack := r.mayGoBack(w, f) && (f.Kind != fill.Fill || w.Role != workload.Dependency)
	return f.IsLasting && hasBeenReady && !r.isLost(f.Volume) && !isOfConfigMap && !bringsBack
}

// sharers lists the workloads that mount a filling's lasting volume.
func (r Renderer) sharers(f filling) []workload.Workload {
	return slices.DeleteFunc(slices.Clone(r.Workloads), func(w workload.Workload) bool {
		return !f.IsLasting || !slices.ContainsFunc(w.Volumes, func(volume v1alpha1.Volume) bool { return string(volume.Name) == f.Volume })
	})
}

// borrowed lists the fillings of other workloads that one must not start without, and that nothing before it has done.
// Docker creates every container, and so fills every volume, before it starts any.
func (r Renderer) borrowed(w workload.Workload, own []filling) (borrowed []filling) {
	var others []filling
	for _, other := range r.Workloads {
		if other.Label() != w.Label() && slices.ContainsFunc(workload.Lasting(other.Volumes), func(v v1alpha1.Volume) bool { return slices.Contains(w.Volumes, v) }) {
			others = append(others, r.fillings(other)...)
		}
	}
	if others == nil || w.IsCheck() {
		return nil
	}
	before := workload.Order(r.Workloads).Before(w.Label())
	done := slices.Concat(own, slices.DeleteFunc(slices.Clone(others), func(f filling) bool { return !slices.Contains(before, f.Workload) }))
	for _, f := range others {
		isDone := slices.ContainsFunc(slices.Concat(done, borrowed), func(d filling) bool {
			return d.volume == f.volume && d.Target() == f.Target() && d.Digest == f.Digest
		})
		// A Secret, or a ConfigMap that the spec names, may be granted to the other workload alone.
		mayRead := f.source == nil || f.source.ConfigMap != nil && strings.HasPrefix(f.source.Name, workload.InlineVolume)
		if f.IsLasting && !isDone && mayRead && sees(w, f) {
			if f.OnlyFirst = true; f.source != nil {
				f.source.Name = workload.InlineVolume + Hash(f.source.VolumeSource)
			}
			borrowed = append(borrowed, f)
		}
	}
	return borrowed
}

// Images lists those that a workload's pod may need: its own, and those of the fillings that it borrows.
func (r Renderer) Images(w workload.Workload) []string {
	images := w.Images()
	for _, f := range r.borrowed(w, r.fillings(w)) {
		if f.image != "" && !slices.Contains(images, f.image) {
			images = append(images, f.image)
		}
	}
	return images
}

// sees reports whether a workload mounts any of a filling's target, and has no copy of its own to put there.
func sees(w workload.Workload, f filling) bool {
	return slices.ContainsFunc(w.Mounts, func(mount v1alpha1.Mount) bool {
		hasOwnCopy := f.Kind == fill.Copy && slices.ContainsFunc(w.Files, func(files v1alpha1.Files) bool {
			into, _ := w.MountOf(files)
			return into == mount && !copiesNothing(files)
		})
		shown := subPath(w, mount)
		return string(mount.Volume) == f.Volume && !hasOwnCopy && (fill.Within(shown, f.Target()) || fill.Within(f.Target(), shown))
	})
}

func (r Renderer) rivals(f filling) (labels []string) {
	for _, other := range r.sharers(f) {
		if other.Label() != f.Workload && slices.ContainsFunc(r.fillings(other), func(theirs filling) bool {
			return theirs.volume == f.volume && theirs.Target() == f.Target() && theirs.Digest != f.Digest
		}) {
			labels = append(labels, other.Label())
		}
	}
	return labels
}

// points lists the ends of mounts in a filling's place, those of other pods included.
func (r Renderer) points(w workload.Workload, f filling) (points []fill.Point) {
	if f.ownMount != nil {
		return pointsBelow(w, f.ownMount.MountPath, f.Place)
	}
	mounters := r.sharers(f)
	if !f.IsLasting {
		mounters = []workload.Workload{w}
	}
	for _, other := range mounters {
		for _, mount := range other.Mounts {
			shown := subPath(other, mount)
			for _, point := range append(pointsBelow(other, string(mount.MountPath), shown), fill.Point{Path: shown}) {
				if string(mount.Volume) == f.Volume && strings.HasPrefix(point.Path, f.Target()+"/") && !slices.Contains(points, point) {
					points = append(points, point)
				}
			}
		}
	}
	return points
}
