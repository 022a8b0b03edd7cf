package course

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/practice"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// missed is the questions that a student missed, as an excerpt of each lesson that has any.
type missed struct {
	excerpts []*lessons.Lesson
	progress *lessons.Progress
}

// CountMissed returns how many questions of the course are there to redo.
func CountMissed(course []*lessons.Lesson, progress *lessons.Progress) (n int) {
	for _, l := range course {
		n += len(progress.Score(l).Missed)
	}
	return n
}

// Redo opens the missed questions of the course, or says that there are none.
func Redo(nav screens.Navigator, course []*lessons.Lesson, progress *lessons.Progress) tea.Cmd {
	series := missed{progress: progress}
	for _, l := range course {
		if steps := progress.Score(l).Missed; steps != nil {
			series.excerpts = append(series.excerpts, l.Excerpt(steps))
		}
	}
	if series.excerpts == nil {
		return nav.Open(screens.NewPage(nav, "Missed questions", func(a cells.Area) []styled.Line {
			return a.Wrap(styled.Say(styled.Plain,
				"There are none. A question of the course waits here until you answer it rightly at the first try."))
		}))
	}
	return nav.Open(Play(nav, series, series.excerpts[0], progress))
}

func (missed) Begin(*lessons.Lesson) {}

func (missed) Label(l *lessons.Lesson) string { return fmt.Sprint("Missed in lesson ", l.Number()) }

func (m missed) Note(l *lessons.Lesson, step int, mark lessons.Mark) { m.progress.Note(l, step, mark) }

func (m missed) Sequel(l *lessons.Lesson) *Sequel {
	next := slices.Index(m.excerpts, l) + 1
	if next == len(m.excerpts) {
		return nil
	}
	return &Sequel{"next question", func(context.Context) (*lessons.Lesson, error) { return m.excerpts[next], nil }}
}

func (missed) Command(*lessons.Lesson, int) []string { return []string{"practice", practice.Missed} }
