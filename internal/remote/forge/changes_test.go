package forge_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
	. "neuralops.ca/preview-operator/test/forgetest"
)

var _ = DescribeTable("A list of changed files is not taken for whole", func(provider Provider, start func() *Server, listed []string, counted string, failure error) {
	server := started(start)
	server.Open(change.Change{Branch: "b"})
	server.Do(func(state *State) { state.Changed[1], state.Counted = listed, counted })
	client, _ := provider.Connect(server.Repository, token)
	_, err := client.ChangedFiles(ctx, 1)
	Expect(err).To(MatchError(failure))
},
	Entry("on GitHub, when it is empty", gitHub, GitHub, nil, "", forge.ErrIncomplete),
	Entry("on GitHub, when the request counts more", gitHub, GitHub, []string{"a"}, "2", forge.ErrIncomplete),
	Entry("on GitLab, when it is empty", gitLab, GitLab, nil, "", forge.ErrIncomplete),
	Entry("on GitLab, when the request counts more", gitLab, GitLab, []string{"a"}, "2", forge.ErrIncomplete),
	Entry("on GitLab, when the diff was cut", gitLab, GitLab, []string{"a"}, "1+", change.ErrTooLarge),
)
