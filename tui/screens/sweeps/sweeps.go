// Package sweeps is the screen that charts regret against the step, the horizon or chance.
package sweeps

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/sim/sweep"
	"ogdlab/tui/export"
	"ogdlab/tui/job"
	"ogdlab/tui/picture"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/scene/curves"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// Screen shows one of a scenario's sweeps.
type Screen struct {
	screens.Idle

	nav      screens.Navigator
	scenario *scenarios.Scenario
	over     sweep.Over
	seeds    int
	linear   bool // the horizon's sweep is on linear axes
	result   *sweep.Result
	fault    error
	message  styled.Line
	running  job.Slot
	writing  export.Job
}

// New returns the screen for one of a scenario's sweeps.
func New(nav screens.Navigator, s *scenarios.Scenario, over sweep.Over) *Screen {
	return &Screen{nav: nav, scenario: s, over: over}
}

// With gives the screen a number of seeds, or 0 for the usual, and its axes.
func (w *Screen) With(seeds int, linear bool) *Screen {
	w.seeds, w.linear = seeds, linear
	return w
}

// Start implements screens.Screen.
func (w *Screen) Start() tea.Cmd {
	w.result, w.fault = nil, nil
	plan := w.scenario.Sweep(w.over, w.seeds)
	return job.Start(&w.running, job.Patience, func(ctx context.Context, progress func(float64)) (*sweep.Result, error) {
		plan.Progress = progress
		return plan.Play(ctx)
	}, func(result *sweep.Result, err error) tea.Cmd {
		w.result, w.fault = result, err
		return nil
	})
}

// Scenario is the one that is swept.
func (w *Screen) Scenario() *scenarios.Scenario { return w.scenario }

// Busy implements screens.Screen.
func (w *Screen) Busy() bool { return w.running.Busy() || w.writing.Busy() }

// Close implements screens.Screen.
func (w *Screen) Close() {
	w.running.Cancel()
	w.writing.Stop()
}

// Keys implements screens.Screen.
func (w *Screen) Keys() []screens.Group {
	return []screens.Group{{Title: "Sweep", Actions: slices.Concat(
		screens.HintedPair("w", "next sweep: step, T, seeds", "next sweep", w.next, "W left h shift+tab", "w right l tab"),
		screens.HintedPair("- +", "fewer or more seeds", "seeds", w.reseed, "- _", "+ ="),
		screens.HintedKey("v", "horizon on log or linear axes", "axes", w.switchAxes),
		screens.HintedKey("E", "export the figure and CSV", "export", w.export),
		screens.HintedKey("esc", "cancel and go back", "back", w.nav.Back),
	)}}
}

func (w *Screen) next(direction int) tea.Cmd {
	w.over, w.seeds = screens.Cycle(sweep.Kinds, w.over, direction), 0
	return w.Start()
}

func (w *Screen) switchAxes() tea.Cmd {
	if w.over != sweep.Rounds {
		w.message = styled.Say(styled.Strong, "Only the horizon's sweep has two views; w goes on to it.")
		return nil
	}
	w.linear = !w.linear
	return nil
}

func (w *Screen) reseed(direction int) tea.Cmd {
	if !w.scenario.Random() {
		w.message = styled.Say(styled.Strong, "Nothing in this game is random, so one seed says it all.")
		return nil
	}
	if w.result != nil {
		w.seeds = w.result.Seeds
	}
	w.seeds = min(int(picture.RoundUp(max(1, float64(w.seeds)*map[int]float64{1: 1.5, -1: 0.3}[direction]))),
		sweep.MaxSeeds)
	return w.Start()
}

func (w *Screen) export() tea.Cmd {
	if w.result == nil {
		w.message = styled.Say(styled.Strong, "There is nothing to export until the sweep has finished.")
		return nil
	}
	return w.writing.Sweep(w.nav.Host(), w.scenario, w.result, w.linear, func(outcome styled.Line) { w.message = outcome })
}

// Update implements screens.Screen.
func (w *Screen) Update(msg tea.Msg) tea.Cmd {
	if _, pressed := msg.(tea.KeyPressMsg); pressed {
		w.message = nil
	}
	cmd, _ := screens.Press(msg, w.Keys()...)
	return cmd
}

// Draw implements screens.Screen.
func (w *Screen) Draw(a cells.Area) {
	body, footer := a.CutBottom(1)
	header, body := body.CutTop(1)
	screens.Footer(footer, w.Keys()...)
	var tabs styled.Line
	for i, name := range []string{" step ", " horizon ", " seeds "} {
		style := styled.Muted
		if sweep.Kinds[i] == w.over {
			style = styled.Accent.Bold().Reversed()
		}
		tabs = tabs.And(style, name)
	}
	header = header.Inset(1, 0)
	header.Sub(0, 0, header.WriteRight(0, tabs)-2, 1).Text(0, 0, w.scenario.Title(), styled.Strong)
	w.DrawBody(body)
	screens.Message(a, w.message)
	screens.Message(a, w.writing.Progress())
}

// DrawBody draws the sweep's pane alone.
func (w *Screen) DrawBody(a cells.Area) {
	if w.result != nil {
		a.DrawPane(curves.Sweep(w.scenario, w.result, w.linear), nil)
		return
	}
	inside := a.Head(styled.Say(styled.Strong, curves.SweepTitles[w.over]))
	if w.fault != nil {
		inside.Centre(styled.Say(styled.Alert, w.fault.Error()))
		return
	}
	inside.Centre(styled.Say(styled.Plain, fmt.Sprintf("Playing many games… %.0f%%. Esc cancels.", 100*w.running.Share())),
		nil, nil)
	inside.Sub(inside.Width/4, inside.Height/2+1, inside.Width/2, 1).Progress(w.running.Share(), styled.Accent)
}

// Command implements screens.Reproducible.
func (w *Screen) Command() []string {
	words := slices.Concat([]string{"sweep"}, w.scenario.Arguments(), []string{"--over", string(w.over)})
	if w.linear && w.over == sweep.Rounds {
		words = append(words, "--linear")
	}
	if w.seeds > 0 {
		words = append(words, "--seeds", strconv.Itoa(w.seeds))
	}
	return words
}
