package workload_test

import (
	"slices"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestWorkloads(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Workloads")
}

func spec(fields string) *v1alpha1.AppSpec { return Stack("ns", "shop", fields).AppSpec() }

func named(fields, name string) workload.Workload {
	all := workload.All(spec(fields))
	return all[slices.IndexFunc(all, func(w workload.Workload) bool { return w.Name == name })]
}
