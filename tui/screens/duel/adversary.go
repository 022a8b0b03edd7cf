package duel

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim/notation"
	"ogdlab/sim/set"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// AsAdversary returns a game in which the user picks each round's loss. The
// losses are linear with G = 1: by convexity no others hurt OGD more.
func AsAdversary(nav screens.Navigator, from *scenarios.Scenario) (*Screen, error) {
	g := from.Game
	learners := []string{"ogd"}
	if slices.Contains(from.Texts(), "ftl") {
		learners = append(learners, "ftl")
	}
	edge := slices.Clone(g.Start)
	if bounded, ok := g.Set.(set.Bounded); ok {
		rightwards := make([]float64, g.Dim())
		rightwards[0] = -1
		_, upper := bounded.Bounds()
		bounded.MinLinear(rightwards, upper, edge)
	}
	changes := slices.Concat(scenarios.Without("loss", "stream", "dial", "moves", "about", "view.image_width"), edits{
		{Key: "title", Value: "You are the adversary"}, {Key: "loss.family", Value: "linear"},
		{Key: "loss.gradient_bound", Value: "1"},
		{Key: "stream.kind", Value: "cycle"}, scenarios.Set("stream.values", [][]float64{make([]float64, g.Dim())}),
		scenarios.Set("start", edge), scenarios.Learners(learners),
	})
	d, err := newScreen(nav, from, changes)
	if err != nil {
		return nil, err
	}
	replay := func(moves [][]float64) tea.Cmd {
		d.moves = moves
		d.Game.View.Round = len(moves)
		d.Game.View.Phase = view.Whole
		if len(moves) == 0 {
			d.Game.View.Round, d.Game.View.Phase = 1, view.Play
			return d.Game.Change(scenarios.Without("stream.first")...)
		}
		return d.Game.Change(scenarios.Set("stream.first", moves))
	}
	play := func(slope []float64) tea.Cmd {
		if d.over() {
			return d.Say("The game is over. u takes back a move, and s saves the game.")
		}
		return replay(append(slices.Clip(d.moves), slope))
	}
	does, hint := "play the slope −1 or +1", "slope −1, +1"
	if g.Dim() == 2 {
		does, hint = "play a gradient that way", "gradient"
	}
	d.bind("As the adversary", func() tea.Cmd { return replay(d.moves[:max(0, len(d.moves)-1)]) },
		d.arrows(does, hint, play),
		screens.HintedKey("enter", "type any gradient", "type one", func() tea.Cmd {
			return d.askVector("This round's loss ⟨g, x⟩", "g",
				"One longer than G = 1 breaks the promise, and the guarantee with it.", play)
		}))
	d.banner = d.adversaryBanner
	return d, nil
}

func (d *Screen) adversaryBanner() styled.Line {
	s := d.Scene()
	bound, ogd := notation.Number(s.Game.Level()), s.Frames[0]
	if s.Scored == nil {
		return styled.Say(styled.Best, fmt.Sprintf("Pick %d losses ⟨g, x⟩ to push OGD's regret up to %s. It plays %s first.",
			rounds, bound, notation.Vector(ogd.Played, 2, 1)))
	}
	if ogd.DivergedAt > 0 {
		return styled.Say(styled.Alert, words.Diverged("OGD", ogd.DivergedAt))
	}
	score := styled.Say(styled.Best.Bold(), fmt.Sprintf("Regret %s of %s. ", words.Regret(&ogd.Standing), bound))
	switch {
	case !ogd.Guarantee.Holds():
		return score.And(styled.Alert, "That does not count: "+ogd.Guarantee.Reason()+".")
	case s.Round < rounds:
		return score.And(styled.Best, fmt.Sprintf("OGD will play %s next. Your move.", notation.Vector(ogd.Next, 2, 1)))
	case ogd.Regret() >= s.Game.Level()*(1-1e-9):
		return score.And(styled.Good, "You attained the bound exactly. Nobody can do more.")
	}
	return score.And(styled.Best, "Game over. Pane 4 shows where the slack went.")
}
