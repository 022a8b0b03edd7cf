package practice

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ogdlab/scenarios"
	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
	"ogdlab/sim/notation"
)

// shape is a set, as a scenario's keys and in words.
type shape struct {
	keys  []string
	words string
}

func key(name string, value any) string { return name + "=" + scenarios.Literal(value) }

func interval(low, high float64) shape {
	return shape{
		[]string{key("set.lower", low), key("set.upper", high)},
		fmt.Sprintf("the interval `[%s, %s]`", write(low), write(high)),
	}
}

func box(lower, upper []float64) shape {
	return shape{
		[]string{key("set.lower", lower), key("set.upper", upper)},
		fmt.Sprintf("the box `[%s, %s] × [%s, %s]`", write(lower[0]), write(upper[0]), write(lower[1]), write(upper[1])),
	}
}

func disc(center []float64, radius float64) shape {
	return shape{
		[]string{"set.lower=", "set.upper=", "set.kind=ball", key("set.center", center), key("set.radius", radius)},
		fmt.Sprintf("the disc of radius %s about `%s`", write(radius), write(center...)),
	}
}

// game returns the setting in which a learner meets the given rows, once each unless more keys say otherwise.
func game(set shape, family string, rows [][]float64, learner string, more ...string) lessons.Setting {
	keys := []string{"stream.first=", key("stream.values", rows), "loss.family=" + family, key("rounds", len(rows))}
	return lessons.Setting{
		Scenario: "alternating", With: slices.Concat(set.keys, keys, more), Learners: []string{learner},
		Pane: lessons.TextPane,
	}
}

func fixedStep(η float64) string { return key("ogd:eta", η) }

// bare is all that a picture can do without.
var bare = []lessons.Part{lessons.Constants, lessons.Caption, lessons.BestPoint}

// onStage is the view of one phase of a round.
func onStage(round int, phase view.Phase) *lessons.Setting {
	return &lessons.Setting{Round: round, Phase: phase, Pane: view.StagePane, Hide: bare}
}

// atStart is the view before the first loss.
func atStart() *lessons.Setting {
	look := onStage(1, view.Play)
	look.Heading = "Where it starts"
	return look
}

// ofTotal is the view of the total loss after a round, with its lowest point.
func ofTotal(round int) *lessons.Setting {
	return &lessons.Setting{
		Round: round, Phase: view.Reveal, Pane: view.StagePane, Stage: view.TotalLoss, Hide: bare[:2],
	}
}

// played is the view that plays a whole game on the regret chart.
func played(rounds int) *lessons.Setting {
	return &lessons.Setting{Round: rounds, Pane: view.ChartPane}
}

// seen returns a game with a view of it.
func seen(game lessons.Setting, look *lessons.Setting) lessons.Setting {
	all := *look
	all.Scenario, all.With = game.Scenario, game.With
	all.Learners = game.Learners
	return all
}

// write gives a number or a point as a text shows it.
func write(x ...float64) string { return notation.Vector(x, 2, 1) }

// term is a multiple of something in a formula; its name is empty for a constant.
type term struct {
	factor float64
	name   string
}

// sum writes terms as a person would: 2x − 1, and not 2·x + −1.
func sum(terms ...term) string {
	var text strings.Builder
	for _, t := range terms {
		switch {
		case t.factor == 0:
			continue
		case text.Len() > 0 && t.factor < 0:
			text.WriteString(" − ")
		case text.Len() > 0:
			text.WriteString(" + ")
		case t.factor < 0:
			text.WriteString("−")
		}
		if size := math.Abs(t.factor); size != 1 || t.name == "" {
			text.WriteString(write(size))
		}
		text.WriteString(t.name)
	}
	if text.Len() == 0 {
		return "0"
	}
	return text.String()
}

// from writes x − z.
func from(z float64) string { return sum(term{1, "x"}, term{-z, ""}) }

// family is a loss, and how to write it for a row.
type family struct {
	name  string
	write func(z []float64) string
	slope string // how to find g
}

var (
	distances = family{
		"absolute", func(z []float64) string { return "|" + from(z[0]) + "|" },
		"A V has slope −1 to the left of its corner, and 1 to the right.",
	}
	bowls = family{
		"quadratic", func(z []float64) string {
			if z[0] == 0 {
				return "½x²"
			}
			return "½(" + from(z[0]) + ")²"
		},
		"The derivative of `½(x − z)²` is `x − z`.",
	}
	lines = family{
		"linear", func(z []float64) string {
			if len(z) == 1 {
				return sum(term{z[0], "x"})
			}
			return sum(term{z[0], "x₁"}, term{z[1], "x₂"})
		},
		"A linear loss has the same slope everywhere: whatever multiplies x.",
	}
)

// rowsOf draws some rows.
func rowsOf(count, width int, draw func() float64) (rows [][]float64) {
	for range count {
		row := make([]float64, width)
		for j := range row {
			row[j] = draw()
		}
		rows = append(rows, row)
	}
	return rows
}

func slip(answer, say string) lessons.Mistake { return lessons.Mistake{Answer: answer, Say: say} }

// multipleOf is the claim that an expression is a whole number of units, and so easy to work with.
func multipleOf(unit float64, expression string) string {
	return fmt.Sprintf("near(round((%[1]s) / %[2]v), (%[1]s) / %[2]v)", expression, unit)
}
