package stage

import (
	"math"
	"strings"

	"ogdlab/scenarios/view"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/notation"
	"ogdlab/sim/set"
	"ogdlab/tui/picture"
)

// travels returns the range of coordinate j over the focused learner's game and
// its best points, up to five times the size of the set, in case it diverges.
func (s stage) travels(j int) picture.Axis {
	start, far := s.Game.Start[j], 5*s.Game.D()
	low, high := start-s.Game.D()/4, start+s.Game.D()/4
	for _, stretch := range s.Track().Window(1, s.Game.Rounds) {
		low, high = min(low, stretch.Points[j].Low), max(high, stretch.Points[j].High)
		if stretch.BestPoints != nil {
			low = min(low, stretch.BestPoints[j].Low)
			high = max(high, stretch.BestPoints[j].High)
		}
	}
	return picture.Span("", max(low, start-far), min(high, start+far))
}

// span returns the range of coordinate j that the stage must hold: the set and each x′ or
// target near it or, where the set is free, all that the learner reaches.
func (s stage) span(j int) picture.Axis {
	if !set.IsBounded(s.Game.Set) {
		return s.travels(j)
	}
	lower, upper := s.Game.Set.Comparator().Bounds()
	low, high := lower[j], upper[j]
	if s.frame.Update.Style == learner.Additive {
		for _, raw := range s.Track().Overshoots() {
			low, high = min(low, raw[j]), max(high, raw[j])
		}
		low, high = min(low, s.frame.Raw[j]), max(high, s.frame.Raw[j])
	}
	if s.Game.Row() == loss.Target && s.Game.Dim() == 2 {
		for _, stretch := range s.Track().Window(1, s.Game.Rounds) {
			low, high = min(low, stretch.Row[j]), max(high, stretch.Row[j])
		}
	}
	return picture.Span("", max(low, lower[j]-s.Game.D()), min(high, upper[j]+s.Game.D()))
}

// line is the stage in one dimension: the loss above the set, and the moves on a rail beneath.
func (s stage) line() *picture.Plot {
	surface, span := s.surface(1000), s.span(0)
	lower, upper := s.Game.Set.Comparator().Bounds()
	plot := &picture.Plot{Caption: picture.Caption{Title: surface.title}}
	plot.X = picture.Span("x", lower[0], upper[0], span.Min, span.Max).Widen(1.15)
	domain := plot.X
	if set.IsBounded(s.Game.Set) {
		domain = picture.Span("", lower[0], upper[0])
	}
	plot.Rail, plot.Footnote = s.rail(plot.X)
	heights := s.usualHeights(domain)
	on := func(x []float64) picture.Point { return picture.Point{X: x[0], Y: surface.at(x)} }
	curve := picture.Path{Role: picture.TheLoss, Stroke: picture.Heavy, Ink: picture.Loss}
	for k := 0; k <= s.detail && surface.at != nil; k++ {
		curve.Points = append(curve.Points, on([]float64{domain.At(float64(k) / float64(s.detail))}))
		heights = append(heights, curve.Points[k].Y)
	}
	plot.Y = picture.Span("loss", heights...)
	switch {
	case surface.at == nil:
		middle := picture.Point{X: domain.At(0.5), Y: plot.Y.At(0.5)}
		plot.Marks = []picture.Mark{{At: middle, Glyph: '?', Ink: picture.Loss}}
	case s.Stage == view.RoundLoss:
		curve.Label = "loss"
		s.addPayment(plot, on)
	case s.Stage == view.Witness:
		w := loss.WitnessOf(s.Game.Loss)
		plot.Paths = []picture.Path{{Points: []picture.Point{on(w.A), on(w.B)}, Stroke: picture.Fine}}
		plot.Marks = []picture.Mark{
			{At: picture.Point{X: w.Middle[0], Y: w.Chord()}, Glyph: picture.NextGlyph, Label: "chord"},
			{At: on(w.Middle), Glyph: picture.RawGlyph, Ink: picture.Alert, Label: "above it"},
		}
		plot.Notes = []string{witnessNote(w)}
	default: // the curve is the same for all, so all stand on it
		plot.Rail, plot.Footnote = nil, ""
		plot.Y = plot.Y.Widen(1.15)
		plot.Marks = s.best(on)
		if s.Round > 1 {
			start := picture.Mark{
				Role: picture.Trail, At: on(s.Game.Start), Glyph: picture.NextGlyph, Ink: picture.Muted, Label: "start",
			}
			plot.Marks = append(plot.Marks, start)
		}
		for _, i := range s.company() {
			if f := s.Frames[i]; f.DivergedAt == 0 {
				plot.Paths = append(plot.Paths, s.trail(i, on))
				plot.Marks = append(plot.Marks, s.learnerAt(i, on(f.Played)))
			}
		}
	}
	plot.Paths = append(plot.Paths, curve) // last, so that no tangent repaints it
	if plot.Rail == nil && set.IsBounded(s.Game.Set) {
		all := plot.Y.Widen(3)
		plot.Regions = []picture.Region{theSet(picture.Rectangle(lower[0], all.Min, upper[0], all.Max), "")}
	}
	return plot
}

func theSet(outline []picture.Point, label string) picture.Region {
	return picture.Region{Role: picture.TheSet, Points: outline, Ink: picture.Ground, Label: label}
}

