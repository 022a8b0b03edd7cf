//go:build browser

// Package browser tests the site in dist/web, in headless Chromium:
//
//	.ci/web && go test -tags browser ./tui/web/browser
package browser

import (
	"context"
	"encoding/json"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const site = "../../../dist/web"

var shots = flag.String("shots", "", "a folder for screenshots")

// tab is a browser with a fresh profile, and the site on a local server under a path.
type tab struct {
	testing.TB
	ctx            context.Context
	url, downloads string
}

func newTab(tb testing.TB) *tab {
	if _, err := os.Stat(site); err != nil {
		tb.Fatal("run .ci/web first: ", err)
	}
	const path = "/~lecturer/week 3/"
	server := httptest.NewServer(http.StripPrefix(path, http.FileServer(http.Dir(site))))
	tb.Cleanup(server.Close)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WindowSize(1440, 900),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	tb.Cleanup(stop)
	ctx, cancel := chromedp.NewContext(allocator)
	tb.Cleanup(cancel)
	t := &tab{tb, ctx, server.URL + strings.ReplaceAll(path, " ", "%20"), tb.TempDir()}
	t.do(chromedp.Navigate("about:blank"))
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: t.downloads})
	t.must(err)
	return t
}

func (t *tab) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t *tab) do(steps ...chromedp.Action[chromedp.Void]) *tab {
	t.Helper()
	t.must(chromedp.Do(t.ctx, steps...))
	return t
}

func value[T any](t *tab, script string) T {
	t.Helper()
	result, err := chromedp.Run(t.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	t.must(err)
	return result
}

func (t *tab) visit(link string) *tab {
	return t.do(chromedp.Navigate("about:blank"), chromedp.Navigate(t.url+"#"+link))
}

// press types as a keyboard does, with the text in the key's own event. chromedp's KeyEvent would send it twice.
func (t *tab) press(keys string) *tab {
	for _, r := range keys {
		key := kb.Keys[r]
		for _, kind := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
			_, err := chromedp.Call(t.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
				Type: kind, Key: key.Key, Code: key.Code, Text: key.Text, WindowsVirtualKeyCode: key.Windows,
			})
			t.must(err)
		}
	}
	return t
}

func (t *tab) text() string {
	return strings.Join(strings.Fields(value[string](t, "document.body.innerText")), " ")
}

// until waits for a condition, and fails with the page's text if it never comes.
func (t *tab) until(what string, holds func() bool) *tab {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s, with this on the page:\n%s", what, t.text())
		}
	}
	return t
}

func (t *tab) sees(texts ...string) *tab {
	t.Helper()
	for _, text := range texts {
		t.until(text, func() bool { return strings.Contains(t.text(), text) })
	}
	return t
}

func (t *tab) links(to string) *tab {
	t.Helper()
	return t.until("the link "+to, func() bool { return value[string](t, "location.hash") == to })
}

// drop gives the page some files, as name, content, name, content…
func (t *tab) drop(files ...string) *tab {
	list, _ := json.Marshal(files)
	value[bool](t, `{
		const files = `+string(list)+`, dataTransfer = new DataTransfer();
		for (let i = 0; i < files.length; i += 2) dataTransfer.items.add(new File([files[i + 1]], files[i]));
		dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
	}`)
	return t
}

func (t *tab) downloaded(name string) (content []byte) {
	t.Helper()
	t.until(name, func() bool {
		content, _ = os.ReadFile(filepath.Join(t.downloads, name))
		return len(content) > 0
	})
	return content
}

func (t *tab) prefers(scheme string) *tab {
	_, err := chromedp.Call(t.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	t.must(err)
	return t
}

// inked counts the pixels of the pictures' canvas that are not blank.
func (t *tab) inked() int {
	return value[int](t, `{
		const canvas = document.getElementById("pictures");
		canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.filter((v, i) => i % 4 == 3 && v).length;
	}`)
}

// shoot saves a screenshot, if they are wanted.
func (t *tab) shoot(name string) *tab {
	if *shots != "" {
		time.Sleep(500 * time.Millisecond)
		png, err := chromedp.Run(t.ctx, chromedp.CaptureScreenshot())
		t.must(err)
		t.must(os.WriteFile(filepath.Join(*shots, name+".png"), png, 0o600))
	}
	return t
}
