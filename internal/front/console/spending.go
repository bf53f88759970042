package console

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/usage"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// spending is the time and the estimates of one app, or the sums over several.
type spending struct {
	Source             string
	Count              int
	awake, slept, jobs time.Duration
	cost, saved        float64
}

func (s *spending) add(used usage.Usage, prices *settings.Prices) {
	s.awake, s.slept, s.jobs = s.awake+used.Awake, s.slept+used.Slept, s.jobs+used.JobTime
	if prices != nil {
		s.cost, s.saved = s.cost+used.Cost(*prices), s.saved+used.Saved(*prices)
	}
}

// totalsBySource adds up the rows that match. A snapshot whose preview has gone counts as if it were a row of that preview's name and source.
func totalsBySource(rows []summary, matches func(summary) bool, around surroundings, prices *settings.Prices, now time.Time) []spending {
	bySource, paths := map[string]spending{}, sets.New[string]()
	add := func(source string, count int, used usage.Usage) {
		total := bySource[source]
		total.add(used, prices)
		total.Source, total.Count = source, total.Count+count
		bySource[source] = total
	}
	for _, row := range rows {
		if row.Unstarted {
			continue
		}
		if paths.Insert(row.Path); matches(row) {
			add(row.Source, 1, around.usage(row.app, now))
		}
	}
	for i := range around.snapshots {
		snapshot := &around.snapshots[i]
		gone := summary{app: &v1alpha1.PreviewApp{}, Name: string(snapshot.Spec.PreviewApp), Source: snapshot.Status.Source}
		if !paths.Has(pathOf(v1alpha1.KindPreviewApp, gone.Name)) && matches(gone) {
			var used usage.Usage
			used.AddSnapshot(snapshot, now)
			add(gone.Source, 0, used)
		}
	}
	return slices.SortedFunc(maps.Values(bySource), func(a, b spending) int { return cmp.Compare(a.Source, b.Source) })
}

// Jobs returns the time for which Jobs have run, in words.
func (s spending) Jobs() string { return duration.HumanDuration(s.jobs) }

// Awake returns the time awake, in words.
func (s spending) Awake() string { return duration.HumanDuration(s.awake) }

// Slept returns the time asleep, in words.
func (s spending) Slept() string { return duration.HumanDuration(s.slept) }

// Cost returns the estimated cost, in the currency of the prices.
func (s spending) Cost() string { return money(s.cost) }

// Saved returns how much more it would have cost without sleep.
func (s spending) Saved() string { return money(s.saved) }

func money(sum float64) string {
	if sum > 0 && sum < .005 {
		return "under 0.01"
	}
	return strconv.FormatFloat(sum, 'f', 2, 64)
}

// amount formats a number with at most three decimals, and no trailing zero.
func amount(number float64) string {
	return strconv.FormatFloat(math.Round(number*1000)/1000, 'f', -1, 64)
}
