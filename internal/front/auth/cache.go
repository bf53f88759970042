package auth

import (
	"context"
	"crypto/sha256"
	"net/http"
	"time"

	"golang.org/x/sync/singleflight"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
)

const (
	// verdictLifetime is how long credentials that have passed are trusted, and so how late the end of a session may be noticed.
	verdictLifetime   = 5 * time.Second
	maxCachedVerdicts = 4096
)

// verdictCache saves a call to oauth2-proxy for each of a page's assets. It holds only hashes, and only of credentials that have passed.
type verdictCache struct {
	clock    clock.PassiveClock
	passed   *cache.LRUExpireCache
	inFlight singleflight.Group
}

func newVerdictCache(c clock.PassiveClock) *verdictCache {
	return &verdictCache{clock: c, passed: cache.NewLRUExpireCacheWithClock(maxCachedVerdicts, c)}
}

// cachedVerdict asks oauth2-proxy once for all requests that have the same credentials. It returns the cookies of a session that was renewed.
func (g *Gate) cachedVerdict(request *http.Request) (renewed []string, err error) {
	credentials := credentialsOf(request.Header)
	key := sha256.Sum256([]byte(credentials.Get("Authorization") + "\n" + credentials.Get("Cookie")))
	if _, passed := g.cache.passed.Get(key); passed {
		return nil, nil
	}
	result, err, _ := g.cache.inFlight.Do(string(key[:]), func() (any, error) {
		began := g.cache.clock.Now()
		// Other requests may be waiting for this verdict, so the call goes on if this one's client leaves.
		header, err := g.verdict(request.WithContext(context.WithoutCancel(request.Context())))
		if err == nil {
			g.cache.passed.Add(key, struct{}{}, verdictLifetime-g.cache.clock.Since(began))
		}
		return header["Set-Cookie"], err
	})
	renewed, _ = result.([]string)
	return renewed, err
}
