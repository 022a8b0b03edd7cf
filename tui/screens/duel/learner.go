package duel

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
	"ogdlab/tui/scene/words"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// AsLearner returns a game in which the user picks x before each loss shows, beside OGD.
// attempt counts such games, so that each has fresh losses.
func AsLearner(nav screens.Navigator, from *scenarios.Scenario, attempt int) (*Screen, error) {
	g := from.Game
	cursor := g.Start
	changes := edits{
		{Key: "title", Value: "You are the learner"}, scenarios.Learners([]string{learner.You, "ogd"}),
		scenarios.Set("moves", [][]float64{cursor}),
	}
	if g.Stream.Random() { // losses that the user has not just watched
		changes = append(changes, scenarios.Set("seed", from.Seed()+1000*attempt))
	}
	d, err := newScreen(nav, from, changes)
	if err != nil {
		return nil, err
	}
	// aim shows the next round with its loss hidden, and the user's point at x.
	aim := func(x []float64) tea.Cmd {
		if d.over() {
			return d.Say("The game is over. u takes back a move, and s saves the game.")
		}
		cursor = slices.Clone(x)
		g.Set.Project(cursor)
		d.Game.View.Round, d.Game.View.Phase = len(d.moves)+1, view.Play
		return d.Game.Change(scenarios.Set("moves", append(slices.Clip(d.moves), cursor)))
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
		if d.Game.View.Phase != view.Play {
			return aim(cursor)
		}
		d.moves, d.Game.View.Phase = append(slices.Clip(d.moves), cursor), view.Whole
		return d.Game.Look()
	}
	undo := func() tea.Cmd {
		if last := len(d.moves) - 1; last >= 0 {
			cursor, d.moves = d.moves[last], d.moves[:last]
		}
		return aim(cursor)
	}
	d.bind("As the learner", undo, d.arrows("move your point", "move", nudge),
		screens.HintedKey("enter", "play it; then the next round", "play", commit, "enter", "space"),
		screens.HintedKey("e", "type your point", "type", func() tea.Cmd {
			return d.askVector("Your point", "x", "A point outside the set is projected onto it.", aim)
		}))
	d.banner = d.learnerBanner
	return d, nil
}

func (d *Screen) learnerBanner() styled.Line {
	s := d.Scene()
	you, ogd := words.ScoreOf(s, 0), words.ScoreOf(s, 1)
	score := styled.Say(styled.Best.Bold(), fmt.Sprintf("Regret: you %s, OGD %s. ", you.Regret, ogd.Regret))
	switch {
	case s.Phase == view.Play:
		return score.And(styled.Best, "Move "+string(s.Ink(0).Marker())+" with the arrows; enter reveals the loss.")
	case s.Round < rounds:
		return score.And(styled.Best,
			fmt.Sprintf("You paid %s. Enter for the next round.", notation.Number(s.Frames[0].Loss)))
	case s.Frames[0].Regret() < s.Frames[1].Regret():
		return score.And(styled.Good, "You win, but only OGD had a guarantee.")
	}
	return score.And(styled.Best, "Game over: you did not beat OGD.")
}
