//go:build unix

package tui

import (
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// terminal is the real program on a pseudo-terminal, with an emulator at the other end.
type terminal struct {
	*testing.T
	process       *exec.Cmd
	keyboard, tty *os.File
	settings      *term.State // as they were before the program started

	lock     sync.Mutex
	emulator *vt.Emulator
	modes    map[ansi.Mode]bool // those that differ from the start
}

func launch(t *testing.T, stdin io.Reader, command ...string) *terminal {
	const columns, rows = 80, 24
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	s := &terminal{T: t, keyboard: keyboard, tty: tty, emulator: vt.NewEmulator(columns, rows), modes: map[ansi.Mode]bool{}}
	s.emulator.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { s.modes[mode] = true },
		DisableMode: func(mode ansi.Mode) { delete(s.modes, mode) },
	})
	s.settings, _ = term.GetState(tty.Fd())
	s.resize(columns, rows)
	s.process = exec.Command(command[0], command[1:]...)
	s.process.Dir, s.process.Env = t.TempDir(), append(os.Environ(), "TERM=xterm-256color", "LC_ALL=C.UTF-8")
	if s.process.Stdin, s.process.Stdout, s.process.Stderr = stdin, tty, tty; stdin == nil {
		s.process.Stdin = tty
	}
	s.process.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	if err := s.process.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(keyboard, s.emulator) }() // its answers to the program's queries
	go func() { _, _ = io.Copy(s, keyboard) }()
	t.Cleanup(func() {
		_ = s.process.Process.Kill()
		tty.Close()
		keyboard.Close()
	})
	return s
}

func (s *terminal) Write(output []byte) (int, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.emulator.Write(output)
}

func (s *terminal) resize(columns, rows int) *terminal {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.emulator.Resize(columns, rows)
	if err := pty.Setsize(s.tty, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)}); err != nil {
		s.Fatal(err)
	}
	return s
}

func (s *terminal) types(keys string) *terminal {
	if _, err := s.keyboard.WriteString(keys); err != nil {
		s.Fatal(err)
	}
	return s
}

// await polls a condition. The deadline only turns a hang into a failure.
func (s *terminal) await(what string, holds func() bool) *terminal {
	s.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		s.lock.Lock()
		done, text := holds(), s.emulator.String()
		if s.lock.Unlock(); done {
			return s
		}
		if time.Now().After(deadline) {
			s.Fatalf("still waiting for %s, with modes %v and this on screen:\n%s", what, s.modes, text)
		}
	}
}

func (s *terminal) sees(text string) *terminal {
	s.Helper()
	return s.await(text, func() bool { return strings.Contains(squeeze(s.emulator.String()), text) })
}

// restored waits for the main screen, a visible cursor, no mouse reports and the old line settings.
func (s *terminal) restored() *terminal {
	s.Helper()
	return s.await("the terminal to be restored", func() bool {
		now, err := term.GetState(s.keyboard.Fd())
		return err == nil && reflect.DeepEqual(now, s.settings) && !s.emulator.IsAltScreen() && s.modes[ansi.ModeTextCursorEnable] &&
			!s.modes[ansi.ModeMouseButtonEvent] && !s.modes[ansi.ModeMouseExtSgr] && !s.modes[ansi.ModeBracketedPaste]
	})
}

func (s *terminal) exits() *terminal {
	s.Helper()
	if s.restored(); s.process.Wait() != nil {
		s.Errorf("it ended with %v", s.process.ProcessState)
	}
	return s
}

func TestOnARealTerminal(t *testing.T) {
	binary := binary()
	for name, end := range map[string]func(*terminal){
		"q":                           func(s *terminal) { s.types("q") },
		"ctrl+c":                      func(s *terminal) { s.types("e").sees("Change the game").types("\x03") },
		"SIGTERM":                     func(s *terminal) { _ = s.process.Process.Signal(syscall.SIGTERM) },
		"SIGINT":                      func(s *terminal) { _ = s.process.Process.Signal(syscall.SIGINT) },
		"SIGHUP":                      func(s *terminal) { _ = s.process.Process.Signal(syscall.SIGHUP) },
		"SIGQUIT":                     func(s *terminal) { _ = s.process.Process.Signal(syscall.SIGQUIT) },
		"ctrl+c on a Cyrillic layout": func(s *terminal) { s.types("\x1b[1089::99;5u") },
		"suspend and resume": func(s *terminal) {
			s.types("\x1a").restored().await("the screen to come back", func() bool {
				return s.process.Process.Signal(syscall.SIGCONT) == nil && s.emulator.IsAltScreen()
			}).sees("round 3/100").types("l").sees("round 4/100").types("hq")
		},
	} {
		t.Run(name+" leaves it as it was", func(t *testing.T) {
			s := launch(t, nil, binary, "alternating").sees("round 1/100").types("\x1b[C\x1b[C").sees("round 3/100")
			end(s)
			s.exits().sees("ogdlab alternating --at 3")
		})
	}
	t.Run("the menu leads to play, and a resize redraws", func(t *testing.T) {
		s := launch(t, nil, binary).sees("absolute").types("jjj\r").sees("/200").types("G").sees("round 200/200")
		s.types("d").resize(160, 48).sees("The point played").resize(30, 10).sees("50×16").resize(100, 30).sees("round 200/200").types("q").exits()
	})
	t.Run("run and sweep leave typed-ahead input for the shell", func(t *testing.T) {
		script := `read first; "$0" run absolute && "$0" sweep absolute && read second && echo "the shell read $second"`
		launch(t, nil, "sh", "-c", script, binary).types("go\nthis\n").sees("the shell read this")
	})
	t.Run("data from a pipe leaves the keyboard working", func(t *testing.T) {
		s := launch(t, strings.NewReader("a,y\n1,2\n2,4\n3,7\n"), binary, "-", "--target", "y")
		s.sees("Chose squared loss").types("\r").sees("round 1/3").types("q").exits()
	})
}
