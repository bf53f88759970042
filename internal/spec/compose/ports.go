package compose

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// ports are those of one service's container.
type ports struct {
	// probed is one that it is sure to listen on, or zero.
	probed int32
	all    []v1alpha1.ExtraPort
	// web has those that get a URL, the main one first.
	web []int32
	// cut is true if it has more than a spec can list.
	cut bool
}

const mostExtraPorts = 64

func (p *ports) add(number int32, protocol string) {
	port := v1alpha1.ExtraPort{ContainerPort: number}
	if strings.EqualFold(protocol, "udp") {
		port.Protocol = v1alpha1.ProtocolUDP
	}
	if number > 0 && number <= math.MaxUint16 && len(p.all) <= mostExtraPorts && !slices.Contains(p.all, port) {
		p.all = append(p.all, port)
	}
}

// addText adds a port or a range, as in 53/udp or 8000-8002.
func (p *ports) addText(text string) {
	numbers, protocol, _ := strings.Cut(text, "/")
	from, to, _ := strings.Cut(numbers, "-")
	first, last := number(from), number(cmp.Or(to, from))
	for port := first; port <= min(last, first+mostExtraPorts); port++ {
		p.add(port, protocol)
	}
}

func number(text string) int32 {
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0
	}
	return int32(port)
}

func target(port types.ServicePortConfig) int32 { return number(fmt.Sprint(port.Target)) }

func (c *converter) findPorts() error {
	for _, s := range c.services {
		for _, port := range s.Ports {
			if s.ports.add(target(port), port.Protocol); target(port) == 0 {
				return c.fault(s.at("ports"), "%d is no port", port.Target)
			}
		}
		for _, text := range s.Expose {
			s.ports.addText(text)
		}
		stated := slices.Clone(s.ports.all)
		if s.ports.web = s.webPorts(); slices.ContainsFunc(s.ports.web, func(port int32) bool { return port < 1 || port > math.MaxUint16 }) {
			return c.fault(s.at(extension), "publish lists the container's ports, from 1 to 65535")
		}
		for _, port := range slices.Concat(s.ports.web, s.known.ports) {
			s.ports.add(port, "")
		}
		if s.build != nil {
			for _, text := range s.build.stage.ports {
				s.ports.addText(text)
			}
		}
		s.ports.probed = s.surePort(stated)
	}
	c.addMentionedPorts()
	for _, s := range c.services {
		if len(s.ports.all) > mostExtraPorts {
			s.ports.all, s.ports.cut = s.ports.all[:mostExtraPorts], true
			c.note(s.at("ports"), "it has more than %d ports, so the others reach its pod itself, by its own name alone", mostExtraPorts)
		}
	}
	return nil
}

// webPorts lists the published ports that speak HTTP, as far as one can tell.
func (s *service) webPorts() (web []int32) {
	if s.settings.Publish != nil {
		return *s.settings.Publish
	}
	line := strings.Join(s.Command, " ")
	rank := map[int32]int{}
	for _, published := range s.Ports {
		port := target(published)
		isWeb := !notWeb.Has(port) && (port != debugPort || len(s.Ports) == 1)
		switch {
		case slices.Contains(s.known.web, port):
			isWeb, rank[port] = true, 1
		case s.known.kind == backing: // Unless its command has moved its page.
			isWeb = isWeb && len(s.known.web) > 0 && strings.Contains(line, fmt.Sprint(":", port))
		case s.known.kind == unknown && slices.Contains(s.known.ports, port):
			isWeb = false
		case slices.Contains(usualPorts, fmt.Sprint(port)):
			rank[port] = 1
		}
		if published.Published == "80" {
			rank[port] = 2
		}
		if published.Protocol != "udp" && isWeb && !slices.Contains(web, port) {
			web = append(web, port)
		}
	}
	slices.SortStableFunc(web, func(a, b int32) int { return rank[b] - rank[a] })
	const longestRange = 5 // More are for FTP, calls or games.
	if len(web) > longestRange {
		return web[:1]
	}
	return web
}

