package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/term"
)

// meter shows a long command's progress on standard error, if that is a terminal.
type meter struct {
	lock     sync.Mutex
	next     time.Time // when to draw again
	on, seen bool
}

func newMeter() *meter {
	return &meter{on: term.IsTerminal(os.Stderr.Fd()), next: time.Now().Add(400 * time.Millisecond)}
}

func (m *meter) show(share float64) {
	if !m.on {
		return
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	if now := time.Now(); now.After(m.next) {
		const width = 30
		done := min(width, int(share*width))
		fmt.Fprintf(os.Stderr, "\r[%s%s] %3.0f%%", strings.Repeat("#", done), strings.Repeat("-", width-done), 100*share)
		m.next, m.seen = now.Add(100*time.Millisecond), true
	}
}

func (m *meter) clear() {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.seen {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		m.seen = false
	}
}

// before returns w such that the meter gives way to output on the same terminal.
func (m *meter) before(w io.Writer) io.Writer {
	if !m.on || !term.IsTerminal(os.Stdout.Fd()) {
		return w
	}
	return afterMeter{m, w}
}

type afterMeter struct {
	meter *meter
	io.Writer
}

func (a afterMeter) Write(text []byte) (int, error) {
	a.meter.lock.Lock()
	a.meter.next = time.Now().Add(time.Hour) // the output may stop in the middle of a line
	a.meter.lock.Unlock()
	a.meter.clear()
	return a.Writer.Write(text)
}
