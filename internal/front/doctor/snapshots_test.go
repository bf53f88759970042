package doctor

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	fakediscovery "k8s.io/client-go/discovery/fake"
	clienttesting "k8s.io/client-go/testing"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

func claimOf(preview, name, class, size string) *corev1.PersistentVolumeClaim {
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: Meta("ns", name)}
	claim.Labels, claim.Spec.StorageClassName = map[string]string{v1alpha1.LabelPreviewUID: preview}, &class
	claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(size)}
	return claim
}

var _ = DescribeTable("PREVIEW_SNAPSHOT_CLASS", func(setting string, hasAPI bool, driver, policy, claimsClass string, want OmegaMatcher) {
	class := &unstructured.Unstructured{Object: map[string]any{"driver": driver, "deletionPolicy": policy}}
	class.SetGroupVersionKind(snapshotAPI.WithKind("VolumeSnapshotClass"))
	class.SetName("ebs")
	usual := flow[storagev1.StorageClass](`metadata: {name: gp2, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}, provisioner: kubernetes.io/aws-ebs`)
	other := flow[storagev1.StorageClass](`metadata: {name: efs}, provisioner: efs.csi.aws.com`)
	e, published := examOf(class, &usual, &other, claimOf("1", "rows", claimsClass, "1Gi")), &clienttesting.Fake{}
	if hasAPI {
		published.Resources = []*metav1.APIResourceList{{GroupVersion: snapshotAPI.String()}}
	}
	e.Discovery, e.settings = &fakediscovery.FakeDiscovery{Fake: published}, &settings.Settings{SnapshotClass: setting}
	Expect(e.checkSnapshotClass(ctx)).To(ConsistOf(want))
},
	Entry("may be unset", "", false, "", "", "gp2", find(OK, "helper copies")),
	Entry("needs the API", "ebs", false, "", "", "gp2", find(Failed, "no API snapshot.storage.k8s.io/v1")),
	Entry("needs its class", "mistyped", true, "", "", "gp2", find(Failed, "no VolumeSnapshotClass mistyped")),
	Entry("suits a StorageClass of its driver", "ebs", true, "ebs.csi.aws.com", "Delete", "gp2", find(OK, "class ebs")),
	Entry("does not suit another default", "ebs", true, "ebs.csi.eks.amazonaws.com", "Delete", "gp2", find(Failed, "StorageClass gp2", "from ebs.csi.aws.com")),
	Entry("does not suit another that a preview uses", "ebs", true, "ebs.csi.aws.com", "Delete", "efs", find(Failed, "StorageClass efs")),
	Entry("should not keep its copies", "ebs", true, "ebs.csi.aws.com", "Retain", "gp2", find(Warning, "keeps each copy")),
)

var _ = DescribeTable("The room for a snapshot", func(class, hard, used string, want ...OmegaMatcher) {
	quota := flow[corev1.ResourceQuota]("metadata: {namespace: ns, name: q}, status: {hard: {" + hard + "}, used: {" + used + "}}")
	e := examOf(&quota, claimOf("1", "rows", "", "4Gi"), claimOf("1", "uploads", "", "2Gi"), claimOf("2", "small", "", "1Gi"))
	e.settings = &settings.Settings{SnapshotClass: class}
	Expect(e.checkSnapshotRoom(ctx)).To(HaveExactElements(want))
},
	Entry(nil, "", "requests.storage: 14Gi", "requests.storage: 7Gi"),
	Entry(nil, "", "requests.storage: 12Gi", "requests.storage: 7Gi", find(Warning, "requests.storage (6759Mi more, with 7Gi of 12Gi used)")),
	Entry(nil, "", "persistentvolumeclaims: 3", "persistentvolumeclaims: 3", find(Warning, "persistentvolumeclaims")),
	Entry(nil, "ebs", "persistentvolumeclaims: 3", "persistentvolumeclaims: 3"),
	Entry(nil, "ebs", "count/volumesnapshots.snapshot.storage.k8s.io: 1", "", find(Warning, "2 more")),
	Entry(nil, "ebs", "count/previewsnapshots.platform.neuralops.ca: 0", "", find(Warning, "preview snapshots -n ns")),
)

var _ = DescribeTable("A source's baseline", func(condition string, want OmegaMatcher) {
	source := v1alpha1.PreviewSource{ObjectMeta: Meta("ns", "shop"), Status: flow[v1alpha1.PreviewSourceStatus]("conditions: [" + condition + "]")}
	source.Spec.Baseline = &v1alpha1.Baseline{Branch: "main"}
	Expect(judgeSource(source)).To(ConsistOf(want))
},
	Entry("that has a snapshot", `{type: Baseline, status: "True", message: snapshot a}`, find(OK, "shop: snapshot a")),
	Entry("that has none yet", `{type: Baseline, status: Unknown, message: on its way}`, find(Warning, "shop has no snapshot", "on its way")),
	Entry("that has failed", `{type: Baseline, status: "False", reason: BaselineUnavailable, message: it crashed}`, find(Warning, "it crashed", "BaselineUnavailable")),
	Entry("that an old operator ignores", "", find(Warning, "too old")),
)

var _ = It("tells an install from before snapshots from one that lacks their CRD", func() {
	diff := difference{absent: []string{"PreviewSnapshot"}}
	Expect(judgeCRDs(diff, "v0.3.0", programsOf("operator:v0.2.0"))).To(ConsistOf(find(Warning, "older than this plugin", "PreviewSnapshot")))
	Expect(judgeCRDs(diff, "v0.3.0", programsOf("operator:v0.3.0"))).To(ConsistOf(find(Failed, "PreviewSnapshot", "crds.yaml")))
})
