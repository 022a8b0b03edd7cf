package practice

import (
	"fmt"

	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
)

// free is the whole line or plane.
var free = shape{keys: []string{"set.lower=", "set.upper=", "set.kind=free", "set.radius=10"}}

func slopesSoFar(rows [][]float64) string {
	return fmt.Sprintf("It meets the gradients %s and then %s.", write(rows[0]...), write(rows[1]...))
}

func ontoDiamond(d *dice) draft {
	radius, raw := d.between(1, 3), []float64{d.signed(1, 5), d.signed(1, 5)}
	diamond := shape{
		[]string{"set.lower=", "set.upper=", "set.kind=l1", key("set.radius", radius)},
		fmt.Sprintf("the L1 ball `|x₁| + |x₂| ≤ %s`", write(radius)),
	}
	step := nearest(diamond, []float64{0, 0}, raw)
	step.Hints = []string{"Shrink both sizes by the same amount, but stop either at 0."}
	step.Mistakes = append(step.Mistakes,
		slip("times(D/2 / (abs(raw()[0]) + abs(raw()[1])), raw())", "That scales them. Subtract the same from each size."))
	step.Explain = "Each size shrinks by {max(abs(raw()[0] - next()[0]), abs(raw()[1] - next()[1]))}, or to 0, which gives `{next()}`."
	return single(step)
}

func doublingStep(d *dice) draft {
	epoch, r := pick(d, 4, 16, 64, 256), d.between(1, 5)
	round := epoch + int(d.between(epoch/2, epoch-1))
	setting := game(interval(-r, r), lines.name, [][]float64{{2}, {-2}}, "ogd:step=doubling", key("rounds", round))
	return single(lessons.Step{
		Title: "The doubling trick", Setting: setting, Then: played(round),
		Text:   "OGD uses the doubling trick, with `D = {D}` and `G = {G}`. What is its step in round {T}?",
		Hints:  []string{"Which power of 2 began this epoch? That is its length too."},
		Answer: "eta(T)",
		Mistakes: []lessons.Mistake{
			slip("D / (G * sqrt(T))", "That is the anytime step. This one changes only when an epoch begins."),
			slip("eta(T) / sqrt(2)", "That is the next epoch's."),
		},
		Explain: fmt.Sprintf("The epoch began at round %[1]d, so `η = {D}/({G}·√%[1]d) = {eta(T)}`.", epoch),
	})
}

func optimisticMove(d *dice) draft {
	rows, within := rowsOf(2, 1, func() float64 { return d.signed(1, 3) }), interval(-d.between(4, 9), d.between(4, 9))
	const base = "project(project(-eta(1) * g(1)) - eta(1) * g(2))"
	return single(lessons.Step{
		Title: "Optimism", Setting: game(within, lines.name, rows, key("optimistic:eta", pick(d, 0.5, 1, 2))),
		Text: "The optimistic learner starts at 0 on " + within.words + ", with `η = {eta(1)}`. " +
			slopesSoFar(rows) + " What does it play in round 3?",
		Hints:  []string{"Its base y takes OGD's steps. It plays one more step from there, with the last gradient."},
		Answer: "next(2)",
		Mistakes: []lessons.Mistake{
			slip(base, "That is the base y. Step once more."),
			slip("project(x(2) - 2 * eta(1) * g(2))", "Step from the base, not from the point played."),
		},
		Then:    onStage(2, view.Project),
		Explain: "The base reaches {" + base + "}, and one more step gives {next(2)}.",
	})
}

func nextBet(d *dice) draft {
	rows := rowsOf(2, 1, func() float64 { return pick(d, -1.0, -0.5, 0.5, 1) })
	return single(lessons.Step{
		Title: "A bet", Setting: game(free, lines.name, rows,
			key("coin:wealth", 12*d.between(1, 4)), "loss.gradient_bound=1"),
		Text: "A bettor starts at 0 with a wealth of {inside(1)}, and `G = 1`. " + slopesSoFar(rows) +
			" What does it play in round 3?",
		Hints:  []string{"After t rounds it plays `−W·Σg/(t + 1)`, and each round W gains `−g·x`."},
		Answer: "next(2)",
		Mistakes: []lessons.Mistake{
			slip("-inside(1) * (g(1) + g(2)) / 3", "The second round changed its wealth."),
			slip("-next(2)", "It bets against the gradients."), slip("1.5 * next(2)", "Divide by `t + 1`, which is 3."),
		},
		Then:    onStage(2, view.Project),
		Explain: "It played {x(2)} in round 2, which left it {inside(2)}. Then `−W·Σg/3 = {next(2)}`.",
		Claims:  []string{"next(2) != 0"},
	})
}

