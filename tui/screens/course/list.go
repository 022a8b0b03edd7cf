package course

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/lessons"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// List is the screen of the course's lessons, with the student's progress.
type List struct {
	screens.Idle
	nav      screens.Navigator
	course   []*lessons.Lesson
	progress *lessons.Progress
	list     screens.List
}

// NewList returns the list, with the first unfinished lesson chosen.
func NewList(nav screens.Navigator, course []*lessons.Lesson, progress *lessons.Progress) *List {
	m := &List{nav: nav, course: course, progress: progress}
	m.list.Items = make([]screens.Item, len(course))
	m.list.At = max(0, slices.IndexFunc(course, func(l *lessons.Lesson) bool { return !progress.Score(l).Finished() }))
	return m
}

func Part(i int) string {
	switch {
	case i < lessons.Core:
		return "The core: state the bound, prove it, and say when it fails"
	case i < lessons.Main:
		return "Further lessons"
	}
	return "OGD's family: change one thing"
}

// Keys implements screens.Screen.
func (m *List) Keys() []screens.Group {
	return []screens.Group{{Title: "The course", Actions: slices.Concat(
		[]screens.Action{screens.Key("enter", "open the lesson", m.open, "enter", "space", "right", "l").Hinted("open")},
		m.list.Keys(stay),
		screens.HintedKey("m", "redo the questions you missed", m.missedHint(), m.redo),
		[]screens.Action{screens.Key("esc", "go to the menu", m.nav.Back).Hinted("menu")},
	)}}
}

func (m *List) missedHint() string {
	if n := CountMissed(m.course, m.progress); n > 0 {
		return fmt.Sprintf("redo %d missed", n)
	}
	return ""
}

func (m *List) redo() tea.Cmd { return Redo(m.nav, m.course, m.progress) }

func stay() tea.Cmd { return nil }

func (m *List) open() tea.Cmd { return m.nav.Open(NewLesson(m.nav, m.course[m.list.At], m.progress)) }

// Update implements screens.Screen.
func (m *List) Update(msg tea.Msg) tea.Cmd { return m.list.Update(msg, stay, m.open, m.Keys()) }

// Draw implements screens.Screen.
func (m *List) Draw(a cells.Area) {
	body, footer := a.CutBottom(1)
	screens.Footer(footer, m.Keys()...)
	header, body := body.CutTop(2)
	header.Write(1, 0, styled.Say(styled.Accent.Bold(), "ogdlab learn").And(styled.Plain,
		"  Predict, watch, explain. You need only calculus."))
	for i, l := range m.course {
		m.list.Items[i] = screens.Item{
			Heading: Part(i), Name: fmt.Sprintf("%2d  %s", i+1, l.Title), Text: m.progress.Score(l).String(),
		}
	}
	chosen := m.course[m.list.At]
	note := styled.Say(styled.Muted, "Nothing is locked, your place is saved, and a missed question can be redone.")
	if err := m.progress.Fault(); err != nil {
		note = unsaved(err)
	}
	width := min(body.Width, 100)
	rows := body.Sub(0, 0, width-4, 1).Wrap(styled.Say(styled.Plain, chosen.Teaches), note)
	height := max(len(rows), 3) + 2
	// The list gets no more rows than it needs to space its headings.
	list, about := body.Sub(0, 0, width, 2*len(m.course)-4+height).CutBottom(height)
	m.list.Draw(list.Inset(1, 0))
	about.Box(styled.Say(styled.Strong, chosen.Title), styled.Faint).Inset(1, 0).WriteAll(rows)
}
