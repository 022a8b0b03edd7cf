package stage

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios/view"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/notation"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
)

// Rescaled returns the stage in the coordinates P⁻¹x of a preconditioned learner.
func Rescaled(s *scene.Scene, detail int) picture.Picture {
	seen := *s
	seen.Focus, seen.Stage = s.Preconditioned(), view.MeanLoss
	spec, title := seen.Spec(), "After rescaling by P"
	caption := picture.Caption{Title: title}
	if s.Analysis != nil {
		caption.Footnote = "condition number " + condition(s, spec.Word(learner.Precondition))
	}
	p := spec.Preconditioner(s.Game)
	if s.Game.Dim() != 2 || seen.Frame().DivergedAt > 0 {
		return &picture.Bars{Caption: caption, Names: s.Names, Log: true,
			Series: []picture.BarSeries{{Label: "P", Values: p, Ink: s.Ink(seen.Focus)}}}
	}
	plot := stage{&seen, seen.Frame(), max(detail, 16)}.plane(p)
	plot.Caption = caption
	return plot
}

func condition(s *scene.Scene, preconditioner string) string {
	if κ := s.Analysis.Conditions[preconditioner]; κ < 1e14 {
		return notation.Number(κ)
	}
	return "infinite"
}

// plane is the stage in two dimensions, seen in the coordinates x/p unless p is nil.
func (s stage) plane(p []float64) *picture.Plot {
	surface, shown := s.surface(200), s.cast(p != nil)
	if p == nil {
		p = []float64{1, 1}
	}
	at := func(x []float64) picture.Point { return picture.Point{X: x[0] / p[0], Y: x[1] / p[1]} }
	plot := &picture.Plot{Caption: picture.Caption{Title: surface.title}, Square: true, Measured: s.Details}
	plot.X, plot.Y = s.field(at, shown)
	// Contours that moved every round would distract from an arrow or a target that says the same.
	told := s.Game.Row() == loss.Gradient || s.Game.Row() == loss.Target && s.Phase == view.Whole && !s.unchanging()
	if surface.at != nil && (s.Stage != view.RoundLoss || !told) {
		x := make([]float64, 2)
		target, _ := s.target()
		confined := s.Stage != view.MeanLoss && (target == nil || s.Game.Set.Holds(target)) &&
			len(s.Game.Set.Comparator().Outline()) > 2
		plot.Paths = append(plot.Paths, s.contours(plot, func(q picture.Point) bool {
			x[0], x[1] = q.X*p[0], q.Y*p[1]
			return !confined || s.Game.Set.Holds(x)
		}, func(q picture.Point) float64 {
			x[0], x[1] = q.X*p[0], q.Y*p[1]
			return surface.at(x)
		}))
	}
	s.addSet(plot, at)
	switch {
	case s.Stage == view.Witness:
		w := loss.WitnessOf(s.Game.Loss)
		plot.Paths = append(plot.Paths,
			picture.Path{Points: []picture.Point{at(w.A), at(w.B)}, Stroke: picture.Fine, Ink: picture.Alert})
		plot.Marks = []picture.Mark{{At: at(w.Middle), Glyph: picture.RawGlyph, Ink: picture.Alert, Label: "midway"}}
		plot.Notes = []string{witnessNote(w)}
		return plot
	case s.Stage == view.MeanLoss && s.Analysis != nil && len(s.Analysis.Conditions) > 0:
		plot.Footnote = "condition number " + condition(s.Scene, "")
	}
	s.addTarget(plot, at)
	s.addGradient(plot, at)
	s.addPlay(plot, at, shown)
	return plot
}

// cast returns the learners to draw, the focused one last. Beside the rescaled
// view, each of the two pictures shows those who play in its coordinates.
func (s stage) cast(rescaled bool) []int {
	if rescaled {
		return []int{s.Focus}
	}
	return slices.DeleteFunc(s.company(), func(i int) bool {
		return s.Pane == view.RescaledPane && i != s.Focus && s.Specs[i].Given(learner.Precondition)
	})
}

// addSet fills the set, unless it holds all of the view. A free set has only the rim of its comparators.
func (s stage) addSet(plot *picture.Plot, at placing) {
	var outline []picture.Point
	for _, corner := range s.Game.Set.Comparator().Outline() {
		outline = append(outline, at(corner))
	}
	region := theSet(outline, "the set")
	switch best, _ := s.Best(); {
	case len(outline) == 2:
		plot.Paths = append(plot.Paths,
			picture.Path{Role: picture.TheSet, Points: outline, Stroke: picture.Heavy, Ink: picture.Ground})
	case !set.IsBounded(s.Game.Set) && best.OnEdge(s.Game.Set):
		plot.Paths = append(plot.Paths, picture.Path{
			Role: picture.TheSet, Points: append(outline, outline[0]),
			Stroke: picture.Dotted, Ink: picture.Ground, Label: "R from x₁",
		})
	case !set.IsBounded(s.Game.Set):
	case s.Stage == view.MeanLoss:
		if len(s.Track().Overshoots()) > 0 {
			plot.Paths = append(plot.Paths, picture.Path{
				Role: picture.TheSet, Points: append(outline, outline[0]),
				Stroke: picture.Fine, Ink: picture.Ground, Label: "the set",
			})
		}
	default:
		region.Edged = true
		plot.Regions = append(plot.Regions, region)
	}
}

