package curves

import (
	"fmt"
	"math"
	"slices"

	"ogdlab/scenarios"
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/sim/sweep"
	"ogdlab/tui/picture"
)

// SweepTitles says what each sweep charts.
var SweepTitles = map[sweep.Over]string{
	sweep.Scale: "Regret against the step", sweep.Rounds: "Regret against the horizon", sweep.Seed: "Regret over seeds",
}

// Sweep returns the picture of a finished sweep of a scenario.
func Sweep(s *scenarios.Scenario, r *sweep.Result) *picture.Plot {
	plot := &picture.Plot{Caption: picture.Caption{Title: SweepTitles[r.Over]}}
	plot.X = picture.Axis{
		Label: map[sweep.Over]string{sweep.Scale: "scale c", sweep.Rounds: "T", sweep.Seed: "t"}[r.Over],
		Log:   r.Over != sweep.Seed, Whole: r.Over != sweep.Scale,
	}
	plot.Y = picture.Axis{Label: "regret", Log: r.Over == sweep.Rounds}
	if r.Seeds > 1 {
		plot.Title = fmt.Sprintf("%s: mean of %s seeds", plot.Title, notation.Count(r.Seeds))
		plot.Y.Label = "mean regret"
	}
	var across, heights []float64
	var curves []picture.Path
	for _, c := range slices.Backward(r.Curves) {
		i, label := SweepLabel(s, r, c)
		path := picture.Path{
			Role: picture.Learner, Points: series(c, mean), Ink: picture.LearnerInk(i),
			Marker: picture.LearnerMarker(i), Label: label,
		}
		for _, p := range path.Points {
			across, heights = append(across, p.X), append(heights, p.Y)
		}
		switch end := c.Points[len(c.Points)-1]; {
		case r.Over == sweep.Rounds && !math.IsNaN(c.Slope):
			path.Label += fmt.Sprintf(": slope %.2f", c.Slope)
			fit := series(c, func(p sweep.Point) float64 { return c.Factor * math.Pow(p.At, c.Slope) })
			plot.Paths = append(plot.Paths, picture.Path{Points: fit, Stroke: picture.Dotted, Ink: picture.Muted})
		case r.Over == sweep.Seed:
			path.Label += ": " + notation.Number(end.Mean)
			band := picture.Band{Ink: path.Ink,
				Low:  series(c, func(p sweep.Point) float64 { return p.Mean - p.Deviation }),
				High: series(c, func(p sweep.Point) float64 { return p.Mean + p.Deviation })}
			if r.Seeds > 1 {
				plot.Bands = append(plot.Bands, band)
				for k := range band.Low {
					heights = append(heights, band.Low[k].Y, band.High[k].Y)
				}
			}
		}
		curves = append(curves, path)
	}
	switch r.Over {
	case sweep.Scale:
		heights = append(heights, addTheory(plot, s, r)...)
	case sweep.Seed:
		heights, across = append(heights, addLevel(plot, r)...), append(across, 0)
	}
	plot.Paths = append(plot.Paths, curves...)
	plot.X = plot.X.Around(across...)
	plot.Y = plot.Y.Around(heights...)
	plot.Notes = SweepNotes(s, r)
	return plot
}

// SweepLabel returns the learner that a curve belongs to, and the curve's name.
func SweepLabel(s *scenarios.Scenario, r *sweep.Result, c sweep.Curve) (int, string) {
	i := slices.Index(s.Texts(), c.Spec.Text)
	if r.Over != sweep.Scale {
		return i, s.Labels[i]
	}
	unscaled, _ := learner.Parse(c.Spec.Scaled(1)) // the scale is what varies
	specs := slices.Clone(s.Specs)
	specs[i] = unscaled
	return i, s.LabelsOf(specs)[i]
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
	i, _ := SweepLabel(s, r, c)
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
			Glyph: picture.BestGlyph, Ink: picture.LearnerInk(i),
			Label: fmt.Sprintf("least %s at c = %s", notation.Number(least.Mean), notation.Number(least.At))})
	}
	return heights
}

// addLevel draws the level D·G·√T where it is near, and returns heights that the plot must hold.
func addLevel(plot *picture.Plot, r *sweep.Result) []float64 {
	end := r.Curves[0].Points[len(r.Curves[0].Points)-1]
	level := r.Game.Level()
	if r.Unpromised || level > 6*end.Mean {
		return []float64{0}
	}
	plot.Paths = append(plot.Paths,
		picture.Path{Role: picture.Level, Points: []picture.Point{{Y: level}, {X: float64(r.Game.Horizon), Y: level}},
			Stroke: picture.Dashed, Label: "D·G·√T " + notation.Number(level)})
	return []float64{0, level}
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
		notes = append(notes, fmt.Sprintf("%s's mean is %.3f·D·G·√T. The band is one standard deviation each way.",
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
