package policy_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
)

var _ = Describe("What belongs to another app or to the operator", func() {
	own := &v1alpha1.PreviewApp{ObjectMeta: metav1.ObjectMeta{Name: "shop", UID: "11111111-1"}}
	other := &v1alpha1.PreviewApp{ObjectMeta: metav1.ObjectMeta{Name: "shop", UID: "22222222-2"}}
	webApp := &v1alpha1.WebApp{ObjectMeta: metav1.ObjectMeta{Name: "shop"}}
	refused := And(HaveField("Reason", v1alpha1.ReasonNotAllowed), HaveField("Message", ContainSubstring("belongs to another app")))
	inlineFilesOf := func(app v1alpha1.App) string {
		w := workload.Workload{}
		w.Files = []v1alpha1.Files{{MountPath: "/key", Content: v1alpha1.Content{Text: new("secret")}}}
		return render.New(app, settings.Settings{}).ConfigMaps(w)[0].Name
	}

	DescribeTable("is known", func(kind, name string, labels map[string]string, want OmegaMatcher) {
		object := workload.Object{Kind: kind, Name: name}
		Expect(policy.Private(own, []workload.Reference{{Object: object, Optional: true}}, policy.Existing{object: labels})).To(want)
	},
		Entry("by the labels of a preview of the same name", workload.ConfigMap, "any", render.Labels(other), refused),
		Entry("by the labels of a WebApp", workload.ConfigMap, "any", render.Labels(webApp), refused),
		Entry("by the operator's label", workload.ConfigMap, "any", map[string]string{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy}, refused),
		Entry("as a generated Secret", workload.Secret, "any", render.Labels(other), refused),
		Entry("before a preview's inline files exist", workload.ConfigMap, inlineFilesOf(other), nil, refused),
		Entry("before a WebApp's exist", workload.ConfigMap, inlineFilesOf(webApp), nil, refused),
		Entry("before the routers' reports exist", workload.ConfigMap, v1alpha1.ActivityConfigMap, nil, refused),
		Entry("from the app's own Secret", workload.Secret, "any", render.Labels(own), BeNil()),
		Entry("from a chart's ConfigMap", workload.ConfigMap, "nginx.files.conf", map[string]string{v1alpha1.LabelManagedBy: "Helm"}, BeNil()),
	)
})
