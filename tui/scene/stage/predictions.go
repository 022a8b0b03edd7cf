package stage

import (
	"slices"

	"ogdlab/scenarios/view"
	"ogdlab/sim/notation"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
)

// predictions is the stage of a regression: what the present weights predict for
// the latest rows, against their true values. A perfect fit lies on the diagonal.
func (s stage) predictions() *picture.Plot {
	const steadying = 400 // rows that set the axes, so that they hold still
	width, weights := s.Game.Stream.Width(), s.current()
	var truths []float64
	for row := range slices.Chunk(s.Track().RecentRows(min(s.Track().Last(), steadying), steadying), width) {
		truths = append(truths, row[width-1])
	}
	at := func(row []float64) picture.Point { return picture.Point{X: row[width-1], Y: vec.Dot(weights, row)} }
	now, target := at(s.frame.Row), "y"
	if s.Data != nil {
		target = s.Data.Target
	}
	if s.Phase.Shows(view.Reveal) {
		truths = append(truths, now.X)
	}
	plot := &picture.Plot{Caption: picture.Caption{Title: "Predicted ↑ against true →"}}
	plot.X = picture.Span("true "+target, truths...).Widen(1.1)
	plot.Y = picture.Span("predicted "+target, plot.X.Min, plot.X.Max, now.Y)

	diagonal := picture.Path{Stroke: picture.Dotted, Ink: picture.Best, Label: "perfect"}
	diagonal.Points = []picture.Point{{X: plot.X.Min, Y: plot.X.Min}, {X: plot.X.Max, Y: plot.X.Max}}
	rows := s.Track().RecentRows(s.Round-1, max(s.detail/2, 72)/len(s.Specs))
	for _, i := range s.Order() {
		x := s.Frames[i].Played
		if i == s.Focus {
			x = weights
		}
		earlier := picture.Path{Role: picture.Learner, Stroke: picture.Scatter, Ink: s.Ink(i), Label: s.Labels[i]}
		if x == nil { // it has diverged
			continue
		}
		for row := range slices.Chunk(rows, width) {
			earlier.Points = append(earlier.Points, picture.Point{X: row[width-1], Y: vec.Dot(x, row)})
		}
		plot.Paths = append(plot.Paths, earlier)
	}
	plot.Paths = append(plot.Paths, diagonal)
	if !s.Phase.Shows(view.Reveal) {
		level := []picture.Point{{X: plot.X.Min, Y: now.Y}, {X: plot.X.Max, Y: now.Y}}
		plot.Paths = append(plot.Paths, picture.Path{Points: level, Stroke: picture.Dashed,
			Ink: picture.Loss, Label: "predicts " + notation.Number(now.Y)})
		return plot
	}
	plot.Paths = append(plot.Paths,
		picture.Path{Points: []picture.Point{{X: now.X, Y: now.X}, now}, Stroke: picture.Fine, Ink: picture.Loss})
	plot.Marks = []picture.Mark{{At: now, Glyph: '+', Ink: picture.Loss, Label: "this row"}}
	plot.Footnote = "predicts " + notation.Number(now.Y) + ", true " + notation.Number(now.X)
	return plot
}
