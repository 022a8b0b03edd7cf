// Package proofs draws the lines of a learner's proof as geometry.
package proofs

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
)

// figure is one line of a proof in the drawing.
type figure struct {
	*scene.Scene
	proof *scene.Argument
	ink   picture.Ink
}

// Picture returns the scene's chosen line of the proof, with curves sampled about detail times across.
func Picture(s *scene.Scene, detail int) picture.Picture {
	a, obstacle := s.Argument()
	if a == nil {
		return picture.Empty("The proof", obstacle)
	}
	f := figure{s, a, s.Ink(s.Focus)}
	at := slices.IndexFunc(a.Lines, func(l learner.Line) bool { return l.Number == max(1, s.State.Line) })
	if at < 0 {
		return picture.Empty("The proof", a.Remark)
	}
	switch a.Lines[at].Figure {
	case learner.Tangent:
		return f.tangent(max(detail, 16))
	case learner.Projection:
		return f.projection()
	case learner.Square:
		return f.step()
	case learner.Telescope:
		return f.telescope()
	}
	return f.bars(at)
}

// bars shows the sides of a line, and of those that carry it on, each no longer than the next.
func (f figure) bars(at int) *picture.Bars {
	first := f.proof.Lines[at]
	bars := &picture.Bars{Caption: picture.Caption{Title: "Each side of line " + fmt.Sprint(first.Number)}}
	bars.Names = []string{first.LeftText}
	values := []float64{first.Left}
	for _, line := range f.proof.Lines[at:] {
		if line.Number == first.Number {
			bars.Names, values = append(bars.Names, "≤ "+line.RightText), append(values, line.Right)
		}
	}
	if len(values) == 2 { // the proof beside it has both formulas in full
		bars.Names = []string{"left", "≤ right"}
	}
	bars.Series = []picture.BarSeries{{Label: first.Name, Values: values, Ink: f.ink}}
	return bars
}

// sides writes a line's two numbers.
func sides(l learner.Line) string {
	size, sign := max(math.Abs(l.Left), math.Abs(l.Right)), " ≤ "
	if !l.InOrder() {
		sign = " > "
	}
	return notation.Beside(l.Left, size) + sign + notation.Beside(l.Right, size)
}

func (f figure) markU(at picture.Point) picture.Mark {
	return picture.Mark{Role: picture.BestPoint, At: at, Glyph: picture.BestGlyph, Ink: picture.Best, Label: "u"}
}

func (f figure) markX(at picture.Point) picture.Mark {
	return picture.Mark{Role: picture.Learner, At: at, Glyph: f.ink.Marker(), Ink: f.ink, Label: "x"}
}

func segment(from, to picture.Point, stroke picture.Stroke, ink picture.Ink, label string) picture.Path {
	return picture.Path{Points: []picture.Point{from, to}, Stroke: stroke, Ink: ink, Label: label}
}

// tangent is line 1, on the slice of the loss through x and u: the tangent falls at least as far as the loss does.
func (f figure) tangent(detail int) *picture.Plot {
	const title = "The tangent falls further"
	round, u := f.proof.Frame, f.proof.U
	towards := floats.SubTo(make([]float64, len(u)), u, round.Played)
	if vec.Norm(towards) <= 1e-9*f.Game.D() {
		return picture.Empty(title, "In this round x is u, so both sides are 0.")
	}
	x, grad, fall := make([]float64, len(u)), make([]float64, len(u)), -vec.Dot(round.Grad, towards)
	loss := func(share float64) picture.Point {
		return picture.Point{
			X: share, Y: f.Game.Loss.Eval(floats.AddScaledTo(x, round.Played, share, towards), round.Row, grad),
		}
	}
	line := func(share float64) picture.Point { return picture.Point{X: share, Y: round.Loss - share*fall} }
	level := func(share float64) picture.Point { return picture.Point{X: share, Y: round.Loss} }

	const before, after, beside = -0.15, 1.0, 1.14
	curve := picture.Path{Role: picture.TheLoss, Stroke: picture.Heavy, Ink: picture.Loss, Label: "loss"}
	heights := []float64{line(before).Y, line(after).Y}
	for k := range detail + 1 {
		curve.Points = append(curve.Points, loss(before+(after-before)*float64(k)/float64(detail)))
		heights = append(heights, curve.Points[k].Y)
	}
	plot := &picture.Plot{Caption: picture.Caption{Title: title, Footnote: sides(f.proof.Lines[0])}, Bare: true}
	plot.X, plot.Y = picture.Span("", before, 1.95), picture.Span("", heights...).Widen(1.2)
	foot := picture.Point{X: beside, Y: line(1).Y}
	plot.Paths = []picture.Path{
		segment(level(0), level(beside), picture.Dotted, picture.Muted, ""),
		segment(line(1), foot, picture.Dotted, picture.Muted, ""),
		segment(line(before), line(after), picture.Fine, f.ink, "tangent"),
		curve,
		segment(level(1), loss(1), picture.Pointer, picture.Loss, "f(x) − f(u)"),
		segment(level(beside), foot, picture.Pointer, f.ink, "⟨g, x − u⟩"),
	}
	plot.Paths[2].Role = picture.Gradient
	plot.Marks = []picture.Mark{f.markU(loss(1)), f.markX(level(0))}
	switch gap := loss(1).Y - line(1).Y; {
	case math.Abs(gap) <= 1e-9*(plot.Y.Max-plot.Y.Min):
		plot.Title = "Here the loss is its own tangent"
	case gap < 0:
		plot.Title = "Here the loss dips under its tangent"
	case fall < 0:
		plot.Title = "The tangent rises less"
	}
	return plot
}

