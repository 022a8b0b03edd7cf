package lab

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/tui/chart"
	"ogdlab/tui/scene"
	"ogdlab/tui/screen"
	"ogdlab/tui/theme"
	"ogdlab/tui/words"
)

// cycle returns the item after, or before, the current one.
func cycle[T comparable](items []T, current T, direction int) T {
	return items[(slices.Index(items, current)+direction+len(items))%len(items)]
}

func (m *Model) nextLearner(direction int) tea.Cmd {
	n := len(m.scene.Specs)
	if n == 1 {
		return m.say("There is only one learner; a adds another.")
	}
	m.state.Focus = (m.scene.Focus + direction + n) % n
	return m.look()
}

func (m *Model) nextChart(direction int) tea.Cmd {
	if _, shown := m.places.panes[view.ChartPane]; shown || m.state.Pane == view.ChartPane {
		m.state.Chart = cycle(m.scene.Charts(), m.scene.Chart, direction)
	} else {
		m.state.Pane = view.ChartPane
	}
	return m.look()
}

func (m *Model) nextStage() tea.Cmd {
	if _, shown := m.places.panes[view.StagePane]; shown || m.state.Pane == view.StagePane {
		m.state.Stage = cycle(m.scene.Stages(), m.scene.Stage, 1)
	} else {
		m.state.Pane = view.StagePane
	}
	return m.look()
}

func (m *Model) showPane(pane view.Pane) tea.Cmd {
	if !slices.Contains(m.scene.Panes(), pane) {
		return m.say(map[view.Pane]string{
			view.BatchPane:    "Pane 5, online to batch, needs a data set; try the sgd scenario.",
			view.RescaledPane: "Pane 6 needs a learner with a preconditioner; try the precondition scenario.",
		}[pane])
	}
	m.state.Pane = pane
	return m.look()
}

func (m *Model) toggleFull() tea.Cmd {
	m.state.Full = !m.state.Full
	return m.look()
}

func (m *Model) zoom(direction int) tea.Cmd {
	first, last := m.scene.Window()
	if m.state.Zoom = (last - first + 1) * 4; direction > 0 {
		m.state.Zoom = max(8, (last-first+1)/4)
	}
	cmd := m.look()
	first, last = m.scene.Window()
	m.say(fmt.Sprintf("Charts span rounds %s to %s.", theme.Count(first), theme.Count(last)))
	return cmd
}

func (m *Model) toggleGhost() tea.Cmd {
	if m.ghost != nil {
		m.ghost = nil
		m.say("The ghost is gone.")
	} else if peak, kept := m.scene.Memory(); peak+kept > scenarios.MaxMemory {
		m.say("This game is too large to keep as a ghost beside another.")
	} else {
		m.ghost = &scene.Ghost{Label: m.scene.Labels[m.scene.Focus], Track: m.scene.Track()}
		m.say("This curve stays as a ghost while you change the game; o drops it.")
	}
	return m.look()
}

// ShowFacts opens a page on the game, what was chosen for it, and each guarantee.
func (m *Model) ShowFacts() tea.Cmd {
	return m.nav.Open(screen.NewPage(m.nav, m.base.Title(), func(a chart.Area) []chart.Line {
		if m.scene == nil {
			return a.Wrap(words.Notes(m.base)...)
		}
		return a.Wrap(words.Facts(m.scene)...)
	}))
}

// back undoes one level of looking closer, and then leaves the screen.
func (m *Model) back() tea.Cmd {
	switch {
	case m.writing.Busy():
		m.writing.Stop()
		m.say("The export is cancelled, and nothing was written.")
	case m.building.Busy() && m.pending != nil:
		m.building.Cancel()
		m.base, m.pending, m.draft = m.scene.Scenario, nil, m.scene.File
		m.say("The change is cancelled.")
	case m.state.Full:
		m.state.Full = false
	case m.state.Phase != view.Whole:
		m.state.Phase = view.Whole
	default:
		return m.nav.Back()
	}
	return m.look()
}

// Command implements screen.Reproducible.
func (m *Model) Command() []string {
	if m.scene == nil {
		return nil
	}
	now, usual := m.scene.State, scene.New(m.scene.Scenario, m.scene.Line, m.scene.View(), nil).State
	words := m.scene.Arguments()
	for _, flag := range []struct {
		name       string
		now, usual any
	}{
		{"at", now.Round, usual.Round}, {"phase", now.Phase, usual.Phase}, {"focus", now.Focus + 1, usual.Focus + 1}, {"pane", now.Pane, usual.Pane},
		{"chart", now.Chart, usual.Chart}, {"stage", now.Stage, usual.Stage}, {"zoom", now.Zoom, usual.Zoom}, {"full", now.Full, usual.Full},
	} {
		switch value := fmt.Sprint(flag.now); {
		case flag.now == flag.usual:
		case value == "true":
			words = append(words, "--"+flag.name)
		case value == "" || value == "0" || value == "false" || flag.name == "focus" && value == "1": // the file's own setting is undone
			words = append(words, "--with", "view."+flag.name+"=")
		default:
			words = append(words, "--"+flag.name, value)
		}
	}
	return words
}
