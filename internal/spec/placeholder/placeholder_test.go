package placeholder_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/policy"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

func TestPlaceholder(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Placeholder")
}

var (
	commit  = strings.Repeat("a", 40)
	request = change.Change{Number: 7, Branch: "fix-1.2", Commit: commit}
)

func withEnv(value string) v1alpha1.Container {
	return v1alpha1.Container{Env: []v1alpha1.EnvVar{{Name: "A", Value: value}}}
}

var _ = DescribeTable("A text is filled", func(values placeholder.Values, text, filled string) {
	Expect(values.Fill(text, nil)).To(Equal(filled))
},
	Entry("for a change", placeholder.Of(request), "{{number}} {{ branch }} {{shortSha}} {{sha}}", "7 fix-1.2 aaaaaaa "+commit),
	Entry("with a hash for a branch that is no tag", placeholder.Of(change.Change{Branch: "Feat/A"}), "{{branch}}", "feat-a-4c0c8fa1"),
	Entry("for a checkout with changes", placeholder.OfCommit(commit, "-x"), "{{shortSha}} {{sha}}", "aaaaaaa-x "+commit+"-x"),
	Entry("but for the service of an image", placeholder.Of(request).ForImages(), "{{ service }}:{{number}}", "{{service}}:7"),
	Entry("and keeps single braces", placeholder.Of(request), `{"a": {"b": 1}}`, `{"a": {"b": 1}}`),
)

var _ = DescribeTable("An unknown placeholder is refused with those that would do", func(values placeholder.Values, text, advice string) {
	_, err := values.Fill(text, nil)
	Expect(err).To(MatchError(`"` + text + `" is not a placeholder here. ` + advice))
},
	Entry(nil, placeholder.Of(request), "{{service}}", "Use {{sha}}, {{shortSha}}, {{number}} or {{branch}}"),
	Entry(nil, placeholder.OfCommit(commit, "").ForImages(), "{{number}}", "Use {{sha}}, {{shortSha}}, {{content}} or {{service}}"),
)

var _ = Describe("A template", func() {
	everywhere := func(text string) *v1alpha1.PreviewTemplate {
		image := v1alpha1.Image(text)
		return &v1alpha1.PreviewTemplate{AppSpec: v1alpha1.AppSpec{
			Image: image, Container: withEnv(text), Setup: new(withEnv(text)), Jobs: []v1alpha1.Job{{Name: "j", Image: image, Container: withEnv(text)}},
			Dependencies: []v1alpha1.Dependency{{Name: "d", Image: image, Container: withEnv(text)}},
			Components:   []v1alpha1.Component{{Name: "c", Image: image, Container: withEnv(text)}},
		}}
	}

	It("is filled in every image and env value of a copy", func() {
		template := everywhere("{{number}}")
		Expect(placeholder.FillTemplate(template, request)).To(Equal(everywhere("7")))
		Expect(template).To(Equal(everywhere("{{number}}")))
	})

	It("names the field that has an unknown placeholder", func() {
		template := everywhere("a")
		template.Jobs[0].Container = withEnv("{{nope}}")
		_, err := placeholder.FillTemplate(template, request)
		Expect(err).To(MatchError(HavePrefix("spec.jobs[j].env[A].value: ")))
	})
})

var _ = DescribeTable("A source follows commits", func(spec v1alpha1.PreviewSourceSpec, wanted bool) {
	_, follows := placeholder.FollowsCommits(&spec)
	Expect(follows).To(Equal(wanted))
},
	Entry("with the commit in an image", v1alpha1.PreviewSourceSpec{Template: v1alpha1.PreviewTemplate{AppSpec: v1alpha1.AppSpec{Image: "a:{{ sha }}"}}}, true),
	Entry("not with the commit only in a variable", v1alpha1.PreviewSourceSpec{Template: v1alpha1.PreviewTemplate{AppSpec: v1alpha1.AppSpec{Container: withEnv("{{sha}}")}}}, false),
	Entry("where the files name the images", v1alpha1.PreviewSourceSpec{From: &v1alpha1.From{}}, true),
	Entry("not with the branch in from.images", v1alpha1.PreviewSourceSpec{From: &v1alpha1.From{Images: "a:{{branch}}"}}, false),
)

// safeTag checks that a branch's name gives a valid tag, which is also safe in a shell.
func safeTag(g Gomega, branch string) string {
	tag, err := placeholder.Of(change.Change{Branch: branch}).Fill("{{branch}}", nil)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(tag).To(MatchRegexp(`^[A-Za-z0-9][-._A-Za-z0-9]{0,62}$`))
	g.Expect(policy.Image("shop:"+tag+"-"+commit, nil)).To(BeNil())
	return tag
}

var _ = It("gives each branch a valid tag of its own", func() {
	tags := map[string]bool{}
	for _, branch := range []string{"feat/a_b+c", "feat/a-b-c", "Feat/A", "feat/a", "修复/登录", "___", "__", strings.Repeat("a", 240), strings.Repeat("a", 241)} {
		tags[safeTag(Default, branch)] = true
	}
	Expect(tags).To(HaveLen(9))
})

func FuzzPlaceholders(f *testing.F) {
	f.Add("feat/a_b+c", "{{sha}} {{nope}}")
	f.Add("{{sha}}$(HOME)", "{{{branch}}} {{")
	f.Fuzz(func(t *testing.T, branch, text string) {
		g := NewWithT(t)
		safeTag(g, branch)
		filled, err := placeholder.Of(change.Change{Number: 1, Commit: commit, Branch: branch}).Fill(text, nil)
		_, exampleErr := placeholder.Of(placeholder.Example).Fill(text, nil)
		g.Expect(err == nil).To(Equal(exampleErr == nil), "a template's mistakes must not depend on the change")
		if !strings.Contains(text, "{{") {
			g.Expect(filled).To(Equal(text))
		}
	})
}
