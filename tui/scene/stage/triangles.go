package stage

import (
	"fmt"
	"slices"

	"ogdlab/sim"
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/tui/picture"
)

// pairGap is how far each of two pictures that stand side by side is from the middle.
const pairGap = 0.95

// pair returns a plot with room for two triangles.
func pair(title string) *picture.Plot {
	return &picture.Plot{
		Caption: picture.Caption{Title: title}, Square: true, Bare: true,
		X: picture.Span("", -1.85, 1.85), Y: picture.Span("", -0.6, 1.05),
	}
}

// shifted places three weights on the left triangle for side −1, and on the right for 1.
func shifted(side float64) placing {
	return func(x []float64) picture.Point {
		p := onTriangle(x)
		return picture.Point{X: p.X + side*pairGap, Y: p.Y}
	}
}

// addTriangle draws a simplex with its corners named.
func addTriangle(plot *picture.Plot, at placing, names []string) {
	region := theSet(nil, "")
	region.Edged = true
	for k, name := range names {
		vertex := make([]float64, 3)
		vertex[k] = 1
		corner := at(vertex)
		region.Points = append(region.Points, corner)
		beyond := picture.Point{X: corner.X + []float64{0.12, -0.12, 0}[k], Y: corner.Y + []float64{-0.13, -0.13, 0.13}[k]}
		plot.Marks = append(plot.Marks, picture.Mark{At: beyond, Ink: picture.Ground, Label: name})
	}
	plot.Regions = append(plot.Regions, region)
}

// trace returns the path of one point of each frame.
func trace(frames []*sim.Frame, ink picture.Ink, point func(*sim.Frame) picture.Point) picture.Path {
	path := picture.Path{Role: picture.Trail, Stroke: picture.Fine, Ink: ink}
	for _, f := range frames {
		path.Points = append(path.Points, point(f))
	}
	return path
}

// players shows both sides of a zero-sum game: on two triangles, or else as bars.
func (s stage) players() picture.Picture {
	contest := s.frame.Contest
	footnote := fmt.Sprintf("%c is %s's average; gap %s",
		picture.AverageGlyph, s.Labels[s.Focus], notation.Beside(contest.Gap, s.Game.G))
	if s.Game.Dim() != 3 || len(contest.Played) != 3 {
		names := slices.Clone(s.Names)
		for j := range contest.Played {
			names = append(names, fmt.Sprint("opponent ", j+1))
		}
		return &picture.Bars{
			Caption: picture.Caption{Title: "Each side's mix", Footnote: footnote}, Names: names,
			Series: []picture.BarSeries{
				{Label: "now", Values: slices.Concat(s.frame.Played, contest.Played), Ink: s.ink()},
				{Label: "average", Values: slices.Concat(s.frame.Average, contest.Average), Marker: picture.AverageGlyph},
			},
		}
	}
	plot := pair("The learner's mix, and its opponent's")
	plot.Footnote = footnote
	yours, theirs := shifted(-1), shifted(1)
	for _, i := range s.Order() {
		frames := s.Line.Tracks[i].Latest(s.Round, recent)
		if len(frames) == 0 {
			continue
		}
		last := frames[len(frames)-1]
		plot.Paths = append(plot.Paths,
			trace(frames, s.Ink(i), func(f *sim.Frame) picture.Point { return yours(f.Played) }),
			trace(frames, s.Ink(i), func(f *sim.Frame) picture.Point { return theirs(f.Contest.Played) }))
		other := s.learnerAt(i, theirs(last.Contest.Played))
		other.Label = ""
		if i == s.Focus {
			other.Label = "its opponent"
		}
		plot.Marks = append(plot.Marks, s.learnerAt(i, yours(last.Played)), other)
	}
	plot.Marks = append(plot.Marks,
		picture.Mark{At: yours(s.frame.Average), Glyph: picture.AverageGlyph},
		picture.Mark{At: theirs(contest.Average), Glyph: picture.AverageGlyph, Label: "average"})
	addTriangle(plot, yours, s.Names)
	addTriangle(plot, theirs, s.Names)
	return plot
}

// dual shows where a mirror descent steps, beside the weights that this makes.
func (s stage) dual(d learner.Dual) picture.Picture {
	if s.Game.Dim() != 3 {
		return &picture.Bars{
			Caption: picture.Caption{Title: "The dual point: ln x, less its greatest"}, Names: s.Names,
			Series: []picture.BarSeries{{Label: "ln x", Values: d.Point, Ink: s.ink()}},
		}
	}
	plot := pair("The dual point, and x")
	plot.Footnote = "ln x moves by −η·g, with no walls"
	frames := s.Track().Latest(s.Round, recent)
	steps := trace(frames, s.ink(), func(f *sim.Frame) picture.Point {
		return onTriangle(f.Update.Inside.(learner.Dual).Point)
	})
	reach := 1.0
	for _, p := range steps.Points {
		reach = max(reach, picture.RoundUp(max(p.Distance(picture.Point{}), 1)))
	}
	middle := picture.Point{X: -pairGap, Y: 0.2}
	for k, p := range steps.Points {
		steps.Points[k] = picture.Point{X: middle.X + 0.75*p.X/reach, Y: middle.Y + 0.75*p.Y/reach}
	}
	weights := trace(frames, s.ink(), func(f *sim.Frame) picture.Point { return shifted(1)(f.Next) })
	steps.Marker, steps.Label = s.ink().Marker(), "dual: ln x"
	weights.Marker, weights.Label = s.ink().Marker(), "x"
	plot.Marks = []picture.Mark{{At: middle, Glyph: '+', Ink: picture.Muted, Label: "all equal"}}
	plot.Paths = []picture.Path{steps, weights}
	addTriangle(plot, shifted(1), s.Names)
	return plot
}
