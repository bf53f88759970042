package cli_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("curl names the cause where no request can be made", func() {
	startManager()
	preview := up("shop")
	Expect(run("curl shp/orders")).To(failWith("Did you mean shop?"))
	Expect(run("curl https://shop.example.com/")).To(failWith("not its URL"))
	Expect(run("curl shop --host api")).To(failWith(`shop has no host "api"`))
	Expect(run("curl shop")).To(failWith("no pod of preview-router is ready"))
	Expect(run("curl -s shop")).To(failWith("no pod of preview-router is ready"), "-s is not kubectl's --server")
	Expect(run("curl -fsS shop")).To(failWith("no pod of preview-router is ready"))
	for _, flags := range []string{"--json {}", "--data-raw @gone", "--data-binary a", "-I"} {
		Expect(run("curl shop " + flags)).To(failWith("no pod of preview-router is ready"))
	}
	Expect(run("curl shop --user a:secret")).To(And(failWith("-H 'Authorization"), Not(failWith("secret"))))
	Expect(run("curl shop -u a:secret")).To(failWith("-H 'Authorization"))
	Expect(run("curl shop /api/version")).To(failWith("shop/api/version"))
	Expect(run("logs shop api")).To(failWith("logs shop -c api"))
	Expect(run("curl api--shop/x")).To(failWith("--host"))
	Expect(run("curl shop.localhost:8080/x")).To(failWith("--host"))
	Expect(run("up -f", file(manifest("inner", "  access: None\n")))).To(HaveField("Code", 0))
	Expect(run("curl inner")).To(failWith("its access is None"))
	expire(preview)
	Expect(run("curl shop")).To(failWith("kubectl preview restart shop"))
})
