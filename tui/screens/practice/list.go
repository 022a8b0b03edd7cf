// Package practice holds the list of topics to practise, and the endless run of problems that each opens.
package practice

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/practice"
	"ogdlab/tui/job"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/screens"
	"ogdlab/tui/screens/course"
	"ogdlab/tui/styled"
)

// List is the screen of topics: the mix of them all, each by itself, and the course's missed questions.
type List struct {
	screens.Idle
	nav      screens.Navigator
	course   []*lessons.Lesson
	progress *lessons.Progress
	seed     *uint64 // nil for fresh problems every time
	list     screens.List
	making   job.Slot
	message  styled.Line
}

// NewList returns the list, with a topic chosen by its name, or the mix for none.
func NewList(nav screens.Navigator, course []*lessons.Lesson, progress *lessons.Progress,
	topic string, seed *uint64) *List {
	m := &List{nav: nav, course: course, progress: progress, seed: seed}
	names := slices.Concat([]string{""}, practice.Names(), []string{practice.Missed})
	m.list.Items, m.list.At = make([]screens.Item, len(names)), max(0, slices.Index(names, topic))
	return m
}

// Open begins the chosen topic.
func (m *List) Open() tea.Cmd {
	s := &series{host: m.nav.Host(), progress: m.progress, sheet: practice.Sheet{Seed: rand.Uint64N(1e6)}}
	if m.seed != nil {
		s.sheet.Seed, s.seeded = *m.seed, true
	}
	if at := m.list.At; at > len(practice.Topics) {
		return course.Redo(m.nav, m.course, m.progress)
	} else if at > 0 {
		s.sheet.Topic = &practice.Topics[at-1]
	}
	first := s.next()
	return job.Start(&m.making, job.Patience, func(ctx context.Context, _ func(float64)) (*lessons.Lesson, error) {
		return first(ctx)
	}, func(l *lessons.Lesson, err error) tea.Cmd {
		if err != nil {
			m.message = styled.Say(styled.Alert, err.Error())
			return nil
		}
		return m.nav.Open(course.Play(m.nav, s, l, m.progress))
	})
}

// Busy implements screens.Screen.
func (m *List) Busy() bool { return m.making.Busy() }

// Close implements screens.Screen.
func (m *List) Close() { m.making.Cancel() }

func (m *List) moved() tea.Cmd {
	m.making.Cancel()
	return nil
}

// Keys implements screens.Screen.
func (m *List) Keys() []screens.Group {
	return []screens.Group{{Title: "Practice", Actions: slices.Concat(
		screens.HintedKey("enter", "practise the topic", "start", m.Open, "enter", "space", "right", "l"),
		m.list.Keys(m.moved),
		screens.HintedKey("esc", "go to the menu", "menu", m.nav.Back),
	)}}
}

// Update implements screens.Screen.
func (m *List) Update(msg tea.Msg) tea.Cmd {
	m.message = nil
	return m.list.Update(msg, m.moved, m.Open, m.Keys())
}

func score(t lessons.Tally) string {
	switch {
	case t.Right+t.Missed == 0:
		return ""
	case t.Owed > 0:
		return fmt.Sprintf("%d of %d right; needs more practice", t.Right, t.Right+t.Missed)
	}
	return fmt.Sprintf("✓ %d of %d right", t.Right, t.Right+t.Missed)
}

// Draw implements screens.Screen.
func (m *List) Draw(a cells.Area) {
	body, footer := a.CutBottom(1)
	screens.Footer(footer, m.Keys()...)
	header, body := body.CutTop(2)
	header.Write(1, 0, styled.Say(styled.Accent.Bold(), "ogdlab practice").And(styled.Plain,
		"  Fresh numbers every time. Have paper at hand."))
	const heading = "Problems without end"
	items := []screens.Item{{Heading: heading, Name: "A mix of every topic"}}
	abouts := []string{"The topics that you miss come back more often"}
	tallies := m.progress.Tallies()
	for _, topic := range practice.Topics {
		items = append(items, screens.Item{Heading: heading, Name: topic.Title, Text: score(tallies[topic.Name])})
		abouts = append(abouts, topic.About)
	}
	m.list.Items = append(items, screens.Item{
		Heading: "From the course", Name: "Missed questions",
		Text: fmt.Sprint(course.CountMissed(m.course, m.progress), " to redo"),
	})
	abouts = append(abouts, "Each waits here until you answer it rightly at the first try")
	list, about := body.Sub(0, 0, 100, 2*len(m.list.Items)+1).CutBottom(4)
	m.list.Draw(list.Inset(1, 0))
	about = about.Box(styled.Say(styled.Strong, m.list.Items[m.list.At].Name), styled.Faint).Inset(1, 0)
	about.WriteAll(about.Wrap(styled.Say(styled.Plain, abouts[m.list.At]+".")))
	screens.Message(a, m.message)
}
