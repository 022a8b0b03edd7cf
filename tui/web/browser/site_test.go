//go:build browser

package browser

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestALinkToARoundShowsTheNumbersOfRun(t *testing.T) {
	out, err := exec.Command("go", "run", "ogdlab", "run", "absolute", "--seed", "5", "--learner", "ogd:eta=1/(t+3)",
		"--rounds", "37", "--format", "json").Output()
	var run struct {
		Learners []struct{ Regret, Guarantee float64 }
	}
	if err != nil || json.Unmarshal(out, &run) != nil {
		t.Fatal(err, string(out))
	}
	tab := newTab(t).visit("absolute?seed=5&learner=ogd:eta=1/(t+3)&at=37&details")
	tab.sees("round 37/200", fmt.Sprintf("%.3g ≤ %.3g", run.Learners[0].Regret, run.Learners[0].Guarantee))
	tab.until("a picture", func() bool { return tab.inked() > 10_000 })
	tab.press(kb.ArrowRight + kb.PageDown).links("#absolute?seed=5&learner=ogd:eta=1/%28t%2B3%29&at=38&phase=play&details")
	tab.do(chromedp.Reload()).sees("round 38/200", "commits")
	tab.press("w").sees("Regret against the step").links("#sweep/absolute?seed=5&learner=ogd:eta=1/%28t%2B3%29&over=scale")
	tab.do(chromedp.Reload()).sees("Regret against the step")
	foreign := value[[]string](tab,
		`performance.getEntriesByType("resource").map((r) => r.name).filter((n) => !n.startsWith(location.origin))`)
	if len(foreign) > 0 {
		t.Errorf("the page loaded %v", foreign)
	}
}

func TestALessonIsAnsweredAndItsProgressKept(t *testing.T) {
	tab := newTab(t).visit("learn/step").sees("What is g?").press(
		"-1\r").sees("✓ Right").press("\r").links("#learn/step?step=2")
	tab.visit("learn").sees("The OGD step 1 of 8 steps")
	tab.visit("").sees("continue Lesson 5").press("\r").sees("what is x′?")
	tab.visit("practice/ogd?seed=2").sees("OGD plays on the interval")
}

// The prices are exactly 3·size + 1, so the best fixed point pays nothing.
func TestACSVIsDroppedAndAFigureDownloaded(t *testing.T) {
	tab := newTab(t).visit("").sees("Start here").drop("my houses.csv", "size,price\n1,4\n2,7\n3,10\n4,13\n")
	tab.sees("Which column is to be predicted?").shoot("columns").press("j\r").sees("Chose squared loss").press("\r")
	tab.sees("Predicting price from my houses.csv").press("y").sees("stays on this machine").press("E")
	content := tab.downloaded("my houses-export.zip")
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	tab.must(err)
	for name, want := range map[string]string{"chart.svg": "<svg", "chart.pdf": "%PDF", "rounds.csv": "\n4,ogd,"} {
		if file, err := fs.ReadFile(archive, name); err != nil || !bytes.Contains(file, []byte(want)) {
			t.Errorf("%s lacks %q: %v", name, want, err)
		}
	}
	tab.press("s").downloaded("my houses.toml")
}

func TestAPickedScenarioGetsALinkThatNeedsNoFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.toml")
	tab := newTab(t).visit("").sees("Start here")
	tab.must(os.WriteFile(path, []byte("title = '<b>Mine & yours</b>'\nrounds = 9\n[set]\nkind = 'ball'\nradius = 3\n"+
		"[loss]\nfamily = 'linear'\n[stream]\nkind = 'cycle'\nvalues = [[0, 2]]"), 0o600))
	tab.do(chromedp.SetUploadFiles(chromedp.CSS("#picker"), []string{path})).sees("round 1/9").press("Gd")
	tab.until("a link", func() bool { return strings.HasSuffix(value[string](tab, "location.hash"), "details") })
	tab.do(chromedp.Reload()).sees("<b>Mine & yours</b>", "round 9/9", "≤ 36") // D·G·√T = 6·2·3
}

