package router

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"time"

	"neuralops.ca/preview-operator/internal/front/router/proxy"
)

// ServeOwnURLs is Serve for the listener at which pods call their own app's URLs. No load balancer may lead there.
// The address of the connection is the only proof: no header, sign-in, share or public path counts.
func (r *Router) ServeOwnURLs(ctx context.Context, listener net.Listener, callers *Callers, drain time.Duration) error {
	return r.proxy.Serve(ctx, listener, &ownURLs{router: r, callers: callers}, drain, r.limits.Wait+time.Second)
}

type ownURLs struct {
	router  *Router
	callers *Callers
	// strangers is charged while a caller is unknown, and for refusals.
	strangers proxy.Account
}

func (o *ownURLs) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r, host := o.router, hostname(request.Host)
	source, _ := netip.ParseAddrPort(request.RemoteAddr)
	address := source.Addr().Unmap()
	caller, known, _ := o.callers.ownerAt(address, time.Now())
	if site := r.table.site(host); known && site.letsIn(caller) {
		r.proxy.Handle(w, request, &site.ownAccount, func(x *proxy.Exchange) { r.serveOwnPod(x, site) })
		return
	}
	r.proxy.Handle(w, request, &o.strangers, func(x *proxy.Exchange) {
		if !known && x.Hold() {
			caller, known = o.callers.await(x.Request.Context(), address, r.limits.NewPod)
		}
		if site := r.table.site(host); known && site.letsIn(caller) {
			r.serveOwnPod(x, site)
		} else {
			notOwnURL().write(x, x.Request)
		}
	})
}

// letsIn reports whether the pods of an owner may call the site, which may be nil.
func (s *site) letsIn(caller owner) bool { return s != nil && s.callsOwnURL && s.owner == caller }

// serveOwnPod tells the manager of no traffic, or an app that polls itself would never sleep.
func (r *Router) serveOwnPod(x *proxy.Exchange, s *site) {
	x.SetTrust(proxy.Trusted)
	v := &visit{router: r, site: s, x: x, ground: byOwnPod}
	if err := v.deliver(); err != nil {
		v.explainFailure(err)
	}
}

// pickStartingPod returns a pod that is not ready, and how many there are. A server's health check may wait for the answer to its own call.
func (t *Table) pickStartingPod(name string) (pod proxy.Backend, candidates int) {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	p := t.pools[name]
	if p == nil || len(p.starting) == 0 {
		return proxy.Backend{}, 0
	}
	return proxy.Backend{Address: p.starting[int(p.nextPod.Add(1))%len(p.starting)], H2C: p.h2c}, len(p.starting)
}
