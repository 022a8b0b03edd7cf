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
		for digit := range lessons.MaxChoices + 1 {
			keys = append(keys, screens.Key("", "", func() tea.Cmd { return m.pick(digit) }, strconv.Itoa(digit)))
		}
		keys[0].SetHelp("1–"+strconv.Itoa(len(m.step().Choices)), "select that answer")
		keys[0].Hint = "select"
		keys = append(keys, screens.Pair("↑ ↓", "select the next or previous",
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
	leave := screens.Key("esc", "leave the lesson", m.nav.Back)
	switch {
	case m.open() && m.step().Asks():
		forward.SetHelp("PgDn", "show the answer")
		forward.Hint = "show me"
		if m.turn.attempt == nil {
			enter.Hint = "answer"
		}
	case !m.open() && m.at+1 == len(m.lesson.Steps):
		if sequel := m.series.Sequel(m.lesson); sequel != nil {
			enter.Hint = sequel.Name
		} else {
			leave.Hint = "leave"
		}
		backward.SetHelp("PgUp", "go back")
		backward.Hint = "back"
	default:
		enter.Hint = "go on"
		backward.SetHelp("PgUp", "go back")
		backward.Hint = "back"
	}
	keys := []screens.Action{enter, forward, backward}
	if !m.answering() && m.slide() != nil && m.setup().ShowsGame() {
		keys = append(keys, screens.Key("e", "explore this game freely", m.explore).Hinted("explore"))
	}
	return slices.Concat(keys, []screens.Action{leave},
		screens.Pair("g G", "first or last step", m.jump, []string{"g", "home"}, []string{"G", "end"}))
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
	switch {
	case m.typed() && press.Code == tea.KeyEscape:
		m.turn.input = screens.NewInput("")
	case pasted && (m.answering() || m.takesValue()), pressed && m.Types(press):
		m.turn.input.Update(msg)
		m.turn.top = endOfCard
	default:
		cmd, _ := screens.Press(msg, m.Keys()...)
		return cmd
	}
	return nil
}

// typed reports whether the answer's field holds any text.
func (m *Lesson) typed() bool { return m.turn.input.Text() != "" }

// Types implements screens.Screen. An empty field leaves alone the keys that no answer starts with.
func (m *Lesson) Types(key tea.KeyPressMsg) bool {
	switch {
	case m.typed():
		return !slices.Contains([]rune{tea.KeyEnter, tea.KeyPgUp, tea.KeyPgDown}, key.Code)
	case m.answering():
		return key.Text != "" && !strings.Contains("hq?/ ", key.Text)
	}
	return m.takesValue() && key.Text != "" && !strings.Contains("hq?/ -_+=egGPTD", key.Text)
}
