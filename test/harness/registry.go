package harness

import (
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"github.com/onsi/ginkgo/v2"
)

// Registry is a registry on loopback whose images have a config and no layer.
type Registry struct {
	// Host is as in an image's name.
	Host string

	mutex       sync.Mutex
	documents   map[string]string
	requests    []string
	connections int
	login       [2]string
	intercepts  map[string]func(http.ResponseWriter, *http.Request) bool
}

// StartRegistry starts one that ends with the spec.
func StartRegistry() *Registry {
	r := &Registry{documents: map[string]string{"/v2/": "{}"}, intercepts: map[string]func(http.ResponseWriter, *http.Request) bool{}}
	server := httptest.NewUnstartedServer(r)
	server.Config.ConnState = func(net.Conn, http.ConnState) { r.locked(func() { r.connections++ }) }
	server.Start()
	ginkgo.DeferCleanup(server.Close)
	r.Host = server.Listener.Addr().String()
	return r
}

func (r *Registry) locked(do func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	do()
}

func digestOf(document string) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(document)))
}

// store keeps a document under its digest, and under the tag if the name has one.
func (r *Registry) store(name, kind, document string) (digest string) {
	repository, tag, _ := strings.Cut(name, ":")
	r.locked(func() {
		r.documents["/v2/"+repository+"/"+kind+"/"+digestOf(document)], r.documents["/v2/"+repository+"/"+kind+"/"+tag] = document, document
	})
	return digestOf(document)
}

func (r *Registry) storeImage(name, system, config string) (digest string) {
	blob := r.store(name, "blobs", fmt.Sprintf(`{"os": %q, "config": %s}`, system, config))
	return r.store(name, "manifests", fmt.Sprintf(`{"schemaVersion": 2, "config": {"digest": %q}}`, blob))
}

// Push stores REPOSITORY:TAG with a config in JSON, as in {"User": "db"}, and returns the image's name.
func (r *Registry) Push(name, config string) string {
	r.storeImage(name, "linux", config)
	return r.Host + "/" + name
}

// PushIndex stores an image for each platform, whose user is that platform.
func (r *Registry) PushIndex(name string, platforms ...string) string {
	var entries []string
	for _, platform := range platforms {
		system, architecture, _ := strings.Cut(platform, "/")
		digest := r.storeImage(name, system, fmt.Sprintf(`{"User": %q}`, platform))
		entries = append(entries, fmt.Sprintf(`{"digest": %q, "platform": {"os": %q, "architecture": %q}}`, digest, system, architecture))
	}
	r.store(name, "manifests", `{"schemaVersion": 2, "manifests": [`+strings.Join(entries, ", ")+`]}`)
	return r.Host + "/" + name
}

// RequireLogin refuses every request that lacks this login.
func (r *Registry) RequireLogin(user, password string) {
	r.locked(func() { r.login = [2]string{user, password} })
}

// Intercept hands over each request whose method and path start with a text. The registry answers it unless answer returns true.
func (r *Registry) Intercept(start string, answer func(http.ResponseWriter, *http.Request) bool) {
	r.locked(func() { r.intercepts[start] = answer })
}

// Requests gives the method and path of each request since it was last called.
func (r *Registry) Requests() (requests []string) {
	r.locked(func() { requests, r.requests = r.requests, nil })
	return requests
}

// Connections is zero unless someone has connected.
func (r *Registry) Connections() (count int) {
	r.locked(func() { count = r.connections })
	return count
}

func (r *Registry) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	line, user, password := request.Method+" "+request.URL.Path, "", ""
	var intercept func(http.ResponseWriter, *http.Request) bool
	var document string
	r.locked(func() {
		r.requests, document, user, password = append(r.requests, line), r.documents[request.URL.Path], r.login[0], r.login[1]
		for start, answer := range r.intercepts {
			if strings.HasPrefix(line, start) {
				intercept = answer
			}
		}
	})
	switch givenUser, givenPassword, _ := request.BasicAuth(); {
	case intercept != nil && intercept(w, request):
	case user != "" && (givenUser != user || givenPassword != password):
		w.Header().Set("WWW-Authenticate", `Basic realm="registry"`)
		w.WriteHeader(http.StatusUnauthorized)
	case document == "":
		w.WriteHeader(http.StatusNotFound)
	default:
		w.Header().Set("Docker-Content-Digest", digestOf(document))
		fmt.Fprint(w, document)
	}
}
