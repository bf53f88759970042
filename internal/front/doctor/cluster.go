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

const podSecurityLabel = "pod-security.kubernetes.io/enforce"

func (e *exam) checkPodSecurity(ctx context.Context) ([]Finding, error) {
	var namespace corev1.Namespace
	err := e.Client.Get(ctx, client.ObjectKey{Name: e.Namespace}, &namespace)
	if apierrors.IsNotFound(err) {
		return found(Failed, "Choose another with -n.", "There is no namespace %s.", e.Namespace), nil
	}
	return judgePodSecurity(e.Namespace, namespace.Labels[podSecurityLabel]), err
}

func judgePodSecurity(namespace, level string) []Finding {
	if level == "restricted" {
		return found(Warning, "For those, run kubectl label namespace "+namespace+" "+podSecurityLabel+"=baseline --overwrite",
			"The level is restricted, which refuses a Compose service unless it has a numeric user other than 0.")
	}
	return ok("The level is %s.", cmp.Or(level, "the cluster's default"))
}

func (e *exam) checkStorage(ctx context.Context) ([]Finding, error) {
	var classes storagev1.StorageClassList
	if err := e.Client.List(ctx, &classes); err != nil {
		return nil, err
	}
	class, driverMissing := defaultClass(classes.Items), false
	if class != nil && ebsDriver(class) != "" {
		driverMissing = apierrors.IsNotFound(e.Client.Get(ctx, client.ObjectKey{Name: ebsDriver(class)}, &storagev1.CSIDriver{}))
	}
	return judgeStorage(class, driverMissing), nil
}

// defaultClass returns the class that Kubernetes gives to a claim that names none, or nil. Of several defaults it takes the newest.
func defaultClass(classes []storagev1.StorageClass) *storagev1.StorageClass {
	defaults := slices.DeleteFunc(classes, func(class storagev1.StorageClass) bool {
		return class.Annotations["storageclass.kubernetes.io/is-default-class"] != "true" && class.Annotations["storageclass.beta.kubernetes.io/is-default-class"] != "true"
	})
	if len(defaults) == 0 {
		return nil
	}
	return new(slices.MaxFunc(defaults, func(a, b storagev1.StorageClass) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) }))
}

// ebsDriver returns the CSI driver that a class of EBS volumes needs, or "". Other provisioners need not register a driver.
func ebsDriver(class *storagev1.StorageClass) string {
	if driver := strings.Replace(class.Provisioner, "kubernetes.io/aws-ebs", "ebs.csi.aws.com", 1); strings.HasPrefix(driver, "ebs.csi.") {
		return driver
	}
	return ""
}

func judgeStorage(class *storagev1.StorageClass, driverMissing bool) []Finding {
	const see = "See Storage in docs/eks.md."
	switch {
	case class == nil:
		return found(Warning, "Make one the default; EKS makes none. "+see, "No StorageClass is the default, so a preview with a volume cannot start.")
	case driverMissing:
		return found(Warning, "Install the EBS CSI add-on or, in Auto Mode, use the provisioner ebs.csi.eks.amazonaws.com. "+see,
			"The default class, %s, needs the driver %s, which the cluster lacks.", class.Name, ebsDriver(class))
	case ptr.Deref(class.VolumeBindingMode, "") != storagev1.VolumeBindingWaitForFirstConsumer:
		return found(Warning, "Make a class with volumeBindingMode: WaitForFirstConsumer the default. "+see,
			"The default class, %s, binds at once, so a preview's volumes may land in zones that its pods cannot use.", class.Name)
	case ptr.Deref(class.ReclaimPolicy, "") == corev1.PersistentVolumeReclaimRetain:
		return found(Warning, "Make a class with reclaimPolicy: Delete the default, or delete released volumes yourself.",
			"The default class, %s, keeps each volume after its preview has gone.", class.Name)
	default:
		return ok("The default class is %s.", class.Name)
	}
}

func (e *exam) checkPriority(ctx context.Context) ([]Finding, error) {
	if e.settings == nil || e.settings.PriorityClass == "" {
		return nil, nil
	}
	class := e.settings.PriorityClass
	err := e.Client.Get(ctx, client.ObjectKey{Name: class}, &schedulingv1.PriorityClass{})
	if apierrors.IsNotFound(err) {
		return found(Failed, "Apply config/quota/reserve.yaml, or mend PREVIEW_PRIORITY_CLASS.", "There is no PriorityClass %s, so no preview gets a pod.", class), nil
	}
	return ok("Previews have the class %s.", class), err
}

// checkIsolation can tell whether the cluster's network enforces policies only if that is the VPC CNI of EKS.
func (e *exam) checkIsolation(ctx context.Context) ([]Finding, error) {
	if e.settings == nil {
		return nil, nil
	}
	if !e.settings.Isolation {
		return found(Warning, "Set it to previews, which is the default. In the chart, that is settings.isolation.",
			"PREVIEW_ISOLATION is false, so one preview's code can connect to another's database."), nil
	}
	var network corev1.ConfigMap
	err := e.Client.Get(ctx, client.ObjectKey{Namespace: "kube-system", Name: "amazon-vpc-cni"}, &network)
	if err == nil && network.Data["enable-network-policy-controller"] != "true" {
		return found(Warning, "Turn that on, unless another program, such as Calico, enforces them. See Isolation in docs/eks.md.",
			"The VPC CNI does not enforce NetworkPolicies, so one preview's code can connect to another's database."), nil
	}
	return ok("Each preview gets a NetworkPolicy, which keeps others out if the cluster's network enforces policies."), client.IgnoreNotFound(err)
}