func TestLongWorkIsCancelledAndQuittingOffersToStartAgain(t *testing.T) {
	tab := newTab(t).visit("sweep/lower-bound?rounds=1e6&over=seed&seeds=100000").sees("next sweep", "%").press(kb.Escape)
	tab.sees("space play").press(kb.Escape).sees("Start here")
	tab.until("the link to follow", func() bool { return value[string](tab, "location.hash") == "" })
	tab.press("q").sees("You have quit", "Start again").press("\r").sees("Start here")
}

func TestTheTextFitsEachScreen(t *testing.T) {
	tab := newTab(t).prefers("dark").visit("alternating?at=60").sees("round 60/100")
	fits := func(name string) {
		tab.sees("q quit").until(name+" to fit", func() bool {
			return value[bool](tab, `{
				const text = document.querySelector(".xterm-screen").getBoundingClientRect();
				const canvas = document.getElementById("pictures");
				text.width <= innerWidth && text.width > innerWidth - 60 && text.bottom <= innerHeight &&
					Math.abs(canvas.width - text.width * devicePixelRatio) < 1;
			}`)
		}).shoot(name)
	}
	tab.do(chromedp.EmulateViewport(1440, 800, chromedp.EmulateScale(2)))
	fits("laptop")
	tab.prefers("light").do(chromedp.EmulateViewport(1920, 1080)).visit("learn/lecture-ogd?step=7&projector")
	fits("projector")
	tab.do(chromedp.EmulateViewport(820, 1100, chromedp.EmulateScale(2), chromedp.EmulateTouch, chromedp.EmulateMobile))
	tab.visit("projection?at=24").sees("round 24/25", "enter space").do(chromedp.Click(chromedp.CSS("[aria-label=right]")))
	tab.sees("round 25/25")
	fits("tablet")
	tab.prefers("dark").do(chromedp.EmulateViewport(1280,
		720)).visit("precondition?at=12&draw=dots").sees("round 12").press("e")
	tab.sees("Change the game").shoot("dots").press(kb.Escape).sees(
		"q quit").press("DDDe").sees("Change the game").shoot("form")
}

// BenchmarkSite reports the site's size, the time to its first frame, and the
// time from a key to the frame that shows it.
func BenchmarkSite(b *testing.B) {
	b.Run("load", func(b *testing.B) {
		var first time.Duration
		for b.Loop() {
			tab := newTab(b)
			began := time.Now()
			tab.visit("alternating").sees("round 1/100")
			first += time.Since(began)
		}
		var packed bytes.Buffer
		files, _ := filepath.Glob(site + "/*")
		for _, path := range files {
			content, _ := os.ReadFile(path)
			w := gzip.NewWriter(&packed)
			_, _ = w.Write(content)
			w.Close()
		}
		b.ReportMetric(first.Seconds()/float64(b.N), "s/first-frame")
		b.ReportMetric(float64(packed.Len())/1e6, "MB")
	})
	for _, name := range []string{"absolute", "projection", "regression", "precondition"} {
		b.Run(name, func(b *testing.B) {
			tab, total := newTab(b).visit(name).sees("round 1/").press("G"), 0.0
			time.Sleep(2 * time.Second)
			for i := 0; b.Loop(); i++ {
				total += value[float64](tab, fmt.Sprintf(`new Promise((done) => {
					const rows = document.querySelector(".xterm-rows"), before = rows.firstChild.textContent, began = performance.now();
					const look = () => rows.firstChild.textContent == before ? requestAnimationFrame(look) : done(performance.now() - began);
					document.querySelector("textarea").dispatchEvent(new KeyboardEvent("keydown", { keyCode: %d }));
					look();
				})`, 37+2*(i%2)))
			}
			b.ReportMetric(total/float64(b.N), "ms/step")
		})
	}
}
