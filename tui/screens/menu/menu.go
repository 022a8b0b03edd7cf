// Package menu is the opening screen: the scenarios by topic and the lessons, with a preview.
package menu

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/tui/job"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/panes"
	"ogdlab/tui/screens"
	"ogdlab/tui/screens/board"
	"ogdlab/tui/screens/lab"
	"ogdlab/tui/styled"
)

// Entry is a line of the menu that opens something other than a scenario.
type Entry struct {
	Topic, Name, Teaches string
	Preview              []styled.Line
	Shows                string // the scenario whose pictures go with it, if any
	Open                 func() tea.Cmd
}

// Model is the menu.
type Model struct {
	screens.Idle
	nav      screens.Navigator
	entries  []Entry
	list     screens.List
	previews map[string]*scene.Scene
	loading  job.Slot
}

// New returns the menu, with entries above and below the scenarios, and the first of all chosen.
func New(nav screens.Navigator, above, below []Entry) *Model {
	m := &Model{nav: nav, entries: above, previews: map[string]*scene.Scene{}}
	for _, topic := range scenarios.Topics {
		for _, name := range topic.Names {
			m.entries = append(m.entries, Entry{Topic: topic.Title, Name: name, Shows: name,
				Teaches: scenarios.Teaches(name), Open: func() tea.Cmd { return m.play(name) }})
		}
	}
	m.entries = append(m.entries, below...)
	for _, e := range m.entries {
		m.list.Items = append(m.list.Items, screens.Item{Heading: e.Topic, Name: e.Name, Text: e.Teaches})
	}
	return m
}

func (m *Model) play(name string) tea.Cmd {
	s, err := scenarios.Open(m.nav.Host(), name)
	if err != nil {
		return m.nav.Open(screens.NewPage(m.nav, name, func(a cells.Area) []styled.Line {
			return a.Wrap(styled.Say(styled.Alert, err.Error()))
		}))
	}
	game := lab.New(m.nav, s, view.State{})
	return tea.Batch(m.nav.Open(game), game.Game.Play())
}

// Start implements screens.Screen: it begins the chosen scenario's preview.
func (m *Model) Start() tea.Cmd {
	entry := m.entries[m.list.At]
	m.loading.Cancel()
	if entry.Shows == "" || m.previews[entry.Shows] != nil {
		return nil
	}
	return job.Start(&m.loading, job.Patience, func(ctx context.Context, progress func(float64)) (*scene.Scene, error) {
		s, err := scenarios.Open(m.nav.Host(), entry.Shows)
		if err != nil {
			return nil, err
		}
		return scene.Complete(ctx, s, view.State{}, progress)
	}, func(s *scene.Scene, _ error) tea.Cmd {
		m.previews[entry.Shows] = s
		return nil
	})
}

// Busy implements screens.Screen.
func (m *Model) Busy() bool { return m.loading.Busy() }

// Close implements screens.Screen.
func (m *Model) Close() { m.loading.Cancel() }

// Keys implements screens.Screen.
func (m *Model) Keys() []screens.Group {
	open := screens.Key("enter", "open it", m.open, "enter", "space", "right", "l").Hinted("open")
	return []screens.Group{{Title: "Menu", Actions: slices.Concat([]screens.Action{open}, m.list.Keys(m.Start))}}
}

func (m *Model) open() tea.Cmd { return m.entries[m.list.At].Open() }

// Update implements screens.Screen.
func (m *Model) Update(msg tea.Msg) tea.Cmd { return m.list.Update(msg, m.Start, m.open, m.Keys()) }

// Draw implements screens.Screen.
func (m *Model) Draw(a cells.Area) {
	body, footer := a.CutBottom(1)
	screens.Footer(footer, m.Keys()...)
	header, body := body.CutTop(1)
	header.Write(1, 0, styled.Say(styled.Accent.Bold(), "ogdlab").And(styled.Plain,
		"  Online Gradient Descent, round by round"))
	var list, preview, first, second cells.Area
	if body.Width >= 130 {
		list, preview = body.CutLeft(80)
		_, list = list.CutTop(1)
		first, second = preview.CutTop(preview.Height / 2)
	} else {
		var rule cells.Area
		list, preview = body.CutBottom(body.Height/2 + 1)
		rule, preview = preview.CutTop(1)
		rule.Inset(1, 0).Fill('─', styled.Faint)
		first, second = preview.CutLeft(preview.Width * 9 / 20)
	}
	m.list.Draw(list.Inset(1, 0))
	entry := m.entries[m.list.At]
	s := m.previews[entry.Shows]
	switch {
	case s == nil && entry.Preview == nil:
		preview.Centre(styled.Say(styled.Muted, fmt.Sprintf("Playing it… %.0f%%", 100*m.loading.Share())))
	case entry.Shows == "":
		text := preview.Inset(1, 1)
		text.WriteAll(text.Wrap(entry.Preview...))
	case entry.Preview != nil:
		text := second.Inset(1, 1)
		text.WriteAll(text.Wrap(entry.Preview...))
		if s != nil {
			first.Draw(panes.Picture(s, view.StagePane, 2*first.Width))
		}
	case s.Full && body.Width < 130:
		preview.DrawPane(panes.Picture(s, s.Pane, 2*preview.Width), nil)
	default:
		beside := s.Pane
		if beside == view.StagePane || board.IsText(beside) {
			beside = view.ChartPane
		}
		first.DrawPane(panes.Picture(s, view.StagePane, 2*first.Width), nil)
		second.DrawPane(panes.Picture(s, beside, 2*second.Width), nil)
	}
}
