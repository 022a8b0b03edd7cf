package practice

import (
	"fmt"

	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
)

// cornered draws a convex loss of two straight pieces, and says where they meet.
func cornered(d *dice) (formula string, corner float64) {
	corner = d.between(-2, 2)
	line := func(slope, height float64) string { return sum(term{slope, "x"}, term{height - slope*corner, ""}) }
	switch settle(d, "tilted V", "hinge", "two lines") {
	case "tilted V":
		return sum(term{d.between(2, 4), "|" + from(corner) + "|"}, term{d.between(-3, 3), "x"}), corner
	case "hinge":
		return fmt.Sprintf("max(0, %s)", line(d.signed(2, 4), 0)), corner
	}
	left, height := d.between(-3, 1), d.between(-2, 3)
	return fmt.Sprintf("max(%s, %s)", line(left, height), line(left+d.between(2, 5), height)), corner
}

func standingOn(formula string, corner, x float64) lessons.Setting {
	return game(interval(corner-3, corner+3), "formula", [][]float64{{0}}, "ogd",
		key("loss.formula", formula), key("start", x))
}

func slopesAtACorner(d *dice) draft {
	formula, corner := cornered(d)
	const least, greatest = "(loss() - f(x() - 1))", "(f(x() + 1) - loss())"
	through := func(slope string) lessons.Figure {
		return lessons.Figure{
			Segment: fmt.Sprintf("[x() - 2, loss() - 2 * %[1]s, x() + 2, loss() + 2 * %[1]s]", slope),
			Label:   "slope {" + slope + "}", Ink: "good",
		}
	}
	then := onStage(1, view.Reveal)
	then.Draw = []lessons.Figure{through(least), through(greatest)}
	return single(lessons.Step{
		Title: "At a corner", Setting: standingOn(formula, corner, corner),
		Text: "The loss `" + formula + "` has a corner at `x = {x()}`. " +
			"Give its least and its greatest subgradient there, as a pair.",
		Hints:  []string{"Find the slope just to the left of the corner, and just to the right."},
		Answer: "[" + least + ", " + greatest + "]",
		Mistakes: []lessons.Mistake{
			slip("["+greatest+", "+least+"]", "Give the least first."),
			slip("[-"+greatest+", -"+least+"]", "Check the signs: a slope is positive where the loss rises to the right."),
			slip("[-1, 1]", "Those are the slopes of `|x|`. This loss has other factors."),
		},
		Then: then,
		Explain: "The slope is {" + least + "} on the left and {" + greatest + "} on the right. " +
			"A line through the corner with any slope between them stays under the loss.",
	})
}

func slopeOnAPiece(d *dice) draft {
	formula, corner := cornered(d)
	return single(lessons.Step{
		Title: "On a piece", Setting: standingOn(formula, corner, corner+d.signed(1, 2)),
		Text:   "The loss is `" + formula + "`. What is its subgradient at `x = {x()}`?",
		Hints:  []string{"Near that x the loss is one straight line. Write that line out."},
		Answer: "g()",
		Mistakes: []lessons.Mistake{
			slip(fmt.Sprintf("f(%[1]v + 1) - f(%[1]v - 1) - g()", corner), "That is the slope on the other side of the corner."),
			slip("-g()", "Check the sign: a slope is positive where the loss rises to the right."),
			slip("loss()", "That is the height of the loss. We want its slope."),
		},
		Then: onStage(1, view.Gradient),
		Explain: fmt.Sprintf("The corner is at %s. Away from it the loss has a derivative, {g()}, "+
			"and that is the only subgradient.", write(corner)),
	})
}

func gradientOfARow(d *dice) draft {
	a, y := []float64{d.signed(1, 3), d.signed(1, 3)}, d.between(-4, 4)
	residual := sum(term{a[0], "x₁"}, term{a[1], "x₂"}, term{-y, ""})
	const features, inside = "[z()[0], z()[1]]", "(dot([z()[0], z()[1]], x()) - z()[2])"
	return single(lessons.Step{
		Title: "One row of data",
		Setting: game(box([]float64{-3, -3}, []float64{3, 3}), "squared", [][]float64{append(a, y)}, "ogd",
			key("start", []float64{d.between(-2, 2), d.between(-2, 2)})),
		Text:   "The loss is `(" + residual + ")²`. What is its gradient at `x = {x()}`?",
		Hints:  []string{"By the chain rule, each coordinate is twice the bracket, times what multiplies that coordinate."},
		Answer: "g()",
		Mistakes: []lessons.Mistake{
			slip("times(-1, g())", "Check the sign: the gradient points uphill."),
			slip("times(0.5, g())", "The square brings down a factor of 2."),
			slip("times(2, "+features+")", "Multiply by the value of the bracket too."),
		},
		Then:    onStage(1, view.Gradient),
		Explain: "The bracket is {" + inside + "}. Twice that, times `{" + features + "}`, is `{g()}`.",
		Claims:  []string{"abs(" + inside + ") in [2.0, 3.0, 4.0]"},
	})
}
