// Package settings parses the environment variables that configure the manager, the router and the console.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

// Settings are the parsed variables.
type Settings struct {
	Namespace   string
	MaxLifetime time.Duration
	// AllowedImages are normalised prefixes with no trailing slash. An empty list allows any image.
	AllowedImages []string
	NodeSelector  map[string]string
	Tolerations   []corev1.Toleration
	PriorityClass string
	// PodLabels and PodAnnotations go on every pod.
	PodLabels, PodAnnotations map[string]string
	// CopiedLabels are the keys of the labels that pods copy from their app.
	CopiedLabels []string
	// Isolation gives each PreviewApp a NetworkPolicy, and WebAppIsolation gives each WebApp one too.
	Isolation, WebAppIsolation bool
	ClusterDomain              string
	BaseURL                    url.URL
	// TLSSecret names the Secret with the wildcard certificate, or is empty.
	TLSSecret string
	Auth      Auth
	Operators Operators
	Sharing   bool
	// Prices is nil unless they are set.
	Prices *Prices
	// RecordRetention is how long an expired preview is kept. Zero keeps it for ever.
	RecordRetention time.Duration
	// SnapshotClass is the VolumeSnapshotClass of new snapshots. If it is empty, the helper copies their files.
	SnapshotClass string
	// OwnImage comes from no variable. The manager reads it from its own pod, and it is empty outside a pod.
	OwnImage OwnImage
	// DNSServers come from no variable either. They are the addresses in the manager's /etc/resolv.conf, and empty outside a pod.
	DNSServers []string
	// RouterAddress is the cluster IP at which pods reach their own URLs. The manager fills it in for an app that has callsOwnURL.
	RouterAddress string
}

// ServesOwnURLs reports whether the router can answer pods that call their own URLs. Under https it needs the certificate.
func (s Settings) ServesOwnURLs() bool { return s.BaseURL.Scheme != "https" || s.TLSSecret != "" }

// OwnImage is the operator's image.
type OwnImage struct {
	Name string
	// PullSecrets are those of the manager's pod.
	PullSecrets []string
}

// PageURL is where the console shows a preview.
func (s Settings) PageURL(preview string) string { return s.BaseURL.String() + "/p/" + preview }

// Auth says how Private requests are checked. Its zero value admits only connections from a loopback address, such as a port-forward.
type Auth struct {
	// Proxy is oauth2-proxy's address.
	Proxy *url.URL
	// Open admits everyone.
	Open bool
}

// Parse reads every variable, and reports all bad ones at once.
func Parse(getenv func(string) string, ownNamespace string) (Settings, error) {
	var s Settings
	err := errors.Join(
		read(getenv, "WATCH_NAMESPACE", ownNamespace, &s.Namespace, parseNamespace),
		read(getenv, "PREVIEW_MAX_LIFETIME", "30d", &s.MaxLifetime, parseLifetime),
		read(getenv, "PREVIEW_ALLOWED_IMAGES", "", &s.AllowedImages, parseImagePrefixes),
		read(getenv, "PREVIEW_NODE_SELECTOR", "", &s.NodeSelector, parseNodeSelector),
		read(getenv, "PREVIEW_TOLERATIONS", "", &s.Tolerations, parseTolerations),
		read(getenv, "PREVIEW_PRIORITY_CLASS", "", &s.PriorityClass, parsePriorityClass),
		read(getenv, "PREVIEW_POD_LABELS", "", &s.PodLabels, parsePodLabels),
		read(getenv, "PREVIEW_POD_ANNOTATIONS", "", &s.PodAnnotations, parsePodAnnotations),
		read(getenv, "PREVIEW_COPIED_LABELS", "", &s.CopiedLabels, parseCopiedLabels),
		readIsolation(getenv, &s),
		read(getenv, "PREVIEW_CLUSTER_DOMAIN", "cluster.local", &s.ClusterDomain, parseDomain),
		read(getenv, "PREVIEW_BASE_URL", "http://localhost:8080", &s.BaseURL, parseBaseURL),
		read(getenv, "PREVIEW_TLS_SECRET", "", &s.TLSSecret, parseSecretName),
		read(getenv, "PREVIEW_AUTH", "", &s.Auth, parseAuth),
		read(getenv, "PREVIEW_OPERATORS", "", &s.Operators, parseOperators),
		read(getenv, "PREVIEW_SHARING", "true", &s.Sharing, parseBool),
		read(getenv, "PREVIEW_RECORD_RETENTION", "", &s.RecordRetention, parseRetention),
		read(getenv, "PREVIEW_SNAPSHOT_CLASS", "", &s.SnapshotClass, parseSnapshotClass),
		readPrices(getenv, &s.Prices),
	)
	return s, err
}

