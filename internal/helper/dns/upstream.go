package dns

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

const (
	upstreamTimeout = 2 * time.Second
	// maxDatagram is the most that resolvers ask to be sent over UDP.
	maxDatagram = 4096
)

var errNoAnswer = errors.New("the cluster's DNS gave no answer")

// forward passes a query on to the cluster's DNS, over the network that it came by.
func (s *Server) forward(network string, query []byte) ([]byte, error) {
	for _, server := range s.Upstream {
		if answer, err := exchange(network, server, query); err == nil {
			return answer, nil
		}
	}
	return nil, errNoAnswer
}

// dial gives the connection as long for its work as it had to open.
func dial(network string, to netip.AddrPort, timeout time.Duration) (net.Conn, error) {
	connection, err := (&net.Dialer{Timeout: timeout}).DialContext(context.Background(), network, to.String())
	if err == nil {
		_ = connection.SetDeadline(time.Now().Add(timeout))
	}
	return connection, err
}

func exchange(network string, server netip.AddrPort, query []byte) ([]byte, error) {
	connection, err := dial(network, server, upstreamTimeout)
	if err != nil {
		return nil, err
	}
	defer connection.Close()
	if network == "tcp" {
		if err := writeFramed(connection, query); err != nil {
			return nil, err
		}
		return readFramed(connection)
	}
	if _, err := connection.Write(query); err != nil {
		return nil, err
	}
	for answer := make([]byte, maxDatagram); ; {
		// The first two bytes are the ID, which tells the answer from a late one to an earlier user of this port.
		if length, err := connection.Read(answer); err != nil || bytes.HasPrefix(answer[:length], query[:2]) {
			return answer[:length], err
		}
	}
}

// Over TCP, a message comes after its length.
func writeFramed(to io.Writer, message []byte) error {
	_, err := to.Write(append(binary.BigEndian.AppendUint16(nil, uint16(len(message))), message...)) //nolint:gosec // Each message was read with such a length, or is a short reply.
	return err
}

func readFramed(from io.Reader) ([]byte, error) {
	var length [2]byte
	if _, err := io.ReadFull(from, length[:]); err != nil {
		return nil, err
	}
	message := make([]byte, binary.BigEndian.Uint16(length[:]))
	_, err := io.ReadFull(from, message)
	return message, err
}

// lookUp asks the cluster's DNS for a name's addresses, in the family of this pod's. It gives none and no error for a name that does not exist.
func (s *Server) lookUp(name string) (addresses []netip.Addr, err error) {
	question := dnsmessage.Question{Type: typeOf(s.OwnAddress), Class: dnsmessage.ClassINET}
	if question.Name, err = dnsmessage.NewName(name + "."); err != nil {
		return nil, err
	}
	id := uint16(rand.Uint32()) //nolint:gosec // This generator is ChaCha8 with a random seed, and crypto/rand would enlarge the helper.
	message := dnsmessage.Message{Header: dnsmessage.Header{ID: id, RecursionDesired: true}, Questions: []dnsmessage.Question{question}}
	query, err := message.Pack()
	if err != nil {
		return nil, err
	}
	answer, err := s.forward("udp", query)
	if err != nil || message.Unpack(answer) != nil || message.RCode != dnsmessage.RCodeSuccess && message.RCode != dnsmessage.RCodeNameError {
		return nil, errNoAnswer
	}
	for _, record := range message.Answers {
		switch body := record.Body.(type) {
		case *dnsmessage.AResource:
			addresses = append(addresses, netip.AddrFrom4(body.A))
		case *dnsmessage.AAAAResource:
			addresses = append(addresses, netip.AddrFrom16(body.AAAA))
		}
	}
	return addresses, nil
}

func typeOf(address netip.Addr) dnsmessage.Type {
	if address.Is4() {
		return dnsmessage.TypeA
	}
	return dnsmessage.TypeAAAA
}
