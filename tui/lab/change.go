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
	"ogdlab/tui/theme"
)

// learners returns the specs that are wanted, and the focused one's place among them.
func (m *Model) learners() (texts []string, focus int) {
	if texts = slices.Clone(m.draft.Learners); texts == nil {
		texts = m.base.Texts()
	}
	return texts, min(m.state.Focus, len(texts)-1)
}

// spec is the focused learner that is wanted.
func (m *Model) spec() learner.Spec {
	texts, focus := m.learners()
	if spec, err := learner.Parse(texts[focus]); err == nil {
		return spec
	}
	return m.scene.Spec() // the wanted one is about to be refused
}

// replaced is the edit that puts another spec in the focused learner's place.
func (m *Model) replaced(text string) scenarios.Edit {
	texts, focus := m.learners()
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

func (m *Model) rescale(direction int) tea.Cmd {
	spec := m.spec()
	if !spec.Takes("scale") {
		return m.say(m.scene.Labels[m.scene.Focus] + " has no step size; tab moves to the next learner.")
	}
	return m.Change(m.replaced(spec.Scaled(nextScale(spec.Scale, direction))))
}

func (m *Model) nextRule() tea.Cmd {
	spec := m.spec()
	if !spec.Takes("step") {
		return m.say("Step rules are OGD's; tab moves to the next learner, and a adds one.")
	}
	rule := cycle(learner.Rules, spec.Step, 1)
	text := ""
	if rule == learner.Strong && m.scene.Game.Loss.Sigma() == 0 {
		rule, text = cycle(learner.Rules, rule, 1), " The 1/(σt) rule needs a strongly convex loss."
	}
	m.say(fmt.Sprintf("%s: η = %s.%s", rule, map[learner.Rule]string{
		learner.Horizon: "D/(G√T)", learner.Anytime: "D/(G√t)", learner.Strong: "1/(σt)", learner.Adaptive: "D/√(2Σ‖g‖²)",
	}[rule], text))
	if rule == learner.Horizon {
		rule = ""
	}
	return m.Change(m.replaced(spec.With("step", string(rule), "eta", "")))
}

func (m *Model) newSeed() tea.Cmd {
	if !m.scene.Game.Stream.Random() {
		return m.say("Nothing in this game is random, so a new seed would change nothing.")
	}
	seed := m.base.Seed() + 1
	if m.draft.Seed != nil {
		seed = *m.draft.Seed + 1
	}
	m.say(fmt.Sprintf("Seed %d.", seed))
	return m.Change(whole("seed", seed))
}

func whole(key string, n int) scenarios.Edit { return scenarios.Edit{Key: key, Value: strconv.Itoa(n)} }

func literal(key string, value any) scenarios.Edit {
	return scenarios.Edit{Key: key, Value: scenarios.Literal(value)}
}

func (m *Model) turnDial(direction int) tea.Cmd {
	if m.draft.Dial.Value == nil {
		return m.say("This scenario has no dial; the drift scenario does.")
	}
	low, high := m.base.DialRange()
	value := min(max(*m.draft.Dial.Value+float64(direction)*(high-low)/10, low), high)
	if math.Abs(value) < 1e-9*(high-low) {
		value = 0
	}
	return m.Change(scenarios.Edit{Key: "dial.value", Value: strconv.FormatFloat(value, 'g', 10, 64)})
}

// extend doubles the game's length and keeps the steps as they were tuned.
func (m *Model) extend() tea.Cmd {
	horizon, rounds := m.scene.Game.Horizon, 2*m.lastRound()
	m.say(fmt.Sprintf("The game now lasts %s rounds, with steps still tuned for T = %s.", theme.Count(rounds), theme.Count(horizon)))
	m.state.Round, m.state.Phase = rounds, view.Whole
	return m.Change(whole("horizon", horizon), whole("rounds", rounds))
}

func (m *Model) removeLearner() tea.Cmd {
	texts, focus := m.learners()
	if len(texts) == 1 {
		return m.say("The last learner stays; a adds another.")
	}
	return m.Change(scenarios.Learners(slices.Delete(texts, focus, focus+1)))
}
