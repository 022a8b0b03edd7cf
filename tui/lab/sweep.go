package lab

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/sim/sweep"
	"ogdlab/tui/chart"
	"ogdlab/tui/curves"
	"ogdlab/tui/job"
	"ogdlab/tui/picture"
	"ogdlab/tui/report"
	"ogdlab/tui/screen"
	"ogdlab/tui/theme"
)

// Sweep is the screen that charts regret against the step, the horizon or chance.
type Sweep struct {
	screen.Idle
	// Dir is where exports go.
	Dir string

	nav              screen.Navigator
	scenario         *scenarios.Scenario
	over             sweep.Over
	seeds            int
	result           *sweep.Result
	fault            error
	message          chart.Line
	running, writing job.Slot
}

// NewSweep returns the screen for one of a scenario's sweeps.
func NewSweep(nav screen.Navigator, s *scenarios.Scenario, over sweep.Over) *Sweep {
	return &Sweep{Dir: ".", nav: nav, scenario: s, over: over}
}

func (m *Model) openSweep() tea.Cmd {
	m.ticking.Cancel()
	w := NewSweep(m.nav, m.scene.Scenario, sweep.Scale)
	w.Dir = m.Dir
	return m.nav.Open(w)
}

// Start implements screen.Screen.
func (w *Sweep) Start() tea.Cmd {
	w.result, w.fault = nil, nil
	plan := w.scenario.Sweep(w.over, w.seeds)
	return job.Start(&w.running, Patience, func(ctx context.Context, progress func(float64)) (*sweep.Result, error) {
		plan.Progress = progress
		return plan.Play(ctx)
	}, func(result *sweep.Result, err error) tea.Cmd {
		w.result, w.fault = result, err
		return nil
	})
}

// Busy implements screen.Screen.
func (w *Sweep) Busy() bool { return w.running.Busy() || w.writing.Busy() }

// Close implements screen.Screen.
func (w *Sweep) Close() {
	w.running.Cancel()
	w.writing.Stop()
}

// Keys implements screen.Screen.
func (w *Sweep) Keys() []screen.Group {
	return []screen.Group{{Title: "Sweep", Actions: slices.Concat(
		pair("w", "next sweep: step, T, seeds", "next sweep", w.next, "W left h shift+tab", "w right l tab"),
		pair("- +", "fewer or more seeds", "seeds", w.reseed, "- _", "+ ="),
		one("E", "export the figure and CSV", "export", w.export),
		one("esc", "cancel and go back", "back", w.nav.Back),
	)}}
}

func (w *Sweep) next(direction int) tea.Cmd {
	w.over, w.seeds = cycle(sweep.Kinds, w.over, direction), 0
	return w.Start()
}

func (w *Sweep) reseed(direction int) tea.Cmd {
	if !w.scenario.Game.Stream.Random() {
		w.message = chart.Say(theme.Strong, "Nothing in this game is random, so one seed says it all.")
		return nil
	}
	if w.result != nil {
		w.seeds = w.result.Seeds
	}
	w.seeds = min(int(picture.RoundUp(max(1, float64(w.seeds)*map[int]float64{1: 1.5, -1: 0.3}[direction]))), sweep.MaxSeeds)
	return w.Start()
}

func (w *Sweep) export() tea.Cmd {
	s, result, dir := w.scenario, w.result, w.Dir
	if w.writing.Busy() {
		return nil
	}
	if result == nil {
		w.message = chart.Say(theme.Strong, "There is nothing to export until the sweep has finished.")
		return nil
	}
	return job.Start(&w.writing, 0, func(ctx context.Context, _ func(float64)) (string, error) {
		name := "sweep-" + string(result.Over)
		return writeFolder(ctx, dir, s, map[string]picture.Picture{name: curves.Sweep(s, result)}, name, func(out io.Writer) error { return report.SweepCSV(out, result) })
	}, func(folder string, err error) tea.Cmd {
		if w.message = chart.Say(theme.Strong, exported(folder)); err != nil {
			w.message = chart.Say(theme.Alert, err.Error())
		}
		return nil
	})
}

// Update implements screen.Screen.
func (w *Sweep) Update(msg tea.Msg) tea.Cmd {
	if _, pressed := msg.(tea.KeyPressMsg); pressed {
		w.message = nil
	}
	cmd, _ := screen.Press(msg, w.Keys()...)
	return cmd
}

// Draw implements screen.Screen.
func (w *Sweep) Draw(a chart.Area) {
	body, footer := a.CutBottom(1)
	header, body := body.CutTop(1)
	screen.Footer(footer, w.Keys()...)
	var tabs chart.Line
	for i, name := range []string{" step ", " horizon ", " seeds "} {
		style := theme.Muted
		if sweep.Kinds[i] == w.over {
			style = theme.Accent.Bold().Reversed()
		}
		tabs = tabs.And(style, name)
	}
	header = header.Inset(1, 0)
	header.Sub(0, 0, header.WriteRight(0, tabs)-2, 1).Text(0, 0, w.scenario.Title(), theme.Strong)
	w.DrawBody(body)
	screen.Message(a, w.message)
	screen.Message(a, exporting(&w.writing))
}

// DrawBody draws the sweep's pane alone.
func (w *Sweep) DrawBody(a chart.Area) {
	if w.result != nil {
		a.DrawBoxed(curves.Sweep(w.scenario, w.result), nil, theme.Muted)
		return
	}
	inside := a.Box(chart.Say(theme.Strong, curves.SweepTitles[w.over]), theme.Muted)
	if w.fault != nil {
		inside.Centre(chart.Say(theme.Alert, w.fault.Error()))
		return
	}
	inside.Centre(chart.Say(theme.Plain, fmt.Sprintf("Playing many games… %.0f%%. Esc cancels.", 100*w.running.Share())), nil, nil)
	inside.Sub(inside.Width/4, inside.Height/2+1, inside.Width/2, 1).Progress(w.running.Share(), theme.Accent)
}

// Command implements screen.Reproducible.
func (w *Sweep) Command() []string {
	words := slices.Concat([]string{"sweep"}, w.scenario.Arguments(), []string{"--over", string(w.over)})
	if w.seeds > 0 {
		words = append(words, "--seeds", strconv.Itoa(w.seeds))
	}
	return words
}
