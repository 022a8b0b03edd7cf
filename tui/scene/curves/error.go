package curves

import (
	"math"

	"ogdlab/scenarios/view"
	"ogdlab/sim/batch"
	"ogdlab/sim/notation"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
)

// errorChart returns F(x̄) − F* against rounds, or against gradient evaluations.
func errorChart(s *scene.Scene) *picture.Plot {
	d := newDrawing(s, "Error", "F(x̄) − F*", true)
	d.plot.Footnote = "the error is F(x̄) − F*"
	across := func(p batch.Point) float64 { return float64(p.Round) }
	if s.Chart == view.Evaluations {
		d.plot.Title, d.plot.X.Label = "Error against work done", "gradients used"
		across = func(p batch.Point) float64 { return p.Evaluations }
	}
	if s.Analysis == nil {
		d.note("Working out F…")
		return d.finish()
	}
	study, ends := s.Analysis.Study, []float64{1}
	curve := func(i int, value func(batch.Point) float64) (whole, shown []picture.Point) {
		for _, p := range study.Courses[i] {
			if v := value(p); !math.IsNaN(v) {
				whole = append(whole, picture.Point{X: across(p), Y: v})
				if p.Round <= s.Revealed() {
					shown = whole
				}
				ends = append(ends, across(p))
			}
		}
		return whole, shown
	}
	for _, i := range s.Order() {
		whole, shown := curve(i, func(p batch.Point) float64 { return p.AtAverage - study.Optimum.Loss })
		d.hold(whole)
		if len(shown) > 0 {
			path := d.learnerPath(i, shown)
			path.Label += ": " + notation.Number(shown[len(shown)-1].Y)
			d.plot.Paths = append(d.plot.Paths, path)
		}
	}
	// A step tuned for T has a bound that is best at T, so that is where it is admitted.
	if bound, _ := curve(s.Focus, func(p batch.Point) float64 { return p.Bound }); len(bound) > 0 && !s.NoBounds {
		d.admit(bound[len(bound)-1].Y, 100)
		label := "bound"
		if !s.Spec().Kind.FullBatch {
			label = "bound on the mean"
		}
		d.under(picture.Path{Role: picture.Guarantee, Points: bound, Stroke: picture.Dotted,
			Ink: s.Ink(s.Focus), Label: label})
	}
	d.plot.X = d.plot.X.Around(ends...)
	return d.finish()
}
