package doctor

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func (e *exam) checkPodSecurity(ctx context.Context) error {
	const label = "pod-security.kubernetes.io/enforce"
	var namespace corev1.Namespace
	switch err := e.Client.Get(ctx, client.ObjectKey{Name: e.Namespace}, &namespace); {
	case apierrors.IsNotFound(err):
		e.found(Failed, "Choose another with -n.", "There is no namespace %s.", e.Namespace)
	case err != nil:
		return err
	case namespace.Labels[label] == "restricted":
		e.found(Warning, "For those, run kubectl label namespace "+e.Namespace+" "+label+"=baseline --overwrite",
			"The level is restricted, which refuses a Compose service unless it has a numeric user other than 0.")
	default:
		e.ok("The level is %s.", cmp.Or(namespace.Labels[label], "the cluster's default"))
	}
	return nil
}

func (e *exam) checkStorage(ctx context.Context) error {
	const see = "See Storage in docs/eks.md."
	var classes storagev1.StorageClassList
	if err := e.Client.List(ctx, &classes); err != nil {
		return err
	}
	defaults := slices.DeleteFunc(classes.Items, func(class storagev1.StorageClass) bool {
		return class.Annotations["storageclass.kubernetes.io/is-default-class"] != "true" && class.Annotations["storageclass.beta.kubernetes.io/is-default-class"] != "true"
	})
	if len(defaults) == 0 {
		e.found(Warning, "Make one the default; EKS makes none. "+see, "No StorageClass is the default, so a preview with a volume cannot start.")
		return nil
	}
	// Kubernetes takes the newest.
	class := slices.MaxFunc(defaults, func(a, b storagev1.StorageClass) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	if driver := strings.Replace(class.Provisioner, "kubernetes.io/aws-ebs", "ebs.csi.aws.com", 1); strings.HasPrefix(driver, "ebs.csi.") {
		if err := e.Client.Get(ctx, client.ObjectKey{Name: driver}, &storagev1.CSIDriver{}); apierrors.IsNotFound(err) {
			e.found(Warning, "Install the EBS CSI add-on or, in Auto Mode, use the provisioner ebs.csi.eks.amazonaws.com. "+see,
				"The default class, %s, needs the driver %s, which the cluster lacks.", class.Name, driver)
			return nil
		}
	}
	switch {
	case ptr.Deref(class.VolumeBindingMode, "") != storagev1.VolumeBindingWaitForFirstConsumer:
		e.found(Warning, "Make a class with volumeBindingMode: WaitForFirstConsumer the default. "+see,
			"The default class, %s, binds at once, so a preview's volumes may land in zones that its pods cannot use.", class.Name)
	case ptr.Deref(class.ReclaimPolicy, "") == corev1.PersistentVolumeReclaimRetain:
		e.found(Warning, "Make a class with reclaimPolicy: Delete the default, or delete released volumes yourself.",
			"The default class, %s, keeps each volume after its preview has gone.", class.Name)
	default:
		e.ok("The default class is %s.", class.Name)
	}
	return nil
}

func (e *exam) checkPriority(ctx context.Context) error {
	if e.settings == nil || e.settings.PriorityClass == "" {
		return nil
	}
	switch err := e.Client.Get(ctx, client.ObjectKey{Name: e.settings.PriorityClass}, &schedulingv1.PriorityClass{}); {
	case apierrors.IsNotFound(err):
		e.found(Failed, "Apply config/quota/reserve.yaml, or mend PREVIEW_PRIORITY_CLASS.", "There is no PriorityClass %s, so no preview gets a pod.", e.settings.PriorityClass)
	case err != nil:
		return err
	default:
		e.ok("Previews have the class %s.", e.settings.PriorityClass)
	}
	return nil
}
