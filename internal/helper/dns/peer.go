package dns

import (
	"bufio"
	"encoding/hex"
	"encoding/json"
	"io"
	"io/fs"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"
)

// PeerPort is where a name server tells the others about its pod. Each workload's Service passes it on, so the answer comes
// from the version that serves, with no cache of the cluster's DNS in between. It lies above the ports that Linux hands out.
const PeerPort = 65053

const (
	peerTimeout    = time.Second
	maxReportBytes = 16 << 10
	maxListeners   = 1024
	// firstEphemeralPort starts the range from which Linux gives a port to a client.
	firstEphemeralPort = 32768
)

// report is what a name server says of its pod.
type report struct {
	Address netip.Addr `json:"address"`
	// Listening holds the ports on which other pods can reach it.
	Listening []int32 `json:"listening"`
}

// sendReport answers one connection to the PeerPort.
func (s *Server) sendReport(connection net.Conn) {
	_ = connection.SetDeadline(time.Now().Add(peerTimeout))
	local, _ := netip.ParseAddrPort(connection.LocalAddr().String())
	_ = json.NewEncoder(connection).Encode(report{local.Addr().Unmap(), listeners(s.Files)})
}

func askPeer(at netip.AddrPort) (r report, err error) {
	connection, err := dial("tcp", at, peerTimeout)
	if err != nil {
		return r, err
	}
	defer connection.Close()
	err = json.NewDecoder(io.LimitReader(connection, maxReportBytes)).Decode(&r)
	return r, err
}

// listeners lists the ports on which the pod's other containers take connections or datagrams from outside it.
func listeners(files fs.FS) (ports []int32) {
	for _, name := range []string{"tcp", "tcp6", "udp", "udp6"} {
		if file, err := files.Open("proc/net/" + name); err == nil {
			ports = append(ports, listenersIn(file, strings.HasPrefix(name, "tcp"))...)
			_ = file.Close()
		}
	}
	slices.Sort(ports)
	ports = slices.Compact(ports)
	return ports[:min(len(ports), maxListeners)]
}

func listenersIn(sockets io.Reader, isTCP bool) (ports []int32) {
	const listening, unconnected = "0A", "07"
	lines := bufio.NewScanner(sockets)
	for lines.Scan(); lines.Scan(); { // The first line has the headings.
		fields := strings.Fields(lines.Text())
		if len(fields) < 4 || isTCP && fields[3] != listening {
			break // Linux lists the listeners first, and a busy server has thousands of connections after them.
		}
		address, digits, _ := strings.Cut(fields[1], ":")
		port, err := strconv.ParseUint(digits, 16, 16)
		isServer := isTCP || fields[3] == unconnected && port < firstEphemeralPort
		if err == nil && isServer && port != PeerPort && !socketAddress(address).IsLoopback() {
			ports = append(ports, int32(port))
		}
	}
	return ports
}

// socketAddress reads an address of /proc/net, which has each group of four bytes in the order of a little-endian processor.
func socketAddress(digits string) netip.Addr {
	raw, _ := hex.DecodeString(digits)
	for group := range slices.Chunk(raw, 4) {
		slices.Reverse(group)
	}
	address, _ := netip.AddrFromSlice(raw)
	return address.Unmap()
}
