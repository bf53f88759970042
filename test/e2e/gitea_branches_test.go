package e2e_test

import (
	sdk "code.gitea.io/sdk/gitea"
	. "github.com/onsi/gomega"
)

// PushBranch adds a commit to a branch, which starts from main if it is new.
func (r *repository) PushBranch(name string) string {
	if _, _, err := r.as("dev").GetRepoBranch("dev", r.name, name); err != nil {
		return r.commit("dev", sdk.FileOptions{BranchName: "main", NewBranchName: name})
	}
	return r.commit("dev", sdk.FileOptions{BranchName: name})
}

func (r *repository) DeleteBranch(name string) {
	Expect(reply(r.as("dev").DeleteRepoBranch("dev", r.name, name))).To(BeTrue())
}