var movesPort = regexp.MustCompile(`(?i)port|(^| )-p ?\d|address|listen|\.(conf|cnf)\b`)

// surePort is one to probe. A wrong guess would keep the preview from ever being ready.
func (s *service) surePort(stated []v1alpha1.ExtraPort) int32 {
	if len(s.ports.web) > 0 && s.known.kind != backing {
		return s.ports.web[0]
	}
	if s.known.kind != backing || len(s.known.ports) == 0 {
		return 0
	}
	usual := s.known.ports[0]
	if len(stated) > 0 {
		if slices.Contains(stated, v1alpha1.ExtraPort{ContainerPort: usual}) {
			return usual
		}
		return 0
	}
	configured := slices.ContainsFunc(s.files, func(f v1alpha1.Files) bool {
		return strings.Contains(string(f.MountPath), "/etc/") || strings.Contains(string(f.MountPath), "conf")
	})
	for name, value := range s.env {
		configured = configured || strings.Contains(name, "LISTENERS") || slices.Contains(portVariables, name) && value != fmt.Sprint(usual)
	}
	if configured || s.isClient() || movesPort.MatchString(strings.Join(slices.Concat(s.Entrypoint, s.Command), " ")) {
		return 0
	}
	return usual
}

var (
	portVariables = strings.Fields("PGPORT MYSQL_TCP_PORT MSSQL_TCP_PORT REDIS_PORT_NUMBER POSTGRESQL_PORT_NUMBER RABBITMQ_NODE_PORT ZOOKEEPER_CLIENT_PORT KC_HTTP_PORT http.port")
	clients       = regexp.MustCompile(`\b(psql|pg_dump|pg_restore|mysqldump|mysql -|mariadb -|redis-cli|valkey-cli|mongosh|mongoimport|mongorestore|kafka-topics|sqlcmd|cqlsh|mc alias)`)
	servers       = regexp.MustCompile(`\b(docker-entrypoint\.sh|mysqld\b|mariadbd|mongod\b|sqlservr|(redis|valkey)-server|kafka-server-start|server /)`)
)

// isClient reports whether a database's image is run for the client that it holds.
func (s *service) isClient() bool {
	line := strings.Join(slices.Concat(s.Entrypoint, s.Command), " ")
	return clients.MatchString(line) && !servers.MatchString(line)
}

var hostSuffix = regexp.MustCompile(`(HOST_?(NAME)?|ADDR(ESS)?|SERVER)$`)

var hostAndPort = regexp.MustCompile(`([\w.-]+):(\d{2,5})\b|(https?)://([\w.-]+)(?:$|[^\w.:-])`)

// addMentionedPorts reads name:port in every value and mounted file, and a pair such as DB_HOST and DB_PORT.
func (c *converter) addMentionedPorts() {
	byName := c.servicesByHostName()
	mention := func(host string, port int32) {
		if s := byName[strings.ToLower(host)]; s != nil {
			s.ports.add(port, "")
		}
	}
	for _, s := range c.services {
		for _, text := range s.texts() {
			if !strings.Contains(text, ":") {
				continue
			}
			for _, match := range hostAndPort.FindAllStringSubmatch(text, -1) {
				mention(match[1], number(match[2]))
				mention(match[4], map[string]int32{"http": 80, "https": 443}[match[3]])
			}
		}
		for _, name := range slices.Sorted(maps.Keys(s.env)) {
			if at := hostSuffix.FindStringIndex(name); at != nil {
				mention(s.env[name], number(s.env[name[:at[0]]+"PORT"]))
			}
		}
	}
}

// texts lists a service's values, commands and mounted texts, always in the same order.
func (s *service) texts() []string {
	texts := slices.Concat(s.Entrypoint, s.Command)
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		texts = append(texts, s.env[name])
	}
	if s.HealthCheck != nil {
		texts = append(texts, s.HealthCheck.Test...)
	}
	for _, files := range s.files {
		for _, entry := range workload.Entries(files) {
			texts = append(texts, ptr.Deref(entry.Text, ""))
		}
	}
	return texts
}
