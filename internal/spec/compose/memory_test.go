// The race detector empties pools at random, which multiplies what regexp allocates. So make test also runs this package without it.
//go:build !race

package compose_test

import (
	"runtime"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

// What a conversion allocates bounds both its memory and, roughly, its time, which BenchmarkHostile measures.
var _ = It("allocates less than 256 MiB for any hostile project, in all", func() {
	for name, project := range hostile {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = compose.Convert(project.files, options)
		runtime.ReadMemStats(&after)
		Expect(after.TotalAlloc-before.TotalAlloc).To(BeNumerically("<", 256<<20), name)
	}
})
