package doctor

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func (e *exam) checkSources(ctx context.Context) error {
	var sources v1alpha1.PreviewSourceList
	if err := e.list(ctx, &sources); meta.IsNoMatchError(err) || apierrors.IsNotFound(err) {
		return nil // The check of the CRDs has said so.
	} else if err != nil {
		return err
	}
	for _, source := range sources.Items {
		e.checkSource(source)
	}
	return nil
}

func (e *exam) checkSource(source v1alpha1.PreviewSource) {
	if source.Status.ObservedGeneration != source.Generation {
		e.found(Warning, "If it has just changed, run this again. Otherwise mend the manager.", "%s has not been polled with its present spec.", source.Name)
		return
	}
	for _, condition := range source.Status.Conditions {
		level, bad := Warning, metav1.ConditionFalse
		switch condition.Type {
		case v1alpha1.ConditionReady:
			level = Failed
		case v1alpha1.ConditionStalled:
			continue // It repeats Ready.
		}
		if condition.Status == bad {
			e.found(level, "Do as that says; docs/troubleshooting.md has more on "+condition.Reason+".", "%s: %s", source.Name, condition.Message)
		} else if condition.Type == v1alpha1.ConditionReady {
			e.ok("%s polls %s, and has %d live previews.", source.Name, source.Spec.Repository, source.Status.Previews)
		}
	}
}
