package compose_test

import (
	"testing/fstest"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

var _ = DescribeTable("A service's platform places it", func(service, want string) {
	files := fstest.MapFS{"compose.yaml": {Data: []byte("services: {web: {ports: ['80:80'], " + service + "}}")}}
	Expect(compose.Convert(files, compose.Options{Images: "example.com/web:1"})).To(HaveField("Spec.Architecture", want))
},
	Entry(nil, "build: ., platform: linux/arm64/v8", "arm64"),
	Entry(nil, "build: ., platform: linux/x86_64", "amd64"),
	Entry(nil, "build: ., platform: aarch64", "arm64"),
	Entry(nil, "build: ., platform: linux", ""),
	Entry(nil, "build: .", ""),
	Entry(nil, "image: nginx, platform: linux/amd64", ""),
)
