// Package harness is what the test suites and the benchmarks share.
package harness

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	sigsyaml "sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Image serves a page on port 8080, as a user that is not root.
const Image = "nginxinc/nginx-unprivileged:1.28-alpine"

// Scheme has the built-in kinds and ours.
var Scheme = func() *runtime.Scheme {
	all := runtime.NewScheme()
	utilruntime.Must(errors.Join(scheme.AddToScheme(all), apiextensionsv1.AddToScheme(all), v1alpha1.AddToScheme(all)))
	return all
}()

// Must fails the test on an error.
func Must[T any](value T, err error) T {
	gomega.ExpectWithOffset(1, err).NotTo(gomega.HaveOccurred())
	return value
}

// Path makes a path below the checkout absolute.
func Path(below string) string {
	for folder := Must(os.Getwd()); ; folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "PROJECT")); err == nil || folder == filepath.Dir(folder) {
			return filepath.Join(folder, below)
		}
	}
}

// Decode reads manifests strictly, so a misspelt field fails the test.
func Decode(manifests []byte) (objects []client.Object) {
	decoder := serializer.NewCodecFactory(Scheme, serializer.EnableStrict).UniversalDeserializer()
	for documents := yaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(manifests))); ; {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return objects
		}
		if string(Must(yaml.ToJSON(Must(document, err)))) != "null" {
			decoded, _, err := decoder.Decode(document, nil, nil)
			object, _ := Must(decoded, err).(client.Object)
			objects = append(objects, object)
		}
	}
}

// Load reads a file of the checkout, and puts its objects in a namespace.
func Load(path, namespace string) []client.Object {
	objects := Decode(Must(os.ReadFile(Path(path))))
	for _, object := range objects {
		object.SetNamespace(namespace)
	}
	return objects
}

// Only returns the one object of a type.
func Only[T client.Object](objects []client.Object) T {
	var found []T
	for _, object := range objects {
		if typed, ok := object.(T); ok {
			found = append(found, typed)
		}
	}
	gomega.ExpectWithOffset(1, found).To(gomega.HaveLen(1))
	return found[0]
}

// Meta names an object.
func Meta(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name}
}

// Preview is the smallest PreviewApp, with a lifetime that no test reaches by accident.
func Preview(namespace, name string) *v1alpha1.PreviewApp {
	return &v1alpha1.PreviewApp{ObjectMeta: Meta(namespace, name), Spec: v1alpha1.PreviewAppSpec{AppSpec: v1alpha1.AppSpec{Image: Image}, TTLSeconds: 7200}}
}

// Shop is the sample with a worker, a migration and a database.
func Shop(namespace, name string) *v1alpha1.PreviewApp {
	shop := Only[*v1alpha1.PreviewApp](Load("config/samples/shop.yaml", namespace))
	shop.Name = name
	return shop
}

// Blog is the WordPress sample, which has volumes, inline files, a job and hosts.
func Blog(namespace string) *v1alpha1.PreviewApp {
	return Only[*v1alpha1.PreviewApp](Load("config/samples/wordpress.yaml", namespace))
}

// Stack is Preview with more fields, which are written as in a flow mapping of YAML.
func Stack(namespace, name, fields string) *v1alpha1.PreviewApp {
	preview := Preview(namespace, name)
	gomega.ExpectWithOffset(1, sigsyaml.UnmarshalStrict([]byte("{"+fields+"}"), &preview.Spec)).To(gomega.Succeed())
	return preview
}
