package dns

import (
	"maps"
	"net/netip"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

// searchTime is how long a resolver may take to go on to its next search domain.
const searchTime = 2 * time.Second

// question has a name in lower case, with no dot at its end.
type question struct {
	name string
	kind dnsmessage.Type
}

// result is the server's own answer. Of its addresses, only those of the kind that was asked for are sent.
type result struct {
	code      dnsmessage.RCode
	addresses []netip.Addr
}

// denial is an answer that had no address.
type denial struct {
	code dnsmessage.RCode
	at   time.Time
}

// answer replies to a query that came over "udp" or "tcp". It returns nil for a message that is no query.
func (s *Server) answer(network string, query []byte) []byte {
	var parser dnsmessage.Parser
	header, err := parser.Start(query)
	if err != nil || header.Response {
		return nil
	}
	asked, err := parser.Question()
	if err != nil {
		return pack(dnsmessage.Message{Header: dnsmessage.Header{ID: header.ID, Response: true, RCode: dnsmessage.RCodeFormatError}})
	}
	if r, isOurs := s.resolve(question{strings.ToLower(strings.TrimSuffix(asked.Name.String(), ".")), asked.Type}); isOurs {
		return reply(header, asked, r)
	}
	if answer, err := s.forward(network, query); err == nil {
		return answer
	}
	return reply(header, asked, result{code: dnsmessage.RCodeServerFailure})
}

// resolve answers for the app's names, bare or under Domain. Any other name is for the cluster's DNS.
func (s *Server) resolve(q question) (r result, isOurs bool) {
	known := s.names()
	name, isSearch := strings.CutSuffix(q.name, "."+Domain)
	entry, isWorkload := known.entry(name)
	switch {
	case known.hosts[name] != nil:
		r.addresses = known.hosts[name]
	case isWorkload:
		// A program that looks a name up for good asks through the C library, which searches. nginx's resolver asks for the bare name, and asks again.
		r = s.resolveWorkload(entry, q.kind, s.ResolvesOnce && isSearch)
	case isSearch:
		return result{code: dnsmessage.RCodeNameError}, true
	default:
		return s.repeatDenial(q, known.searches)
	}
	if isSearch && !slices.ContainsFunc(r.addresses, func(address netip.Addr) bool { return typeOf(address) == q.kind }) {
		s.noteDenial(question{name, q.kind}, r.code)
	}
	return r, true
}

func (s *Server) resolveWorkload(entry Entry, kind dnsmessage.Type, isKept bool) result {
	if entry.Workload == s.Workload {
		return result{addresses: []netip.Addr{s.OwnAddress}}
	}
	if kind != typeOf(s.OwnAddress) {
		return result{}
	}
	if service := s.serviceAddress(entry); service.IsValid() {
		if address := s.locate(entry, service, isKept); address.IsValid() {
			if isKept && len(entry.Ports) == 0 {
				s.noteKept(entry, address)
			}
			return result{addresses: []netip.Addr{address}}
		}
	}
	return result{code: dnsmessage.RCodeNameError}
}

func (s *Server) noteDenial(q question, code dnsmessage.RCode) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	maps.DeleteFunc(s.denials, func(_ question, d denial) bool { return time.Since(d.at) > searchTime })
	s.denials[q] = denial{code, time.Now()}
}

// repeatDenial ends the search of a resolver that has just got no address for one of the app's names.
// It would otherwise find a Service of that name in the namespace, and a migration would run against someone else's database.
func (s *Server) repeatDenial(q question, searches []string) (r result, isDenied bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, domain := range searches {
		if name, is := strings.CutSuffix(q.name, "."+domain); is {
			if d, exists := s.denials[question{name, q.kind}]; exists && time.Since(d.at) <= searchTime {
				return result{code: d.code}, true
			}
		}
	}
	return result{}, false
}

func reply(query dnsmessage.Header, asked dnsmessage.Question, r result) []byte {
	message := dnsmessage.Message{
		Header:    dnsmessage.Header{ID: query.ID, Response: true, Authoritative: true, RecursionDesired: query.RecursionDesired, RecursionAvailable: true, RCode: r.code},
		Questions: []dnsmessage.Question{asked},
	}
	const maxAddresses = 8 // These fit into the 512 bytes that every resolver takes.
	for _, address := range r.addresses {
		if typeOf(address) != asked.Type || len(message.Answers) == maxAddresses {
			continue
		}
		record := dnsmessage.Resource{Header: dnsmessage.ResourceHeader{Name: asked.Name, Class: dnsmessage.ClassINET, TTL: uint32(freshFor / time.Second)}}
		if address.Is4() {
			record.Body = &dnsmessage.AResource{A: address.As4()}
		} else {
			record.Body = &dnsmessage.AAAAResource{AAAA: address.As16()}
		}
		message.Answers = append(message.Answers, record)
	}
	return pack(message)
}

// pack returns nil for a message that repeats a name that no message may have.
func pack(message dnsmessage.Message) []byte {
	packed, _ := message.Pack()
	return packed
}
