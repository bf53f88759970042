package builds

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestBuilds(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "builds")
}

var _ = Describe("The display", func() {
	var out *strings.Builder
	var display *Display
	var web, db *row
	BeforeEach(func() {
		out = &strings.Builder{}
		display = &Display{Out: out, Plain: func(text string) string { return text }}
		web, db = display.add("web"), display.add("db")
	})

	It("keeps each build's lines whole in a log", func() {
		fmt.Fprint(web, "\x1b[1mstep")
		fmt.Fprint(db, "10%\r20%\r\n")
		fmt.Fprint(web, " 1\nthe end")
		web.flush()
		db.set("stopped")
		Expect(out.String()).To(Equal("db  | 10%\ndb  | 20%\nweb | step 1\nweb | the end\ndb  : stopped\n"))
	})

	It("draws no more than it can erase on a terminal, and all at the end", func() {
		display.Size = func() (int, int) { return 13, 2 }
		web.set("waiting for db")
		fmt.Fprintln(db, "hidden")
		display.draw(false)
		display.draw(true)
		Expect(out.String()).To(Equal("web : waitin\n\r\x1b[1A\x1b[Jweb : waiting for db\ndb  : waiting\n"))
	})
})

var _ = DescribeTable("A suffix", func(image, want string) { Expect(withSuffix(image, "-b")).To(Equal(want)) },
	Entry("follows the tag", "example.com:5000/web:a", "example.com:5000/web:a-b"),
	Entry("is not taken for a port", "example.com:5000/web", "example.com:5000/web:latest-b"),
	Entry("fits the longest tag", "web:"+strings.Repeat("a", 128), "web:"+strings.Repeat("a", 126)+"-b"),
)
