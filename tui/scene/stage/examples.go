package stage

import (
	"slices"

	"ogdlab/scenarios/view"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
)

// examples is the stage of a classifier with two features: the latest points
// by class, and the line on which the prediction changes.
func (s stage) examples() *picture.Plot {
	width := s.Game.Stream.Width()
	plot := &picture.Plot{
		Caption: picture.Caption{
			Title: "Examples: " + s.Names[1] + " ↑ " + s.Names[0] + " →", Notes: s.verdict(), Footnote: s.MistakesSoFar(),
		},
	}
	var across, up []float64
	for row := range slices.Chunk(s.Track().RecentRows(min(s.Track().Last(), 400), 400), width) {
		across, up = append(across, row[0]), append(up, row[1])
	}
	plot.X = picture.Span(s.Names[0], across...).Widen(1.05)
	plot.Y = picture.Span(s.Names[1], up...).Widen(1.05)
	classes := [2]picture.Path{
		{Stroke: picture.Scatter, Ink: picture.Good, Marker: '−', Label: s.ClassName(-1)},
		{Stroke: picture.Scatter, Ink: picture.Loss, Marker: '+', Label: s.ClassName(1)},
	}
	for row := range slices.Chunk(s.Track().RecentRows(s.Round-1, 3*s.detail/2), width) {
		class := &classes[int(row[width-1]+1)/2]
		class.Points = append(class.Points, picture.Point{X: row[0], Y: row[1]})
	}
	plot.Paths = classes[:]
	for side, class := range classes {
		region := predicted(plot, s.current(), float64(2*side-1))
		plot.Regions = append(plot.Regions, picture.Region{Points: region, Ink: class.Ink, Label: "predicts " + class.Label})
		if class.Label == string(class.Marker) {
			plot.Paths[side].Label = ""
		}
	}
	if s.Round > 1 && vec.Norm(s.Game.Start) > 0 {
		plot.Paths = append(plot.Paths, boundary(plot, s.Game.Start,
			picture.Path{Role: picture.Trail, Stroke: picture.Dotted, Ink: picture.Muted, Label: "at first"}))
	}
	if best, known := s.Best(); known && s.Game.Loss.Kind().Margin {
		for _, side := range []float64{-1, 1} { // where the best point's score is ±1
			edge := append(slices.Clone(best.Point), 0)[:3]
			edge[2] += side
			plot.Paths = append(plot.Paths, boundary(plot, edge, picture.Path{
				Role: picture.BestPoint, Stroke: picture.Dotted, Ink: picture.Best, Label: map[float64]string{1: "margin"}[side],
			}))
		}
	} else if known && s.Details {
		plot.Paths = append(plot.Paths, boundary(plot, best.Point,
			picture.Path{Role: picture.BestPoint, Stroke: picture.Dotted, Ink: picture.Best, Label: "best"}))
	}
	for _, i := range s.Order() {
		if f := s.Frames[i]; f.DivergedAt == 0 {
			x, stroke := f.Played, picture.Fine
			if i == s.Focus {
				x, stroke = s.current(), picture.Heavy
			}
			plot.Paths = append(plot.Paths, boundary(plot, x,
				picture.Path{Role: picture.Learner, Stroke: stroke, Ink: s.Ink(i), Label: s.Labels[i] + " now"}))
		}
	}
	newest := picture.Mark{At: picture.Point{X: s.frame.Row[0], Y: s.frame.Row[1]}, Glyph: '?', Label: "new"}
	if s.Phase.Shows(view.Reveal) {
		newest.Glyph = classes[int(s.frame.Row[width-1]+1)/2].Marker
	}
	plot.Marks = []picture.Mark{newest}
	return plot
}

// boundary fills a path with the line w₁a₁ + w₂a₂ + w₃ = 0 across the plot.
func boundary(plot *picture.Plot, w []float64, path picture.Path) picture.Path {
	offset := 0.0
	if len(w) > 2 {
		offset = w[2]
	}
	// It is traced along the axis that it is more nearly parallel to.
	upright := max(w[0], -w[0])*plot.X.Extent() > max(w[1], -w[1])*plot.Y.Extent()
	for share := 0.0; share <= 1 && (w[0] != 0 || w[1] != 0); share += 1.0 / 32 {
		at := picture.Point{X: plot.X.At(share), Y: plot.Y.At(share)}
		if upright {
			at.X = -(offset + w[1]*at.Y) / w[0]
		} else {
			at.Y = -(offset + w[0]*at.X) / w[1]
		}
		path.Points = append(path.Points, at)
	}
	return path
}

// predicted returns the outline of the part of the plot in which weights w predict the given label, ±1.
func predicted(plot *picture.Plot, w []float64, label float64) (outline []picture.Point) {
	score := func(p picture.Point) float64 { return label * vec.Dot(w, []float64{p.X, p.Y, 1}) }
	x, y := plot.X.Widen(2), plot.Y.Widen(2)
	corners := picture.Rectangle(x.Min, y.Min, x.Max, y.Max)
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		if score(from) > 0 {
			outline = append(outline, from)
		}
		if (score(from) > 0) != (score(to) > 0) {
			outline = append(outline, from.Towards(to, score(from)/(score(from)-score(to))))
		}
	}
	return outline
}
