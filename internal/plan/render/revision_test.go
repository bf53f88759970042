package render_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

func fixture(name string) *v1alpha1.PreviewApp {
	return Only[*v1alpha1.PreviewApp](Load("internal/plan/render/testdata/"+name+".yaml", "ns"))
}

// revisions renders every workload, and gives its record by its label.
func revisions(r render.Renderer) map[string]v1alpha1.RevisionRecord {
	records := map[string]v1alpha1.RevisionRecord{}
	for _, w := range r.Workloads {
		if w.IsJob() {
			_, records[w.Label()] = r.Job(w)
		} else {
			_, records[w.Label()] = r.Deployment(w)
		}
	}
	return records
}

// recordAsOlder gives an app the status of a release that rendered the same inputs differently.
func recordAsOlder(app v1alpha1.App, records map[string]v1alpha1.RevisionRecord) {
	for label, record := range records {
		app.AppStatus().Revisions = append(app.AppStatus().Revisions, v1alpha1.RevisionRecord{Revision: "old-" + label, Inputs: record.Inputs})
	}
}

// edit is one change to what a renderer is given.
type edit struct {
	name  string
	apply func(*render.Renderer)
}

// eachValue calls visit for each string, number and boolean that is set below a value, with a function that changes it.
func eachValue(value reflect.Value, path string, visit func(path string, change func())) {
	switch quantity, isQuantity := reflect.TypeAssert[*resource.Quantity](value); {
	case value.IsZero():
	case isQuantity:
		visit(path, func() { quantity.Add(resource.MustParse("1")) })
	case value.Kind() == reflect.Pointer:
		eachValue(value.Elem(), path, visit)
	case value.Kind() == reflect.Struct:
		for i := range value.NumField() {
			eachValue(value.Field(i), path+"."+value.Type().Field(i).Name, visit)
		}
	case value.Kind() == reflect.Slice:
		visit(path+" shortened", func() { value.SetLen(value.Len() - 1) })
		for i := range value.Len() {
			eachValue(value.Index(i), fmt.Sprintf("%s[%d]", path, i), visit)
		}
	case value.Kind() == reflect.String:
		visit(path, func() { value.SetString("1" + value.String()) })
	case value.Kind() == reflect.Bool:
		visit(path, func() { value.SetBool(false) })
	default:
		visit(path, func() { value.SetInt(value.Int() + 1) })
	}
}

// editsOf lists a change to each value in an app's spec, and to each other thing that a pod depends on.
func editsOf(app v1alpha1.App) (edits []edit) {
	eachValue(reflect.ValueOf(app.AppSpec()), "spec", func(name string, _ func()) {
		edits = append(edits, edit{name, func(r *render.Renderer) {
			var changes []func()
			eachValue(reflect.ValueOf(r.App.AppSpec()), "spec", func(path string, change func()) {
				if path == name {
					changes = append(changes, change)
				}
			})
			changes[0]()
			r.Workloads = workload.All(r.App.AppSpec())
		}})
	})
	pair := map[string]string{"team": "shop"}
	return append(edits,
		edit{"the base URL", func(r *render.Renderer) { r.Settings.BaseURL.Host = "example.com" }},
		edit{"the node selector", func(r *render.Renderer) { r.Settings.NodeSelector = pair }},
		edit{"the tolerations", func(r *render.Renderer) { r.Settings.Tolerations = []corev1.Toleration{{Key: "spot"}} }},
		edit{"the priority class", func(r *render.Renderer) { r.Settings.PriorityClass = "low" }},
		edit{"the pods' labels", func(r *render.Renderer) { r.Settings.PodLabels = pair }},
		edit{"the pods' annotations", func(r *render.Renderer) { r.Settings.PodAnnotations = pair }},
		edit{"the cluster's domain", func(r *render.Renderer) { r.Settings.ClusterDomain = "other.local" }},
		edit{"a copied label", func(r *render.Renderer) { r.Settings.CopiedLabels = []string{"team"}; r.App.SetLabels(pair) }},
		edit{"a Secret's data", func(r *render.Renderer) {
			r.Digests = map[workload.Object]string{{Kind: workload.Secret, Name: "keys"}: "new"}
		}},
		edit{"a Service's address", func(r *render.Renderer) { r.Addresses["db"] = "10.96.9.9" }},
		edit{"the volumes' ages", func(r *render.Renderer) { r.VolumesCreated = map[v1alpha1.ShortName]time.Time{"rows": time.Unix(1, 0)} }},
	)
}

