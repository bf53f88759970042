package manager_test

import (
	"strings"
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/test/forgetest"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A request's preview", func() {
	var (
		preview *v1alpha1.PreviewApp
		commit  string
	)
	BeforeEach(func() {
		prepareSource()
		source.Spec.Filter.Paths = []string{"src/**"}
		commit = server.Commit(server.Open(change.Change{Branch: "b"}).Number, fstest.MapFS{"src/a": {}})
		cluster.Add(forgeSecret, source)
		preview = existing(Preview(namespace, "shop-pr-1"))
		Eventually(comments).Should(HaveLen(1))
	})

	It("is neither deleted nor given up on while the forge lists no changed file", func() {
		commit = server.Push(1)
		server.Open(change.Change{Branch: "second"})
		server.Do(func(state *forgetest.State) { clear(state.Changed) })
		poll()
		Expect(previews()).To(ConsistOf(And(HaveField("UID", preview.UID), HaveField("Spec.Image", BeEquivalentTo("shop:"+commit)))))
		Expect(source).To(And(haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonPolled, ""), listed(2, HaveField("Skipped", v1alpha1.SkipPaths))))
		server.Do(func(state *forgetest.State) {
			state.Changed[1], state.Changed[2] = []string{"README.md"}, []string{"src/a"}
		})
		poll()
		Eventually(previews).Should(ConsistOf(HaveField("Name", "shop-pr-2")))
	})

	It("stays when its repository is renamed, and is reported on at the new address", func() {
		rest()
		server.Do(func(state *forgetest.State) { state.Name = "store" })
		commit = server.Push(1)
		poll()
		cluster.Await(source, haveCondition(v1alpha1.ConditionReporting, v1alpha1.ReasonNotFound, "Set spec.repository"))
		cluster.Edit(source, func() { source.Spec.Repository = strings.Replace(server.Repository, "shop", "store", 1) })
		Eventually(server.Status).WithArguments(commit).Should(HaveField("State", change.Pending))
		Expect(previews()).To(ConsistOf(HaveField("UID", preview.UID)))
	})

	It("is not handed to another repository's request, nor deleted for it", func() {
		rest()
		server.Do(func(state *forgetest.State) { state.Name, state.RepositoryID = "other", 9 })
		other, writes := server.Push(1), server.Snapshot().Writes
		cluster.Edit(source, func() { source.Spec.Repository = strings.Replace(server.Repository, "shop", "other", 1) })
		cluster.Await(source, haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonInvalidSource, "another repository"))
		rest()
		Expect(previews()).To(ConsistOf(HaveField("Spec.Image", BeEquivalentTo("shop:"+commit))))
		Expect(server.Snapshot().Writes).To(Equal(writes))
		cluster.Remove(preview)
		Eventually(previews).Should(ConsistOf(HaveField("Spec.Image", BeEquivalentTo("shop:"+other))))
	})

	DescribeTable("is reported on once more when its source is deleted", func(remove func(), state string) {
		rest()
		remove()
		Eventually(comments).Should(ConsistOf(And(ContainSubstring(state), ContainSubstring("PreviewSource was deleted"))))
		Eventually(server.Status).WithArguments(commit).Should(HaveField("State", change.Canceled))
	},
		Entry("alone", func() { cluster.Remove(source) }, "Removed"),
		Entry("just after its Secret", func() {
			cluster.Remove(forgeSecret)
			cluster.Await(source, haveCondition(v1alpha1.ConditionReady, v1alpha1.ReasonNotAllowed, ""))
			cluster.Remove(source)
		}, "Removed"),
		Entry("without its previews", func() { Expect(cluster.Delete(ctx, source, client.PropagationPolicy("Orphan"))).To(Succeed()) }, "No longer updated"),
	)
})
