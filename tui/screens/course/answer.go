package course

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/lessons"
	"ogdlab/tui/job"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// reply is an answer that the student gave.
type reply struct {
	right  bool
	option int       // of the slide; −1 for a value that the lesson did not foresee
	value  []float64 // as typed
}

// choosing reports whether a choice is awaited.
func (m *Lesson) choosing() bool { return m.open() && m.step().Choices != nil }

// answering reports whether a typed answer is awaited.
func (m *Lesson) answering() bool { return m.open() && m.step().Answer != "" }

// takesValue reports whether a number may be typed for a challenge.
func (m *Lesson) takesValue() bool {
	if m.turn.attempt == nil {
		return false
	}
	_, err := strconv.ParseFloat(m.step().Challenge.Values[0], 64)
	return err == nil
}

// pick selects a choice by its digit. Digits that go on to spell a number in a choice's text select that one.
func (m *Lesson) pick(digit int) tea.Cmd {
	t, options := &m.turn, m.slide().Options
	spelt := func(digits string) int {
		return slices.IndexFunc(options, func(o lessons.Option) bool {
			label := strings.NewReplacer(",", "", ".", "").Replace(words.Prose(o.Label, styled.Plain).String())
			return slices.ContainsFunc(strings.FieldsFunc(label, func(r rune) bool { return !unicode.IsDigit(r) }),
				func(number string) bool { return strings.HasPrefix(number, digits) })
		})
	}
	t.digits += strconv.Itoa(digit)
	if len(t.digits) > 1 && spelt(t.digits) >= 0 {
		t.chosen = spelt(t.digits)
		return nil
	}
	t.digits, t.chosen = strconv.Itoa(digit), digit-1
	if digit < 1 || digit > len(options) {
		t.chosen = -1
		return m.Say(fmt.Sprintf("The choices are 1 to %d.", len(options)))
	}
	return nil
}

// move highlights the next choice, or plays the challenge's next value.
func (m *Lesson) move(direction int) tea.Cmd {
	s, t := m.slide(), &m.turn
	t.chosen = min(max(t.chosen+direction, 0), len(s.Options)+len(s.Attempts)-1)
	t.digits = ""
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
	switch chosen := m.turn.chosen; {
	case m.typed() && m.turn.attempt != nil:
		return m.tryValue()
	case m.typed():
		return m.submit()
	case m.choosing() && chosen >= 0:
		return m.mark(&reply{right: chosen == m.slide().Right, option: chosen})
	case m.turn.more || !m.open() || !m.step().Asks():
		return m.forward()
	case m.choosing():
		return m.Say(fmt.Sprintf("Press a number from 1 to %d first. To see the answer without one, press PgDn.",
			len(m.slide().Options)))
	case m.turn.attempt != nil:
		return m.Say("Change the value with - and +. To see a solution, press PgDn.")
	}
	return m.Say("Type an answer first. To see it without one, press PgDn.")
}

func (m *Lesson) submit() tea.Cmd {
	s := m.slide()
	value, err := s.Parse(m.turn.input.Text())
	if err != nil {
		return m.Fail(err)
	}
	option := s.Match(value)
	return m.mark(&reply{right: option == s.Right, option: option, value: value})
}

// mark takes an answer. The first wrong one earns a hint and a second try.
func (m *Lesson) mark(r *reply) tea.Cmd {
	t := &m.turn
	switch {
	case !r.right && t.slip == nil:
		hints := t.hints
		if m.step().Hints != nil {
			hints = max(hints, 1)
		}
		*t = newTurn()
		t.slip, t.hints, t.top = r, hints, endOfCard
		return m.record()
	case r.right && m.step().Brisk && m.at+1 < len(m.lesson.Steps):
		t.revealed, t.reply = true, r
		cmd := tea.Batch(m.record(), m.goTo(m.at+1, false))
		m.turn.praised = true
		return cmd
	}
	return m.reveal(r)
}

func (m *Lesson) tryValue() tea.Cmd {
	s := m.slide()
	number, err := lessons.ParseNumber(m.turn.input.Text())
	if err != nil {
		return m.Fail(err)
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
