package forge

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// Config is a repository and the credentials for it.
type Config struct {
	// Root is the forge's own address, with no trailing slash.
	Root *url.URL
	// Path is the repository's below Root, such as acme/shop.
	Path string
	// Token is empty where App is set.
	Token string
	App   *App
}

// App is an installation of a GitHub App.
type App struct {
	ID, InstallationID int64
	PrivateKey         []byte
}

var tokenForm = regexp.MustCompile(`^[!-~]+$`)

func origin(address *url.URL) string {
	port := cmp.Or(address.Port(), map[string]string{"http": "80", "https": "443"}[address.Scheme])
	return address.Scheme + "://" + strings.ToLower(address.Hostname()) + ":" + port
}

// HostedByGitHub reports whether a host is github.com or an enterprise's part of ghe.com, whose APIs have hosts of their own.
func HostedByGitHub(host string) bool {
	return host == "github.com" || strings.HasSuffix(host, ".ghe.com")
}

// NewConfig reads a repository's address and its Secret's keys. It fails unless the Secret is for that
// repository's scheme and host. No error quotes the Secret, since any key may hold the token by mistake.
func NewConfig(repository string, secret map[string][]byte) (Config, error) {
	// Editors and `echo` add a line ending, and Windows a byte-order mark.
	value := func(key string) string { return strings.TrimSpace(strings.TrimPrefix(string(secret[key]), "\ufeff")) }
	address, err := url.Parse(repository)
	if err != nil {
		return Config{}, errors.New("spec.repository is not a web address")
	}
	root := &url.URL{Scheme: address.Scheme, Host: strings.ToLower(address.Host)}
	allowed, err := url.Parse(value("url"))
	if err == nil && HostedByGitHub(root.Host) && strings.EqualFold(allowed.Host, "api."+root.Host) {
		allowed.Host = root.Host
	}
	if err != nil || origin(allowed) != origin(address) {
		return Config{}, fmt.Errorf("its key url must be %s, the only address that its token may go to", root)
	}

	config := Config{Root: root, Path: strings.TrimSuffix(strings.Trim(address.Path, "/"), ".git"), Token: value("token")}
	// A forge that is served below a path has that path in url.
	prefix := strings.Trim(allowed.Path, "/")
	if rest, below := strings.CutPrefix(config.Path, prefix+"/"); below && strings.Contains(rest, "/") && root.Host != "gitlab.com" {
		root.Path, config.Path = "/"+prefix, rest
	}
	switch {
	case tokenForm.MatchString(config.Token):
		return config, nil
	case config.Token != "":
		return Config{}, errors.New("its token holds white space or a character that no token has")
	case value("privateKey") == "":
		return Config{}, errors.New("it needs the key token, or for a GitHub App the keys appID, installationID and privateKey")
	}
	id, idErr := strconv.ParseInt(value("appID"), 10, 64)
	installation, installationErr := strconv.ParseInt(value("installationID"), 10, 64)
	if idErr != nil || installationErr != nil {
		return Config{}, errors.New("its keys appID and installationID must be numbers")
	}
	config.App = &App{ID: id, InstallationID: installation, PrivateKey: []byte(value("privateKey"))}
	return config, nil
}

// OwnerAndName splits the path for forges that have no subgroups.
func (c Config) OwnerAndName() (owner, name string, err error) {
	owner, name, _ = strings.Cut(c.Path, "/")
	if name == "" || strings.Contains(name, "/") {
		return "", "", &Error{Kind: NotFound, Detail: fmt.Sprintf("the path %s is not of the form owner/name", c.Path)}
	}
	return owner, name, nil
}
