package console

import (
	"math"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"neuralops.ca/preview-operator/internal/model/usage"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// spending is the time and the estimates of one app, or the sums over several.
type spending struct {
	Source       string
	Count        int
	awake, slept time.Duration
	cost, saved  float64
}

func (s *spending) add(used usage.Usage, prices *settings.Prices) {
	s.Count, s.awake, s.slept = s.Count+1, s.awake+used.Awake, s.slept+used.Slept
	if prices != nil {
		s.cost, s.saved = s.cost+used.Cost(*prices), s.saved+used.Saved(*prices)
	}
}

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
