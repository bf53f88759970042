package compose

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
)

// ports are those of one service's container.
type ports struct {
	// probed is the port for its readiness probe, or zero for no probe.
	probed int32
	all    []v1alpha1.ExtraPort
	// web has those that get a URL, the main one first.
	web []int32
	// truncated is true if it has more ports than a spec can list.
	truncated bool
}

const maxServicePorts = 64

func (p *ports) add(value int32, protocol string) {
	port := v1alpha1.ExtraPort{ContainerPort: value}
	if strings.EqualFold(protocol, "udp") {
		port.Protocol = v1alpha1.ProtocolUDP
	}
	if value > 0 && value <= math.MaxUint16 && len(p.all) <= maxServicePorts && !slices.Contains(p.all, port) {
		p.all = append(p.all, port)
	}
}

// addText adds a port or a range, as in 53/udp or 8000-8002.
func (p *ports) addText(text string) {
	numbers, protocol, _ := strings.Cut(text, "/")
	from, to, _ := strings.Cut(numbers, "-")
	first, last := parsePort(from), parsePort(cmp.Or(to, from))
	for port := first; port <= min(last, first+maxServicePorts); port++ {
		p.add(port, protocol)
	}
}

// parsePort gives zero for a text that is no port's number.
func parsePort(text string) int32 {
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0
	}
	return int32(port)
}

func targetPort(port types.ServicePortConfig) int32 { return parsePort(fmt.Sprint(port.Target)) }

// findPorts collects each service's ports: from its own keys, the catalog, its image's EXPOSE, and the other services' mentions.
func (c *converter) findPorts() error {
	for _, s := range c.services {
		for _, port := range s.Ports {
			if s.ports.add(targetPort(port), port.Protocol); targetPort(port) == 0 {
				return c.errorAt(s.at("ports"), "%d is no port", port.Target)
			}
		}
		for _, text := range s.Expose {
			s.ports.addText(text)
		}
		stated := slices.Clone(s.ports.all)
		if s.ports.web = s.webPorts(); slices.ContainsFunc(s.ports.web, func(port int32) bool { return port < 1 || port > math.MaxUint16 }) {
			return c.errorAt(s.at(extension), "publish lists the container's ports, from 1 to 65535")
		}
		for _, port := range slices.Concat(s.ports.web, s.known.Ports) {
			s.ports.add(port, "")
		}
		for _, text := range s.config.Ports {
			s.ports.addText(text)
		}
		s.ports.probed = s.portToProbe(stated)
	}
	c.addMentionedPorts()
	for _, s := range c.services {
		if len(s.ports.all) > maxServicePorts {
			s.ports.all, s.ports.truncated = s.ports.all[:maxServicePorts], true
			c.explain(s.at("ports"), "it has more than %d ports, so its address changes with its pod once it listens on a later one", maxServicePorts)
		}
	}
	return nil
}

// debugpyPort is the Python debugger's, but some applications have it as their only port.
const debugpyPort = 5678

// pagePort matches a port to which a command may move a page, as in --console-address :9090, --http_port 8223 or -m 8223.
var pagePort = regexp.MustCompile(`(?::|(?:^|\s)(?:-m|--[\w.-]*(?:http|web)[\w.-]*)[ =])(\d+)\b`)

// webPorts lists the published ports that speak HTTP, as far as one can tell.
func (s *service) webPorts() (web []int32) {
	if s.settings.Publish != nil {
		return *s.settings.Publish
	}
	var inCommand []int32
	for _, match := range pagePort.FindAllStringSubmatch(strings.Join(s.Command, " "), -1) {
		inCommand = append(inCommand, parsePort(match[1]))
	}
	rank := map[int32]int{}
	for _, published := range s.Ports {
		port := targetPort(published)
		isWeb := catalog.MaySpeakHTTP(port) && (port != debugpyPort || len(s.Ports) == 1)
		switch {
		case slices.Contains(s.known.WebPorts, port):
			isWeb, rank[port] = true, 1
		case s.known.Kind == catalog.Backing: // Its other ports do not speak HTTP, unless its command moves its page to one.
			isWeb = isWeb && len(s.known.WebPorts) > 0 && slices.Contains(inCommand, port)
		case s.known.Kind == catalog.Unknown && slices.Contains(s.known.Ports, port):
			isWeb = false
		case slices.Contains(devServerPorts, fmt.Sprint(port)):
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
	const maxWebPorts = 5 // A service with more most likely has a range for FTP, calls or games.
	if len(web) > maxWebPorts {
		return web[:1]
	}
	return web
}

// mayChangePort matches a command that may make a database listen on another port than its usual one.
var mayChangePort = regexp.MustCompile(`(?i)port|(^| )-p ?\d|address|listen|\.(conf|cnf)\b`)

// portToProbe is a port that the service is sure to listen on, or zero. A wrong guess would keep the preview from ever being ready.
func (s *service) portToProbe(stated []v1alpha1.ExtraPort) int32 {
	if len(s.ports.web) > 0 && s.known.Kind != catalog.Backing {
		return s.ports.web[0]
	}
	if s.known.Kind != catalog.Backing || len(s.known.Ports) == 0 {
		return 0
	}
	usual := s.known.Ports[0]
	if len(stated) > 0 {
		if slices.Contains(stated, v1alpha1.ExtraPort{ContainerPort: usual}) {
			return usual
		}
		return 0
	}
	mayBeReconfigured := slices.ContainsFunc(s.files, func(f v1alpha1.Files) bool {
		return strings.Contains(string(f.MountPath), "/etc/") || strings.Contains(string(f.MountPath), "conf")
	})
	for name, value := range s.env {
		mayBeReconfigured = mayBeReconfigured || strings.Contains(name, "LISTENERS") || slices.Contains(portVariables, name) && value != fmt.Sprint(usual)
	}
	if mayBeReconfigured || s.runsOnlyClient() || mayChangePort.MatchString(strings.Join(slices.Concat(s.Entrypoint, s.Command), " ")) {
		return 0
	}
	return usual
}

var (
	portVariables = strings.Fields("PGPORT MYSQL_TCP_PORT MSSQL_TCP_PORT REDIS_PORT_NUMBER POSTGRESQL_PORT_NUMBER RABBITMQ_NODE_PORT ZOOKEEPER_CLIENT_PORT KC_HTTP_PORT http.port")
	clientCommand = regexp.MustCompile(`\b(psql|pg_dump|pg_restore|mysqldump|mysql -|mariadb -|redis-cli|valkey-cli|mongosh|mongoimport|mongorestore|kafka-topics|sqlcmd|cqlsh|mc alias)`)
	serverCommand = regexp.MustCompile(`\b(docker-entrypoint\.sh|mysqld\b|mariadbd|mongod\b|sqlservr|(redis|valkey)-server|kafka-server-start|server /)`)
)

// runsOnlyClient reports whether a database's image is run for the client that it holds.
func (s *service) runsOnlyClient() bool {
	line := strings.Join(slices.Concat(s.Entrypoint, s.Command), " ")
	return clientCommand.MatchString(line) && !serverCommand.MatchString(line)
}
