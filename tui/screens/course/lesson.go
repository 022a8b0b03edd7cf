// Package course holds the screens of the self-study course: the list of
// lessons, a lesson beside the simulator, and the glossary.
package course

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/lessons"
	"ogdlab/tui/job"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// Lesson is the screen of one lesson. A step has up to two beats: the question, and its answer.
type Lesson struct {
	nav      screens.Navigator
	series   Series
	lesson   *lessons.Lesson
	progress *lessons.Progress

	at      int
	resumed bool // it opened where it was left
	turn    turn
	slides  map[int]prepared
	coming  int // the step that preparing works on
	sim     simulator

	message styled.Line // covers the footer until the next key
	warned  bool        // that progress is not being saved

	preparing, trying, turning, saving job.Slot
}

// prepared is a step worked out, or the reason that it cannot be.
type prepared struct {
	*lessons.Slide
	fault error
}

// turn is what the student has done with the present step.
type turn struct {
	revealed  bool
	reviewing bool   // it was reached by going back
	reply     *reply // nil if the answer was shown without one
	slip      *reply // a wrong first try
	praised   bool   // the last step was answered rightly, and led straight here
	digits    string // those pressed for a choice so far
	chosen    int    // the highlighted choice, or the challenge's value; −1 for none
	input     *screens.Input
	attempt   *lessons.Attempt
	moral     lessons.Text // a challenge's explanation, from the latest attempt that solved it
	hints     int          // how many have been asked for

	top, page int  // the first row of the card on screen, and how many rows fit
	more      bool // rows of the card lie below
}

func newTurn() turn { return turn{chosen: -1, input: screens.NewInput("")} }

// Play returns the screen of a lesson of a series, at its first step.
func Play(nav screens.Navigator, series Series, l *lessons.Lesson, progress *lessons.Progress) *Lesson {
	m := &Lesson{nav: nav, series: series, lesson: l, progress: progress, slides: map[int]prepared{}}
	series.Begin(l)
	m.sim = simulator{nav: nav, listener: m}
	return m
}

// NewLesson returns the screen of a lesson, at the step where it was left unless that was the last.
func NewLesson(nav screens.Navigator, l *lessons.Lesson, progress *lessons.Progress) *Lesson {
	m := Play(nav, curriculum{nav.Host(), progress}, l, progress)
	if place := progress.Score(l).Place; place < len(l.Steps)-1 {
		m.at, m.resumed = place, place > 0
	}
	return m
}

// AtStep moves a screen that has yet to start to a step, counted from 1. With 0 it stays.
func (m *Lesson) AtStep(step int) *Lesson {
	if step > 0 {
		m.at, m.resumed = step-1, false
	}
	return m
}

// Start implements screens.Screen.
func (m *Lesson) Start() tea.Cmd {
	if m.resumed {
		m.Say("You left off here. Home goes back to the first step.")
	}
	return m.goTo(m.at, false)
}

// Busy implements screens.Screen.
func (m *Lesson) Busy() bool {
	return m.preparing.Busy() || m.trying.Busy() || m.turning.Busy() || m.saving.Busy() || m.sim.busy()
}

// Close implements screens.Screen.
func (m *Lesson) Close() {
	m.preparing.Cancel()
	m.trying.Cancel()
	m.turning.Cancel()
	m.saving.Cancel()
	m.sim.close()
	m.progress.Save()
}

// Command implements screens.Reproducible.
func (m *Lesson) Command() []string { return m.series.Command(m.lesson, m.at) }

func (m *Lesson) step() *lessons.Step { return &m.lesson.Steps[m.at] }

// slide is the present step worked out, or nil.
func (m *Lesson) slide() *lessons.Slide { return m.slides[m.at].Slide }

// open reports whether the step still has its second beat to come.
func (m *Lesson) open() bool { return m.slide() != nil && m.step().Explain != "" && !m.turn.revealed }

// Say shows a message until the next key.
func (m *Lesson) Say(text string) tea.Cmd {
	m.message = styled.Say(styled.Strong, text)
	return nil
}

func (m *Lesson) goTo(step int, revealed bool) tea.Cmd {
	m.trying.Cancel()
	m.turning.Cancel()
	m.at, m.turn = step, newTurn()
	m.turn.revealed = revealed && m.step().Explain != ""
	m.turn.reviewing = revealed
	return tea.Batch(m.present(), m.prepare())
}

