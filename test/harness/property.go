package harness

import (
	"flag"
	"strconv"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
	"pgregory.net/rapid"
)

// Property checks a property on random inputs. Ginkgo's seed decides them, so -ginkgo.seed repeats a run.
func Property(check func(*rapid.T, gomega.Gomega)) {
	ginkgo.GinkgoHelper()
	gomega.Expect(flag.Set("rapid.seed", strconv.FormatInt(ginkgo.GinkgoRandomSeed(), 10))).To(gomega.Succeed())
	gomega.Expect(flag.Set("rapid.nofailfile", "true")).To(gomega.Succeed())
	rapid.Check(ginkgo.GinkgoTB(), func(t *rapid.T) { check(t, gomega.NewWithT(t)) })
}
