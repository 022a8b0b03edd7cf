package lab

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/view"
	"ogdlab/tui/screen"
)

// Keys implements screen.Screen.
func (m *Model) Keys() []screen.Group { return m.keys }

// pair is screen.Pair with a place in the footer, and the keys given as lists with spaces.
func pair(label, does, hint string, run func(int) tea.Cmd, less, more string) []screen.Action {
	actions := screen.Pair(label, does, run, strings.Fields(less), strings.Fields(more))
	actions[0].Hint = hint
	return actions
}

func one(label, does, hint string, run func() tea.Cmd, keys ...string) []screen.Action {
	return []screen.Action{screen.Key(label, does, run, keys...).Hinted(hint)}
}

func (m *Model) keyTable() []screen.Group {
	return []screen.Group{
		{Title: "Time", Actions: slices.Concat(
			one("space", "play or pause", "play", m.Play),
			pair("← →", "one round back or on", "round", m.stepRound, "left h", "right l"),
			pair(", .", "one phase (PgUp, PgDn too)", "phase", m.stepPhase, ", pgup", ". pgdown"),
			pair("g G", "first or last round", "", m.toEnd, "g home", "G end"),
			pair("↓ ↑", "slower or faster", "", m.changeSpeed, "down j", "up k"),
			one(":", "go to a round", "", m.askRound),
			one("p", "go to the next projection", "", m.nextProjection),
		)},
		{Title: "Change the game", Actions: slices.Concat(
			pair("- +", "smaller or larger step", "step", m.rescale, "- _", "+ ="),
			one("r", "next step rule", "", m.nextRule),
			one("e", "edit η, T, σ, set, loss, …", "edit", m.edit),
			one("n", "new seed", "", m.newSeed),
			pair("[ ]", "turn the scenario's dial", "", m.turnDial, "[", "]"),
			one(">", "play past T, not retuned", "", m.extend),
			one("a x", "add or remove a learner", "", m.askLearner, "a"), one("", "", "", m.removeLearner, "x"),
			one("R", "reset everything", "", m.reset),
		)},
		{Title: "Explore", Actions: slices.Concat(
			one("w", "sweep the step, T or seeds", "sweep", m.openSweep),
			one("A L", "play adversary or learner", "", m.playAdversary, "A"), one("", "", "", m.playLearner, "L"),
			m.fileKeys(),
		)},
		m.lookKeys(screen.Key("esc", "leave this view", m.back)),
	}
}

// lookKeys change the view and leave the game alone.
func (m *Model) lookKeys(more ...screen.Action) screen.Group {
	var panes []screen.Action
	for i, pane := range view.Panes {
		panes = append(panes, screen.Key("", "", func() tea.Cmd { return m.showPane(pane) }, strconv.Itoa(i+1)))
	}
	panes[0].SetHelp("1–6", "choose a pane; 4: proof")
	return screen.Group{Title: "Look", Actions: slices.Concat(
		pair("tab", "next learner", "learner", m.nextLearner, "shift+tab", "tab"),
		pair("c C", "next or previous chart", "chart", m.nextChart, "C", "c"),
		one("v", "next view of the stage", "stage", m.nextStage),
		panes,
		one("f", "fill the screen with it", "", m.toggleFull),
		pair("z Z", "zoom in or out in time", "", m.zoom, "Z", "z"),
		one("o", "keep this curve as a ghost", "", m.toggleGhost),
		one("i", "facts and assumptions", "", m.ShowFacts),
		more,
	)}
}

func (m *Model) fileKeys() []screen.Action {
	return slices.Concat(one("s", "save as a scenario file", "", m.save), one("E", "export figures and CSV", "", m.export))
}