// addPayment marks the loss's target, what the focused learner pays, and the slope there.
func (s stage) addPayment(plot *picture.Plot, on placing) {
	f := s.frame
	paid := s.learnerAt(s.Focus, on(f.Played))
	paid.Label = "pays " + notation.Beside(f.Loss, plot.Y.Max)
	if target, name := s.target(); target != nil {
		plot.Marks = []picture.Mark{{Role: picture.TheLoss, At: on(target), Glyph: '+', Ink: picture.Loss, Label: name}}
	}
	if company := s.company(); len(company) == 2 && s.Frames[company[0]].DivergedAt == 0 {
		rival := s.learnerAt(company[0], on(s.Frames[company[0]].Played))
		if math.Abs(rival.At.X-paid.At.X) > 2*tinyStep*(plot.X.Max-plot.X.Min) {
			rival.Label = "pays " + notation.Beside(rival.At.Y, plot.Y.Max)
			plot.Marks = append(plot.Marks, rival)
		}
	}
	plot.Marks = append(plot.Marks, paid)
	drop := []picture.Point{{X: paid.At.X, Y: plot.Y.Widen(1.5).Min}, paid.At}
	plot.Paths = append(plot.Paths, picture.Path{Role: picture.Learner, Points: drop, Stroke: picture.Dotted, Ink: s.ink(), Faded: true})
	if (s.Phase == view.Gradient || s.Phase == view.Step) && f.Update.Style != learner.Chosen {
		slope := f.Grad[0]
		run := min((plot.X.Max-plot.X.Min)/3, (plot.Y.Max-plot.Y.Min)/2/math.Abs(slope))
		plot.Paths = append(plot.Paths, picture.Path{
			Role: picture.Gradient, Stroke: picture.Fine, Label: "slope " + notation.Number(slope),
			Points: []picture.Point{
				{X: paid.At.X - run, Y: paid.At.Y - slope*run}, {X: paid.At.X + run, Y: paid.At.Y + slope*run},
			},
		})
	}
}

// mostLanes is how many learners the rail shows.
const mostLanes = 4

// rail gives the focused learner the first lane. Its projection comes back on the
// second, where the best point stands, and each other learner has a lane below.
func (s stage) rail(across picture.Axis) (rail *picture.Rail, remark string) {
	others := s.company()
	others = others[:min(len(others), mostLanes)-1]
	rail = &picture.Rail{Lanes: 2 + len(others)}
	inLane := func(lane int) placing {
		return func(x []float64) picture.Point { return picture.Point{X: x[0], Y: -float64(lane)} }
	}
	if lower, upper := s.Game.Set.Comparator().Bounds(); set.IsBounded(s.Game.Set) {
		rail.Regions = []picture.Region{theSet(picture.Rectangle(lower[0], 0.5, upper[0], rail.Axis().Min), "")}
		if len(others) == 0 && (s.Phase == view.Play || s.Round == 1) { // later it would pass for a marker's label
			rail.Regions[0].Label = "the set"
		}
		rail.Regions[0].Edged = true
	}
	rail.Marks = s.best(inLane(1))
	for i, mark := range rail.Marks {
		rail.Marks[i].Label = strings.TrimSuffix(mark.Label, " point") // half a lane is all the room there may be
	}
	for k, i := range others {
		if f, at := s.Frames[i], inLane(2+k); f.DivergedAt == 0 {
			if s.Phase.Shows(view.Project) && math.Abs(f.Next[0]-f.Played[0]) > tinyStep*(across.Max-across.Min) {
				ends := []picture.Point{at(f.Played), at(f.Next)}
				rail.Paths = append(rail.Paths, picture.Path{Points: ends, Stroke: picture.Arrow, Ink: s.Ink(i)})
				rail.Marks = append(rail.Marks, picture.Mark{At: ends[1], Glyph: picture.NextGlyph, Ink: s.Ink(i)})
			}
			rail.Marks = append(rail.Marks, s.learnerAt(i, at(f.Played)))
		}
	}
	f, at := s.frame, inLane(0)
	x, raw := at(f.Played), at(s.stepEnd())
	switch length := math.Abs(raw.X-x.X) / (across.Max - across.Min); {
	case length > tinyStep:
		s.move(&rail.Layer, x, raw, inLane(1)(f.Raw), inLane(1)(f.Next), s.Phase != view.Whole || s.projects())
	case length > 1e-12 && s.steps() && s.Phase != view.Whole: // a close-up, about x
		zoom := picture.RoundUp(2 * tinyStep / length)
		enlarged := func(p picture.Point) picture.Point { return picture.Point{X: x.X + zoom*(p.X-x.X), Y: p.Y} }
		s.move(&rail.Layer, x, enlarged(raw), enlarged(inLane(1)(f.Raw)), enlarged(inLane(1)(f.Next)), false)
		remark = "the step is drawn " + notation.Number(zoom) + "× as long"
	}
	rail.Marks = append(rail.Marks, s.learnerAt(s.Focus, x))
	return rail, remark
}

// tinyStep is the share of the stage's width under which a step cannot be seen.
const tinyStep = 0.035

// usualHeights returns the range of a round's loss over the whole game, so that the axis holds still.
func (s stage) usualHeights(domain picture.Axis) []float64 {
	if s.Stage != view.RoundLoss {
		return nil
	}
	heights, stretches := []float64{0}, s.Track().Window(1, s.Game.Rounds)
	for k := range min(len(stretches), 64) {
		at := s.ofRow(stretches[k*7919%len(stretches)].Row)
		for share := 0.0; share <= 1; share += 0.125 {
			heights = append(heights, at([]float64{domain.At(share)}))
		}
	}
	return heights
}
