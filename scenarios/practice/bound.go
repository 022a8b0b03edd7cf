package practice

import (
	"fmt"

	"ogdlab/scenarios/lessons"
)

// triples are the legs of right-angled triangles whose third side is whole.
var triples = [][]float64{{3, 4}, {4, 3}, {6, 8}, {8, 6}, {5, 12}, {12, 5}}

// gradients draws three rows of linear losses. The longest has a whole length, but not the largest coordinate.
func gradients(d *dice) (rows [][]float64, words string) {
	longest := pick(d, triples[:4]...)
	along := max(longest[0], longest[1]) + 0.5
	rows = shuffle(d, [][]float64{
		{pick(d, -1.0, 1) * longest[0], pick(d, -1.0, 1) * longest[1]},
		shuffle(d, []float64{0, pick(d, -1.0, 1) * along}),
		{d.signed(1, 3), d.signed(1, 3)},
	})
	return rows, fmt.Sprintf("Each loss is `%s`, `%s` or `%s`.",
		lines.write(rows[0]), lines.write(rows[1]), lines.write(rows[2]))
}

// measure is how to find D or G.
type measure struct {
	hint, working string
	slips         []lessons.Mistake
}

var longestGradient = measure{
	"Each gradient is the list of its loss's factors. Which is longest?", "The longest gradient has length {G}.",
	[]lessons.Mistake{
		slip("G^2", "That is `‖g‖²`. Take its square root."),
		slip("max(map(1..3, max(abs(g(#)[0]), abs(g(#)[1]))))", "That is the largest coordinate. G is a length."),
		slip("max(map(1..3, abs(g(#)[0]) + abs(g(#)[1])))", "Square the coordinates before you add them."),
	},
}

const radiusForDiameter = "That uses the radius. D is the diameter, the whole way across."

func boundOnDisc(d *dice) draft {
	rows, words := gradients(d)
	return bound(d, disc([]float64{0, 0}, pick(d, 1.0, 2, 3, 5, 10)), lines, rows, words,
		measure{working: "A disc is twice its radius across, so `D = {D}`."}, longestGradient)
}

func boundOnBox(d *dice) draft {
	rows, words := gradients(d)
	sides, lower := pick(d, triples...), []float64{d.between(-2, 0), d.between(-2, 0)}
	return bound(d, box(lower, []float64{lower[0] + sides[0], lower[1] + sides[1]}), lines, rows, words, measure{
		working: fmt.Sprintf("The diagonal has length `√(%v² + %v²) = {D}`.", sides[0], sides[1]),
		slips: []lessons.Mistake{
			slip(fmt.Sprint(max(sides[0], sides[1])), "That is the longer side. Opposite corners are farther apart."),
			slip(fmt.Sprint(sides[0]+sides[1]), "That goes round the edge. Take the diagonal."),
		},
	}, longestGradient)
}

func boundOnInterval(d *dice) draft {
	low, high := -d.between(1, 4), d.between(1, 6)
	first, last := low+d.between(0, 1), high+d.between(1, 3)
	words := fmt.Sprintf("Each loss is `½(x − z)²`, for some z from %s to %s.", write(first), write(last))
	return bound(d, interval(low, high), bowls, [][]float64{{first}, {last}}, words,
		measure{working: "The ends are {D} apart."}, measure{
			"The gradient is `x − z`. How far apart can x and z be?",
			fmt.Sprintf("The gradient `x − z` is longest at `x = %s` and `z = %s`, so `G = {G}`.", write(low), write(last)),
			[]lessons.Mistake{
				slip("G^2 / 2", "That is the largest loss. G limits the slope."),
				slip("D", "z can lie outside the set, so x and z can be more than D apart."),
			},
		})
}

// bound asks for D, G, the tuned step and its guarantee.
func bound(d *dice, set shape, loss family, rows [][]float64, losses string, width, steepness measure) draft {
	rounds := pick(d, 25, 100, 400, 625, 2500, 10000)
	w := worksheet{
		game:      game(set, loss.name, rows, "ogd", key("rounds", rounds)),
		statement: fmt.Sprintf("OGD will play {T} rounds on %s. %s", set.words, losses),
		task:      "Find D, the least G, the tuned step, and its bound on the regret.",
		table:     [][]string{{"**D**", "**G**", "**η**", "**bound**"}, make([]string, 4)},
		claims:    []string{"near(guarantee(T), D * G * sqrt(T))"},
	}
	w.ask(1, 0, nil, lessons.Step{
		Title: "D", Text: "What is D?", Answer: "D", Explain: width.working,
		Hints:    []string{"D is the greatest distance between two points of the set."},
		Mistakes: append(width.slips, slip("D / 2", radiusForDiameter)),
	})
	w.ask(1, 1, nil, lessons.Step{
		Title: "G", Text: "What is the least G that will do?", Answer: "G", Explain: steepness.working,
		Hints: []string{steepness.hint}, Mistakes: steepness.slips,
	})
	w.ask(1, 2, nil, lessons.Step{
		Title: "η", Text: "Which constant step is tuned for this game?", Answer: "eta()",
		Hints: []string{"The step that makes `D²/(2η)` equal to `ηG²T/2`."},
		Mistakes: []lessons.Mistake{
			slip("D / (G * T)", "Divide by √T, not by T."), slip("eta() / 2", radiusForDiameter),
			slip("G / (D * sqrt(T))", "D goes on top: a wider set needs longer steps."),
		},
		Explain: "`η = D/(G√T) = {D}/({G}·{sqrt(T)}) = {eta()}`.",
	})
	w.ask(1, 3, nil, lessons.Step{
		Title: "The bound", Text: "What regret does that step promise?", Answer: "guarantee(T)",
		Hints: []string{"Put the step into `D²/(2η) + ηG²T/2`."},
		Mistakes: []lessons.Mistake{
			slip("D * G * T", "The bound grows with √T, not with T."),
			slip("guarantee(T) / 2", "That is one of its two terms, or else it uses the radius for D."),
			slip("guarantee(T) / T", "That is the bound for each round. We want the total."),
		},
		Then: played(rounds), Explain: "`D·G·√T = {D}·{G}·{sqrt(T)} = {guarantee(T)}`.",
	})
	return w.draft()
}
