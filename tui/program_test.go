package tui

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/program"
	"ogdlab/scenarios/view"
)

// parrotHost runs a program that answers every line with the text of its source file.
type parrotHost struct {
	host.System
	runs *atomic.Int32
}

type parrot struct{ net.Conn }

func (p parrot) Stop()     { p.Close() }
func (parrot) Wait() error { return nil }

func (h parrotHost) Start(words []string, errors io.Writer) (host.Process, error) {
	h.runs.Add(1)
	source, err := os.ReadFile(words[1])
	fmt.Fprint(errors, "Traceback:\n  \x1b[31mline 7")
	ours, its := net.Pipe()
	go func() {
		for lines := bufio.NewScanner(its); lines.Scan(); {
			fmt.Fprintf(its, "%s\n", source)
		}
	}()
	return parrot{ours}, err
}

// On `alternating`, a learner that stays at 1 pays 0.5 − 1 + 1 − …, just as the best point does; one at 0 has regret 0.5.
func TestAProgramIsRunOnceForEachSaveAndItsGameReplaysWithoutIt(t *testing.T) {
	dir := t.TempDir()
	source, h := filepath.Join(dir, "mine.py"), parrotHost{host.System{Dir: dir}, new(atomic.Int32)}
	writeFile(t, source, "oops")
	command, _ := program.Parse(`python "`+source+`"`, time.Minute)
	game, err := scenarios.OpenFor(command, h, "alternating")
	if err != nil {
		t.Fatal(err)
	}
	s := startOn(t, h, Scenario(game, view.State{}), 80, 24).sees("round 1", `printed "oops"`, "line 7", "Mend it and save")
	save := func(text, shown string) {
		writeFile(t, source, text)
		s.until(func() bool { return strings.Contains(s.text(), shown) }).settle()
	}
	save("[0]", "round 1/100")
	s.press("G").sees("Program: 0.5").press("g right G + 4 2 R G w esc E")
	if h.runs.Load() != 2 {
		t.Errorf("it was run %d times", h.runs.Load())
	}
	save("[7.0]", "played 7")
	s.sees("line 7").press("G").sees("Program: 0.5")
	save("[0.50]", "Program: 0.25")
	s.press("s").sees("Saved")
	open(t, filepath.Join(dir, "alternating.toml")).press("G").sees("Program: 0.25")
	if got := s.app.Command(); !strings.Contains(got, "--program") {
		t.Errorf("the way back is %s", got)
	}
}
