package lab

import (
	"slices"

	"ogdlab/tui/screens"
)

// Keys implements screens.Screen.
func (l *Screen) Keys() []screens.Group { return l.keys }

func (l *Screen) keyTable() []screens.Group {
	return []screens.Group{
		{Title: "Time", Actions: slices.Concat(
			screens.HintedKey("space", "play or pause", "play", l.Game.Play),
			screens.HintedPair("← →", "one round back or on", "round", l.stepRound, "left h", "right l"),
			screens.HintedPair(", .", "one phase (PgUp, PgDn too)", "phase", l.stepPhase, ", pgup", ". pgdown"),
			screens.HintedPair("g G", "first or last round", "", l.toEnd, "g home", "G end"),
			screens.HintedPair("↓ ↑", "slower or faster", "", l.Game.ChangeSpeed, "down j", "up k"),
			screens.HintedKey(":", "go to a round", "", l.askRound),
			screens.HintedKey("p", "go to the next projection", "", l.nextProjection),
		)},
		{Title: "Change the game", Actions: slices.Concat(
			screens.HintedPair("- +", "smaller or larger step", "step", l.rescale, "- _", "+ ="),
			screens.HintedKey("r", "next step rule", "", l.nextRule),
			screens.HintedKey("e", "edit η, T, σ, set, loss, …", "", l.edit),
			screens.HintedKey("n", "new seed", "", l.newSeed),
			screens.HintedPair("[ ]", "turn the scenario's dial", "", l.turnDial, "[", "]"),
			screens.HintedKey(">", "play past T, not retuned", "", l.extend),
			screens.HintedKey("a x", "add or remove a learner", "", l.askLearner, "a"),
			screens.HintedKey("", "", "", l.removeLearner, "x"),
			screens.HintedKey("R", "reset everything", "", l.Game.Reset),
		)},
		{Title: "Explore", Actions: slices.Concat(
			screens.HintedKey("w", "sweep the step, T or seeds", "", l.openSweep),
			screens.HintedKey("A L", "play adversary or learner", "", l.playAdversary, "A"),
			screens.HintedKey("", "", "", l.playLearner, "L"),
			screens.HintedKey("enter", "open its lesson", "", l.openLesson),
			l.FileKeys(""),
		)},
		l.LookKeys(screens.Key("esc", "leave this view", l.back)),
	}
}
