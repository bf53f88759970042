package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/snapshots"
)

var snapshotAPI = schema.GroupVersion{Group: "snapshot.storage.k8s.io", Version: "v1"}

const withoutClass = "or unset PREVIEW_SNAPSHOT_CLASS, so that the helper copies the files."

// checkSnapshotClass asks first what any user may know, so that a developer too learns of a missing API.
func (e *exam) checkSnapshotClass(ctx context.Context) ([]Finding, error) {
	if e.settings == nil {
		return nil, nil
	}
	name := e.settings.SnapshotClass
	if name == "" {
		return ok("The helper copies the files, which works with any StorageClass."), nil
	}
	if _, err := e.Discovery.ServerResourcesForGroupVersion(snapshotAPI.String()); apierrors.IsNotFound(err) {
		return found(Failed, "Install the snapshot controller with its CRDs, "+withoutClass,
			"PREVIEW_SNAPSHOT_CLASS is %s, but the cluster has no API %s, so every snapshot fails.", name, snapshotAPI), nil
	} else if err != nil {
		return nil, err
	}
	class := &unstructured.Unstructured{}
	class.SetGroupVersionKind(snapshotAPI.WithKind("VolumeSnapshotClass"))
	if err := e.Client.Get(ctx, client.ObjectKey{Name: name}, class); apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
		return found(Failed, "Create it, "+withoutClass, "There is no VolumeSnapshotClass %s, so every snapshot fails.", name), nil
	} else if err != nil {
		return nil, err
	}
	var classes storagev1.StorageClassList
	if err := e.Client.List(ctx, &classes); err != nil {
		return nil, err
	}
	claims, err := e.previewClaims(ctx)
	driver, _, _ := unstructured.NestedString(class.Object, "driver")
	policy, _, _ := unstructured.NestedString(class.Object, "deletionPolicy")
	return judgeSnapshotClass(name, driver, policy, classesInUse(classes.Items, claims)), err
}

func (e *exam) previewClaims(ctx context.Context) ([]corev1.PersistentVolumeClaim, error) {
	var claims corev1.PersistentVolumeClaimList
	err := e.list(ctx, &claims, client.HasLabels{v1alpha1.LabelPreviewUID})
	return claims.Items, err
}

// classesInUse picks the default class, and those of the claims.
func classesInUse(classes []storagev1.StorageClass, claims []corev1.PersistentVolumeClaim) []storagev1.StorageClass {
	names := []string{ptr.Deref(defaultClass(slices.Clone(classes)), storagev1.StorageClass{}).Name}
	for _, claim := range claims {
		names = append(names, ptr.Deref(claim.Spec.StorageClassName, ""))
	}
	return slices.DeleteFunc(classes, func(class storagev1.StorageClass) bool { return !slices.Contains(names, class.Name) })
}

func judgeSnapshotClass(name, driver, deletionPolicy string, inUse []storagev1.StorageClass) (findings []Finding) {
	for _, class := range inUse {
		if other := cmp.Or(ebsDriver(&class), class.Provisioner); other != driver {
			findings = append(findings, found(Failed, "Name a class of that driver, "+withoutClass,
				"The VolumeSnapshotClass %s is for the driver %s, so it cannot copy volumes of the StorageClass %s, which come from %s.", name, driver, class.Name, other)...)
		}
	}
	if deletionPolicy == "Retain" {
		findings = append(findings, found(Warning, "Name a class with deletionPolicy: Delete, or delete the VolumeSnapshotContents yourself.",
			"The VolumeSnapshotClass %s keeps each copy after its snapshot has gone.", name)...)
	}
	if findings == nil {
		return ok("They are VolumeSnapshots of the class %s, by the driver %s.", name, driver)
	}
	return findings
}

// checkSnapshotRoom says nothing unless a quota is in the way. One that cannot be read has been reported by checkQuota.
func (e *exam) checkSnapshotRoom(ctx context.Context) (findings []Finding, _ error) {
	var quotas corev1.ResourceQuotaList
	if err := e.list(ctx, &quotas); err != nil || len(quotas.Items) == 0 {
		return nil, nil //nolint:nilerr // See above.
	}
	var ranges corev1.LimitRangeList
	claims, err := e.previewClaims(ctx)
	if err = cmp.Or(err, e.list(ctx, &ranges)); err != nil {
		return nil, err
	}
	needs := snapshotNeeds(claims, ranges.Items, e.settings != nil && e.settings.SnapshotClass != "")
	for _, quota := range quotas.Items {
		findings = append(findings, judgeSnapshotRoom(quota, needs)...)
	}
	return findings, nil
}

// snapshotNeeds is what a snapshot of the largest preview takes of a quota.
func snapshotNeeds(claims []corev1.PersistentVolumeClaim, ranges []corev1.LimitRange, hasClass bool) corev1.ResourceList {
	bytes, counts := map[string]int64{}, map[string]int64{}
	mostBytes, mostClaims := int64(1), int64(1)
	for _, claim := range claims {
		uid := claim.Labels[v1alpha1.LabelPreviewUID]
		bytes[uid] += claim.Spec.Resources.Requests.Storage().Value()
		counts[uid]++
		mostBytes, mostClaims = max(mostBytes, bytes[uid]), max(mostClaims, counts[uid])
	}
	one := resource.MustParse("1")
	needs := corev1.ResourceList{"count/previewsnapshots.platform.neuralops.ca": one, "secrets": one, "count/secrets": one}
	if hasClass {
		needs["count/volumesnapshots.snapshot.storage.k8s.io"] = *resource.NewQuantity(mostClaims, resource.DecimalSI)
		return needs
	}
	for _, name := range []corev1.ResourceName{"persistentvolumeclaims", "services", "pods"} {
		needs[name], needs["count/"+name] = one, one
	}
	needs["count/jobs.batch"], needs["count/networkpolicies.networking.k8s.io"] = one, one
	needs[corev1.ResourceRequestsStorage] = snapshots.ClaimSize(*resource.NewQuantity(mostBytes, resource.BinarySI), ranges)
	return needs
}

func judgeSnapshotRoom(quota corev1.ResourceQuota, needs corev1.ResourceList) []Finding {
	var lacking []string
	for name, needed := range needs {
		left, limited := quota.Status.Hard[name]
		if left.Sub(quota.Status.Used[name]); limited && left.Cmp(needed) < 0 {
			hard, used := quota.Status.Hard[name], quota.Status.Used[name]
			lacking = append(lacking, fmt.Sprintf("%s (%s more, with %s of %s used)", name, &needed, &used, &hard))
		}
	}
	if slices.Sort(lacking); lacking == nil {
		return nil
	}
	return found(Warning, "Raise it, or delete some of "+kubectl(quota.Namespace, "preview snapshots")+". A baseline needs room for its next snapshot beside its last.",
		"The quota %s has no room for a snapshot of the largest preview, which needs %s.", quota.Name, strings.Join(lacking, ", "))
}
