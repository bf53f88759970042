package previews_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/process/settings"
)

var _ = DescribeTable("A registry's host is named", func(images, allowed, host string, named bool) {
	reach := previews.ReachOf(&v1alpha1.From{Images: v1alpha1.Image(images)}, settings.Settings{AllowedImages: []string{allowed}})
	Expect(reach.Names(host)).To(Equal(named))
},
	Entry("by from.images", "Registry.example/shop:{{sha}}", "docker.io", "registry.example", true),
	Entry("by the setting", "", "registry.example:5000/team", "registry.example:5000", true),
	Entry("but only with its port", "registry.example:5000/shop", "docker.io", "registry.example:9090", false),
	Entry("and not by an account on Docker Hub", "team/shop", "docker.io", "team", false),
	Entry("nor by a placeholder", "{{branch}}.example/shop", "docker.io", "main.example", false),
)
