package practice

import (
	"fmt"
	"strings"

	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
)

// anInterval draws the ends of a short interval, and a start within it.
func anInterval(d *dice) (low, high int, start []float64) {
	low = int(d.between(-3, 0))
	high = low + int(d.between(4, 6))
	return low, high, []float64{d.between(low+1, high-1)}
}

func roundsOnDistances(d *dice) draft {
	low, high, start := anInterval(d)
	rows := rowsOf(settle(d, 3, 4), 1, func() float64 { return d.between(low, high) })
	return rounds(interval(float64(low), float64(high)), distances, rows, start, pick(d, 2.0, 3, 1.5))
}

func roundsOnLines(d *dice) draft {
	low, high, start := anInterval(d)
	rows := rowsOf(settle(d, 3, 4), 1, func() float64 { return d.signed(1, 4) })
	return rounds(interval(float64(low), float64(high)), lines, rows, start, pick(d, 0.5, 2))
}

func roundsOnBowls(d *dice) draft {
	low, high, start := anInterval(d)
	rows := rowsOf(3, 1, func() float64 { return d.between(low-1, high+1) })
	rows[2][0] = 3*d.between(low, high) - rows[0][0] - rows[1][0] // so that their mean is whole
	rows[2][0] -= 3 * float64(int((rows[2][0]-start[0])/3))       // and the last is as near as the others
	return rounds(interval(float64(low), float64(high)), bowls, rows, start, pick(d, 0.5, 2, 2))
}

func roundsInABox(d *dice) draft {
	side := d.between(2, 3)
	rows := rowsOf(3, 2, func() float64 { return d.signed(1, 3) })
	start := []float64{d.between(-1, 1), d.between(-1, 1)}
	return rounds(box([]float64{-side, -side}, []float64{side, side}), lines, rows, start, pick(d, 0.5, 2))
}

// The rows of a table of rounds.
const (
	roundRow = iota
	lossRow
	pointRow
	paysRow
	slopeRow
)

// tableOfRounds has a column for each round, with its number and its loss.
func tableOfRounds(loss family, rows [][]float64, spare int, names ...string) [][]string {
	table := emptyTable(len(rows)+spare, append([]string{"round", "loss"}, names...)...)
	for k, row := range rows {
		table[roundRow][k+1], table[lossRow][k+1] = fmt.Sprint(k+1), "`"+loss.write(row)+"`"
	}
	return table
}

// rounds asks for each round's payment, gradient and move, and then for the regret.
func rounds(set shape, loss family, rows [][]float64, start []float64, η float64) draft {
	last := len(rows)
	w := worksheet{
		game:      game(set, loss.name, rows, fixedStep(η), key("start", start)),
		statement: fmt.Sprintf("OGD plays on %s with `η = %s`.", set.words, write(η)),
		task:      "Fill in the table; ★ is the best fixed point.",
		table:     tableOfRounds(loss, rows, 2, "plays", "pays", "g"),
		claims: []string{
			"any(1..T-1, !near(raw(#), next(#)))", "any(1..T-1, near(raw(#), next(#)))",
			"all(1..T, dot(g(#), g(#)) > 0 && " + multipleOf(0.25, "loss(#)") + ")",
			"all(1..T-1, !near(x(#), next(#)))", "regret(T) != 0",
		},
	}
	w.table[pointRow][1] = write(start...)
	w.table[roundRow][last+1], w.table[roundRow][last+2] = "★", "regret"
	before := atStart()
	for t := 1; t <= last; t++ {
		w.ask(paysRow, t, before, payment(t))
		if t < last {
			w.ask(slopeRow, t, onStage(t, view.Reveal), slope(t, loss))
			w.ask(pointRow, t+1, onStage(t, view.Gradient), move(t))
			before = onStage(t, view.Project)
		}
	}
	w.ask(paysRow, last+1, onStage(last, view.Reveal), bestLoss(last))
	w.ask(paysRow, last+2, ofTotal(last), regret(last))
	return w.draft()
}

