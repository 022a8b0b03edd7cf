package practice

import (
	"fmt"

	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
)

// training draws a game of SGD whose bound on the error is a round number, and states it.
func training(d *dice) (step lessons.Step) {
	radius, steepest := pick(d, 0.5, 1, 2, 3, 5), d.between(1, 5)
	root := pick(d, 20, 40, 50, 100)
	rows := pick(d, "a thousand", "fifty thousand", "a million", "ten million")
	step.Setting = lessons.Setting{
		Scenario: "sgd-random", Learners: []string{"ogd"}, Pane: lessons.TextPane,
		With: []string{key("set.radius", radius), key("loss.gradient_bound", steepest), key("rounds", root*root)},
	}
	step.Text = fmt.Sprintf("SGD trains a model on %s rows with convex losses, with the tuned step. The weights start "+
		"anywhere in a ball of radius {D/2} and stay in it, and no row's gradient is longer than `G′ = {G}`.\n\n", rows)
	step.Hints = []string{"The average point's expected error is at most `R/T`, and `R ≤ D·G′·√T`."}
	step.Then = &lessons.Setting{Round: root * root, Pane: view.ChartPane, Chart: view.PerRound, Full: true}
	step.Claims = []string{"near(guarantee(T) / T, D * G / sqrt(T))"}
	return step
}

func roundsForError(d *dice) draft {
	const ε = "(guarantee(T) / T)"
	step := training(d)
	step.Title, step.Answer = "Rounds for an error", "T"
	step.Text += "How many steps guarantee an expected error of at most `ε = {" + ε + "}`?"
	step.Mistakes = []lessons.Mistake{
		slip("(D/2 * G / "+ε+")^2", radiusForDiameter),
		slip("D * G / "+ε, "That is √T. Square it."),
		slip("(D * G)^2 / "+ε, "ε is squared too."),
	}
	step.Explain = "`D·G′/√T ≤ ε` needs `T = (D·G′/ε)² = ({D}·{G}/{" + ε + "})² = {T}`. The number of rows plays no part."
	return single(step)
}

func errorForRounds(d *dice) draft {
	step := training(d)
	step.Title, step.Answer = "The error after T steps", "guarantee(T) / T"
	step.Text += "It takes {T} steps. What expected error does the theory promise for the average point?"
	step.Mistakes = []lessons.Mistake{
		slip("D/2 * G / sqrt(T)", radiusForDiameter),
		slip("guarantee(T)", "That bounds the regret. Divide it by T."),
		slip("D * G / T", "Divide by √T, not by T."),
	}
	step.Explain = "`D·G′/√T = {D}·{G}/{sqrt(T)} = {guarantee(T) / T}`. The number of rows plays no part."
	return single(step)
}
