package stage

import (
	"cmp"

	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/tui/picture"
)

// moves is the figure of the textbooks: the latest rounds in the plane, each with its x′ and its projection.
func (s stage) moves() *picture.Plot {
	const usual, most = 4, 40
	at := func(x []float64) picture.Point { return picture.Point{X: x[0], Y: x[1]} }
	plot := &picture.Plot{Caption: picture.Caption{Title: "Step, then project"}, Square: true, Bare: !s.Details}
	plot.X, plot.Y = s.field(at, nil)
	s.addSet(plot, at)
	mark := func(role picture.Role, x []float64, glyph rune, name string, round int) {
		plot.Marks = append(plot.Marks,
			picture.Mark{Role: role, At: at(x), Glyph: glyph, Ink: s.ink(), Label: name + notation.Subscript(round)})
	}
	arrow := func(role picture.Role, from, to []float64, ink picture.Ink) {
		plot.Paths = append(plot.Paths,
			picture.Path{Role: role, Points: []picture.Point{at(from), at(to)}, Stroke: picture.Arrow, Ink: ink})
	}
	for t := max(1, s.Round-min(cmp.Or(s.Zoom, usual), most)+1); t <= s.Round; t++ {
		f := s.Track().Frame(t)
		mark(picture.Learner, f.Played, s.ink().Marker(), "x", t)
		if !f.Projected || f.Update.Style != learner.Additive {
			arrow(picture.Step, f.Played, f.Next, s.ink())
			continue
		}
		arrow(picture.Step, f.Played, f.Raw, s.ink())
		arrow(picture.Projection, f.Raw, f.Next, picture.Good)
		mark(picture.Step, f.Raw, picture.RawGlyph, "x′", t+1)
		plot.Footnote = "x′ is where a step lands, and the next x is its projection"
	}
	mark(picture.Learner, s.frame.Next, s.ink().Marker(), "x", s.Round+1)
	return plot
}
