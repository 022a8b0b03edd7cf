package course

import (
	"context"
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/lessons"
	"ogdlab/tui/job"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// reply is an answer that the student gave.
type reply struct {
	right  bool
	option int     // of the slide; −1 for a number that the lesson did not foresee
	number float64 // as typed
}

// choosing reports whether a choice is awaited.
func (m *Lesson) choosing() bool { return m.open() && m.step().Choices != nil }

// takesNumber reports whether a number may be typed: as the answer, or for a challenge whose values are numbers.
func (m *Lesson) takesNumber() bool {
	if m.turn.attempt == nil {
		return m.open() && m.step().Answer != ""
	}
	_, err := strconv.ParseFloat(m.step().Challenge.Values[0], 64)
	return err == nil
}

func (m *Lesson) choose(option int) tea.Cmd {
	if option >= len(m.slide().Options) {
		return nil
	}
	return m.reveal(&reply{right: option == m.slide().Right, option: option})
}

// move highlights the next choice, or plays the challenge's next value.
func (m *Lesson) move(direction int) tea.Cmd {
	s, t := m.slide(), &m.turn
	t.chosen = min(max(t.chosen+direction, 0), len(s.Options)+len(s.Attempts)-1)
	if s.Attempts == nil {
		return nil
	}
	m.trying.Cancel()
	return m.judge(s.Attempts[t.chosen])
}

func (m *Lesson) judge(a lessons.Attempt) tea.Cmd {
	t := &m.turn
	t.attempt = &a
	if a.Solved {
		if !t.revealed {
			t.reply = &reply{right: true}
		}
		t.revealed, t.moral = true, a.Explain
	}
	return m.present()
}

// confirm is the enter key. Unlike the clicker's, it never gives an answer away.
func (m *Lesson) confirm() tea.Cmd {
	switch {
	case m.Typing():
		return m.submit()
	case m.choosing() && m.turn.chosen >= 0:
		return m.choose(m.turn.chosen)
	case m.turn.more || !m.open() || !m.step().Asks():
		return m.forward()
	case m.choosing():
		return m.Say(fmt.Sprintf("Press a number from 1 to %d. To see the answer without one, press PgDn.",
			len(m.slide().Options)))
	case m.turn.attempt != nil:
		return m.Say("Change the value with - and +. To see a solution, press PgDn.")
	}
	return m.Say("Type a number first. To see the answer without one, press PgDn.")
}

func (m *Lesson) submit() tea.Cmd {
	s := m.slide()
	number, err := lessons.ParseAnswer(m.turn.input.Text())
	if err != nil {
		return m.Fail(err)
	}
	if s.Attempts == nil {
		option := s.Match(number)
		return m.reveal(&reply{right: option == s.Right, option: option, number: number})
	}
	m.turn.input = screens.NewInput("")
	return job.Start(&m.trying, job.Patience, func(ctx context.Context, _ func(float64)) (lessons.Attempt, error) {
		return s.Try(ctx, strconv.FormatFloat(number, 'g', 6, 64))
	}, func(a lessons.Attempt, err error) tea.Cmd {
		if err != nil {
			return m.Fail(err)
		}
		return m.judge(a)
	})
}

// Fail is Say for an error.
func (m *Lesson) Fail(err error) tea.Cmd {
	m.message = styled.Say(styled.Alert, err.Error())
	return nil
}

func (m *Lesson) hint() tea.Cmd {
	m.turn.hints++
	m.turn.top = endOfCard
	return nil
}
