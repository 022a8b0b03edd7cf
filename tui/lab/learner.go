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
	"ogdlab/tui/chart"
	"ogdlab/tui/picture"
	"ogdlab/tui/theme"
	"ogdlab/tui/words"
)

// playLearner starts a game in which the user picks x before each loss shows, beside OGD.
func (m *Model) playLearner() tea.Cmd {
	g := m.scene.Game
	cursor := g.Start
	changes := edits{
		{Key: "title", Value: "You are the learner"}, scenarios.Learners([]string{learner.You, "ogd"}), literal("moves", [][]float64{cursor}),
	}
	if m.duels++; g.Stream.Random() { // losses that the user has not just watched
		changes = append(changes, whole("seed", m.scene.Seed()+1000*m.duels))
	}
	d, err := m.newDuel(changes, view.State{Round: 1, Phase: view.Play})
	if err != nil {
		return m.fail(err)
	}
	// aim shows the next round with its loss hidden, and the user's point at x.
	aim := func(x []float64) tea.Cmd {
		if d.over() {
			return d.say("The game is over. u takes back a move, and s saves the game.")
		}
		cursor = slices.Clone(x)
		g.Set.Project(cursor)
		d.state.Round, d.state.Phase = len(d.moves)+1, view.Play
		return d.Change(literal("moves", append(slices.Clip(d.moves), cursor)))
	}
	nudge := func(direction []float64) tea.Cmd {
		x := slices.Clone(cursor)
		for j := range x {
			x[j], _ = strconv.ParseFloat(strconv.FormatFloat(x[j]+direction[j]*g.Set.Width(j)/10, 'g', 12, 64), 64)
			if math.Abs(x[j]) < 1e-11*g.D() {
				x[j] = 0
			}
		}
		return aim(x)
	}
	commit := func() tea.Cmd {
		if d.state.Phase != view.Play {
			return aim(cursor)
		}
		d.moves, d.state.Phase = append(slices.Clip(d.moves), cursor), view.Whole
		return d.look()
	}
	undo := func() tea.Cmd {
		if last := len(d.moves) - 1; last >= 0 {
			cursor, d.moves = d.moves[last], d.moves[:last]
		}
		return aim(cursor)
	}
	d.bind("As the learner", undo, d.arrows("move your point", "move", nudge),
		one("enter", "play it; then the next round", "play", commit, "enter", "space"),
		one("e", "type your point", "type", func() tea.Cmd {
			return d.askVector("Your point", "x", "A point outside the set is projected onto it.", aim)
		}))
	d.banner = d.learnerBanner
	return m.nav.Open(d)
}

func (d *duel) learnerBanner() chart.Line {
	s := d.scene
	you, ogd := words.ScoreOf(s, 0), words.ScoreOf(s, 1)
	score := chart.Say(theme.Best.Bold(), fmt.Sprintf("Regret: you %s, OGD %s. ", you.Regret, ogd.Regret))
	switch {
	case s.Phase == view.Play:
		return score.And(theme.Best, "Move "+string(picture.LearnerMarker(0))+" with the arrows; enter reveals the loss.")
	case s.Round < duelRounds:
		return score.And(theme.Best, fmt.Sprintf("You paid %s. Enter for the next round.", theme.Number(s.Frames[0].Loss)))
	case s.Frames[0].Regret() < s.Frames[1].Regret():
		return score.And(theme.Good, "You win, but only OGD had a guarantee.")
	}
	return score.And(theme.Best, "Game over: you did not beat OGD.")
}