func newtonStep(d *dice) draft {
	g, ε := d.signed(1, 3), d.between(1, 7)
	spec := fmt.Sprintf("ons:gamma=%v,eps=%v", pick(d, 0.25, 0.5, 1), ε)
	return single(lessons.Step{
		Title: "A Newton step", Setting: game(interval(-5, 5), lines.name, [][]float64{{g}}, spec),
		Text: fmt.Sprintf("The Online Newton Step starts at 0 on `[−5, 5]`, with `ε = %s` and `γ = {1 / eta()}`. "+
			"The first gradient is {g()}. What does it play next?", write(ε)),
		Hints:  []string{"`A = ε + g²`, and the step is `g/(γA)`."},
		Answer: "next()",
		Mistakes: []lessons.Mistake{
			slip(fmt.Sprint("-g() * eta() / ", ε), "Add `g²` to A first."), slip("-next()", "Step against the gradient."),
		},
		Then:    onStage(1, view.Project),
		Explain: fmt.Sprintf("`A = %s`, so it moves to {next()}.", write(ε+g*g)),
		Claims:  []string{multipleOf(0.05, "next()")},
	})
}

func perceptronUpdate(d *dice) draft {
	a, y := []float64{d.signed(1, 3), d.signed(1, 3)}, pick(d, -1.0, 1)
	const push = "times(z()[2], [z()[0], z()[1]])"
	return single(lessons.Step{
		Title: "The perceptron",
		Setting: game(free, "hinge", [][]float64{append(a, y)}, "perceptron",
			key("start", []float64{d.signed(1, 3), d.signed(1, 3)})),
		Text: fmt.Sprintf("The perceptron has `x = {x()}`. It meets `a = %s` with `y = %s`. What is x afterwards?",
			write(a...), write(y)),
		Hints:  []string{"Find the score `y⟨a, x⟩`. It moves only if that is 0 or less."},
		Answer: "next()",
		Mistakes: []lessons.Mistake{
			slip("x()", "The score is not positive, so it must move."),
			slip("plus(x(), "+push+")", "The score is positive, so it stays."),
			slip("minus(x(), "+push+")", "Check the sign: on a mistake it adds `y·a`."),
		},
		Then: onStage(1, view.Project),
		Explain: "It adds `y·a` only if the score `y⟨a, x⟩` is 0 or less. That is {dot(" +
			push + ", x())}, so x is now `{next()}`.",
	})
}

var simplex = shape{keys: []string{"set.lower=", "set.upper=", "set.kind=simplex"}}

func armsEstimate(d *dice) draft {
	paid, chances := d.between(1, 9)/10, shuffle(d, pick(d, []float64{0.5, 0.25, 0.25}, []float64{0.2, 0.4, 0.4}))
	return single(lessons.Step{
		Title: "An estimate",
		Setting: game(simplex, lines.name, [][]float64{{paid, paid, paid}}, "exp3",
			key("start", chances), key("seed", int(d.between(1, 99)))),
		Text: fmt.Sprintf("Exp3 draws from three arms with chances `(%v, %v, %v)`. It draws arm {dot(x(), [1, 2, 3])}, "+
			"which loses {loss()}. Give its estimate of all three losses.", chances[0], chances[1], chances[2]),
		Hints:    []string{"Divide the loss that it saw by that arm's chance. The others are 0."},
		Answer:   "inside()",
		Mistakes: []lessons.Mistake{slip("times(loss(), x())", "Divide by the chance of that arm.")},
		Then:     onStage(1, view.Reveal),
		Explain:  "The arm drawn gets its loss over its chance. On average over the draw, `{inside()}` is then the true row.",
	})
}

func replyInAGame(d *dice) draft {
	mix := shuffle(d, pick(d, []float64{0.5, 0.3, 0.2}, []float64{0.6, 0.3, 0.1},
		[]float64{0.7, 0.2, 0.1}, []float64{0.5, 0.4, 0.1}))
	return single(lessons.Step{
		Title:   "Rock, paper, scissors",
		Setting: lessons.Setting{Scenario: "game", With: []string{key("stream.start", mix)}, Pane: lessons.TextPane},
		Text: fmt.Sprintf("Your opponent plays rock, paper and scissors with chances `(%v, %v, %v)`. Losing costs 1 and winning −1. "+
			"What is your gradient: the mean loss of each of your three moves?", mix[0], mix[1], mix[2]),
		Hints:    []string{"Rock loses to paper, and beats scissors."},
		Answer:   "g(1)",
		Mistakes: []lessons.Mistake{slip("times(-1, g(1))", "Those are your gains.")},
		Then:     &lessons.Setting{Round: 70, Pane: view.StagePane, Stage: view.Players, Hide: bare},
		Explain:  "Each move's loss is the chance of what beats it, less the chance of what it beats: `{g(1)}`.",
	})
}
