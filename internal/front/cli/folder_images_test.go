package cli_test

import (
	"io"
	"log"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/google/go-containerregistry/pkg/registry"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("pushes a large bind once, with no builder, under the name that convert gives it", func() {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	DeferCleanup(server.Close)
	inProject("compose.yaml", "services: {web: {image: nginx, ports: ['80:80'], volumes: ['./site:/www:ro']}}", "site/film", strings.Repeat("a", 1<<20))
	images := " --images " + server.Listener.Addr().String() + "/shop-{{service}}:{{sha}}"

	first := run("build --builder none" + images)
	Expect(first.Out).To(HavePrefix(server.Listener.Addr().String() + "/shop-files:files-"))
	Expect(run("convert --offline" + images).Out).To(ContainSubstring("image: " + first.Out))

	Expect(os.WriteFile("site/film", []byte(strings.Repeat("b", 1<<20)), 0o600)).To(Succeed())
	again := run("build" + images)
	Expect(again.Out).To(Equal(first.Out), "a source waits for the commit's files")
	Expect(again.Err).To(ContainSubstring("the registry has"))
})
