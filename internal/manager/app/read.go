package app

import (
	"cmp"
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/observe"
	"neuralops.ca/preview-operator/internal/plan/render"
)

// read gathers all that the pass's decisions depend on. For an app at rest it asks only the cache.
func (p *pass) read(ctx context.Context) (*observe.Snapshot, error) {
	s := &observe.Snapshot{
		App: p.app, Settings: p.Settings, Now: p.Clock.Now(),
		Deployments: map[string]*appsv1.Deployment{}, UnrecordedTemplates: map[string]*corev1.PodTemplateSpec{}, PodRefusals: map[string]string{},
		Deleted: sets.New[types.UID](), ForeignDeployments: sets.New[string](), HidingServices: sets.New[string](),
		Named: observe.Named{Labels: policy.Existing{}, Keys: policy.Keys{}, Digests: map[workload.Object]string{}},
	}
	for _, read := range []func(context.Context, *observe.Snapshot) error{
		p.readPods, p.readChildren, p.readMissingCheckJobs, p.readWorkloads, p.readPodRefusals, p.readFailedProbes, p.readNamed, p.readSource, p.readSurroundings,
		p.readRequests, p.readSources,
	} {
		if err := read(ctx, s); err != nil {
			return nil, err
		}
	}
	p.mainDeployment = s.Deployments[v1alpha1.WorkloadApp]
	return s, nil
}

func (p *pass) readPods(ctx context.Context, s *observe.Snapshot) error {
	var pods corev1.PodList
	if err := p.Client.List(ctx, &pods, client.MatchingFields{index.ByApp: index.AppKey(p.app)}, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	for i := range pods.Items {
		s.Pods = append(s.Pods, &pods.Items[i])
		p.noteIfDeleted(s, &pods.Items[i])
	}
	slices.SortFunc(s.Pods, func(a, b *corev1.Pod) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	return nil
}

func (p *pass) noteIfDeleted(s *observe.Snapshot, object client.Object) {
	if p.Writer.IsTerminating(object) {
		s.Deleted.Insert(object.GetUID())
	}
}

func (p *pass) readChildren(ctx context.Context, s *observe.Snapshot) (err error) {
	p.stored, err = p.Writer.Children(ctx, p.app)
	for _, object := range p.stored {
		switch child := object.(type) {
		case *appsv1.Deployment:
			if label := child.Labels[v1alpha1.LabelWorkload]; child.Name == render.Name(p.app, label) {
				s.Deployments[label] = child
			}
		case *batchv1.Job:
			s.Jobs = append(s.Jobs, child)
		case *networkingv1.NetworkPolicy:
			if child.Name == render.Name(p.app, v1alpha1.WorkloadApp) {
				s.NetworkPolicy = child
			}
		default:
			if holdsContent(child) {
				s.Content = append(s.Content, child.GetName())
			} else if p.holdsData(child) {
				s.Stores = append(s.Stores, child)
			}
		}
	}
	return err
}

// holdsContent selects the ConfigMaps of inline files and the Secrets of sealed values.
func holdsContent(child client.Object) bool {
	kind := converge.KindOf(child)
	return kind == workload.ConfigMap || kind == workload.Secret && child.GetLabels()[v1alpha1.LabelSealed] != ""
}

// readWorkloads looks up the spec's workloads by name, which also finds what the app does not own, or not yet.
func (p *pass) readWorkloads(ctx context.Context, s *observe.Snapshot) error {
	for _, w := range workload.WithoutChecks(p.app.AppSpec()) {
		if w.AnyPort {
			err := p.Client.Get(ctx, p.key(w.Name), &corev1.Service{}, client.UnsafeDisableDeepCopy)
			if client.IgnoreNotFound(err) != nil {
				return err
			} else if err == nil {
				s.HidingServices.Insert(w.Name)
			}
		}
		read := p.readDeployment
		if w.IsJob() {
			read = p.readUnrecordedJob
		}
		if err := read(ctx, s, w); err != nil {
			return err
		}
	}
	return nil
}

// readUnrecordedJob reads the pod template of a job's newest Job, which the cache drops, if the status lists no revisions.
func (p *pass) readUnrecordedJob(ctx context.Context, s *observe.Snapshot, w workload.Workload) error {
	if len(p.app.AppStatus().Revisions) > 0 {
		return nil
	}
	jobs := slices.DeleteFunc(slices.Clone(s.Jobs), func(job *batchv1.Job) bool { return job.Labels[v1alpha1.LabelWorkload] != w.Label() })
	if len(jobs) == 0 {
		return nil
	}
	newest := slices.MaxFunc(jobs, func(a, b *batchv1.Job) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	var whole batchv1.Job
	if err := p.Live.Get(ctx, client.ObjectKeyFromObject(newest), &whole); err != nil {
		return client.IgnoreNotFound(err)
	}
	s.UnrecordedTemplates[w.Label()] = &whole.Spec.Template
	return nil
}

func (p *pass) readDeployment(ctx context.Context, s *observe.Snapshot, w workload.Workload) error {
	key := p.key(render.Name(p.app, w.Name))
	found, err := p.children.Find(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}})
	if _, isTaken := errors.AsType[converge.ConflictError](err); isTaken {
		s.ForeignDeployments.Insert(w.Label())
		return nil
	}
	deployment, exists := found.(*appsv1.Deployment)
	if !exists {
		return err
	}
	s.Deployments[w.Label()] = deployment
	p.noteIfDeleted(s, deployment)
	if !render.IsRecorded(p.app, render.Revision(&deployment.Spec.Template.ObjectMeta)) {
		s.UnrecordedTemplates[w.Label()], err = p.Lookups.wholeTemplate(ctx, deployment)
	}
	return err
}

func (p *pass) readPodRefusals(ctx context.Context, s *observe.Snapshot) error {
	for _, job := range s.JobsWithoutPod() {
		var list corev1.EventList
		failedCreates := client.MatchingFields{"involvedObject.uid": string(job.UID), "reason": "FailedCreate"}
		if err := p.Live.List(ctx, &list, client.InNamespace(job.Namespace), failedCreates); err != nil {
			return err
		}
		if len(list.Items) > 0 {
			s.PodRefusals[job.Name] = slices.MaxFunc(list.Items, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) }).Message
		}
	}
	return nil
}

