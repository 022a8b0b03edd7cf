package stage

import (
	"math"

	"ogdlab/scenarios/view"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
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

// line is the stage in one dimension: the loss above the set.
func (s stage) line() *picture.Plot {
	f, surface := s.frame, s.surface(1000)
	lower, upper := s.Game.Set.Comparator().Bounds()
	plot := &picture.Plot{Caption: picture.Caption{Title: "Stage: " + surface.title}}
	plot.X = picture.Span("x", lower[0], upper[0])
	if !set.IsBounded(s.Game.Set) {
		plot.X = picture.Span("x", lower[0], upper[0], s.travels(0).Min, s.travels(0).Max)
	}
	plot.X = plot.X.Widen(1.25)
	plot.Rail = &picture.Rail{Low: lower[0], High: upper[0], Open: !set.IsBounded(s.Game.Set)}
	plot.Rail.Marks = s.marks(func(x []float64) picture.Point { return picture.Point{X: x[0]} })
	if s.steps() {
		plot.Rail.Moves = []picture.Move{{From: f.Played[0], To: f.Raw[0], Ink: s.ink()}}
	}
	if s.projects() {
		plot.Rail.Moves = append(plot.Rail.Moves, picture.Move{From: f.Raw[0], To: f.Next[0], Ink: picture.Good})
	}
	domain := picture.Span("", lower[0], upper[0])
	if plot.Rail.Open {
		domain = plot.X
	}
	heights := s.usualHeights(domain)
	if surface.at == nil {
		plot.Y = picture.Span("loss", heights...)
		plot.Marks = []picture.Mark{
			{At: picture.Point{X: plot.X.At(0.5), Y: plot.Y.At(0.5)}, Glyph: '?', Ink: picture.Loss, Label: "not revealed yet"},
		}
		return plot
	}
	on := func(x float64) picture.Point { return picture.Point{X: x, Y: surface.at([]float64{x})} }
	curve := picture.Path{Role: picture.TheLoss, Stroke: picture.Fine, Ink: picture.Loss}
	for k := range s.detail + 1 {
		curve.Points = append(curve.Points, on(domain.At(float64(k)/float64(s.detail))))
		heights = append(heights, curve.Points[k].Y)
	}
	plot.Y = picture.Span("loss", heights...)
	played := on(f.Played[0])
	switch s.Stage {
	case view.RoundLoss:
		curve.Label = "f"
		plot.Paths = append(plot.Paths, picture.Path{Points: []picture.Point{{X: played.X, Y: plot.Y.Min}, played},
			Stroke: picture.Dotted, Ink: picture.Faint})
		if s.Phase.Shows(view.Gradient) && f.Update.Style != learner.Chosen {
			plot.Paths = append(plot.Paths, s.tangent(plot, played))
		}
		plot.Marks = []picture.Mark{
			{Role: picture.Learner, At: played, Glyph: picture.LearnerMarker(s.Focus), Ink: s.ink(), Label: s.Labels[s.Focus]},
		}
	case view.Witness:
		w := loss.WitnessOf(s.Game.Loss)
		plot.Paths = append(plot.Paths,
			picture.Path{Points: []picture.Point{on(w.A[0]), on(w.B[0])}, Stroke: picture.Fine, Ink: picture.Plain})
		plot.Marks = []picture.Mark{
			{At: picture.Point{X: w.Middle[0], Y: w.Chord()}, Glyph: picture.NextGlyph, Label: "chord"},
			{At: on(w.Middle[0]), Glyph: picture.RawGlyph, Ink: picture.Alert, Label: "above it"},
		}
		plot.Notes = []string{witnessNote(w)}
	default:
		plot.Marks = s.marks(func(x []float64) picture.Point { return on(x[0]) })
	}
	plot.Paths = append([]picture.Path{curve}, plot.Paths...)
	return plot
}

// tangent is the line of slope g through the point played, a quarter of the stage each way.
func (s stage) tangent(plot *picture.Plot, at picture.Point) picture.Path {
	run, slope := (plot.X.Max-plot.X.Min)/5, s.frame.Grad[0]
	run = min(run, (plot.Y.Max-plot.Y.Min)/2/math.Abs(slope))
	return picture.Path{Role: picture.Gradient, Stroke: picture.Fine, Ink: s.ink(),
		Points: []picture.Point{{X: at.X - run, Y: at.Y - slope*run}, {X: at.X + run, Y: at.Y + slope*run}}}
}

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
