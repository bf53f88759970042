package main

import (
	"context"
	"errors"
	"log"
	"os"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
)

// controller does the work of CSI's provisioner and attacher.
type controller struct {
	store
	client kubernetes.Interface
}

func runController(ctx context.Context, disks store) error {
	access, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	if err != nil {
		return err
	}
	access.QPS = -1
	c := controller{disks, kubernetes.NewForConfigOrDie(access)}
	if err := c.offerClass(ctx); err != nil {
		return err
	}
	// What has failed is tried again when the informers resync.
	factory := informers.NewSharedInformerFactory(c.client, 2*time.Second)
	if err := errors.Join(
		handle(ctx, factory.Core().V1().PersistentVolumeClaims().Informer(), c.provision),
		handle(ctx, factory.Core().V1().PersistentVolumes().Informer(), c.reclaim),
		handle(ctx, factory.Storage().V1().VolumeAttachments().Informer(), c.follow),
	); err != nil {
		return err
	}
	factory.Start(ctx.Done())
	<-ctx.Done()
	return ctx.Err()
}

// handle calls sync with a copy of each object that is added or changed.
func handle[T interface{ DeepCopy() T }](ctx context.Context, informer cache.SharedIndexInformer, sync func(context.Context, T) error) error {
	changed := func(object any) {
		if typed, ok := object.(T); ok {
			if err := sync(ctx, typed.DeepCopy()); err != nil {
				log.Print(err)
			}
		}
	}
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: changed, UpdateFunc: func(_, object any) { changed(object) }})
	return err
}

func unlessExists(err error) error {
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

func (c controller) offerClass(ctx context.Context) error {
	_, driverErr := c.client.StorageV1().CSIDrivers().Create(ctx, &storagev1.CSIDriver{
		ObjectMeta: metav1.ObjectMeta{Name: driverName},
		Spec:       storagev1.CSIDriverSpec{AttachRequired: new(true), FSGroupPolicy: new(storagev1.FileFSGroupPolicy)},
	}, metav1.CreateOptions{})
	_, classErr := c.client.StorageV1().StorageClasses().Create(ctx, &storagev1.StorageClass{
		ObjectMeta: metav1.ObjectMeta{Name: className}, Provisioner: driverName, VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer),
	}, metav1.CreateOptions{})
	return errors.Join(unlessExists(driverErr), unlessExists(classErr))
}

// provision gives a claim a disk, once the scheduler has found a node for its pod.
func (c controller) provision(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	if claim.Annotations["volume.kubernetes.io/storage-provisioner"] != driverName || claim.Spec.VolumeName != "" {
		return nil
	}
	disk := "pvc-" + string(claim.UID)
	if err := c.create(disk); err != nil {
		return err
	}
	spare := corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: spareLabel, Operator: corev1.NodeSelectorOpExists}}}
	_, err := c.client.CoreV1().PersistentVolumes().Create(ctx, &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: disk, Annotations: map[string]string{"pv.kubernetes.io/provisioned-by": driverName}},
		Spec: corev1.PersistentVolumeSpec{
			StorageClassName: className, Capacity: claim.Spec.Resources.Requests, AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			ClaimRef:                      &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
			PersistentVolumeSource:        corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: driverName, VolumeHandle: disk}},
			NodeAffinity:                  &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{spare}}},
		},
	}, metav1.CreateOptions{})
	return unlessExists(err)
}

// reclaim deletes a disk whose claim has gone, once no node has it.
func (c controller) reclaim(ctx context.Context, volume *corev1.PersistentVolume) error {
	if volume.Spec.StorageClassName != className || volume.Status.Phase != corev1.VolumeReleased || !exists(c.detached(volume.Name)) {
		return nil
	}
	if err := c.client.CoreV1().PersistentVolumes().Delete(ctx, volume.Name, metav1.DeleteOptions{}); err != nil {
		return err
	}
	return c.remove(volume.Name)
}

// follow attaches and detaches as Kubernetes asks. The finalizer makes it wait until a disk is really detached.
func (c controller) follow(ctx context.Context, attachment *storagev1.VolumeAttachment) (err error) {
	if attachment.Spec.Attacher != driverName {
		return nil
	}
	attachments, disk, node := c.client.StorageV1().VolumeAttachments(), *attachment.Spec.Source.PersistentVolumeName, attachment.Spec.NodeName
	switch {
	case attachment.DeletionTimestamp != nil:
		if err := c.detach(ctx, disk, node); err != nil {
			return err
		}
		attachment.Finalizers = nil
		_, err = attachments.Update(ctx, attachment, metav1.UpdateOptions{})
	case len(attachment.Finalizers) == 0:
		attachment.Finalizers = []string{driverName + "/attached"}
		_, err = attachments.Update(ctx, attachment, metav1.UpdateOptions{})
	case !attachment.Status.Attached:
		if err := c.attach(disk, node); err != nil {
			return err
		}
		attachment.Status.Attached = true
		_, err = attachments.UpdateStatus(ctx, attachment, metav1.UpdateOptions{})
	}
	return err
}
