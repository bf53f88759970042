package doctor

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func (e *exam) checkSources(ctx context.Context) (findings []Finding, _ error) {
	var sources v1alpha1.PreviewSourceList
	err := e.list(ctx, &sources)
	if meta.IsNoMatchError(err) || apierrors.IsNotFound(err) {
		return nil, nil // checkCRDs has reported that the CRD is missing.
	}
	for _, source := range sources.Items {
		findings = append(findings, judgeSource(source)...)
	}
	return findings, err
}

func judgeSource(source v1alpha1.PreviewSource) (findings []Finding) {
	if source.Status.ObservedGeneration != source.Generation {
		return found(Warning, "If it has just changed, run this again. Otherwise mend the manager.", "%s has not been polled with its present spec.", source.Name)
	}
	for _, condition := range source.Status.Conditions {
		advice := "Do as that says; docs/troubleshooting.md has more on " + condition.Reason + "."
		switch isReady, isFalse := condition.Type == v1alpha1.ConditionReady, condition.Status == metav1.ConditionFalse; {
		case isReady && isFalse:
			findings = append(findings, found(Failed, advice, "%s: %s", source.Name, condition.Message)...)
		case isReady:
			findings = append(findings, ok("%s polls %s, and has %d live previews.", source.Name, source.Spec.Repository, source.Status.Previews)...)
		case condition.Type == v1alpha1.ConditionBaseline && condition.Status == metav1.ConditionTrue:
			findings = append(findings, ok("%s: %s", source.Name, condition.Message)...)
		case condition.Type == v1alpha1.ConditionBaseline && !isFalse:
			findings = append(findings, found(Warning, "Run this again in a few minutes.", "%s has no snapshot of its baseline yet: %s", source.Name, condition.Message)...)
		case isFalse: // Stalled, which repeats Ready, is present only while it is true.
			findings = append(findings, found(Warning, advice, "%s: %s", source.Name, condition.Message)...)
		}
	}
	isIgnored := source.Spec.Baseline != nil && meta.FindStatusCondition(source.Status.Conditions, v1alpha1.ConditionBaseline) == nil
	if isIgnored && !meta.IsStatusConditionFalse(source.Status.Conditions, v1alpha1.ConditionReady) {
		findings = append(findings, found(Warning, "Upgrade the install: see docs/install.md.", "The operator is too old for the baseline of %s, so its previews start empty.", source.Name)...)
	}
	return findings
}