// field returns the part of the plane to show. With F on stage, that holds its minimum and the paths to it.
func (s stage) field(at placing, shown []int) (across, up picture.Axis) {
	spans, margin := [2]picture.Axis{s.span(0), s.span(1)}, 1.1
	if !set.IsBounded(s.Game.Set) {
		margin = 1.25
	}
	if s.Stage == view.MeanLoss && s.Analysis != nil {
		for j, least := range s.Analysis.Study.Optimum.Point {
			start := s.Game.Start[j]
			reached := []float64{start, least, least + (least-start)*0.6}
			for _, i := range shown {
				for _, stretch := range s.Line.Tracks[i].Window(1, s.Game.Rounds) {
					reached = append(reached, stretch.Points[j].Low, stretch.Points[j].High)
				}
			}
			all := picture.Span("", reached...)
			spans[j] = picture.Span("", max(all.Min, spans[j].Min), min(all.Max, spans[j].Max), least)
		}
		margin = 1.15
	}
	corners := [][]float64{{spans[0].Min, spans[1].Min}, {spans[0].Max, spans[1].Max}}
	a, b := at(corners[0]), at(corners[1])
	least := max(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y)) / 8 // a flat field still has some height
	axis := func(name string, from, to float64) picture.Axis {
		return picture.Span(name, from, to, (from+to)/2-least, (from+to)/2+least).Widen(margin)
	}
	return axis(s.Names[0], a.X, b.X), axis(s.Names[1], a.Y, b.Y)
}

// addTarget marks the target and, if it moves smoothly, where it has been.
func (s stage) addTarget(plot *picture.Plot, at placing) {
	target, name := s.target()
	if target == nil {
		return
	}
	const smooth = 8
	if past := s.latest(slices.Collect(slices.Chunk(s.Track().RecentRows(s.Round, 64), len(target))),
		at); len(past) > smooth {
		plot.Paths = append(plot.Paths,
			picture.Path{Role: picture.TheLoss, Points: past, Stroke: picture.Dotted, Ink: picture.Loss,
				Label: "target's path"})
	}
	plot.Marks = append(plot.Marks,
		picture.Mark{Role: picture.TheLoss, At: at(target), Glyph: '+', Ink: picture.Loss, Label: name})
}

// addGradient draws g's direction, at a fixed share of the stage's size. A whole
// round has it only where no contour shows the loss.
func (s stage) addGradient(plot *picture.Plot, at placing) {
	f, length := s.frame, vec.Norm(s.frame.Grad)
	shown := s.Phase == view.Gradient || s.Phase == view.Step ||
		s.Phase.Shows(view.Reveal) && s.Game.Row() == loss.Gradient
	if s.Stage != view.RoundLoss || !shown || length == 0 {
		return
	}
	size := min(plot.X.Max-plot.X.Min, plot.Y.Max-plot.Y.Min) / 5
	tip := floats.AddScaledTo(make([]float64, 2), f.Played, size/length, f.Grad)
	plot.Paths = append(plot.Paths, picture.Path{
		Role: picture.Gradient, Points: []picture.Point{at(f.Played), at(tip)},
		Stroke: picture.Pointer, Ink: picture.Loss, Label: "gradient",
	})
}

// onTriangle places three weights. Distances within the simplex are true, and a
// point off it is seen from straight above.
func onTriangle(x []float64) picture.Point {
	return picture.Point{X: (x[1] - x[0]) / math.Sqrt2, Y: (2*x[2] - x[0] - x[1]) / math.Sqrt(6)}
}

// triangle is the stage of the simplex in three dimensions.
func (s stage) triangle() *picture.Plot {
	at := onTriangle
	plot := &picture.Plot{
		Caption: picture.Caption{Title: "Every mix of the three"}, Square: true, Bare: true,
		X: picture.Span("", -0.8, 0.8), Y: picture.Span("", -0.68, 1.08),
	}
	region := theSet(nil, "")
	region.Edged = true
	for k, name := range s.Names {
		vertex := make([]float64, 3)
		vertex[k] = 1
		corner := at(vertex)
		region.Points = append(region.Points, corner)
		beyond := func(gap float64) picture.Point {
			return picture.Point{X: 0.8 * corner.X, Y: corner.Y + math.Copysign(gap, corner.Y)}
		}
		plot.Marks = append(plot.Marks, picture.Mark{At: beyond(0.1), Ink: picture.Ground, Label: "all " + name})
		if s.Phase.Shows(view.Reveal) {
			plot.Marks = append(plot.Marks, picture.Mark{At: beyond(0.22), Ink: picture.Loss, Label: s.outcome(k)})
		}
	}
	plot.Regions = []picture.Region{region}
	corners := plot.Marks
	plot.Marks = nil
	s.addPlay(plot, at, s.company())
	plot.Marks = append(plot.Marks, corners...) // last, so that their labels have first choice of place
	return plot
}

// outcome says how this round goes for the k-th corner of a simplex.
func (s stage) outcome(k int) string {
	if s.Spec().Kind.Sees == learner.Value && s.frame.Played[k] == 0 {
		return "unseen"
	}
	if s.Game.Row() == loss.Returns {
		return "today ×" + notation.Number(s.frame.Row[k])
	}
	corner := make([]float64, s.Game.Dim())
	corner[k] = 1
	return "loses " + notation.Number(s.ofRow(s.frame.Row)(corner))
}
