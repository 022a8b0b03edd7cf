package lab

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/tui/screens"
)

// learners returns the specs that are wanted, and the focused one's place among them.
func (l *Screen) learners() (texts []string, focus int) {
	texts = slices.Clone(l.Game.Draft().Learners)
	if texts == nil {
		texts = l.Game.Base().Texts()
	}
	return texts, min(l.Game.View.Focus, len(texts)-1)
}

// spec is the focused learner that is wanted.
func (l *Screen) spec() learner.Spec {
	texts, focus := l.learners()
	if spec, err := learner.Parse(texts[focus]); err == nil {
		return spec
	}
	return l.Scene().Spec() // the wanted one is about to be refused
}

// replaced is the edit that puts another spec in the focused learner's place.
func (l *Screen) replaced(text string) scenarios.Edit {
	texts, focus := l.learners()
	texts[focus] = text
	return scenarios.Learners(texts)
}

// nextScale returns the round number after, or before, c: 1, 1.5, 2, 3, 5, 7, 10, …
func nextScale(c float64, direction int) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(c)))
	ladder := []float64{0.7, 1, 1.5, 2, 3, 5, 7, 10, 15}
	if direction < 0 {
		slices.Reverse(ladder)
	}
	at := slices.IndexFunc(ladder, func(rung float64) bool { return float64(direction)*(rung*decade/c-1) > 1e-6 })
	next, _ := strconv.ParseFloat(strconv.FormatFloat(ladder[max(at, 0)]*decade, 'g', 2, 64), 64)
	return next
}

func (l *Screen) rescale(direction int) tea.Cmd {
	spec := l.spec()
	if !spec.Takes("scale") {
		return l.Say(l.Scene().Labels[l.Scene().Focus] + " has no step size; tab moves to the next learner.")
	}
	return l.Game.Change(l.replaced(spec.Scaled(nextScale(spec.Number(learner.Scale), direction))))
}

func (l *Screen) nextRule() tea.Cmd {
	spec := l.spec()
	if !slices.Contains(spec.Kind.Options, learner.Step) {
		return l.Say("Step rules are OGD's; tab moves to the next learner, and a adds one.")
	}
	rule, skipped := screens.Cycle(learner.Rules, spec.Rule(), 1), ""
	if rule.Curved && l.Scene().Game.Loss.Sigma() == 0 {
		skipped = " The " + rule.Formula + " rule needs a strongly convex loss."
		rule = screens.Cycle(learner.Rules, rule, 1)
	}
	l.Say(fmt.Sprintf("%s: η = %s.%s", rule.Name, rule.Formula, skipped))
	name := rule.Name
	if name == learner.Step.Default {
		name = ""
	}
	return l.Game.Change(l.replaced(spec.With(learner.Step.Key, name, learner.Eta.Key, "")))
}

func (l *Screen) newSeed() tea.Cmd {
	if !l.Scene().Random() {
		return l.Say("Nothing in this game is random, so a new seed would change nothing.")
	}
	seed := l.Game.Base().Seed() + 1
	if l.Game.Draft().Seed != nil {
		seed = *l.Game.Draft().Seed + 1
	}
	l.Say(fmt.Sprintf("Seed %d.", seed))
	return l.Game.Change(scenarios.Set("seed", seed))
}

func (l *Screen) turnDial(direction int) tea.Cmd {
	if l.Game.Draft().Dial.Value == nil {
		return l.Say("This scenario has no dial; the drift scenario does.")
	}
	low, high := l.Game.Base().DialRange()
	value := min(max(*l.Game.Draft().Dial.Value+float64(direction)*(high-low)/10, low), high)
	if math.Abs(value) < 1e-9*(high-low) {
		value = 0
	}
	return l.Game.Change(scenarios.Edit{Key: "dial.value", Value: strconv.FormatFloat(value, 'g', 10, 64)})
}

// extend doubles the game's length and keeps the steps as they were tuned.
func (l *Screen) extend() tea.Cmd {
	horizon, rounds := l.Scene().Game.Horizon, 2*l.Game.LastRound()
	l.Say(fmt.Sprintf("The game now lasts %s rounds, with steps still tuned for T = %s.",
		notation.Count(rounds), notation.Count(horizon)))
	l.Game.View.Round, l.Game.View.Phase = rounds, view.Whole
	return l.Game.Change(scenarios.Set("horizon", horizon), scenarios.Set("rounds", rounds))
}

func (l *Screen) removeLearner() tea.Cmd {
	texts, focus := l.learners()
	if l.spec().Kind.Recorded && l.Game.Base().Program != nil {
		return l.Say("The program stays, since the command line names it.")
	}
	if len(texts) == 1 {
		return l.Say("The last learner stays; a adds another.")
	}
	return l.Game.Change(scenarios.Learners(slices.Delete(texts, focus, focus+1)))
}
