package e2e_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// folderDriver stands in for a CSI driver and the snapshot controller. Volumes and VolumeSnapshots are folders on
// the node of its one pod, and it serves the StorageClass that is named after the namespace.
type folderDriver struct{ namespace, ownNamespace, node string }

func startFolderDriver(namespace string) folderDriver {
	own, remove := newNamespace("driver", "privileged")
	DeferCleanup(remove)
	d := folderDriver{namespace: namespace, ownNamespace: own}
	ApplyText(own, `
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: CLASS}
provisioner: test.example/folders
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: Pod
metadata: {name: driver}
spec:
  terminationGracePeriodSeconds: 0
  volumes: [{name: folders, hostPath: {path: FOLDER, type: DirectoryOrCreate}}]
  containers:
  - {name: driver, image: IMAGE, command: [sleep, "3600"], securityContext: {runAsUser: 0}, volumeMounts: [{name: folders, mountPath: /folders}]}
`, "CLASS", namespace, "FOLDER", d.folder(), "IMAGE", Image)
	DeferCleanup(Run, "kubectl", "delete", "storageclass", namespace)
	pod := &corev1.Pod{ObjectMeta: Meta(own, "driver")}
	cluster.Await(pod, HaveField("Status.Phase", corev1.PodRunning))
	d.node = pod.Spec.NodeName
	DeferCleanup(func() { d.run("rm -rf /folders/*") })
	DeferCleanup(Run, "kubectl", "delete", "persistentvolumes", "--wait=false", "--selector", "class="+namespace)
	return d
}

func (d folderDriver) folder() string { return "/var/tmp/" + d.namespace }

func (d folderDriver) run(script string, args ...any) {
	Kubectl(d.ownNamespace, "exec", "driver", "--", "sh", "-c", fmt.Sprintf(script, args...))
}

// work cuts each new VolumeSnapshot, and provides a volume for each claim that a pod needs.
func (d folderDriver) work() {
	for _, cut := range cluster.VolumeSnapshots(d.namespace) {
		if claim, _, _ := unstructured.NestedString(cut.Object, "spec", "source", "persistentVolumeClaimName"); cut.Object["status"] == nil {
			d.run("cp -a /folders/%s /folders/%s", claim, cut.GetName())
			cluster.ReportVolumeSnapshot(&cut, "readyToUse: true, restoreSize: 1Gi, creationTime: '"+time.Now().UTC().Format(time.RFC3339)+"'")
		}
	}
	var claims corev1.PersistentVolumeClaimList
	Expect(cluster.List(ctx, &claims, client.InNamespace(d.namespace))).To(Succeed())
	for _, claim := range claims.Items {
		volume := &corev1.PersistentVolume{ObjectMeta: Meta("", "pvc-"+string(claim.UID))}
		if claim.Annotations["volume.kubernetes.io/selected-node"] == "" || cluster.Refresh(volume) == nil {
			continue
		}
		if source := claim.Spec.DataSource; source != nil {
			d.run("cp -a /folders/%s /folders/%s", source.Name, claim.Name)
		} else {
			d.run("mkdir /folders/%s", claim.Name)
		}
		volume.Labels, volume.Spec = map[string]string{"class": d.namespace}, corev1.PersistentVolumeSpec{
			StorageClassName: d.namespace, Capacity: claim.Spec.Resources.Requests, AccessModes: claim.Spec.AccessModes,
			ClaimRef:               &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			PersistentVolumeSource: corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: d.folder() + "/" + claim.Name}},
			NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
				MatchExpressions: []corev1.NodeSelectorRequirement{{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: []string{d.node}}},
			}}}},
		}
		cluster.Add(volume)
	}
}

func (d folderDriver) workUntil(object client.Object, expected OmegaMatcher) {
	GinkgoHelper()
	Eventually(func() (client.Object, error) {
		d.work()
		return object, cluster.Refresh(object)
	}).WithPolling(time.Second).Should(expected)
}

var _ = It("starts a preview from VolumeSnapshots, with PREVIEW_SNAPSHOT_CLASS", medium, func() {
	Run("kubectl", "apply", "--filename", VolumeSnapshotCRD())
	DeferCleanup(Run, "kubectl", "delete", "--filename", VolumeSnapshotCRD())
	namespace := ownNamespace("class")
	installSmall(namespace, "settings.snapshotClass=folders")
	driver := startFolderDriver(namespace)
	awaitOperator(namespace)

	notes := func(name, more string) *v1alpha1.PreviewApp {
		preview := start(Stack(namespace, name, "generatedSecrets: [PASSWORD], mounts: [{volume: notes, mountPath: /notes}], volumes: [{name: notes, size: 1Gi, storageClassName: "+namespace+"}]"+more))
		driver.workUntil(preview, HaveReason(v1alpha1.ReasonAvailable))
		return preview
	}
	inside := func(preview *v1alpha1.PreviewApp, script string) string {
		return Kubectl(namespace, "exec", "deployment/"+preview.Status.ServiceName, "--container", v1alpha1.WorkloadApp, "--", "sh", "-c", script)
	}
	original := notes("original", "")
	password := inside(original, `echo "$PASSWORD" | tee /notes/first`)
	Expect(password).NotTo(BeEmpty())

	snapshot := &v1alpha1.PreviewSnapshot{ObjectMeta: Meta(namespace, "seeded"), Spec: v1alpha1.PreviewSnapshotSpec{PreviewApp: "original"}}
	cluster.Add(snapshot)
	driver.workUntil(snapshot, BeSnapshot(v1alpha1.SnapshotReady, v1alpha1.ReasonAvailable))
	inside(ready(original), "echo later >>/notes/first")

	copied := notes("copy", ", dataFrom: {snapshot: seeded}")
	Expect(inside(copied, `cat /notes/first; echo "$PASSWORD"; touch /notes/second`)).To(Equal(password + "\n" + password))

	cluster.Edit(snapshot, func() { snapshot.Spec.ExpiresAt = &snapshot.CreationTimestamp })
	cluster.Await(snapshot, BeSnapshot(v1alpha1.SnapshotExpired, v1alpha1.ReasonExpired))
	Eventually(cluster.VolumeSnapshots).WithArguments(namespace).Should(BeEmpty())
})
