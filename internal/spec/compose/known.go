package compose

import (
	"path"
	"regexp"
	"slices"
	"strings"

	imagename "github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/util/sets"
)

// kind is what a well-known image is for.
type kind int

const (
	unknown kind = iota
	// backing services hold or carry data for others.
	backing
	// tools are pages about the stack, which hold nothing that matters.
	tool
	// proxies and servers are what a person would open.
	proxy
	server
	// oneShot images do a job and end.
	oneShot
)

type knownImage struct {
	kind kind
	// ports has the one that it is sure to listen on first, and web those that a person or a browser would use.
	ports, web []int32
	// data is the folder in which it keeps that.
	data string
}

func store(data string, ports ...int32) knownImage {
	return knownImage{kind: backing, ports: ports, data: data}
}

func (k knownImage) withWeb(ports ...int32) knownImage {
	k.ports, k.web = append(slices.Clip(k.ports), ports...), ports
	return k
}

func page(k kind, ports ...int32) knownImage { return knownImage{kind: k}.withWeb(ports...) }

const postgresData = "/var/lib/postgresql/data"

// knownImages goes by the last part of a repository, or by its last two.
var knownImages = func() map[string]knownImage {
	all := map[string]knownImage{}
	for names, image := range map[string]knownImage{
		"postgres postgresql postgis pgvector timescaledb timescaledb-ha paradedb pgautoupgrade": store(postgresData, 5432),
		"mysql mariadb mysql-server percona percona-server":                                      store("/var/lib/mysql", 3306),
		"redis valkey redismod redis-stack-server keydb dragonfly":                               store("/data", 6379),
		"redis-stack":                            store("/data", 6379).withWeb(8001),
		"mongo mongodb mongodb-community-server": store("/data/db", 27017),
		"mssql/server azure-sql-edge":            store("/var/opt/mssql", 1433),
		"oracle-xe oracle-free":                  store("", 1521),
		"memcached":                              store("", 11211),
		"pgbouncer":                              store(""),
		"cassandra scylla":                       store("", 9042),
		"cockroach":                              store("", 26257).withWeb(8080),
		"couchdb":                                store("", 5984),
		"clickhouse clickhouse-server":           store("/var/lib/clickhouse", 8123, 9000),
		"influxdb":                               store("").withWeb(8086),
		"neo4j":                                  store("/data", 7687).withWeb(7474),
		"elasticsearch":                          store("/usr/share/elasticsearch/data", 9200, 9300),
		"opensearch":                             store("/usr/share/opensearch/data", 9200, 9300),
		"meilisearch":                            store("").withWeb(7700),
		"solr":                                   store("").withWeb(8983),
		"typesense":                              store("", 8108),
		"qdrant":                                 store("", 6333, 6334),
		"dynamodb-local":                         store("", 8000),
		"etcd":                                   store("", 2379),
		"zookeeper cp-zookeeper":                 store("", 2181),
		"kafka cp-kafka cp-server redpanda":      store("", 9092),
		"rabbitmq":                               store("/var/lib/rabbitmq", 5672).withWeb(15672),
		"nats":                                   store("", 4222).withWeb(8222),
		"eclipse-mosquitto":                      store("", 1883),
		"minio rustfs":                           store("").withWeb(9000, 9001),
		"localstack":                             store("").withWeb(4566),
		"azurite":                                store("", 10000, 10001, 10002),
		"mailpit mailhog":                        store("").withWeb(8025).with(1025),
		"maildev mailcatcher":                    store("").withWeb(1080).with(1025),
		"vault":                                  store("").withWeb(8200),
		"prometheus":                             store("").withWeb(9090),
		"jaeger jaegertracing/all-in-one":        store("").withWeb(16686).with(4317, 4318),
		"zipkin":                                 store("").withWeb(9411),
		"loki":                                   store("", 3100),
		"logstash":                               store("", 9600),
		"standalone-chrome standalone-chromium standalone-firefox": store("", 4444),
		"opentelemetry-collector opentelemetry-collector-contrib":  store(""),

		"adminer kafka-ui swagger-ui dozzle":  page(tool, 8080),
		"pgadmin4 phpmyadmin":                 page(tool, 80),
		"mongo-express redis-commander pgweb": page(tool, 8081),
		"kibana opensearch-dashboards":        page(tool, 5601),
		"redisinsight":                        page(tool, 5540),
		"flower":                              page(tool, 5555),
		"grafana grafana-oss":                 page(tool, 3000),

		"nginx caddy httpd traefik openresty haproxy envoy": page(proxy, 80),
		"nginx-unprivileged":                          page(proxy, 8080),
		"wordpress nextcloud drupal joomla mediawiki": page(server, 80),
		"n8n":           page(server, 5678),
		"keycloak":      page(server, 8080),
		"gitea forgejo": page(server, 3000),

		"minio/mc flyway liquibase migrate/migrate dbmate aws-cli composer": {kind: oneShot},
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = image
		}
	}
	return all
}()

func (k knownImage) with(ports ...int32) knownImage {
	k.ports = append(slices.Clip(k.ports), ports...)
	return k
}

// repositoryOf is an image's name without its registry and tag, as in library/postgres, and that tag.
func repositoryOf(image string) (repository, tag string) {
	named, err := imagename.ParseNormalizedNamed(image)
	if err != nil {
		return "", ""
	}
	if tagged, has := named.(imagename.Tagged); has {
		tag = tagged.Tag()
	}
	return imagename.Path(named), tag
}

var postgresVersion = regexp.MustCompile(`^(?:.*pg)?(9|1[0-7])\b`)

func know(image string) knownImage {
	repository, tag := repositoryOf(image)
	last := path.Base(repository)
	found := knownImages[last]
	if byTwo, is := knownImages[path.Base(path.Dir(repository))+"/"+last]; is {
		found = byTwo
	}
	switch {
	case strings.Contains(tag, "fpm"): // PHP behind a proxy, whatever the application.
		return knownImage{ports: []int32{fastCGIPort}}
	case strings.HasPrefix(repository, "bitnami") && found.data != "":
		found.data = "/bitnami/" + last
	case last == "timescaledb-ha":
		found.data = ""
	case found.data == postgresData && !postgresVersion.MatchString(tag):
		found.data = path.Dir(postgresData) // From version 18, each version has a folder below this one.
	}
	return found
}

// notWeb holds the usual ports of databases, mail, debuggers, gRPC, TLS and the like.
var notWeb = sets.New[int32](
	21, 22, 25, 53, 110, 143, 389, 443, 465, 587, 636, 993, 1025, 1234, 1433, 1521, 1883, 1935, 2181, 2222, 2345, 2525, 3306, 4222, 4317, 5005, 5044, 5432,
	5671, 5672, 5858, 5900, 6379, 6432, 7233, 7687, 8443, 9003, 9042, 9092, 9093, 9229, 9230, 9300, 9443, 11211, 24678, 25565, 26257, 27017, 29092,
	33060, 35729, 40000, 50051, 61616,
)

const fastCGIPort = 9000

// debugPort is debugpy's, but also some applications' only one.
const debugPort = 5678
