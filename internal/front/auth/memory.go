package auth

import (
	"context"
	"crypto/sha256"
	"net/http"
	"time"

	"golang.org/x/sync/singleflight"
	"k8s.io/apimachinery/pkg/util/cache"
)

const (
	// verdictLife is how late the end of a session can be noticed.
	verdictLife  = 5 * time.Second
	mostVerdicts = 4096
)

// memory spares oauth2-proxy a question for each of a page's assets. It keeps only hashes, and only of credentials that have passed.
type memory struct {
	passed *cache.LRUExpireCache
	asking singleflight.Group
}

// remembered is verdict, asked once for all requests with the same credentials.
func (g *Gate) remembered(request *http.Request) (renewed []string, err error) {
	asked := credentials(request.Header)
	key := sha256.Sum256([]byte(asked.Get("Authorization") + "\n" + asked.Get("Cookie")))
	if _, passed := g.memory.passed.Get(key); passed {
		return nil, nil
	}
	shared, err, _ := g.memory.asking.Do(string(key[:]), func() (any, error) {
		began := time.Now()
		header, err := g.verdict(request.WithContext(context.WithoutCancel(request.Context()))) // Others may be waiting for it.
		if err == nil {
			g.memory.passed.Add(key, struct{}{}, verdictLife-time.Since(began))
		}
		return header["Set-Cookie"], err
	})
	renewed, _ = shared.([]string)
	return renewed, err
}
