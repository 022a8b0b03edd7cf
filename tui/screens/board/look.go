package board

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim/notation"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

func (b *Board) nextLearner(direction int) tea.Cmd {
	n := len(b.Scene().Specs)
	if n == 1 {
		return b.Say("There is only one learner; a adds another.")
	}
	b.Game.View.Focus = (b.Scene().Focus + direction + n) % n
	return b.Game.Look()
}

func (b *Board) nextChart(direction int) tea.Cmd {
	if _, shown := b.places.panes[view.ChartPane]; shown || b.Game.View.Pane == view.ChartPane {
		b.Game.View.Chart = screens.Cycle(b.Scene().Charts(), b.Scene().Chart, direction)
	} else {
		b.Game.View.Pane = view.ChartPane
	}
	return b.Game.Look()
}

func (b *Board) nextStage() tea.Cmd {
	if state := &b.Game.View; state.Pane == view.ProofPane {
		state.Line = max(1, state.Line)%view.ProofLines + 1
		return b.Game.Look()
	}
	if _, shown := b.places.panes[view.StagePane]; shown || b.Game.View.Pane == view.StagePane {
		b.Game.View.Stage = screens.Cycle(b.Scene().Stages(), b.Scene().Stage, 1)
	} else {
		b.Game.View.Pane = view.StagePane
	}
	return b.Game.Look()
}

// ShowPane chooses a pane, or says what it would take.
func (b *Board) ShowPane(pane view.Pane) tea.Cmd {
	if !slices.Contains(b.Scene().Panes(), pane) {
		return b.Say(map[view.Pane]string{
			view.BatchPane:    "Pane 5, online to batch, needs a data set; try the sgd scenario.",
			view.RescaledPane: "Pane 6 needs a learner with a preconditioner; try the precondition scenario.",
		}[pane])
	}
	b.Game.View.Pane = pane
	return b.Game.Look()
}

// toggle returns the action that flips one of the view's switches.
func (b *Board) toggle(setting *bool) func() tea.Cmd {
	return func() tea.Cmd {
		*setting = !*setting
		return b.Game.Look()
	}
}
func (b *Board) zoom(direction int) tea.Cmd {
	first, last := b.Scene().Window()
	b.Game.View.Zoom = (last - first + 1) * 4
	if direction > 0 {
		b.Game.View.Zoom = max(8, (last-first+1)/4)
	}
	cmd := b.Game.Look()
	first, last = b.Scene().Window()
	b.Say(fmt.Sprintf("Charts span rounds %s to %s.", notation.Count(first), notation.Count(last)))
	return cmd
}

func (b *Board) toggleGhost() tea.Cmd {
	if b.Game.Ghost != nil {
		b.Game.Ghost = nil
		b.Say("The ghost is gone.")
	} else if peak, kept := b.Scene().Memory(); peak+kept > scenarios.MaxMemory {
		b.Say("This game is too large to keep as a ghost beside another.")
	} else {
		b.Game.Ghost = &scene.Ghost{Label: b.Scene().Labels[b.Scene().Focus], Track: b.Scene().Track()}
		b.Say("This curve stays as a ghost while you change the game; o drops it.")
	}
	return b.Game.Look()
}

// ShowFacts opens a page on the game, what was chosen for it, and each guarantee.
func (b *Board) ShowFacts() tea.Cmd {
	return b.nav.Open(screens.NewPage(b.nav, b.Game.Base().Title(), func(a cells.Area) []styled.Line {
		if b.Scene() == nil {
			return a.Wrap(words.Notes(b.Game.Base())...)
		}
		return a.Wrap(words.Facts(b.Scene())...)
	}))
}

// Command implements screens.Reproducible.
func (b *Board) Command() []string {
	if b.Scene() == nil {
		return nil
	}
	now := b.Scene().State
	usual := scene.New(b.Scene().Scenario, b.Scene().Line, b.Scene().View(), nil).State
	words := b.Scene().Arguments()
	for _, flag := range []struct {
		name       string
		now, usual any
	}{
		{"at", now.Round, usual.Round},
		{"phase", now.Phase, usual.Phase},
		{"focus", now.Focus + 1, usual.Focus + 1},
		{"pane", now.Pane, usual.Pane},
		{"chart", now.Chart, usual.Chart},
		{"stage", now.Stage, usual.Stage},
		{"zoom", now.Zoom, usual.Zoom},
		{"full", now.Full, usual.Full},
		{"details", now.Details, usual.Details},
		{"no-bounds", now.NoBounds, usual.NoBounds},
		{"line", now.Line, usual.Line},
		{"u", now.U, usual.U},
	} {
		switch value := fmt.Sprint(flag.now); {
		case flag.now == flag.usual:
		case value == "true":
			words = append(words, "--"+flag.name)
		// the file's own setting is undone
		case value == "" || value == "0" || value == "false" || flag.name == "focus" && value == "1":
			words = append(words, "--with", "view."+strings.ReplaceAll(flag.name, "-", "_")+"=")
		default:
			words = append(words, "--"+flag.name, value)
		}
	}
	return words
}

// LookKeys change the view and leave the game alone.
func (b *Board) LookKeys(more ...screens.Action) screens.Group {
	var panes []screens.Action
	for i, pane := range view.Panes {
		panes = append(panes, screens.Key("", "", func() tea.Cmd { return b.ShowPane(pane) }, strconv.Itoa(i+1)))
	}
	panes[0].SetHelp("1–6", "choose a pane; 4: proof")
	return screens.Group{Title: "Look", Actions: slices.Concat(
		screens.HintedKey("d", "details: arithmetic and scores", "details", b.toggle(&b.Game.View.Details)),
		screens.HintedKey("b", "hide or show the bounds", "bounds", b.toggle(&b.Game.View.NoBounds)),
		screens.HintedPair("tab", "next learner", "learner", b.nextLearner, "shift+tab", "tab"),
		screens.HintedPair("c C", "next or previous chart", "chart", b.nextChart, "C", "c"),
		screens.HintedKey("v", "next stage, or line of the proof", "stage", b.nextStage),
		panes,
		screens.HintedKey("u", "move the proof's u", "", b.holdComparator),
		screens.HintedKey("f", "fill the screen with it", "", b.toggle(&b.Game.View.Full)),
		screens.HintedPair("z Z", "zoom in or out in time", "", b.zoom, "Z", "z"),
		screens.HintedKey("o", "keep this curve as a ghost", "", b.toggleGhost),
		screens.HintedKey("i", "facts and assumptions", "", b.ShowFacts),
		more,
	)}
}

// Mouse scrubs the timeline, steps with the wheel, and picks a pane with a click.
func (b *Board) Mouse(msg tea.MouseMsg) tea.Cmd {
	at, bar := msg.Mouse(), b.places.timeline
	if b.Scene() == nil || b.form != nil {
		return nil
	}
	switch msg.(type) {
	case tea.MouseWheelMsg:
		return b.Game.Seek(b.Game.View.Round +
			map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[at.Button])
	case tea.MouseReleaseMsg:
		b.places.scrubbing = false
	case tea.MouseClickMsg:
		b.places.scrubbing = bar.Holds(at.X, at.Y)
		for pane, area := range b.places.panes {
			if area.Holds(at.X, at.Y) {
				return b.ShowPane(pane)
			}
		}
	}
	if !b.places.scrubbing {
		return nil
	}
	share := float64(at.X-bar.Left) / float64(max(1, bar.Width-1))
	return b.Game.Seek(1 + int(math.Round(share*float64(b.Scene().Game.Rounds-1))))
}
