package v1alpha1_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"sigs.k8s.io/yaml"

	. "neuralops.ca/preview-operator/test/harness"
)

var _ = It("has CRDs that fit the annotation in which kubectl apply keeps them", func() {
	files := Must(filepath.Glob(Path("config/crd/bases/*.yaml")))
	Expect(files).To(HaveLen(4))
	for _, file := range files {
		annotations := Decode(Must(os.ReadFile(file)))[0].GetAnnotations()
		annotations[corev1.LastAppliedConfigAnnotation] = string(Must(yaml.YAMLToJSON(Must(os.ReadFile(file)))))
		Expect(apivalidation.ValidateAnnotationsSize(annotations)).To(Succeed(), file)
	}
})

var _ = It("has a bundle that fits the ConfigMap into which OLM unpacks it, even uncompressed", func() {
	size := 0
	for _, file := range Must(filepath.Glob(Path("bundle/m*/*"))) {
		size += len(Must(os.ReadFile(file)))
	}
	Expect(size).To(And(BeNumerically(">", 0), BeNumerically("<", corev1.MaxSecretSize)))
})
