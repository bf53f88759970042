package e2e_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "neuralops.ca/preview-operator/test/harness"
)

// browser is headless Chromium. It reaches the hosts that its rules map to local ports, and no other.
type browser struct{ ctx context.Context } //nolint:containedctx // chromedp keeps the tab in it.

func newBrowser(rules ...string) browser {
	allocator, stopAllocator := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU, chromedp.IgnoreCertErrors, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("host-resolver-rules", strings.Join(append(rules, "MAP * ~NOTFOUND"), ",")))...)
	tab, stopTab := chromedp.NewContext(allocator)
	DeferCleanup(stopAllocator)
	DeferCleanup(stopTab)
	Expect(chromedp.Run(tab)).To(Succeed())
	return browser{tab}
}

func (b browser) try(actions ...chromedp.Action) error {
	limited, cancel := context.WithTimeout(b.ctx, time.Minute)
	defer cancel()
	return chromedp.Run(limited, actions...)
}

func (b browser) do(actions ...chromedp.Action) {
	GinkgoHelper()
	Expect(b.try(actions...)).To(Succeed())
}

func (b browser) text() (text string, err error) {
	err = b.try(chromedp.Evaluate("document.body.innerText", &text))
	return text, err
}

func (b browser) cookies(url string) (header string) {
	b.do(chromedp.ActionFunc(func(ctx context.Context) error {
		cookies, err := network.GetCookies().WithURLs([]string{url}).Do(ctx)
		for _, cookie := range cookies {
			header += cookie.Name + "=" + cookie.Value + "; "
		}
		return err
	}))
	return header
}

// inspect checks the open page in light and dark, on a desktop and a phone, and saves a picture of each in dist/screenshots.
func (b browser) inspect(name string) {
	GinkgoHelper()
	Expect(os.MkdirAll(Path("dist/screenshots"), 0o755)).To(Succeed())
	for scheme, background := range map[string]string{"light": "rgb(244, 245, 247)", "dark": "rgb(15, 18, 23)"} {
		for device, size := range map[string][2]int64{"desktop": {960, 470}, "phone": {360, 640}} {
			var page struct {
				Background string
				Width      int64
				Loaded     []string
			}
			var picture []byte
			b.do(chromedp.EmulateViewport(size[0], size[1]),
				emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}),
				chromedp.Evaluate(`({background: getComputedStyle(document.body).backgroundColor, width: document.documentElement.scrollWidth,
					loaded: performance.getEntriesByType("resource").map(r => r.name).filter(url => url != location.href)})`, &page),
				chromedp.CaptureScreenshot(&picture))
			Expect(page).To(And(HaveField("Background", background), HaveField("Width", BeNumerically("<=", size[0])), HaveField("Loaded", BeEmpty())))
			Expect(os.WriteFile(filepath.Join(Path("dist/screenshots"), name+"-"+scheme+"-"+device+".png"), picture, 0o600)).To(Succeed())
		}
	}
}
