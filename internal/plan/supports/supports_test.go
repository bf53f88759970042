package supports_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/supports"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestSupports(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Supports")
}

func seen(fields string) supports.Seen {
	preview := Stack("ns", "shop", "port: {containerPort: 80}, "+fields)
	preview.UID = "1"
	return supports.Seen{Renderer: render.New(preview, settings.Settings{Isolation: true}), RandomValue: func() []byte { return []byte("random") }}
}

func kindOf(step supports.Step) string { return reflect.TypeOf(step.Object).Elem().Name() }

const database = "dependencies: [{name: db, image: d, storage: {mountPath: /data, size: 1Gi}}]"

var _ = DescribeTable("The plan", func(fields string, arrange func(*supports.Seen, *v1alpha1.AppStatus), want string) {
	s := seen(fields)
	if arrange != nil {
		arrange(&s, s.Renderer.App.AppStatus())
	}
	var parts []string
	for _, step := range supports.Plan(s) {
		part := map[supports.Action]string{supports.RepairOnly: "repair ", supports.Delete: "delete "}[step.Action] + kindOf(step)
		if step.HoldsNothing {
			part += " (empty)"
		}
		parts = append(parts, part)
	}
	Expect(strings.Join(parts, ", ")).To(Equal(want))
},
	Entry("isolates an app before anything else", "generatedSecrets: [KEY]", nil, "NetworkPolicy, Secret, Service"),
	Entry("gives anyPort workloads one headless Service", "components: [{name: a, anyPort: true}, {name: b, anyPort: true}]", nil, "NetworkPolicy, Service, Service"),
	Entry("writes a file once for all that inherit it", "files: [{mountPath: /a, text: a}], components: [{name: w}]", nil, "NetworkPolicy, Service, ConfigMap"),
	Entry("claims lasting volumes only", "volumes: [{name: a, size: 1Gi}, {name: b, medium: Disk}]", nil, "NetworkPolicy, PersistentVolumeClaim, Service"),
	Entry("makes nothing of a spec that is refused", "", func(s *supports.Seen, _ *v1alpha1.AppStatus) { s.Refused = true }, "repair Service"),
	Entry("but isolates the version before it", "", func(s *supports.Seen, status *v1alpha1.AppStatus) {
		s.Refused, status.Children = true, []v1alpha1.ChildStatus{{}}
	}, "NetworkPolicy, repair Service"),
	Entry("deletes the policy when isolation is off", "", func(s *supports.Seen, _ *v1alpha1.AppStatus) {
		s.Renderer.Settings.Isolation, s.NetworkPolicy = false, &networkingv1.NetworkPolicy{}
	}, "delete NetworkPolicy, Service"),
	Entry("knows that a volume is empty until its workload has been ready", database, func(_ *supports.Seen, status *v1alpha1.AppStatus) {
		status.Revisions = []v1alpha1.RevisionRecord{{}}
	}, "NetworkPolicy, PersistentVolumeClaim (empty), Service"),
	Entry("and no longer", database, func(_ *supports.Seen, status *v1alpha1.AppStatus) {
		status.Revisions, status.ReadyRevisions = []v1alpha1.RevisionRecord{{}}, []v1alpha1.ReadyRevision{{Name: "db", Revision: "1"}}
	}, "NetworkPolicy, PersistentVolumeClaim, Service"),
	Entry("nor from a status that follows no revisions", database, nil, "NetworkPolicy, PersistentVolumeClaim, Service"),
)

var _ = DescribeTable("The supports' state", func(kind string, spoil func(*supports.Result), want OmegaMatcher) {
	s := seen(database)
	var results []supports.Result
	for _, step := range supports.Plan(s) {
		result := supports.Result{Step: step, Kind: kindOf(step), Stored: step.Object}
		if result.Kind == "Service" {
			result.Stored = &corev1.Service{Spec: corev1.ServiceSpec{ClusterIP: "10.96.0.2"}}
		}
		if result.Kind == kind {
			spoil(&result)
		}
		results = append(results, result)
	}
	Expect(supports.Assess(s.Renderer.App, results)).To(want)
},
	Entry("has the addresses", "", nil, And(HaveField("Addresses", HaveKeyWithValue("app", "10.96.0.2")), HaveField("Missing", false), HaveField("Faults", BeEmpty()))),
	Entry("names a Service whose name is taken", "Service", func(r *supports.Result) { r.Stored, r.NameTaken = nil, true },
		And(HaveField("Missing", true), HaveField("Faults", HaveKeyWithValue("app", HaveField("Reason", v1alpha1.ReasonNameConflict))))),
	Entry("tells a Service that a quota has no room for", "Service", func(r *supports.Result) { r.Stored, r.Err = nil, errors.New("exceeded quota: previews") },
		HaveField("ServicesOverQuota", true)),
	Entry("holds nothing up for a volume that cannot grow", "PersistentVolumeClaim", func(r *supports.Result) { r.Err = errors.New("cannot be resized") },
		And(HaveField("Missing", false), HaveField("Faults", HaveKeyWithValue("db", HaveField("Reason", v1alpha1.ReasonReconcileFailed))))),
	Entry("reports a claim that was deleted", "PersistentVolumeClaim", func(r *supports.Result) { r.Lost = true },
		HaveField("Losses", ConsistOf(HaveField("Message", HavePrefix("db: PersistentVolumeClaim"))))),
	Entry("and one whose disk has gone", "PersistentVolumeClaim", func(r *supports.Result) {
		r.Stored = &corev1.PersistentVolumeClaim{Status: corev1.PersistentVolumeClaimStatus{Phase: corev1.ClaimLost}}
	}, HaveField("Losses", HaveLen(1))),
)
