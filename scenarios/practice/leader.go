package practice

import (
	"fmt"

	"ogdlab/scenarios/lessons"
)

func leaderOnLines(d *dice) draft {
	low, high := -d.between(1, 3), d.between(1, 3)
	rows := rowsOf(4, 1, func() float64 { return d.signed(1, 5) })
	w := leader(interval(low, high), lines, rows, method{
		hint:    "Add up the slopes so far. Which end of the set does that line favour?",
		working: "The slopes add up to {sum(map(1..@, z(#)))}, so the total is lowest at {next(@)}.",
		alone:   "project(-1000 * z(@))",
		slip:    slip("project(1000 * sum(map(1..@, z(#))))", "The total is highest there. The leader has the least loss."),
	})
	w.claims = append(w.claims, "all(1..T, let k = #; sum(map(1..k, z(#))) != 0)", "any(2..T, next(#) != x(#))")
	return w.draft()
}

func leaderOnBowls(d *dice) draft {
	low, high := -d.between(1, 3), d.between(2, 4)
	rows := rowsOf(4, 1, func() float64 { return d.between(-5, 6) })
	rows[2][0] -= float64(int(rows[0][0]+rows[1][0]+rows[2][0]) % 3) // so that the mean of three is whole
	w := leader(interval(low, high), bowls, rows, method{
		hint:    "Bowls like these add up to a bowl whose lowest point is the mean of theirs.",
		working: "The mean of the lowest points is {sum(map(1..@, z(#))) / @}, and the set's nearest point is {next(@)}.",
		alone:   "project(z(@))",
		slip:    slip("sum(map(1..@, z(#))) / @", "That is the mean, but it lies outside the set."),
	})
	w.claims = append(w.claims, "any(1..T, let k = #; !near(sum(map(1..k, z(#))) / k, next(k)))")
	return w.draft()
}

// method is how to find the leader of round @, for one family of losses.
type method struct {
	hint, working string
	alone         string // the best point for that round's loss by itself
	slip          lessons.Mistake
}

// leader asks where FTL goes after each round.
func leader(set shape, loss family, rows [][]float64, how method) *worksheet {
	w := &worksheet{
		game:      game(set, loss.name, rows, "ftl"),
		statement: "Follow-the-Leader plays on " + set.words + ".",
		task:      "What does it play in each round?",
		table:     tableOfRounds(loss, rows, 1, "plays"),
		claims:    []string{"!near(next(2), " + inRound(2)(how.alone) + ") || !near(next(3), " + inRound(3)(how.alone) + ")"},
	}
	w.table[pointRow][1], w.table[roundRow][len(rows)+1] = "{x(1)}", fmt.Sprint(len(rows)+1)
	before := atStart()
	for t := 1; t <= len(rows); t++ {
		at := inRound(t)
		w.ask(pointRow, t+1, before, lessons.Step{
			Title: at("After round @"), Text: fmt.Sprintf("What does it play in round %d?", t+1),
			Hints: []string{how.hint}, Answer: at("next(@)"),
			Mistakes: []lessons.Mistake{
				slip(at(how.alone), "That is best for the last loss alone. The leader is best for the total so far."),
				slip(at(how.slip.Answer), how.slip.Say),
			},
			Then: ofTotal(t), Explain: at(how.working),
		})
		before = ofTotal(t)
	}
	return w
}
