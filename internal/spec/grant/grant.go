// Package grant says what a source's previews may have. Pushing a branch needs no right in the cluster,
// so a branch's files may set only the fields that are listed here, and name only the objects that the source names.
package grant

import (
	"cmp"
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Grant is what a source gives to one preview.
type Grant struct {
	access           v1alpha1.Access
	publicPaths      []v1alpha1.PublicPath
	serviceAccount   v1alpha1.ObjectName
	imagePullSecrets []v1alpha1.Reference
	// mayRead reports whether the workload of this name may read the data.
	mayRead func(workloadName string, wanted data) bool
}

// data is one key of a ConfigMap or Secret or, without a key, all of it.
type data struct {
	workload.Object
	key string
}

// Of gives the grant of a stored preview.
func Of(source *v1alpha1.PreviewSource, preview *v1alpha1.PreviewApp) Grant {
	if source.Spec.From == nil {
		return ofTemplate(&source.Spec.Template.AppSpec)
	}
	return OfFiles(source.Spec.From, preview.AppSpec(), ParseServices(preview.Annotations[v1alpha1.AnnotationServices]))
}

// OfFiles gives the grant of a spec that comes from a branch's files. For a manifest, services is nil.
func OfFiles(from *v1alpha1.From, spec *v1alpha1.AppSpec, services Services) Grant {
	// A workload that inherits the app's fields counts as listed wherever the app is.
	isListed := func(list []string, workloadName string) bool {
		return slices.Contains(list, cmp.Or(services[workloadName], workloadName)) || slices.Contains(list, v1alpha1.WorkloadApp) &&
			slices.ContainsFunc(workload.All(spec), func(w workload.Workload) bool { return w.Name == workloadName && w.Own != nil })
	}
	return Grant{
		access: cmp.Or(from.Access, v1alpha1.AccessPrivate), serviceAccount: from.ServiceAccountName, imagePullSecrets: from.ImagePullSecrets,
		mayRead: func(workloadName string, wanted data) bool {
			return slices.ContainsFunc(from.EnvFrom, func(entry v1alpha1.SourceEnvFrom) bool {
				return ObjectOf(entry.EnvFromSource) == wanted.Object && (wanted.key != "" || entry.Services == nil || isListed(entry.Services, workloadName))
			})
		},
	}
}

// ofTemplate lets each workload read what it reads in the template.
func ofTemplate(template *v1alpha1.AppSpec) Grant {
	reads := map[string][]data{}
	for _, w := range workload.All(template) {
		for _, read := range readsOf(&w.Container, nil) {
			reads[w.Name] = append(reads[w.Name], read.data)
		}
	}
	return Grant{
		access: cmp.Or(template.Access, v1alpha1.AccessPrivate), publicPaths: template.PublicPaths,
		serviceAccount: template.ServiceAccountName, imagePullSecrets: template.ImagePullSecrets,
		mayRead: func(workloadName string, wanted data) bool {
			return slices.Contains(reads[workloadName], wanted) || slices.Contains(reads[workloadName], data{Object: wanted.Object})
		},
	}
}

// Apply gives a spec that was just read from a branch's files all that the source decides. Unlike the rest,
// the idle time is set only here, so that someone may change it for one preview until the next commit.
func Apply(from *v1alpha1.From, spec *v1alpha1.AppSpec, services Services) {
	spec.SleepAfterSeconds = cmp.Or(from.SleepAfterSeconds, spec.SleepAfterSeconds)
	OfFiles(from, spec, services).Impose(spec)
}

// Narrow returns a copy of a stored preview that has no more than its source grants now.
// It never widens access, since someone may have closed this one preview on purpose.
func Narrow(source *v1alpha1.PreviewSource, stored *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
	preview := stored.DeepCopy()
	Of(source, stored).Impose(preview.AppSpec())
	if stored.Spec.Access == v1alpha1.AccessNone || preview.Spec.Access == v1alpha1.AccessPublic {
		preview.Spec.Access = stored.Spec.Access
	}
	return preview
}

// Impose sets what the source alone decides, and removes each variable and file whose data the source does not grant.
func (g Grant) Impose(spec *v1alpha1.AppSpec) {
	spec.Access, spec.PublicPaths = g.access, slices.Clone(g.publicPaths)
	spec.ServiceAccountName, spec.ImagePullSecrets = g.serviceAccount, slices.Clone(g.imagePullSecrets)
	if spec.Access == v1alpha1.AccessNone {
		spec.SleepAfterSeconds = nil // No request could wake it.
	}
	for _, c := range workload.Declarations(spec) {
		revoked := func(wanted data) bool { return wanted.Name != "" && !g.mayRead(c.Name, wanted) }
		c.Env = slices.DeleteFunc(c.Env, func(variable v1alpha1.EnvVar) bool { return revoked(dataOfVariable(variable)) })
		c.EnvFrom = slices.DeleteFunc(c.EnvFrom, func(source v1alpha1.EnvFromSource) bool { return revoked(data{Object: ObjectOf(source)}) })
		c.Files = slices.DeleteFunc(c.Files, func(files v1alpha1.Files) bool { return revoked(dataOfFiles(files)) })
	}
}
