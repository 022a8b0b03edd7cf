package course

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/lessons"
	"ogdlab/tui/screens"
)

// Keys implements screens.Screen. It lists only those that work on this beat.
func (m *Lesson) Keys() []screens.Group {
	return slices.DeleteFunc([]screens.Group{{Title: "Answer", Actions: m.answerKeys()},
		{Title: "Lesson", Actions: m.lessonKeys()}},
		func(g screens.Group) bool { return g.Actions == nil })
}

func (m *Lesson) answerKeys() (keys []screens.Action) {
	switch {
	case m.choosing():
		for i := range lessons.MaxChoices {
			keys = append(keys, screens.Key("", "", func() tea.Cmd { return m.choose(i) }, strconv.Itoa(i+1)))
		}
		keys[0].SetHelp("1–"+strconv.Itoa(len(m.step().Choices)), "give that answer")
		keys[0].Hint = "answer"
		keys = append(keys, screens.Pair("↑ ↓", "or pick one, then enter",
			m.move, []string{"up", "k"}, []string{"down", "j"})...)
	case m.turn.attempt != nil:
		keys = screens.Pair("- +", "previous or next value", m.move, []string{"-", "_", "down"}, []string{"+", "=", "up"})
		keys[0].Hint = "change"
	}
	if m.open() && m.step().Hints != nil {
		keys = append(keys, screens.Key("h", "a hint, or the next one", m.hint).Hinted("hint"))
	}
	return keys
}

func (m *Lesson) lessonKeys() []screens.Action {
	enter := screens.Key("enter", "answer, or go on", m.confirm, "enter", "space")
	forward := screens.Key("PgDn →", "go on, even with no answer", m.forward, "pgdown", "right")
	backward := screens.Key("PgUp ←", "go back", m.backward, "pgup", "left")
	switch {
	case m.open() && m.step().Asks():
		forward.SetHelp("PgDn", "show the answer")
		forward.Hint = "show me"
	case !m.open() && m.at+1 == len(m.lesson.Steps):
		if m.sequel() != "" {
			enter.Hint = "next lesson"
		}
	default:
		enter.Hint = "go on"
		backward.SetHelp("PgUp", "go back")
		backward.Hint = "back"
	}
	return slices.Concat([]screens.Action{
		enter, forward, backward,
		screens.Key("e", "explore this game freely", m.explore).Hinted("explore"),
		screens.Key("esc", "leave the lesson", m.nav.Back),
	}, screens.Pair("g G", "first or last step", m.jump, []string{"g", "home"}, []string{"G", "end"}))
}

func (m *Lesson) jump(direction int) tea.Cmd {
	return m.goTo(max(0, direction*(len(m.lesson.Steps)-1)), false)
}

// Update implements screens.Screen.
func (m *Lesson) Update(msg tea.Msg) tea.Cmd {
	press, pressed := msg.(tea.KeyPressMsg)
	_, pasted := msg.(tea.PasteMsg)
	if !pressed && !pasted {
		return nil
	}
	m.message = nil
	if m.sim.game != nil {
		m.sim.game.Settle()
	}
	if m.Typing() && press.Code == tea.KeyEscape {
		m.turn.input = screens.NewInput("")
		return nil
	}
	if !m.Typing() || slices.Contains([]rune{tea.KeyEnter, tea.KeyPgUp, tea.KeyPgDown}, press.Code) {
		if cmd, handled := screens.Press(msg, m.Keys()...); handled {
			return cmd
		}
	}
	edits := pasted || press.Text != "" || press.Code == tea.KeyBackspace
	if m.Typing() && edits || m.takesNumber() && (pasted || strings.ContainsAny(press.Text, numberStarts)) {
		m.turn.input.Update(msg)
		m.turn.top = endOfCard
	}
	return nil
}

// numberStarts are the characters that begin an answer such as .5, -3, (1+2)/4, sqrt(2) or ln(2).
const numberStarts = "0123456789.-−+(sl"
