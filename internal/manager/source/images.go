package source

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/previews"
)

// readConfigs looks up a conversion's images, and gives up the conversion's slot meanwhile.
func (r *Reconciler) readConfigs(ctx context.Context, from *v1alpha1.From, images []string) []v1alpha1.ImageConfig {
	conversionSlots.Release(1)
	defer acquireConversionSlot()
	reach := previews.ReachOf(from, r.Settings)
	configs, failures := r.images.Read(ctx, r.logins.Access(ctx, reach, from.ImagePullSecrets), reach.Allowed(images))
	for image, err := range failures { // The cause could tell a branch's author about the cluster's network, so it goes only to the log.
		log.FromContext(ctx).Info("Cannot read an image's config", "image", image, "error", err.Error())
	}
	return configs
}
