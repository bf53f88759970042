package auth

import "k8s.io/utils/clock"

// UseClock replaces the clock by which cached verdicts expire.
func (g *Gate) UseClock(c clock.PassiveClock) { g.cache = newVerdictCache(c) }
