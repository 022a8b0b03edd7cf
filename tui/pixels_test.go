package tui

import (
	"image"
	"image/color"
	"image/draw"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/view"
	"ogdlab/tui/picture"
	"ogdlab/tui/render/theme"
)

func supports(protocol tea.ImageProtocol) tea.Msg {
	return tea.ImageSupportMsg{Protocol: protocol, CellWidth: 10, CellHeight: 20}
}

// inPixels answers as a black terminal with images does.
func (s *session) inPixels() *session {
	s.send(tea.BackgroundColorMsg{Color: color.Black})
	s.send(supports(tea.ImageProtocolITerm2))
	return s
}

func TestPixelsAreUsedOnlyWhereTheyWillShow(t *testing.T) {
	kitty, sixel := supports(tea.ImageProtocolKitty), supports(tea.ImageProtocolSixel)
	for name, c := range map[string]struct {
		asked, want theme.Way
		answers     []tea.Msg
	}{
		"no answer":         {"", theme.Dots, nil},
		"half blocks":       {theme.Pixels, theme.Dots, []tea.Msg{supports(tea.ImageProtocolHalfBlocks)}},
		"kitty":             {"", theme.Pixels, []tea.Msg{tea.TerminalVersionMsg{Name: "kitty(0.28.1)"}, kitty}},
		"an old kitty":      {"", theme.Dots, []tea.Msg{tea.TerminalVersionMsg{Name: "kitty(0.26.5)"}, kitty}},
		"sixel":             {"", theme.Pixels, []tea.Msg{uv.CellSizeEvent{Width: 9, Height: 17}, sixel}},
		"sixel of no size":  {"", theme.Dots, []tea.Msg{sixel}},
		"the user's choice": {theme.Lines, theme.Lines, []tea.Msg{kitty}},
	} {
		d := display{asked: c.asked, cells: theme.Dots}
		for _, answer := range c.answers {
			d.hear(answer)
		}
		if got := d.way(false); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestATerminalOrALocaleWithNoBrailleGetsLinesOrASCII(t *testing.T) {
	for settings, want := range map[[2]string]theme.Way{
		{"xterm", "de_DE.UTF-8"}: theme.Dots, {"xterm", ""}: theme.Dots, {"linux", "C.utf8"}: theme.Lines,
		{"xterm", "C"}: theme.ASCII, {"xterm", "en_GB.ISO-8859-1"}: theme.ASCII, {"vt100", ""}: theme.ASCII,
	} {
		environment := map[string]string{"TERM": settings[0], "LANG": settings[1]}
		if got := theme.InCells(func(name string) string { return environment[name] }); got != want {
			t.Errorf("%v: got %s, want %s", settings, got, want)
		}
	}
}

func covered(im tea.Image) image.Rectangle {
	if im.Clip != nil {
		return *im.Clip
	}
	return image.Rect(im.X, im.Y, im.X+im.Width, im.Y+im.Height)
}

func TestTheTilesAddUpToARoundFilledDisc(t *testing.T) {
	screen := image.NewRGBA(image.Rect(0, 0, 800, 480))
	for _, im := range open(t, "projection").inPixels().app.View().Images {
		draw.Draw(screen, image.Rect(10*im.X, 20*im.Y, 800, 480), im.Image, im.Image.Bounds().Min, draw.Src)
	}
	var disc image.Rectangle
	washed := 0
	for i := range 800 * 480 {
		if x, y := i%800, i/800; screen.RGBAAt(x, y) == (picture.Palette{}).Wash(picture.Ground) {
			disc = disc.Union(image.Rect(x, y, x+1, y+1))
			washed++
		}
	}
	if share := float64(washed) / float64(disc.Dx()*disc.Dy()); disc.Dy() < 200 || max(disc.Dx()-disc.Dy(), disc.Dy()-disc.Dx()) > 3 || share < 0.7 || share > 0.8 {
		t.Errorf("the wash covers %.2f of %v, want about π/4 of a square", share, disc)
	}
}

func TestOnlyChangedTilesChangeKeyAndNoneCoversText(t *testing.T) {
	s := open(t, "adversary").inPixels().resize(160, 48).press("G")
	before := s.app.View().Images
	after, changed := s.press("left left").app.View().Images, 0
	for _, im := range after {
		if !slices.ContainsFunc(before, func(old tea.Image) bool { return old.Key == im.Key }) {
			changed++
		}
	}
	if changed == 0 || changed > len(after)/5 {
		t.Errorf("%d of %d tiles changed", changed, len(after))
	}
	rows := strings.Split(s.press("e").sees("Change the game").text(), "\n")
	for _, im := range s.app.View().Images {
		for box, y := covered(im), covered(im).Min.Y; y < box.Max.Y; y++ {
			row := []rune(rows[y] + strings.Repeat(" ", 160))
			if under := string(row[box.Min.X:box.Max.X]); strings.TrimSpace(under) != "" {
				t.Fatalf("an image at %v covers %q", box, under)
			}
		}
	}
}

func TestAStepGlidesUntilItEndsOrAKeyComes(t *testing.T) {
	s := open(t, "projection").inPixels()
	moving := func() bool { return s.lab().Scene().Unplayed > 0 }
	s.send(keyPress("right"))
	began := moving()
	s.send(keyPress("i"))
	s.send(keyPress("esc"))
	if !began || moving() {
		t.Errorf("moving is %v after a step, and %v after another key", began, moving())
	}
	s.send(keyPress("right"))
	s.until(func() bool { return !moving() })
}

// frameWriter reports each frame that Bubble Tea sends.
type frameWriter chan int

func (w frameWriter) Write(frame []byte) (int, error) {
	w <- len(frame)
	return len(frame), nil
}

// BenchmarkStepInPixels times a step at 160×48, from the event to the last byte of its encoded frame.
func BenchmarkStepInPixels(b *testing.B) {
	for _, protocol := range []tea.ImageProtocol{tea.ImageProtocolKitty, tea.ImageProtocolITerm2, tea.ImageProtocolSixel} {
		for _, name := range []string{"absolute", "alternating", "projection", "drift", "lower-bound", "regression", "classify", "digits"} {
			b.Run(protocol.String()+"/"+name, func(b *testing.B) {
				s, frames := load(b, name), make(frameWriter, 64)
				app := NewApp(host.System{}, theme.Theme{Draw: theme.Pixels}, Scenario(s, view.State{Round: s.Game.Rounds}))
				silence, _ := io.Pipe()
				program := tea.NewProgram(app, tea.WithInput(silence), tea.WithOutput(frames), tea.WithWindowSize(160, 48),
					tea.WithColorProfile(colorprofile.TrueColor), tea.WithImageProtocol(protocol), tea.WithoutSignalHandler())
				go func() { _, _ = program.Run() }()
				defer program.Kill()
				rest := func(quiet time.Duration) { // so that the limit on frames a second is not what is timed
					for {
						select {
						case <-frames:
						case <-time.After(quiet):
							return
						}
					}
				}
				program.Send(tea.BackgroundColorMsg{Color: color.Black})
				rest(1500 * time.Millisecond) // the terminal is given a second to answer
				sent := 0
				for i := 0; b.Loop(); i++ {
					program.Send(tea.MouseWheelMsg{Button: []tea.MouseButton{tea.MouseWheelUp, tea.MouseWheelDown}[i/10%2]})
					sent += <-frames
					b.StopTimer()
					rest(20 * time.Millisecond)
					b.StartTimer()
				}
				b.ReportMetric(float64(sent)/float64(b.N)/1e3, "kB/op")
			})
		}
	}
}