func (p *pass) readFailedProbes(ctx context.Context, s *observe.Snapshot) error {
	s.FailedProbes = map[types.UID][]corev1.Event{}
	for _, w := range workload.Declarations(p.app.AppSpec()) {
		for _, pod := range s.Pods {
			if w.HealthCheck == nil || pod.Labels[v1alpha1.LabelWorkload] != w.Name {
				continue
			}
			var list corev1.EventList
			if err := p.Client.List(ctx, &list, client.MatchingFields{index.ByPod: string(pod.UID)}, client.UnsafeDisableDeepCopy); err != nil {
				return err
			}
			s.FailedProbes[pod.UID] = list.Items
		}
	}
	return nil
}

func (p *pass) readNamed(ctx context.Context, s *observe.Snapshot) (err error) {
	references := workload.References(p.app.AppSpec())
	for label, deployment := range s.Deployments {
		references = append(references, observe.ReferencesOf(p.app, label, &deployment.Spec.Template.Spec)...)
	}
	if err = p.Lookups.addNamed(ctx, p.app, references, s.Named); err == nil && len(workload.SealedValues(p.app.AppSpec())) > 0 {
		s.SealingKey, err = p.Lookups.sealingKey(ctx)
	}
	return err
}

func (p *pass) readSource(ctx context.Context, s *observe.Snapshot) error {
	name := lifecycle.SourceOf(p.app)
	if name == "" {
		return nil
	}
	var source v1alpha1.PreviewSource
	err := p.Client.Get(ctx, p.key(name), &source, client.UnsafeDisableDeepCopy)
	if err == nil && metav1.IsControlledBy(p.app, &source) {
		s.Source = &source
	}
	return client.IgnoreNotFound(err)
}

// readSurroundings reads the namespace's LimitRanges, the routers' address, and their report of the app's traffic.
func (p *pass) readSurroundings(ctx context.Context, s *observe.Snapshot) (err error) {
	var ranges corev1.LimitRangeList
	if err := p.Client.List(ctx, &ranges, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	s.LimitRanges = ranges.Items
	// Without the address the app must still sleep and wake, so the pass goes on, and is tried again.
	if s.Settings.RouterAddress, err = p.OwnURLs.AddressFor(ctx, p.app.AppSpec()); err != nil {
		p.failures = append(p.failures, err)
	}
	s.LastActive, err = p.Activity.LastActive(ctx, p.app, s.Now)
	return err
}

func (p *pass) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: p.app.GetNamespace(), Name: name}
}