func read[T any](getenv func(string) string, name, fallback string, into *T, parse func(string) (T, error)) (err error) {
	value := strings.TrimSpace(getenv(name))
	if value == "" {
		value = fallback
	}
	if *into, err = parse(value); err != nil {
		return fmt.Errorf("%s=%q: %w", name, value, err)
	}
	return nil
}

// splitList splits at commas. It refuses a value that has only commas, because an empty list would lift a restriction.
func splitList(value string) ([]string, error) {
	var entries []string
	for entry := range strings.SplitSeq(value, ",") {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	if value != "" && entries == nil {
		return nil, errors.New("the list has no entries")
	}
	return entries, nil
}

func parseNamespace(value string) (string, error) {
	if strings.Contains(value, ",") {
		return "", errors.New("name one namespace, and install the operator once in each")
	}
	if problems := validation.IsDNS1123Label(value); problems != nil {
		return "", errors.New("not the name of a namespace")
	}
	return value, nil
}

func parseLifetime(value string) (time.Duration, error) {
	lifetime, err := ParseDuration(value)
	if err == nil && lifetime < time.Minute {
		err = errors.New("must be at least 1m")
	}
	return lifetime.Truncate(time.Second), err
}

func parseRetention(value string) (time.Duration, error) {
	if value == "" {
		return 0, nil
	}
	return ParseDuration(value)
}

func parseBool(value string) (bool, error) {
	on, err := strconv.ParseBool(value)
	if err != nil {
		return false, errors.New("write true or false")
	}
	return on, nil
}

func parseDomain(value string) (string, error) {
	domain := strings.ToLower(strings.TrimSuffix(value, "."))
	if validation.IsDNS1123Subdomain(domain) != nil {
		return "", errors.New("write the cluster's DNS domain, as in cluster.local")
	}
	return domain, nil
}

func parseOrigin(value, example string) (*url.URL, error) {
	address, err := url.Parse(value)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" ||
		address.User != nil || strings.Trim(address.Path, "/") != "" || address.RawQuery != "" || address.Fragment != "" {
		return nil, fmt.Errorf("write a scheme and a host with no path, as in %s", example)
	}
	return &url.URL{Scheme: address.Scheme, Host: strings.ToLower(address.Host)}, nil
}

func parseBaseURL(value string) (url.URL, error) {
	base, err := parseOrigin(value, "https://preview.example.com")
	if err != nil {
		return url.URL{}, err
	}
	if port, err := strconv.ParseUint(cmp.Or(base.Port(), "1"), 10, 16); err != nil || port == 0 {
		return url.URL{}, errors.New("the port must be from 1 to 65535")
	}
	if _, err := netip.ParseAddr(base.Hostname()); err == nil || validation.IsDNS1123Subdomain(base.Hostname()) != nil {
		return url.URL{}, errors.New("the host must be a domain name with no wildcard, since each preview gets a name below it")
	}
	return *base, nil
}

func parseSecretName(value string) (string, error) {
	if value != "" && validation.IsDNS1123Subdomain(value) != nil {
		return "", errors.New("write the name of a Secret in the operator's namespace")
	}
	return value, nil
}

func parseSnapshotClass(value string) (string, error) {
	if value != "" && validation.IsDNS1123Subdomain(value) != nil {
		return "", errors.New("write the name of a VolumeSnapshotClass")
	}
	return value, nil
}

func parseAuth(value string) (Auth, error) {
	if value == "" || strings.EqualFold(value, "none") {
		return Auth{Open: value != ""}, nil
	}
	proxy, err := parseOrigin(value, "http://oauth2-proxy:4180, or none")
	return Auth{Proxy: proxy}, err
}