// inRound writes a round's number for each @ in some texts.
func inRound(t int) func(string) string {
	return strings.NewReplacer("@", fmt.Sprint(t)).Replace
}

func payment(t int) lessons.Step {
	at := inRound(t)
	return lessons.Step{
		Title: at("Round @: pay"), Text: at("What does it pay in round @?"),
		Hints: []string{at("Put `x = {x(@)}` into that round's loss.")}, Answer: at("loss(@)"),
		Mistakes: []lessons.Mistake{
			slip(at("f(next(@), @)"), "That is the loss after the step. OGD pays first, and moves afterwards."),
			slip(at("-loss(@)"), "Check the sign."),
		},
		Then: onStage(t, view.Reveal), Explain: at("At `x = {x(@)}` the loss is {loss(@)}."),
	}
}

func slope(t int, loss family) lessons.Step {
	at := inRound(t)
	step := lessons.Step{
		Title: at("Round @: gradient"), Text: at("What is the gradient g in round @?"),
		Hints: []string{loss.slope}, Answer: at("g(@)"),
		Mistakes: []lessons.Mistake{slip(at("times(-1, g(@))"), "Check the sign: g points uphill.")},
		Then:     onStage(t, view.Gradient), Explain: at("At `x = {x(@)}`, `g = {g(@)}`."),
	}
	if loss.name == distances.name {
		step.Mistakes = append(step.Mistakes,
			slip(at("x(@) - z(@)"), "That is for a bowl. A V is equally steep however far away its corner is."))
	}
	return step
}

// stepSlips are the usual ways to get a whole update wrong.
func stepSlips(t int) []lessons.Mistake {
	at := inRound(t)
	const uphill, wrongSign = "plus(x(@), times(eta(), g(@)))", "That goes uphill. The step subtracts `η·g`."
	return []lessons.Mistake{
		slip(at("raw(@)"), "That is x′, which lies outside the set. Project it."),
		slip(at("project("+uphill+")"), wrongSign),
		slip(at(uphill), wrongSign),
		slip(at("project(minus(x(@), g(@)))"), "Multiply g by η first."),
	}
}

func move(t int) lessons.Step {
	at := inRound(t)
	return lessons.Step{
		Title: at("Round @: move"), Text: fmt.Sprintf("What does it play in round %d?", t+1),
		Hints:  []string{"Step to `x′ = x − η·g`. If that is outside the set, take the nearest point inside."},
		Answer: at("next(@)"), Mistakes: stepSlips(t), Then: onStage(t, view.Project),
		Explain: at("`x′ = x − η·g = {raw(@)}`, and the nearest point of the set is {next(@)}."),
	}
}

func bestLoss(last int) lessons.Step {
	return lessons.Step{
		Title: "The best fixed point", Text: "What does the best fixed point ★ pay in all?",
		Hints:  []string{"Add up the losses, and find the lowest point of that total within the set."},
		Answer: "best_loss(T)",
		Mistakes: []lessons.Mistake{
			slip("total(T) - dynamic(T)", "That lets it move to each round's best point. It must stand still."),
			slip("-best_loss(T)", "Check the sign."),
		},
		Then: ofTotal(last), Explain: "The total loss is least at {best(T)}, where it is {best_loss(T)}.",
	}
}

func regret(last int) lessons.Step {
	replay := ofTotal(last)
	replay.Play = true
	return lessons.Step{
		Title: "The regret", Text: "What is the regret?",
		Hints: []string{"Add up what OGD paid, and subtract what ★ pays."}, Answer: "regret(T)",
		Mistakes: []lessons.Mistake{
			slip("-regret(T)", "Subtract the other way round: the learner minus ★."),
			slip("total(T)", "That is OGD's total. Subtract what ★ pays."),
			slip("total(T) + best_loss(T)", "Check the sign of what you subtract."),
		},
		Then: replay, Explain: "OGD pays {total(T)} in all and ★ pays {best_loss(T)}, so the regret is {regret(T)}.",
	}
}
