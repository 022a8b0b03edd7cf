package curves

import (
	"fmt"
	"math"
	"slices"

	"ogdlab/scenarios"
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/sim/set"
	"ogdlab/sim/sweep"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
)

// SweepTitles says what each sweep charts.
var SweepTitles = map[sweep.Over]string{
	sweep.Scale: "Regret against the step", sweep.Rounds: "Regret against the horizon", sweep.Seed: "Regret over seeds",
}

// Sweep returns the picture of a finished sweep of a scenario. With linear
// set, a sweep of the horizon is drawn under D·G·√T in place of on log axes.
func Sweep(s *scenarios.Scenario, r *sweep.Result, linear bool) *picture.Plot {
	plot := sweepUpTo(s, r, linear || r.Over == sweep.Seed, math.Inf(1))
	plot.Notes = SweepNotes(s, r)
	if linear && r.Over == sweep.Rounds {
		plot.Notes[0] = "Each point is the end of a new game, tuned for its own T."
	}
	return plot
}

// seedsChart is the sweep over seeds, as far as the revealed round.
func seedsChart(s *scene.Scene) *picture.Plot {
	if s.Seeds == nil {
		return picture.Empty(SweepTitles[sweep.Seed], "Playing many games…")
	}
	plot := sweepUpTo(s.Scenario, s.Seeds, true, float64(s.Revealed()))
	if s.NoBounds {
		plot.Drop(picture.Level)
	}
	return plot
}

// sweepUpTo draws a sweep's curves as far as a point on its X axis.
func sweepUpTo(s *scenarios.Scenario, r *sweep.Result, linear bool, last float64) *picture.Plot {
	plot := &picture.Plot{Caption: picture.Caption{Title: SweepTitles[r.Over]}}
	linear = linear && r.Over != sweep.Scale
	plot.X = picture.Axis{
		Label: map[sweep.Over]string{sweep.Scale: "scale c", sweep.Rounds: "T", sweep.Seed: "round t"}[r.Over],
		Log:   !linear, Whole: r.Over != sweep.Scale,
	}
	plot.Y = picture.Axis{Label: "regret", Log: r.Over == sweep.Rounds && !linear}
	if r.Seeds > 1 {
		plot.Title = fmt.Sprintf("%s: mean of %s seeds", plot.Title, notation.Count(r.Seeds))
		plot.Y.Label = "mean regret"
	}
	across, heights := []float64{0}, []float64(nil)
	shown := func(points []picture.Point) []picture.Point {
		for _, p := range points {
			across, heights = append(across, p.X), append(heights, p.Y)
		}
		if r.Over == sweep.Seed {
			points = slices.Insert(points, 0, picture.Point{})
		}
		return slices.DeleteFunc(points, func(p picture.Point) bool { return p.X > last })
	}
	var curves []picture.Path
	leastPeak := math.Inf(1)
	for _, c := range slices.Backward(r.Curves) {
		ink, label := SweepLabel(s, r, c)
		path := picture.Path{
			Role: picture.Learner, Points: shown(series(c, mean)), Ink: ink, Marker: ink.Marker(), Label: label,
		}
		if r.Over != sweep.Scale {
			plot.Ends = append(plot.Ends, label+" mean")
		}
		leastPeak = min(leastPeak, peak(series(c, mean)))
		switch end := path.Points[len(path.Points)-1].Y; {
		case plot.Y.Log && !math.IsNaN(c.Slope):
			path.Label += fmt.Sprintf(": slope %.2f", c.Slope)
			fit := series(c, func(p sweep.Point) float64 { return c.Factor * math.Pow(p.At, c.Slope) })
			plot.Paths = append(plot.Paths, picture.Path{Points: fit, Stroke: picture.Dotted, Ink: picture.Muted})
		case linear && r.Seeds > 1 && !math.IsNaN(end):
			path.Label += " mean: " + notation.Number(end)
		case linear && !math.IsNaN(end):
			path.Label += ": " + notation.Number(end)
		}
		curves = append(curves, path)
	}
	if first := r.Curves[0]; r.Seeds > 1 {
		label := "single games"
		for _, run := range first.Runs {
			points := series(first, mean)
			for k := range points {
				points[k].Y = run[k]
			}
			plot.Paths = append(plot.Paths, picture.Path{
				Role: picture.Trail, Points: shown(points), Stroke: picture.Fine, Ink: picture.Muted, Faded: true, Label: label,
			})
			label = ""
		}
	}
	plot.X = plot.X.Around(across...)
	if r.Over == sweep.Scale {
		heights = append(heights, addTheory(plot, s, r)...)
	}
	plot.Paths = append(plot.Paths, curves...)
	plot.Y = plot.Y.Around(heights...)
	if linear {
		plot.Y = plot.Y.Around(plot.Y.Min, 0, addRoots(plot, s, r, leastPeak))
	}
	return plot
}

