package stage

import (
	"cmp"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/tui/picture"
)

// moves is the figure of the textbooks: the latest rounds in the plane, each with its x′ and its projection.
func (s stage) moves() *picture.Plot {
	const usual, most = 4, 40
	at := inPlane
	plot := &picture.Plot{Caption: picture.Caption{Title: "Step, then project"}, Square: true, Bare: !s.Details}
	plot.X, plot.Y = s.field(at, nil)
	s.addSet(plot, at)
	mark := func(role picture.Role, x []float64, glyph rune, name string, round int) {
		plot.Marks = append(plot.Marks,
			picture.Mark{Role: role, At: at(x), Glyph: glyph, Ink: s.ink(), Label: name + notation.Subscript(round)})
	}
	join := func(role picture.Role, from, to []float64, ink picture.Ink) {
		plot.Paths = append(plot.Paths, arrow(role, at(from), at(to), ink, ""))
	}
	for _, f := range s.Track().Latest(s.Round, min(cmp.Or(s.Zoom, usual), most)) {
		t := f.Round
		mark(picture.Learner, f.Played, s.ink().Marker(), "x", t)
		if !f.Projected || f.Update.Style != learner.Additive {
			join(picture.Step, f.Played, f.Next, s.ink())
			continue
		}
		join(picture.Step, f.Played, f.Raw, s.ink())
		join(picture.Projection, f.Raw, f.Next, picture.Good)
		mark(picture.Step, f.Raw, picture.RawGlyph, "x′", t+1)
		plot.Footnote = "x′ is where a step lands, and the next x is its projection"
	}
	mark(picture.Learner, s.frame.Next, s.ink().Marker(), "x", s.Round+1)
	return plot
}

// landings shows where the steps that left the set were projected to. A corner takes all that land in its fan.
func (s stage) landings() *picture.Plot {
	const most = 200
	plot := &picture.Plot{Caption: picture.Caption{Title: "Where the steps come back"}, Square: true, Bare: !s.Details}
	plot.X, plot.Y = s.field(inPlane, nil)
	s.addSet(plot, inPlane)
	corners := s.Game.Set.Comparator().Outline()
	caught, projected := make([]int, len(corners)), 0
	ways := picture.Path{Role: picture.Projection, Stroke: picture.Segments, Ink: picture.Good}
	raws := picture.Path{Role: picture.Step, Stroke: picture.Scatter, Ink: s.ink(), Marker: picture.RawGlyph}
	for _, f := range s.Track().Latest(s.Revealed(), most) {
		if !f.Projected {
			continue
		}
		projected++
		ways.Points = append(ways.Points, inPlane(f.Raw), inPlane(f.Next))
		raws.Points = append(raws.Points, inPlane(f.Raw))
		for k, corner := range corners {
			if floats.Distance(corner, f.Next, 2) <= 1e-9*s.Game.D() {
				caught[k]++
			}
		}
	}
	plot.Paths = append(plot.Paths, ways, raws)
	plot.Marks = append(plot.Marks, s.learnerAt(s.Focus, inPlane(s.frame.Played)))
	inCorners := 0
	for k, n := range caught {
		inCorners += n
		if n > 0 {
			plot.Marks = append(plot.Marks, picture.Mark{
				Role: picture.Projection, At: inPlane(corners[k]), Glyph: picture.NextGlyph, Ink: picture.Good,
				Label: fmt.Sprint(n, " here"),
			})
		}
	}
	plot.Footnote = fmt.Sprintf("%d stepped out; %d landed in a corner", projected, inCorners)
	if s.Revealed() > most {
		plot.Title += fmt.Sprintf(", in the last %d rounds", most)
	}
	return plot
}

func inPlane(x []float64) picture.Point { return picture.Point{X: x[0], Y: x[1]} }
