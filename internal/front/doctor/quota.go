package doctor

import (
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

func (e *exam) checkQuota(ctx context.Context) ([]Finding, error) {
	var quotas corev1.ResourceQuotaList
	var ranges corev1.LimitRangeList
	if err := e.list(ctx, &quotas); err != nil {
		return nil, err
	}
	err := e.list(ctx, &ranges)
	return judgeQuotas(quotas.Items, ranges.Items, e.programs), err
}

func judgeQuotas(quotas []corev1.ResourceQuota, ranges []corev1.LimitRange, programs []program) (findings []Finding) {
	defaults := corev1.ResourceList{}
	for _, limitRange := range ranges {
		for _, limits := range limitRange.Spec.Limits {
			if limits.Type == corev1.LimitTypeContainer {
				maps.Copy(defaults, limits.Default)
			}
			if limits.Type != corev1.LimitTypePersistentVolumeClaim {
				findings = append(findings, judgeLimitRange(limitRange.Name, limits, programs)...)
			}
		}
	}
	for _, quota := range quotas {
		for _, kind := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
			_, counted := quota.Spec.Hard["limits."+kind]
			if _, given := defaults[kind]; counted && !given {
				findings = append(findings, found(Failed, "Add a LimitRange with a default for that, as config/quota has for memory, or drop it from the quota.",
					"The quota %s refuses each pod without a %s limit, and a preview has none by default.", quota.Name, kind)...)
			}
		}
		findings = append(findings, judgeRoom(quota)...)
	}
	switch {
	case findings != nil:
		return findings
	case len(quotas) == 0:
		return ok("There is none, so only the nodes limit the previews. config/quota has one.")
	default:
		return ok("Each has room.")
	}
}

func judgeRoom(quota corev1.ResourceQuota) []Finding {
	var full []string
	advice := "Raise it, or delete previews. config/quota/reserve.yaml keeps room for the operator's own pods."
	for _, name := range slices.Sorted(maps.Keys(quota.Status.Hard)) {
		hard, used := quota.Status.Hard[name], quota.Status.Used[name]
		// A zero forbids something on purpose, such as load balancers.
		if hard.IsZero() || used.AsApproximateFloat64() < 0.9*hard.AsApproximateFloat64() {
			continue
		}
		full = append(full, string(name)+" "+used.String()+" of "+hard.String())
		if strings.HasPrefix(string(name), "count/previewapps.") {
			advice = "Expired records count too. Raise it, set PREVIEW_RECORD_RETENTION, or run " + kubectl(quota.Namespace, "preview down --expired")
		}
	}
	if full != nil {
		return found(Warning, advice, "The quota %s is full, or nearly: %s.", quota.Name, strings.Join(full, ", "))
	}
	return nil
}

// judgeLimitRange asks whether the programs' next pods would be admitted. A LimitRange leaves running pods alone, so nothing shows that yet.
func judgeLimitRange(name string, limits corev1.LimitRangeItem, programs []program) []Finding {
	const advice = "Relax it, or set the operator's resources in the chart's values or the Subscription."
	for _, p := range programs {
		for _, kind := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
			request, limit := p.container.Resources.Requests[kind], p.container.Resources.Limits[kind]
			if least, set := limits.Min[kind]; set && !request.IsZero() && request.Cmp(least) < 0 {
				return found(Failed, advice, "The LimitRange %s will refuse the %s's next pod, which requests %s of %s, below %s.", name, p.role, &request, kind, &least)
			}
			if most, set := limits.Max[kind]; set && limit.Cmp(most) > 0 {
				return found(Failed, advice, "The LimitRange %s will refuse the %s's next pod, whose limit is %s of %s, above %s.", name, p.role, &limit, kind, &most)
			}
		}
	}
	return nil
}