// addRoots draws D·G·√t where it is near, and the scenario's own multiple of it. It returns the top of the plot.
func addRoots(plot *picture.Plot, s *scenarios.Scenario, r *sweep.Result, leastPeak float64) (top float64) {
	factor, name := r.Game.DG(), "·G·√t"
	if r.Over == sweep.Rounds {
		name = "·G·√T"
	}
	name = set.Letter(r.Game.Set) + name
	level := root(plot.X, factor)
	scale := level[len(level)-1].Y
	if r.Unpromised || !(scale > 0) || scale > loosest*plot.Y.Max {
		return plot.Y.Max
	}
	addLevel(plot, level, name)
	if share := s.File.View.Level; share != nil {
		plot.Paths = append(plot.Paths, picture.Path{
			Role: picture.Level, Points: root(plot.X, *share*factor), Stroke: picture.Dashed, Ink: picture.Best,
			Label: "theory: " + notation.Number(*share) + "·" + name,
		})
	}
	return max(1.05*scale, min(plot.Y.Max, 1.55*max(scale, leastPeak)))
}

// SweepLabel returns a curve's ink and name.
func SweepLabel(s *scenarios.Scenario, r *sweep.Result, c sweep.Curve) (picture.Ink, string) {
	i := slices.Index(s.Texts(), c.Spec.Text)
	ink := picture.LearnerInk(s.Hues[i])
	if r.Over != sweep.Scale {
		return ink, s.Labels[i]
	}
	unscaled, _ := learner.Parse(c.Spec.Scaled(1)) // the scale is what varies
	specs := slices.Clone(s.Specs)
	specs[i] = unscaled
	return ink, s.LabelsOf(specs)[i]
}

func mean(p sweep.Point) float64      { return p.Mean }
func guarantee(p sweep.Point) float64 { return p.Guarantee }

func series(c sweep.Curve, value func(sweep.Point) float64) (points []picture.Point) {
	for _, p := range c.Points {
		points = append(points, picture.Point{X: p.At, Y: value(p)})
	}
	return points
}

// addTheory draws the first curve's guarantee and both minima, and returns heights that the plot must hold.
func addTheory(plot *picture.Plot, s *scenarios.Scenario, r *sweep.Result) []float64 {
	c, heights := r.Curves[0], []float64{0}
	ink, _ := SweepLabel(s, r, c)
	if least, ok := c.Least(guarantee); ok {
		plot.Paths = append(plot.Paths, picture.Path{Role: picture.Guarantee,
			Points: series(c, guarantee), Stroke: picture.Dotted, Ink: picture.Plain})
		plot.Marks = append(plot.Marks,
			picture.Mark{At: picture.Point{X: least.At, Y: least.Guarantee}, Glyph: picture.AverageGlyph,
				Label: fmt.Sprintf("guarantee: least %s at c = %s", notation.Number(least.Guarantee), notation.Number(least.At))})
		if worst, _ := c.Least(func(p sweep.Point) float64 { return -p.Mean }); least.Guarantee < 10*worst.Mean {
			heights = append(heights, 2*least.Guarantee)
		}
	}
	if least, ok := c.Least(mean); ok {
		plot.Marks = append(plot.Marks, picture.Mark{At: picture.Point{X: least.At, Y: least.Mean},
			Glyph: picture.BestGlyph, Ink: ink,
			Label: fmt.Sprintf("least %s at c = %s", notation.Number(least.Mean), notation.Number(least.At))})
	}
	return heights
}

// SweepNotes says what a sweep shows, in words.
func SweepNotes(s *scenarios.Scenario, r *sweep.Result) (notes []string) {
	first := r.Curves[0]
	_, label := SweepLabel(s, r, first)
	switch end := first.Points[len(first.Points)-1]; {
	case r.Over == sweep.Scale:
		notes = append(notes, "The step is c times the learner's own. The dotted curve is the guarantee, which covers the worst case.")
	case r.Over == sweep.Rounds:
		notes = append(notes, "Each point is a new game, tuned for its own T. Slope 0.5 is √T and slope 1 is linear.")
	case r.Seeds == 1:
		notes = append(notes, "Nothing in this game is random, so every seed gives this same curve.")
	case r.Game.Level() > 0 && !r.Unpromised && !math.IsNaN(end.Mean):
		notes = append(notes, fmt.Sprintf("%s's mean is %.3f·D·G·√T.",
			label, end.Mean/r.Game.Level()))
	}
	for _, c := range r.Curves {
		_, label := SweepLabel(s, r, c)
		switch {
		case slices.ContainsFunc(c.Points, func(p sweep.Point) bool { return math.IsNaN(p.Mean) }):
			notes = append(notes, label+" diverged where its curve is missing.")
		case r.Over == sweep.Rounds && math.IsNaN(c.Slope):
			notes = append(notes, label+" has no slope: its regret is not positive at every T.")
		case slices.ContainsFunc(c.Points, func(p sweep.Point) bool { return !p.Certified }):
			notes = append(notes, label+"'s regret is approximate: the best fixed point is not certified.")
		}
	}
	return notes
}
