package tui

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/view"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/screens/lab"
)

// session stands in for Bubble Tea's event loop, so that a test can wait until all work is done.
type session struct {
	testing.TB
	app    *App
	inbox  chan tea.Msg
	closed chan struct{}
	quit   bool
}

func start(tb testing.TB, first Opener, width, height int) *session {
	return startOn(tb, host.System{Progress: filepath.Join(tb.TempDir(), "progress.json")}, first, width, height)
}

func startOn(tb testing.TB, h host.Host, first Opener, width, height int) *session {
	s := &session{TB: tb, app: NewApp(h, theme.Theme{}, first), inbox: make(chan tea.Msg), closed: make(chan struct{})}
	tb.Cleanup(func() {
		close(s.closed)
		s.app.Close()
	})
	s.run(s.app.Init())
	s.send(tea.WindowSizeMsg{Width: width, Height: height})
	return s.settle()
}

// open starts a scenario at 80×24, with edits written as key=value.
func open(tb testing.TB, source string, edits ...string) *session {
	return start(tb, Scenario(load(tb, source, edits...), view.State{}), 80, 24)
}

// whipsaw opens the alternating game for OGD with a fixed step, and FTL, with the details on screen.
func whipsaw(tb testing.TB, edits ...string) *session {
	return open(tb, "alternating", append([]string{"learners=ogd;ftl", "view.details=true"}, edits...)...)
}

func load(tb testing.TB, source string, texts ...string) *scenarios.Scenario {
	tb.Helper()
	var edits []scenarios.Edit
	for _, text := range texts {
		edit, _ := scenarios.ParseEdit(text)
		edits = append(edits, edit)
	}
	s, err := scenarios.Open(host.System{}, source, edits...)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func (s *session) run(cmd tea.Cmd) {
	if cmd != nil {
		go func() {
			select {
			case s.inbox <- cmd():
			case <-s.closed:
			}
		}()
	}
}

func (s *session) send(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			s.run(cmd)
		}
	case tea.QuitMsg:
		s.quit = true
	default:
		_, cmd := s.app.Update(msg)
		s.run(cmd)
	}
}

// drain takes the messages that have arrived, without waiting for more.
func (s *session) drain() {
	for {
		select {
		case msg := <-s.inbox:
			s.send(msg)
		default:
			return
		}
	}
}

// until takes messages until a condition holds. The deadline only turns a hang into a failure.
func (s *session) until(done func() bool) *session {
	s.Helper()
	for deadline := time.After(2 * time.Minute); !done(); {
		select {
		case msg := <-s.inbox:
			s.send(msg)
		case <-deadline:
			s.Fatalf("still waiting, with this on screen:\n%s", s.text())
		}
	}
	return s
}

func (s *session) settle() *session {
	s.Helper()
	s.until(func() bool { return !s.app.Busy() })
	s.app.View()
	return s
}

var namedKeys = map[string]tea.Key{
	"space": {Code: tea.KeySpace, Text: " "}, "enter": {Code: tea.KeyEnter}, "esc": {Code: tea.KeyEscape}, "tab": {Code: tea.KeyTab},
	"left": {Code: tea.KeyLeft}, "right": {Code: tea.KeyRight}, "up": {Code: tea.KeyUp}, "down": {Code: tea.KeyDown},
	"pgup": {Code: tea.KeyPgUp}, "pgdown": {Code: tea.KeyPgDown}, "home": {Code: tea.KeyHome}, "end": {Code: tea.KeyEnd},
	"backspace": {Code: tea.KeyBackspace}, "shift+tab": {Code: tea.KeyTab, Mod: tea.ModShift}, "ctrl+c": {Code: 'c', Mod: tea.ModCtrl},
}

func keyPress(name string) tea.KeyPressMsg {
	if key, named := namedKeys[name]; named {
		return tea.KeyPressMsg(key)
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

// press presses keys, named with spaces between, and lets each finish its work.
func (s *session) press(keys string) *session {
	s.Helper()
	for name := range strings.FieldsSeq(keys) {
		s.send(keyPress(name))
		s.settle()
	}
	return s
}

// enter types text and presses enter.
func (s *session) enter(text string) *session {
	s.Helper()
	for _, r := range text {
		s.send(keyPress(string(r)))
	}
	return s.press("enter")
}

// set types a value into the named field of the edit form.
func (s *session) set(name, value string) *session {
	s.Helper()
	s.press("e")
	first, row := -1, -1
	for y, line := range strings.Split(s.text(), "\n") {
		if strings.HasPrefix(line, "╭ Change the game") {
			first = y + 1
		} else if first >= 0 && row < 0 && strings.HasPrefix(line, "│ "+name+" ") {
			row = y - first
		}
	}
	if row < 0 {
		s.Fatalf("no field %q in:\n%s", name, s.text())
	}
	return s.press(strings.Repeat("down ", row)).enter(value)
}

func (s *session) resize(width, height int) *session {
	s.send(tea.WindowSizeMsg{Width: width, Height: height})
	return s.settle()
}

func (s *session) text() string {
	return strings.ReplaceAll(ansi.Strip(s.app.View().Content), "\u00a0", " ")
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// sees checks that each text is on screen, however it is spaced.
func (s *session) sees(texts ...string) *session {
	s.Helper()
	for _, text := range texts {
		if !strings.Contains(squeeze(s.text()), text) {
			s.Fatalf("want %q on screen:\n%s", text, s.text())
		}
	}
	return s
}

func (s *session) lacks(texts ...string) *session {
	s.Helper()
	for _, text := range texts {
		if strings.Contains(squeeze(s.text()), text) {
			s.Fatalf("did not want %q on screen:\n%s", text, s.text())
		}
	}
	return s
}

func (s *session) lab() *lab.Screen { return s.app.top().(*lab.Screen) }

// flaw returns what is wrong with a frame of the given size, or "".
func flaw(frame string, width, height int) string {
	lines := strings.Split(frame, "\n")
	if len(lines) > max(height, 1) {
		return fmt.Sprintf("%d lines", len(lines))
	}
	for y, line := range lines {
		if w := ansi.StringWidth(line); w > width {
			return fmt.Sprintf("line %d is %d wide", y, w)
		}
	}
	for _, word := range []string{"NaN", "+Inf", "-Inf", "%!", "internal error"} {
		if strings.Contains(frame, word) {
			return "it shows " + word
		}
	}
	return ""
}
