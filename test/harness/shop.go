package harness

import (
	"context"
	"os"
	"runtime"
	"slices"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const defaultClass = "storageclass.kubernetes.io/is-default-class"

// ProvideVolumes gives the host-process node what kind has already: a default StorageClass with volumes.
func (c RealCluster) ProvideVolumes(count int) {
	ginkgo.DeferCleanup(c.AddVolumes(count, ginkgo.GinkgoT().TempDir))
}

// AddVolumes is ProvideVolumes outside a spec.
func (c RealCluster) AddVolumes(count int, newFolder func() string) (remove func()) {
	var added []client.Object
	remove = func() { c.Remove(added...) }
	var classes storagev1.StorageClassList
	gomega.Expect(c.List(context.Background(), &classes)).To(gomega.Succeed())
	const noProvisioner = "kubernetes.io/no-provisioner"
	class := &storagev1.StorageClass{
		ObjectMeta:  metav1.ObjectMeta{GenerateName: "local-", Annotations: map[string]string{defaultClass: "true"}},
		Provisioner: noProvisioner, VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer),
	}
	if i := slices.IndexFunc(classes.Items, func(class storagev1.StorageClass) bool { return class.Annotations[defaultClass] == "true" }); i < 0 {
		c.Add(class)
		added = append(added, class)
	} else if class = &classes.Items[i]; class.Provisioner != noProvisioner {
		return remove
	}
	for range count {
		volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{GenerateName: class.Name + "-"}, Spec: corev1.PersistentVolumeSpec{
			StorageClassName: class.Name, Capacity: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")},
			AccessModes:            []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			PersistentVolumeSource: corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: newFolder()}},
			NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
				MatchExpressions: []corev1.NodeSelectorRequirement{{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpExists}},
			}}}},
		}}
		c.Add(volume)
		added = append(added, volume)
	}
	return remove
}

// ShopImage names a version of test/shop: v1, v2, or broken, whose migration fails.
func (c RealCluster) ShopImage(version string) v1alpha1.Image {
	return v1alpha1.Image(c.Repository + "/shop:" + version)
}

// PushShop pushes every version of test/shop.
func (c RealCluster) PushShop() {
	layer := Must(os.MkdirTemp("", "layer"))
	defer os.RemoveAll(layer)
	Run("env", "GOOS=linux", "CGO_ENABLED=0", "go", "-C", "test/shop", "build", "-o", layer+"/shop", ".")
	for _, version := range []string{"v1", "v2", "broken"} {
		Run("image", "-entrypoint", "/shop", "-user", "1000", "-env", "VERSION="+version, "-push", string(c.ShopImage(version)), "linux/"+runtime.GOARCH+"="+layer)
	}
}
