package diagnose

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Claim is a volume that a workload mounts.
type Claim struct {
	*corev1.PersistentVolumeClaim
	// Field is where the spec describes it.
	Field string
}

// podsAndClaims diagnoses the pods before the claims, because a StorageClass may bind a claim only once its pod has a node.
func (o Observation) podsAndClaims(progress Finding) Finding {
	pods := o.pods(progress)
	if pods.Reason == progress.Reason || pods.Reason == v1alpha1.ReasonRollingOut || pods.Reason == v1alpha1.ReasonWaitingForStorage {
		for _, claim := range o.Claims {
			if claim.Status.Phase != corev1.ClaimBound || claim.DeletionTimestamp != nil {
				return o.awaitingClaim(claim)
			}
		}
	}
	return pods
}

func (o Observation) awaitingClaim(claim Claim) Finding {
	const reason = v1alpha1.ReasonWaitingForStorage
	switch class := claim.Spec.StorageClassName; {
	case claim.DeletionTimestamp != nil:
		return found(reason, o.Name, "its volume %s is being deleted. An empty one follows once no pod uses it.", claim.Name)
	case class == nil:
		return found(reason, o.Name, "the cluster has no default StorageClass. Set %s.storageClassName, or make a class the default.", claim.Field)
	default:
		return found(reason, o.Name, "waiting for a volume of class %s and a node to use it. If this lasts, check that the class exists, and see: kubectl describe pvc %s",
			*class, claim.Name)
	}
}

// volumeField is where the spec describes the workload's volumes.
func (o Observation) volumeField() string {
	if len(o.Volumes) == 0 {
		return o.Field("storage")
	}
	return "spec.volumes"
}

var fullScratch = regexp.MustCompile(`EmptyDir volume "` + workload.DeclaredVolume + `([^"]+)" exceeds`)

// mountFailure explains the runtime's failure to mount something at a path.
func (o Observation) mountFailure(at, text string) string {
	isAt := func(mountPath v1alpha1.MountPath) bool { return path.Clean(string(mountPath)) == path.Clean(at) }
	field := o.Field("files")
	if o.Storage != nil && isAt(o.Storage.MountPath) {
		field = o.Field("storage.mountPath")
	} else if slices.ContainsFunc(o.Mounts, func(mount v1alpha1.Mount) bool { return isAt(mount.MountPath) }) {
		field = o.Field("mounts")
	}
	if slices.ContainsFunc(o.Mounts, func(mount v1alpha1.Mount) bool { return isAt(mount.MountPath) && mount.SubPath != "" }) {
		return fmt.Sprintf("%s cannot be mounted at %s: one is a file and the other a folder, or the path is read-only. Check its subPath and its mountPath", field, at)
	}
	// A file that is mounted on a folder also breaks what Kubernetes mounts below it, such as /etc/hosts.
	i := slices.IndexFunc(o.Files, func(files v1alpha1.Files) bool {
		return workload.IsOneFile(files) && strings.HasPrefix(path.Clean(at)+"/", path.Clean(string(files.MountPath))+"/")
	})
	switch mismatch := strings.Contains(text, "not a directory") || strings.Contains(text, "is a directory"); {
	case mismatch && i >= 0:
		return fmt.Sprintf("%s mounts one file at %s, where the image has a folder. Add the file's name to the path, or use entries", field, o.Files[i].MountPath)
	case mismatch:
		return fmt.Sprintf("%s mounts a folder at %s, where the image has a file. Mount it at a folder of its own, or mount one file with text or key", field, at)
	case strings.Contains(text, "read-only file system"):
		return fmt.Sprintf("%s cannot be mounted, since it lies inside a read-only folder of %s or %s. Mount that elsewhere", at, o.Field("files"), o.Field("mounts"))
	default:
		return fmt.Sprintf("nothing can be mounted at %s. Choose another path in %s", at, field)
	}
}