func deploymentOf(r render.Renderer, name string) (workload.Workload, *appsv1.Deployment) {
	w := r.Workloads[slices.IndexFunc(r.Workloads, func(w workload.Workload) bool { return w.Name == name })]
	deployment, _ := r.Deployment(w)
	return w, deployment
}

var _ = DescribeTableSubtree("After an upgrade that renders pods differently", func(name string) {
	var app *v1alpha1.PreviewApp
	var before map[string]v1alpha1.RevisionRecord
	BeforeEach(func() {
		app = fixture(name)
		before = revisions(renderer(app))
	})

	It("each workload keeps its revision", func() {
		recordAsOlder(app, before)
		for label, record := range revisions(renderer(app)) {
			Expect(record).To(Equal(v1alpha1.RevisionRecord{Revision: "old-" + label, Inputs: before[label].Inputs, Template: before[label].Revision}))
		}
	})

	It("a workload gets a new one just when something changes its pod", func() {
		recorded := app.DeepCopy()
		recordAsOlder(recorded, before)
		passedOver := app.DeepCopy()
		for _, record := range revisions(renderer(recorded)) {
			passedOver.Status.Revisions = append(passedOver.Status.Revisions, record)
		}
		for _, e := range editsOf(app) {
			after := func(app *v1alpha1.PreviewApp) map[string]v1alpha1.RevisionRecord {
				r := renderer(app.DeepCopy())
				e.apply(&r)
				return revisions(r)
			}
			duringUpgrade, later := after(recorded), after(passedOver)
			for label, fresh := range after(app) {
				if fresh.Revision == before[label].Revision {
					Expect(later[label].Revision).To(Equal("old-"+label), "%s must not roll %s", e.name, label)
				} else {
					Expect([]string{duringUpgrade[label].Revision, later[label].Revision}).To(HaveEach(fresh.Revision), "%s must roll %s", e.name, label)
				}
			}
		}
	})

	It("a stored template that the status does not list keeps its revision unless something has changed its pod", func() {
		original := renderer(app)
		for _, e := range append(editsOf(app), edit{"nothing", func(*render.Renderer) {}}) {
			r := renderer(app.DeepCopy())
			e.apply(&r)
			for _, w := range r.Workloads {
				if _, existed := before[w.Label()]; w.IsJob() || !existed {
					continue
				}
				_, stored := deploymentOf(original, w.Name)
				template := asOlder(stored)
				_, fresh := r.Deployment(w)
				_, record := r.DeploymentOver(w, render.Stored{Template: template, Unrecorded: &render.Unrecorded{Template: template}})
				isKept := record.Revision == "old"
				Expect(isKept).To(Equal(fresh.Revision == before[w.Label()].Revision), "%s, for %s", e.name, w.Name)
			}
		}
	})
}, Entry("of a preview with every field", "everything"), Entry("of a stack", "stack"))

// asOlder changes what is the operator's own choice in a template, and adds some of the API server's defaults.
func asOlder(deployment *appsv1.Deployment) *corev1.PodTemplateSpec {
	template := &corev1.PodTemplateSpec{}
	Expect(json.Unmarshal(Must(json.Marshal(deployment.Spec.Template)), template)).To(Succeed()) // Storing it drops what is empty.
	template.Annotations[v1alpha1.AnnotationRevision], template.Spec.Hostname = "old", ""
	container := &template.Spec.Containers[0]
	container.Lifecycle, container.Env = nil, slices.DeleteFunc(container.Env, func(variable corev1.EnvVar) bool { return variable.Name == "PREVIEW_HOST" })
	if container.StartupProbe != nil {
		container.StartupProbe, container.ReadinessProbe = nil, container.StartupProbe
	}
	for _, volume := range template.Spec.Volumes {
		if volume.Secret != nil && volume.Secret.DefaultMode == nil {
			volume.Secret.DefaultMode = new(corev1.SecretVolumeSourceDefaultMode)
		}
	}
	return template
}