// flatten returns a plot of the plane through three points, and their places in it.
// In two dimensions that is the game's own plane, with the set.
func (f figure) flatten(origin, first, second []float64) (plot *picture.Plot, o, a, b picture.Point) {
	plot = &picture.Plot{Square: true, Bare: true}
	if f.Game.Dim() == 2 {
		at := func(x []float64) picture.Point { return picture.Point{X: x[0], Y: x[1]} }
		o, a, b = at(origin), at(first), at(second)
		if bounded, ok := f.Game.Set.(set.Bounded); ok {
			region := picture.Region{Role: picture.TheSet, Ink: picture.Ground, Edged: true, Label: "the set"}
			for _, corner := range bounded.Outline() {
				region.Points = append(region.Points, at(corner))
			}
			plot.Regions = []picture.Region{region}
		}
	} else {
		along := floats.SubTo(make([]float64, len(origin)), first, origin)
		other := floats.SubTo(make([]float64, len(origin)), second, origin)
		a.X, b.X = vec.Norm(along), -vec.Norm(other)
		if a.X > 0 {
			b.X = vec.Dot(along, other) / a.X
			b.Y = math.Sqrt(max(0, vec.Dot(other, other)-b.X*b.X))
		}
	}
	across, up := []float64{o.X, a.X, b.X}, []float64{o.Y, a.Y, b.Y}
	if f.proof.Moved && plot.Regions != nil { // so that the view holds still while u moves
		for _, corner := range plot.Regions[0].Points {
			across, up = append(across, corner.X), append(up, corner.Y)
		}
	}
	room := max(o.Distance(a), o.Distance(b), a.Distance(b), 1e-3*f.Game.D()) / 7
	plot.X = picture.Span("", slices.Min(across)-room, slices.Max(across)+room)
	plot.Y = picture.Span("", slices.Min(up)-room, slices.Max(up)+room)
	return plot, o, a, b
}

// measure draws the distance between two points. On a line, where all would overlap, it is drawn off to one side.
func (f figure) measure(plot *picture.Plot, from, to picture.Point, side float64, ink picture.Ink, name string) {
	label := name + " = " + notation.Beside(from.Distance(to), f.Game.D())
	if f.Game.Dim() == 1 {
		from.Y = side * (plot.X.Max - plot.X.Min) / 9
		to.Y = from.Y
	}
	plot.Paths = append(plot.Paths, segment(from, to, picture.Heavy, ink, label))
}

// projection is line 2: the triangle x′, x⁺, u, whose angle at x⁺ is never acute.
func (f figure) projection() *picture.Plot {
	round := f.proof.Frame
	plot, next, raw, u := f.flatten(round.Next, round.Raw, f.proof.U)
	plot.Title, plot.Footnote = "Projection never moves away from u", sides(f.proof.Lines[1])
	plot.Marks = []picture.Mark{f.markU(u)}
	if round.Projected {
		if f.Game.Dim() != 2 { // the set lies behind the wall through x⁺
			far := 100 * (plot.X.Max - plot.X.Min)
			side := picture.Rectangle(-far, -far, 0, far)
			plot.Regions = []picture.Region{
				{Role: picture.TheSet, Points: side, Ink: picture.Ground, Edged: true, Label: "the set's side"},
			}
		}
		f.measure(plot, raw, u, 1, f.ink, "‖x′ − u‖")
		plot.Paths = append(plot.Paths, segment(raw, next, picture.Pointer, picture.Plain, ""))
		plot.Marks = append(plot.Marks,
			picture.Mark{Role: picture.Step, At: raw, Glyph: picture.RawGlyph, Ink: f.ink, Label: "x′"})
	} else {
		plot.Footnote = "no projection in this round: x⁺ is x′"
	}
	f.measure(plot, next, u, -1, picture.Good, "‖x⁺ − u‖")
	plot.Marks = append(plot.Marks,
		picture.Mark{Role: picture.Projection, At: next, Glyph: picture.NextGlyph, Ink: picture.Good, Label: "x⁺"})
	return plot
}

// step is line 3: the triangle x, x′, u, to which the law of cosines applies.
func (f figure) step() *picture.Plot {
	round := f.proof.Frame
	plot, x, raw, u := f.flatten(round.Played, round.Raw, f.proof.U)
	plot.Title, plot.Footnote = "A step trades distance for loss", sides(f.proof.Lines[2])
	f.measure(plot, x, u, 1, picture.Plain, "‖x − u‖")
	f.measure(plot, raw, u, -1, picture.Good, "‖x′ − u‖")
	plot.Paths = append(plot.Paths, segment(x, raw, picture.Arrow, f.ink, "−ηg"))
	plot.Marks = []picture.Mark{
		f.markU(u), {Role: picture.Step, At: raw, Glyph: picture.RawGlyph, Ink: f.ink, Label: "x′"}, f.markX(x),
	}
	return plot
}
