package render

import (
	"encoding/json"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/distribution/reference"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// dockerConfig is the content of a pull secret. Each key is a registry, which may have a path and wildcards.
type dockerConfig struct {
	Logins map[string]json.RawMessage `json:"auths"`
}

// NarrowedPullSecret copies the login that a pull secret has for an image, under a key for that image's repository. The kubelet
// offers it for no other, so a pod can have it although its author chooses the other images. It is nil if there is no such login.
func NarrowedPullSecret(source *corev1.Secret, image string) *corev1.Secret {
	named, err := reference.ParseNormalizedNamed(image)
	if err != nil {
		return nil
	}
	// The kubelet passes over a Secret that it cannot read, too.
	var config dockerConfig
	if source.Type == corev1.SecretTypeDockercfg {
		_ = json.Unmarshal(source.Data[corev1.DockerConfigKey], &config.Logins)
	} else {
		_ = json.Unmarshal(source.Data[corev1.DockerConfigJsonKey], &config)
	}
	best, longest := "", -1
	for _, key := range slices.Sorted(maps.Keys(config.Logins)) {
		if length, covers := coversRepository(key, named); covers && length > longest {
			best, longest = key, length
		}
	}
	content, err := json.Marshal(dockerConfig{map[string]json.RawMessage{named.Name(): config.Logins[best]}})
	if longest < 0 || err != nil {
		return nil
	}
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: source.Namespace, Name: LentPullSecret(source.Name, image),
			Labels:          map[string]string{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy, v1alpha1.LabelExcludeFromBackup: "true"},
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "v1", Kind: "Secret", Name: source.Name, UID: source.UID}},
		},
		Type: corev1.SecretTypeDockerConfigJson, Data: map[string][]byte{corev1.DockerConfigJsonKey: content},
	}
}

// LentPullSecret names the narrowed copy of a pull secret. Pod templates hold the name, so it stays when the source is deleted and made again.
func LentPullSecret(source, image string) string {
	if named, err := reference.ParseNormalizedNamed(image); err == nil {
		image = named.Name()
	}
	return workload.LentPullSecret + Hash([]string{source, image})
}

// coversRepository matches a key as the kubelet does. The longer the key's path, the better it fits.
func coversRepository(key string, repository reference.Named) (pathLength int, covers bool) {
	address, err := url.Parse("https://" + strings.TrimPrefix(strings.TrimPrefix(key, "https://"), "http://"))
	if err != nil {
		return 0, false
	}
	host, below := address.Host, address.Path
	if host == "index.docker.io" {
		host = "docker.io"
	}
	if strings.HasPrefix(below, "/v1/") || strings.HasPrefix(below, "/v2/") {
		below = below[len("/v1"):]
	}
	// A wildcard stands for one label of the host, as it does for one element of a path.
	asPath := strings.NewReplacer(".", "/", ":", "/").Replace
	sameHost, _ := path.Match(asPath(host), asPath(reference.Domain(repository)))
	return len(below), sameHost && strings.HasPrefix("/"+reference.Path(repository), below)
}