var _ = DescribeTable("A stored template that the status does not list, and that a webhook has changed,", func(followsSpec bool, want string) {
	r := renderer(fixture("everything"))
	w, deployment := deploymentOf(r, "app")
	template := asOlder(deployment)
	template.Spec.Containers[0].Image, template.Spec.Tolerations = "mirror.example.com/shop:v1", []corev1.Toleration{{Key: "added"}}
	_, record := r.DeploymentOver(w, render.Stored{Template: template, Unrecorded: &render.Unrecorded{Template: template, FollowsSpec: followsSpec}})
	Expect(record.Revision).To(MatchRegexp(want))
},
	Entry("keeps its revision if the status says that it follows the spec", true, "^old$"),
	Entry("is replaced otherwise", false, "^[0-9a-f]{16}$"),
)

var _ = It("A change gets a revision of its own, although today's template for it is an older release's for the version before", func() {
	changed := Stack("ns", "shop", "args: [new]")
	taken, before := revisions(renderer(changed))["app"].Revision, revisions(renderer(Stack("ns", "shop", "")))["app"]
	changed.Status.Revisions = []v1alpha1.RevisionRecord{{Revision: taken, Inputs: before.Inputs, Template: before.Revision}}
	record := revisions(renderer(changed))["app"]
	Expect(record.Revision).NotTo(Equal(taken))
	changed.Status.Revisions = []v1alpha1.RevisionRecord{record}
	Expect(revisions(renderer(changed))).To(HaveKeyWithValue("app", record))
})

var _ = It("The operator's own labels are no input of a pod, so a release may add one", func() {
	r := renderer(Stack("ns", "shop", ""))
	w, deployment := deploymentOf(r, "app")
	template := asOlder(deployment)
	delete(template.Labels, v1alpha1.LabelExcludeFromBackup)
	_, record := r.DeploymentOver(w, render.Stored{Template: template, Unrecorded: &render.Unrecorded{Template: template}})
	Expect(record.Revision).To(Equal("old"))
})

var _ = DescribeTable("A template that was rolled back does not fit while it has the failed version's strategy", func(ready, failed string) {
	_, want := deploymentOf(renderer(Stack("ns", "shop", ready)), "app")
	_, stored := deploymentOf(renderer(Stack("ns", "shop", failed)), "app")
	stored.Spec.Template = want.Spec.Template
	Expect(render.TemplateStillFits(stored, want)).To(BeFalse())
},
	Entry("which stopped first", "rollout: Overlap", "rollout: StopFirst"),
	Entry("which overlapped", "rollout: StopFirst", "rollout: Overlap"),
)

var _ = DescribeTable("A dependency keeps the names that it has", func(fields string, mayKeep, keeps bool) {
	const stack = "port: {containerPort: 80}, dependencies: [{name: db, image: d, port: {containerPort: 5432}%s}]"
	_, stored := deploymentOf(renderer(Stack("ns", "shop", fmt.Sprintf(stack, fields))), "db")
	r := renderer(Stack("ns", "shop", fmt.Sprintf(stack, fields)+", components: [{name: api, port: {containerPort: 80}}]"))
	_, record := r.DeploymentOver(r.Workloads[0], render.Stored{Template: &stored.Spec.Template, MayKeepAliases: mayKeep})
	isKept := record.Revision == render.Revision(&stored.Spec.Template.ObjectMeta)
	Expect(isKept).To(Equal(keeps))
},
	Entry("when a workload is added", "", true, true),
	Entry("but not if it calls that one", ", env: [{name: HOOK, value: 'http://api/hook'}]", true, false),
	Entry("nor if it may restart", "", false, false),
)

var _ = DescribeTable("A stored template still fits", func(was, is string, fits bool) {
	_, stored := deploymentOf(renderer(Stack("ns", "shop", was)), "app")
	_, want := deploymentOf(renderer(Stack("ns", "shop", is)), "app")
	Expect(render.TemplateStillFits(stored, want)).To(Equal(fits))
},
	Entry("a workload that has come to stop first", "rollout: Overlap", "rollout: StopFirst", true),
	Entry("but not one that should overlap now", "rollout: StopFirst", "rollout: Overlap", false),
	Entry("nor more pods than the one that it keeps alone on a node", "rollout: StopFirst", "rollout: StopFirst, replicas: 2", false),
	Entry("nor another revision", "args: [a]", "args: [b]", false),
)
