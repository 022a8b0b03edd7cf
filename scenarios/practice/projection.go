package practice

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios"
	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
)

// landing returns the game whose one step of size η goes from start to raw.
func landing(set shape, start, raw []float64, η float64) lessons.Setting {
	g := floats.SubTo(make([]float64, len(raw)), start, raw)
	floats.Scale(1/η, g)
	return game(set, lines.name, [][]float64{g}, fixedStep(η), key("start", start))
}

// nearest asks for the projection of a point that lies outside a set.
func nearest(set shape, start, raw []float64) lessons.Step {
	return lessons.Step{
		Title: "The nearest point", Setting: seen(landing(set, start, raw, 1), onStage(1, view.Step)),
		Text:   fmt.Sprintf("A step has landed at `x′ = {raw()}`. Project it onto %s.", set.words),
		Answer: "next()", Mistakes: []lessons.Mistake{slip("raw()", "That is x′ itself, which lies outside the set.")},
		Then: onStage(1, view.Project), Claims: []string{"!near(raw(), next())"},
	}
}

func ontoInterval(d *dice) draft {
	low, high, start := anInterval(d)
	beyond := d.between(1, 7) / 2
	raw := pick(d, float64(low)-beyond, float64(high)+beyond)
	step := nearest(interval(float64(low), float64(high)), start, []float64{raw})
	step.Hints = []string{"Which point of the interval is nearest?"}
	step.Mistakes = append(step.Mistakes,
		slip(fmt.Sprint(low+high, " - next()"), "That is the far end."),
		slip("2 * next() - raw()", "A projection stops at the edge. It does not bounce back."))
	step.Explain = "On an interval, projection cuts off at the nearer end."
	return single(step)
}

func ontoBox(d *dice) draft {
	lower, upper := []float64{d.between(-3, 0), d.between(-3, 0)}, []float64{d.between(2, 4), d.between(2, 4)}
	raw := []float64{d.between(-10, 12) / 2, d.between(-10, 12) / 2}
	step := nearest(box(lower, upper), []float64{1, 1}, raw)
	step.Hints = []string{"Treat each coordinate by itself, as on an interval."}
	step.Mistakes = append(step.Mistakes,
		slip("[raw()[0], next()[1]]", "The first coordinate is still outside."),
		slip("[next()[0], raw()[1]]", "The second coordinate is still outside."),
		slip("project(times(1000, minus(raw(), [1, 1])))", "A coordinate that is within its range stays as it is."))
	step.Explain = "On a box, cut each coordinate off at its own ends: `{raw()}` becomes `{next()}`."
	return single(step)
}

// outsideDisc draws a disc, and a point whose distance from the centre is easy to find.
func outsideDisc(d *dice) (center []float64, radius float64, raw []float64) {
	size := pick(d, [2]float64{2, 1}, [2]float64{3, 1}, [2]float64{4, 1}, [2]float64{1, 0.4},
		[2]float64{5, 2}, [2]float64{6, 2}, [2]float64{10, 3}, [2]float64{10, 4})
	center = []float64{0, 0}
	if settle(d, false, false, true) {
		center = []float64{d.signed(1, 3), d.signed(1, 3)}
	}
	legs := shuffle(d, []float64{pick(d, -3.0, 3), pick(d, -4.0, 4)})
	return center, size[0], floats.AddScaledTo(make([]float64, 2), center, size[1], legs)
}

// onDisc gives a step the slips and the working of a projection onto a disc.
func onDisc(step lessons.Step, center []float64) draft {
	c := scenarios.Literal(center)
	offset, length := "minus(raw(), "+c+")", "distance(raw(), "+c+")"
	reaching := func(radius string) string {
		return fmt.Sprintf("plus(%s, times(%s / %s, %s))", c, radius, length, offset)
	}
	step.Mistakes = append(step.Mistakes,
		slip(fmt.Sprintf("plus(%s, map(%s, max(-D/2, min(D/2, #))))", c, offset),
			"Cutting each coordinate off works on a box. On a disc, head for the centre."),
		slip(reaching("1"), "That is 1 from the centre. The radius is {D/2}."),
		slip(reaching("D"), "That is a diameter from the centre. Use the radius."),
		slip("times(D/2 / "+length+", "+offset+")", "That is the way from the centre. Add the centre back."))
	step.Explain += "x′ is {" + length + "} from the centre. Keep its direction from there, " +
		"and shrink that distance to {D/2}, which gives `{next()}`."
	return single(step)
}

func ontoDisc(d *dice) draft {
	center, radius, raw := outsideDisc(d)
	step := nearest(disc(center, radius), []float64{center[0] + radius/2, center[1]}, raw)
	step.Hints = []string{"The nearest point lies on the line from x′ to the centre. How long is that line?"}
	return onDisc(step, center)
}

func stepOnDisc(d *dice) draft {
	center, radius, raw := outsideDisc(d)
	reach, set := int(radius/1.5), disc(center, radius)
	start := []float64{center[0] + d.between(-reach, reach), center[1] + d.between(-reach, reach)}
	return onDisc(lessons.Step{
		Title: "Step, then project", Setting: seen(landing(set, start, raw, pick(d, 0.5, 2)), onStage(1, view.Gradient)),
		Text: "OGD plays `x = {x()}` on " + set.words + ", with `η = {eta()}`. " +
			"The gradient is `g = {g()}`. What does it play next?",
		Hints:  []string{"Step to `x − η·g`, and then move straight towards the centre until you meet the disc."},
		Answer: "next()", Mistakes: stepSlips(1), Then: onStage(1, view.Project),
		Explain: "The step lands at `x′ = {raw()}`. ",
	}, center)
}
