package forgetest

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/remote/forge"
	. "neuralops.ca/preview-operator/test/harness"
)

// branchContract is the part of the Contract that concerns branches. The pointers are set before each spec.
func branchContract(stage *Stage, client *forge.Forge) {
	ctx := context.Background()
	beAbsent := MatchError(forge.IsAbsent, "forge.IsAbsent")

	It("describes the repository by the number that its requests have", func() {
		request := Must((*client).PullRequest(ctx, 1))
		Expect((*client).Describe(ctx)).To(And(HaveField("ID", request.Repository), HaveField("DefaultBranch", "main"), HaveField("BranchPages", HavePrefix("http"))))
	})

	It("follows a branch's head until it is deleted, and takes no longer name for it", func() {
		const name = "Release/é#1+x"
		(*stage).PushBranch(name + "-more")
		Expect((*client).BranchHead(ctx, name)).Error().To(beAbsent)
		for range 2 {
			commit := (*stage).PushBranch(name)
			Eventually((*client).BranchHead).WithArguments(ctx, name).Should(Equal(commit))
		}
		(*stage).DeleteBranch(name)
		Expect((*client).BranchHead(ctx, name)).Error().To(beAbsent)
	})

	It("lists the branches that have a prefix", func() {
		Expect((*client).BranchHeads(ctx, "release/")).To(BeEmpty())
		heads := map[string]string{}
		for i := range 5 {
			name := fmt.Sprint("release/é", i)
			heads[name] = (*stage).PushBranch(name)
			Expect((*client).BranchHeads(ctx, "release/")).To(Equal(heads))
		}
		Expect((*client).BranchHeads(ctx, "release/é1")).To(HaveLen(1))
		Expect((*client).BranchHeads(ctx, "")).To(And(HaveKey("main"), HaveKey("release/é0")))
	})

	It("says whether a head contains a commit", func() {
		shared := (*stage).PushBranch("main")
		head := (*stage).PushBranch("topic")
		later := (*stage).PushBranch("main")
		Expect((*client).Contains(ctx, head, shared)).To(BeTrue())
		Expect((*client).Contains(ctx, head, head)).To(BeTrue())
		Expect((*client).Contains(ctx, head, later)).To(BeFalse())
		Expect((*client).Contains(ctx, shared, head)).To(BeFalse())
		Expect((*client).Contains(ctx, head, NewCommit())).To(BeFalse())
	})
}
