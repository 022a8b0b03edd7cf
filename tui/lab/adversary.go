package lab

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim/set"
	"ogdlab/tui/chart"
	"ogdlab/tui/theme"
	"ogdlab/tui/words"
)

// playAdversary starts a game in which the user picks each round's loss. The
// losses are linear with G = 1: by convexity no others hurt OGD more.
func (m *Model) playAdversary() tea.Cmd {
	g := m.scene.Game
	learners := []string{"ogd"}
	if slices.Contains(m.scene.Texts(), "ftl") {
		learners = append(learners, "ftl")
	}
	edge := slices.Clone(g.Start)
	if bounded, ok := g.Set.(set.Bounded); ok {
		corner, _ := bounded.Bounds()
		if _, round := bounded.(*set.Ball); round {
			corner = set.Middle(bounded)
			corner[0] -= g.D()
		}
		bounded.Farthest(corner, edge)
	}
	changes := slices.Concat(scenarios.Without("loss", "stream", "dial", "moves", "about", "view.image_width"), edits{
		{Key: "title", Value: "You are the adversary"}, {Key: "loss.family", Value: "linear"}, {Key: "loss.gradient_bound", Value: "1"},
		{Key: "stream.kind", Value: "cycle"}, literal("stream.values", [][]float64{make([]float64, g.Dim())}),
		literal("start", edge), scenarios.Learners(learners),
	})
	d, err := m.newDuel(changes, view.State{Round: 1, Phase: view.Play})
	if err != nil {
		return m.fail(err)
	}
	replay := func(moves [][]float64) tea.Cmd {
		d.moves, d.state.Round, d.state.Phase = moves, len(moves), view.Whole
		if len(moves) == 0 {
			d.state.Round, d.state.Phase = 1, view.Play
			return d.Change(scenarios.Without("stream.first")...)
		}
		return d.Change(literal("stream.first", moves))
	}
	play := func(slope []float64) tea.Cmd {
		if d.over() {
			return d.say("The game is over. u takes back a move, and s saves the game.")
		}
		return replay(append(slices.Clip(d.moves), slope))
	}
	does, hint := "play the slope −1 or +1", "slope −1, +1"
	if g.Dim() == 2 {
		does, hint = "play a gradient that way", "gradient"
	}
	d.bind("As the adversary", func() tea.Cmd { return replay(d.moves[:max(0, len(d.moves)-1)]) },
		d.arrows(does, hint, play),
		one("enter", "type any gradient", "type one", func() tea.Cmd {
			return d.askVector("This round's loss ⟨g, x⟩", "g", "One longer than G = 1 breaks the promise, and the guarantee with it.", play)
		}))
	d.banner = d.adversaryBanner
	return m.nav.Open(d)
}

func (d *duel) adversaryBanner() chart.Line {
	s := d.scene
	bound, ogd := theme.Number(s.Game.Level()), s.Frames[0]
	if s.Scored == nil {
		return chart.Say(theme.Best, fmt.Sprintf("Pick %d losses ⟨g, x⟩ to push OGD's regret up to %s. It plays %s first.", duelRounds, bound, theme.Vector(ogd.Played, 2, 1)))
	}
	if ogd.DivergedAt > 0 {
		return chart.Say(theme.Alert, words.Diverged("OGD", ogd.DivergedAt))
	}
	score := chart.Say(theme.Best.Bold(), fmt.Sprintf("Regret %s of %s. ", words.Regret(&ogd.Standing), bound))
	switch {
	case !ogd.Guarantee.Holds():
		return score.And(theme.Alert, "That does not count: "+ogd.Guarantee.Reason()+".")
	case s.Round < duelRounds:
		return score.And(theme.Best, fmt.Sprintf("OGD will play %s next. Your move.", theme.Vector(ogd.Next, 2, 1)))
	case ogd.Regret() >= s.Game.Level()*(1-1e-9):
		return score.And(theme.Good, "You attained the bound exactly. Nobody can do more.")
	}
	return score.And(theme.Best, "Game over. Pane 4 shows where the slack went.")
}
