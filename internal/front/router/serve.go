package router

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// IdleTimeout is longer than a load balancer's, so that the side that sends requests is the one that closes a connection.
const IdleTimeout = 15 * time.Minute

// Serve answers on a listener until the context ends. It then keeps accepting for drain, while the
// load balancer learns of the end, and gives the requests in progress as long as one may be held.
func (r *Router) Serve(ctx context.Context, accepting net.Listener, drain time.Duration) error {
	server := &http.Server{
		Handler: r, ReadHeaderTimeout: 30 * time.Second, ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
		IdleTimeout:    IdleTimeout,
		MaxHeaderBytes: headerBytes, DisableGeneralOptionsHandler: true, ConnContext: withConnection, Protocols: &http.Protocols{},
		// The connection's window holds all the streams', so that one which is held stalls no other.
		HTTP2: &http.HTTP2Config{
			MaxConcurrentStreams: 250, MaxReceiveBufferPerStream: windowBytes, MaxReceiveBufferPerConnection: 250 * windowBytes,
			MaxReadFrameSize: frameBytes, WriteByteTimeout: time.Minute,
		},
	}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(&listener{Listener: accepting, limits: r.limits}) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	r.draining.Store(true)
	time.Sleep(drain)
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), r.limits.Wait+time.Second)
	defer cancel()
	if server.Shutdown(last) != nil {
		return server.Close() // What is left are streams, which never end by themselves.
	}
	return nil
}
