// The race detector empties pools at random, which multiplies what regexp allocates. The package has no goroutines, and is tested without it.
//go:build !race

package compose_test

import (
	"maps"
	"runtime"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

// What a conversion allocates bounds both its memory and, roughly, its time, which BenchmarkHostile measures.
var _ = Describe("A hostile project is converted, or refused with the limit that it passed, within 256 MiB:", func() {
	for _, name := range slices.Sorted(maps.Keys(hostile)) {
		It(name, func() {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := compose.Convert(hostile[name].files, options)
			runtime.ReadMemStats(&after)
			Expect(after.TotalAlloc - before.TotalAlloc).To(BeNumerically("<", 256<<20))
			if refusal := hostile[name].outcome; refusal == "" {
				Expect(err).NotTo(HaveOccurred())
			} else {
				Expect(err).To(beFault(refusal))
			}
		})
	}
})
