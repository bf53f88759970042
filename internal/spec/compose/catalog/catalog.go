// Package catalog knows the well-known images and ports. The converter guesses from it what a Compose file does not say.
package catalog

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	imagename "github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/util/sets"
)

// Kind is what a well-known image is for.
type Kind int

// The kinds of image.
const (
	Unknown Kind = iota
	// Backing images hold or carry data for other services, as databases and brokers do.
	Backing
	// Tool images are pages about the stack, such as Adminer. They hold no data that matters.
	Tool
	// Proxy and Server images are what a person would open.
	Proxy
	Server
	// OneShot images do a job and end.
	OneShot
)

// Image describes a well-known image.
type Image struct {
	Kind Kind
	// Ports lists all that it may listen on. It is sure to listen on the first.
	Ports []int32
	// WebPorts lists those of its ports that a person or a browser would use.
	WebPorts []int32
	// DataFolder is where it keeps its data, if that is known.
	DataFolder string
	// Mebibytes is about how much memory it uses with little data, or zero if that is small or not known.
	Mebibytes int64
	// PagesFolder is the folder that a web server serves unless it is set up otherwise.
	PagesFolder string
	// ResolvesOnce is true for a proxy that looks up its upstreams when it starts, and never again.
	ResolvesOnce bool
	// IsLanguage is true for an image that only runs or builds the code that it is given.
	IsLanguage bool
}

func backing(dataFolder string, ports ...int32) Image {
	return Image{Kind: Backing, Ports: ports, DataFolder: dataFolder}
}

func (k Image) withWebPorts(ports ...int32) Image {
	k.Ports, k.WebPorts = append(slices.Clip(k.Ports), ports...), ports
	return k
}

func website(k Kind, ports ...int32) Image { return Image{Kind: k}.withWebPorts(ports...) }

func proxyThatResolvesOnce(pagesFolder string, port int32) Image {
	image := website(Proxy, port)
	image.PagesFolder, image.ResolvesOnce = pagesFolder, true
	return image
}

// PostgresData is the data folder of PostgreSQL up to version 17.
const PostgresData = "/var/lib/postgresql/data"

// usualMemory lists images by a rough estimate of their memory, in mebibytes.
var usualMemory = map[int64]string{
	64:   "postgres postgresql postgis pgvector timescaledb timescaledb-ha paradedb pgautoupgrade couchdb",
	128:  "mariadb rabbitmq zookeeper cp-zookeeper minio influxdb grafana grafana-oss",
	256:  "mongo mongodb mongodb-community-server localstack pgadmin4 dynamodb-local",
	384:  "mysql mysql-server percona percona-server",
	768:  "kafka cp-kafka cp-server keycloak clickhouse clickhouse-server cockroach solr neo4j kibana opensearch-dashboards",
	1024: "elasticsearch opensearch logstash cassandra azure-sql-edge",
	2048: "mssql/server oracle-xe oracle-free",
}

// images holds each image under the last part of its repository's name, or under the last two parts.
var images = func() map[string]Image {
	all := map[string]Image{}
	for names, image := range map[string]Image{
		"postgres postgresql postgis pgvector timescaledb paradedb pgautoupgrade": backing(PostgresData, 5432),
		"timescaledb-ha": backing("", 5432),
		"mysql mariadb mysql-server percona percona-server":        backing("/var/lib/mysql", 3306),
		"redis valkey redismod redis-stack-server keydb dragonfly": backing("/data", 6379),
		"redis-stack":                            backing("/data", 6379).withWebPorts(8001),
		"mongo mongodb mongodb-community-server": backing("/data/db", 27017),
		"mssql/server azure-sql-edge":            backing("/var/opt/mssql", 1433),
		"oracle-xe oracle-free":                  backing("", 1521),
		"memcached":                              backing("", 11211),
		"pgbouncer":                              backing(""),
		"cassandra scylla":                       backing("", 9042),
		"cockroach":                              backing("", 26257).withWebPorts(8080),
		"couchdb":                                backing("", 5984),
		"clickhouse clickhouse-server":           backing("/var/lib/clickhouse", 8123, 9000),
		"influxdb":                               backing("").withWebPorts(8086),
		"neo4j":                                  backing("/data", 7687).withWebPorts(7474),
		"elasticsearch":                          backing("/usr/share/elasticsearch/data", 9200, 9300),
		"opensearch":                             backing("/usr/share/opensearch/data", 9200, 9300),
		"meilisearch":                            backing("").withWebPorts(7700),
		"solr":                                   backing("").withWebPorts(8983),
		"typesense":                              backing("", 8108),
		"qdrant":                                 backing("", 6333, 6334),
		"dynamodb-local":                         backing("", 8000),
		"etcd":                                   backing("", 2379),
		"zookeeper cp-zookeeper":                 backing("", 2181),
		"kafka cp-kafka cp-server redpanda":      backing("", 9092),
		"rabbitmq":                               backing("/var/lib/rabbitmq", 5672).withWebPorts(15672),
		"nats":                                   backing("", 4222).withWebPorts(8222),
		"eclipse-mosquitto":                      backing("", 1883),
		"minio rustfs":                           backing("").withWebPorts(9000, 9001),
		"localstack":                             backing("").withWebPorts(4566),
		"azurite":                                backing("", 10000, 10001, 10002),
		"mailpit mailhog":                        backing("").withWebPorts(8025).withPorts(1025),
		"maildev mailcatcher":                    backing("").withWebPorts(1080).withPorts(1025),
		"vault":                                  backing("").withWebPorts(8200),
		"prometheus":                             backing("").withWebPorts(9090),
		"jaeger jaegertracing/all-in-one":        backing("").withWebPorts(16686).withPorts(4317, 4318),
		"zipkin":                                 backing("").withWebPorts(9411),
		"loki":                                   backing("", 3100),
		"logstash":                               backing("", 9600),
		"standalone-chrome standalone-chromium standalone-firefox": backing("", 4444),
		"opentelemetry-collector opentelemetry-collector-contrib":  backing(""),

		"adminer kafka-ui swagger-ui dozzle":  website(Tool, 8080),
		"pgadmin4 phpmyadmin":                 website(Tool, 80),
		"mongo-express redis-commander pgweb": website(Tool, 8081),
		"kibana opensearch-dashboards":        website(Tool, 5601),
		"redisinsight":                        website(Tool, 5540),
		"flower":                              website(Tool, 5555),
		"grafana grafana-oss":                 website(Tool, 3000),

		"nginx":               proxyThatResolvesOnce("/usr/share/nginx/html", 80),
		"nginx-unprivileged":  proxyThatResolvesOnce("/usr/share/nginx/html", 8080),
		"openresty":           proxyThatResolvesOnce("/usr/local/openresty/nginx/html", 80),
		"httpd":               proxyThatResolvesOnce("/usr/local/apache2/htdocs", 80),
		"haproxy":             proxyThatResolvesOnce("", 80),
		"caddy traefik envoy": website(Proxy, 80),

		"wordpress nextcloud drupal joomla mediawiki": website(Server, 80),
		"n8n":           website(Server, 5678),
		"keycloak":      website(Server, 8080),
		"gitea forgejo": website(Server, 3000),

		"minio/mc flyway liquibase migrate/migrate dbmate aws-cli composer": {Kind: OneShot},

		"node bun deno ruby python php golang rust maven gradle elixir dotnet/sdk": {IsLanguage: true},
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = image
		}
	}
	for mebibytes, names := range usualMemory {
		for name := range strings.FieldsSeq(names) {
			image := all[name]
			image.Mebibytes = mebibytes
			all[name] = image
		}
	}
	return all
}()

