package dns

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"net"
	"net/netip"
	"sync"
	"time"
)

const (
	// maxQueries and maxConnections bound the server's memory. Any more wait in the kernel.
	maxQueries     = 128
	maxConnections = 16
	idleTimeout    = 5 * time.Second
)

// Server is one pod's name server.
type Server struct {
	// Workload is the label of its own workload, whose names lead to OwnAddress.
	Workload   string
	OwnAddress netip.Addr
	// ResolvesOnce is true if that workload keeps an address for as long as it runs.
	ResolvesOnce bool
	// IsReplaceable is true if its pod may be replaced when such an address is out of date.
	IsReplaceable bool
	// Upstream holds the cluster's DNS servers. ServiceDomain is where they have the namespace's Services.
	Upstream      []netip.AddrPort
	ServiceDomain string
	// PodsService is the name of the app's headless Service.
	PodsService string
	// PeerPort is where it asks the other pods' servers.
	PeerPort uint16
	// Patience is how long a query may wait for a workload to have a pod.
	Patience time.Duration
	// Files are the container's, from its root.
	Files fs.FS

	known   memo[*names]
	mutex   sync.Mutex
	targets map[string]*target
	denials map[question]denial
	kept    map[string]*keptAddress
}

// Sockets are those that a Server answers on.
type Sockets struct {
	UDP        net.PacketConn
	TCP, Peers net.Listener
}

// Listen opens a pod's sockets. The one for TCP is last, so that Await can tell from it that all are open.
func Listen() (sockets Sockets, err error) {
	if sockets.Peers, err = net.ListenTCP("tcp", &net.TCPAddr{Port: PeerPort}); err != nil {
		return sockets, err
	}
	if sockets.UDP, err = net.ListenUDP("udp", net.UDPAddrFromAddrPort(ownPort())); err != nil {
		return sockets, err
	}
	sockets.TCP, err = net.ListenTCP("tcp", net.TCPAddrFromAddrPort(ownPort()))
	return sockets, err
}

func ownPort() netip.AddrPort { return netip.AddrPortFrom(netip.MustParseAddr(Address), Port) }

// Await returns once the pod's server has opened its sockets. From then on no query is lost.
func Await() error {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		connection, err := net.DialTCP("tcp", nil, net.TCPAddrFromAddrPort(ownPort()))
		if err == nil {
			return connection.Close()
		}
		if time.Now().After(deadline) {
			return err
		}
	}
}

// Serve answers until the context ends, a socket fails or a kept address has moved, and then closes the sockets.
func (s *Server) Serve(ctx context.Context, sockets Sockets) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.targets, s.denials, s.kept = map[string]*target{}, map[question]denial{}, map[string]*keptAddress{}
	failures := make(chan error, 4)
	if s.IsReplaceable {
		go func() { failures <- s.awaitMove(ctx) }()
	}
	go func() { failures <- s.serveDatagrams(sockets.UDP) }()
	go func() { failures <- accept(sockets.TCP, s.serveStream) }()
	go func() { failures <- accept(sockets.Peers, s.sendReport) }()
	select {
	case <-ctx.Done():
	case err = <-failures:
	}
	return errors.Join(err, sockets.UDP.Close(), sockets.TCP.Close(), sockets.Peers.Close())
}

func (s *Server) names() *names {
	return s.known.get(func(*names) (*names, time.Duration) { return new(readNames(s.Files)), freshFor })
}

func (s *Server) serveDatagrams(socket net.PacketConn) error {
	slots, buffer := make(chan struct{}, maxQueries), make([]byte, maxDatagram)
	for {
		length, client, err := socket.ReadFrom(buffer)
		if err != nil {
			return err
		}
		query := bytes.Clone(buffer[:length])
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			if answer := s.answer("udp", query); answer != nil {
				_, _ = socket.WriteTo(answer, client) // A client that misses it asks again.
			}
		}()
	}
}

func accept(listener net.Listener, serve func(net.Conn)) error {
	slots := make(chan struct{}, maxConnections)
	for {
		connection, err := listener.Accept()
		if err != nil {
			return err
		}
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			defer connection.Close()
			serve(connection)
		}()
	}
}

func (s *Server) serveStream(connection net.Conn) {
	for {
		_ = connection.SetReadDeadline(time.Now().Add(idleTimeout))
		query, err := readFramed(connection)
		if err != nil {
			return
		}
		answer := s.answer("tcp", query)
		_ = connection.SetWriteDeadline(time.Now().Add(idleTimeout))
		if answer == nil || writeFramed(connection, answer) != nil {
			return
		}
	}
}