// prepare works out this step and then the next, so that it is ready when the key comes.
func (m *Lesson) prepare() tea.Cmd {
	wanted := m.at
	if _, known := m.slides[wanted]; known {
		wanted++
	}
	if _, known := m.slides[wanted]; known || wanted == len(m.lesson.Steps) || m.preparing.Busy() && m.coming == wanted {
		return nil
	}
	m.coming = wanted
	lesson, patience := m.lesson, job.Patience
	if wanted != m.at {
		patience = 0
	}
	return job.Start(&m.preparing, patience, func(ctx context.Context, _ func(float64)) (*lessons.Slide, error) {
		return lesson.Slide(ctx, wanted)
	}, func(s *lessons.Slide, err error) tea.Cmd {
		m.slides[wanted] = (prepared{Slide: s})
		if err != nil {
			m.slides[wanted] = prepared{fault: m.lesson.Blame(wanted, err)}
		}
		if wanted != m.at {
			return m.prepare()
		}
		return tea.Batch(m.present(), m.prepare())
	})
}

// present points the simulator at what this beat shows, and records the progress made.
func (m *Lesson) present() tea.Cmd {
	s, t := m.slide(), &m.turn
	if s == nil {
		return nil
	}
	if s.Attempts != nil && t.attempt == nil {
		t.chosen = s.First
		if t.revealed {
			t.chosen = s.Right
		}
		t.attempt, t.moral = &s.Attempts[t.chosen], s.Explain
	}
	t.top = 0
	return tea.Batch(m.sim.show(m.setup()), m.sim.play(), m.record())
}

// setup is what the simulator is to show. It needs a slide.
func (m *Lesson) setup() lessons.Setup {
	switch {
	case m.turn.attempt != nil:
		return m.turn.attempt.Setup
	case m.turn.revealed:
		return m.slide().After
	}
	return m.slide().Before
}

func (m *Lesson) record() tea.Cmd {
	mark := lessons.Read
	switch t := m.turn; {
	case t.slip != nil:
	case t.reply != nil && t.reply.right:
		mark = lessons.Right
	case m.open() || t.reviewing && m.step().Asks():
		mark = lessons.Unseen
	}
	m.series.Note(m.lesson, m.at, mark)
	return job.Start(&m.saving, 0, func(context.Context, func(float64)) (struct{}, error) {
		m.progress.Save()
		return struct{}{}, m.progress.Unsaved()
	}, func(_ struct{}, err error) tea.Cmd {
		if err != nil && !m.warned {
			m.message, m.warned = unsaved(err), true
		}
		return nil
	})
}

func unsaved(err error) styled.Line {
	return styled.Say(styled.Alert, "Progress is not being saved: "+err.Error())
}

// reveal moves to the second beat, and plays the rounds in between where the game is the same.
func (m *Lesson) reveal(r *reply) tea.Cmd {
	slip := m.turn.slip
	m.turn = newTurn()
	m.turn.revealed = true
	m.turn.reply, m.turn.slip = r, slip
	return tea.Batch(m.present(), m.sim.runUp(m.slide().Before))
}

// forward is the clicker's key: it reads on, shows the answer, or turns to the next step or lesson.
func (m *Lesson) forward() tea.Cmd {
	_, known := m.slides[m.at]
	switch {
	case !known:
		return nil
	case m.turn.more:
		m.turn.top, m.turn.more = m.turn.top+m.turn.page, false
		return nil
	case m.open():
		return m.reveal(nil)
	case m.at+1 < len(m.lesson.Steps):
		return m.goTo(m.at+1, false)
	}
	sequel := m.series.Sequel(m.lesson)
	if sequel == nil {
		return m.Say("This is the end. esc leaves the lesson, and g starts it again.")
	}
	return job.Start(&m.turning, job.Patience, func(ctx context.Context, _ func(float64)) (*lessons.Lesson, error) {
		return sequel.Open(ctx)
	}, func(next *lessons.Lesson, err error) tea.Cmd {
		if err != nil {
			return m.Fail(err)
		}
		m.preparing.Cancel()
		m.series.Begin(next)
		m.lesson, m.slides = next, map[int]prepared{}
		return m.goTo(0, false)
	})
}

// backward undoes one press of forward.
func (m *Lesson) backward() tea.Cmd {
	switch {
	case m.turn.top > 0:
		m.turn.top = max(0, m.turn.top-m.turn.page)
		return nil
	case m.turn.revealed:
		return m.goTo(m.at, false)
	case m.at == 0:
		return m.Say("This is the first step. esc leaves the lesson.")
	}
	return m.goTo(m.at-1, true)
}