// DatabaseFolders lists the data folders that show what an image is. A folder that different servers use, such as /data, shows nothing.
var DatabaseFolders = func() []string {
	servers := map[string]sets.Set[int32]{path.Dir(PostgresData): nil}
	for _, image := range images {
		if image.DataFolder != "" {
			servers[image.DataFolder] = servers[image.DataFolder].Union(sets.New(image.Ports[0]))
		}
	}
	maps.DeleteFunc(servers, func(_ string, ports sets.Set[int32]) bool { return ports.Len() > 1 })
	return slices.Sorted(maps.Keys(servers))
}()

func (k Image) withPorts(ports ...int32) Image {
	k.Ports = append(slices.Clip(k.Ports), ports...)
	return k
}

// RepositoryOf splits an image's name into the repository without its registry, such as library/postgres, and the tag.
func RepositoryOf(image string) (repository, tag string) {
	named, err := imagename.ParseNormalizedNamed(image)
	if err != nil {
		return "", ""
	}
	if tagged, has := named.(imagename.Tagged); has {
		tag = tagged.Tag()
	}
	return imagename.Path(named), tag
}

var postgresBefore18 = regexp.MustCompile(`^(?:.*pg)?(9|1[0-7])\b`)

// Lookup describes an image by its name. One that is not well known has the Kind Unknown.
func Lookup(image string) Image {
	repository, tag := RepositoryOf(image)
	last := path.Base(repository)
	found := images[last]
	if byLastTwo, is := images[path.Base(path.Dir(repository))+"/"+last]; is {
		found = byLastTwo
	}
	switch {
	case strings.Contains(tag, "fpm"): // Whatever the application, this is PHP, which needs a proxy in front of it.
		return Image{Ports: []int32{fastCGIPort}, IsLanguage: found.IsLanguage}
	case strings.HasPrefix(repository, "bitnami") && found.DataFolder != "":
		found.DataFolder = "/bitnami/" + last
	case found.DataFolder == PostgresData && !postgresBefore18.MatchString(tag):
		found.DataFolder = path.Dir(PostgresData) // From version 18, each version has a folder below this one.
	}
	return found
}

// nonHTTPPorts holds the usual ports of databases, mail, debuggers, gRPC, TLS and the like.
var nonHTTPPorts = sets.New[int32](
	21, 22, 25, 53, 110, 143, 389, 443, 465, 587, 636, 993, 1025, 1234, 1433, 1521, 1883, 1935, 2181, 2222, 2345, 2525, 3306, 4222, 4317, 5005, 5044, 5432,
	5671, 5672, 5858, 5900, 6379, 6432, 7233, 7687, 8443, 9003, 9042, 9092, 9093, 9229, 9230, 9300, 9443, 11211, 24678, 25565, 26257, 27017, 29092,
	33060, 35729, 40000, 50051, 61616,
)

const fastCGIPort = 9000

// MaySpeakHTTP is false for a port that usually speaks another protocol.
func MaySpeakHTTP(port int32) bool { return !nonHTTPPorts.Has(port) }
