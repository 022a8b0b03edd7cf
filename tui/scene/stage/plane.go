package stage

import (
	"math"
	"slices"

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
	spec, title := seen.Spec(), "After P: "+seen.Labels[seen.Focus]
	caption := picture.Caption{Title: title}
	if s.Analysis != nil {
		caption.Footnote = "condition number " + condition(s, spec.Word(learner.Precondition)) + ", from " + condition(s, "")
	}
	p := spec.Preconditioner(s.Game)
	if s.Game.Dim() != 2 || seen.Frame().DivergedAt > 0 {
		return &picture.Bars{Caption: caption, Names: s.Names, Log: true,
			Series: []picture.BarSeries{{Label: "P", Values: p, Ink: picture.LearnerInk(seen.Focus)}}}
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
	surface, rescaled := s.surface(200), p != nil
	if !rescaled {
		p = []float64{1, 1}
	}
	at := func(x []float64) picture.Point { return picture.Point{X: x[0] / p[0], Y: x[1] / p[1]} }
	plot := &picture.Plot{Caption: picture.Caption{Title: "Stage: " + surface.title}, Square: true}
	plot.X, plot.Y = s.field(at)
	if surface.at != nil {
		x, squares := make([]float64, 2), min(max(s.detail/2, 24), 56)
		if s.Stage != view.RoundLoss && s.Game.Loss.Kind().Effort == loss.FromRows { // each height is a sum over rows
			squares = 28
		}
		plot.Paths = append(plot.Paths, contours(func(q picture.Point) float64 {
			x[0], x[1] = q.X*p[0], q.Y*p[1]
			return surface.at(x)
		}, plot.X.Widen(2*plot.Y.Extent()/plot.X.Extent()), plot.Y.Widen(
			plot.X.Extent()/plot.Y.Extent()), squares, 6+s.detail/50))
	}
	edge := picture.Path{Role: picture.TheSet, Stroke: picture.Fine, Ink: picture.Plain}
	if !set.IsBounded(s.Game.Set) {
		edge.Stroke, edge.Ink = picture.Dotted, picture.Muted
	}
	outline := s.Game.Set.Comparator().Outline()
	if len(outline) > 2 {
		outline = append(outline, outline[0])
	}
	for _, corner := range outline {
		edge.Points = append(edge.Points, at(corner))
	}
	plot.Paths = append(plot.Paths, edge)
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
	case s.Stage == view.RoundLoss && s.Phase.Shows(view.Reveal) && s.Game.Row() == loss.Target:
		plot.Marks = []picture.Mark{{Role: picture.TheLoss, At: at(s.frame.Row), Glyph: '+', Ink: picture.Loss, Label: "z"}}
	}
	s.addPlay(plot, at, s.frame.Grad, rescaled)
	return plot
}

// field returns the part of the plane to show. That is the set, unless the set
// is free or F is on stage: then it is where the start lies about the minimum.
func (s stage) field(at func([]float64) picture.Point) (across, up picture.Axis) {
	lower, upper := s.Game.Set.Comparator().Bounds()
	corners, margin := [][]float64{lower, upper}, 1.3
	if s.Stage == view.MeanLoss && s.Analysis != nil {
		if start, least := s.Game.Start, s.Analysis.Study.Optimum.Point; !slices.Equal(start, least) {
			corners = [][]float64{start, {2*least[0] - start[0], 2*least[1] - start[1]}}
			margin = 1.25
		}
	} else if !set.IsBounded(s.Game.Set) {
		x, y := s.travels(0), s.travels(1)
		corners, margin = [][]float64{{x.Min, y.Min}, {x.Max, y.Max}}, 1.8
	}
	a, b := at(corners[0]), at(corners[1])
	least := max(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y)) / 8 // a flat field still has some height
	axis := func(name string, from, to float64) picture.Axis {
		return picture.Span(name, from, to, (from+to)/2-least, (from+to)/2+least).Widen(margin)
	}
	return axis(s.Names[0], a.X, b.X), axis(s.Names[1], a.Y, b.Y)
}

// addPlay draws the trails, the gradient, the step and the projection, and marks the points.
// With alone set it leaves the other learners out.
func (s stage) addPlay(plot *picture.Plot, at func([]float64) picture.Point, grad []float64, alone bool) {
	f, marks := s.frame, s.marks(at)
	for _, i := range s.Order() {
		trail := picture.Path{Role: picture.Trail, Stroke: picture.Dotted, Ink: picture.LearnerInk(i)}
		for _, x := range s.Frames[i].Trail {
			trail.Points = append(trail.Points, at(x))
		}
		if i == s.Focus || !alone && !s.Specs[i].Kind.Leads { // the leader's jumps would cover the stage
			if s.Stage == view.MeanLoss || len(s.Specs) > 1 {
				trail.Stroke = picture.Fine
			}
			plot.Paths = append(plot.Paths, trail)
		}
	}
	from := at(f.Played)
	if length := vec.Norm(grad); s.Stage == view.RoundLoss && s.Phase.Shows(view.Gradient) &&
		length > 0 && f.Update.Style != learner.Chosen {
		// The arrow gives g's direction; its length is a fixed share of the stage.
		tip := make([]float64, len(grad))
		size := min(plot.X.Max-plot.X.Min, plot.Y.Max-plot.Y.Min) / 4
		for j, g := range grad {
			tip[j] = f.Played[j] + size*g/length
		}
		plot.Paths = append(plot.Paths, picture.Path{Role: picture.Gradient, Points: []picture.Point{from, at(tip)},
			Stroke: picture.Arrow, Ink: picture.Loss, Label: "g"})
	}
	if s.steps() && f.Update.Style != learner.Multiplicative {
		plot.Paths = append(plot.Paths, picture.Path{Role: picture.Step,
			Points: []picture.Point{from, at(f.Raw)}, Stroke: picture.Fine, Ink: s.ink()})
		if f.Projected || s.Phase == view.Step {
			plot.Marks = append(plot.Marks,
				picture.Mark{Role: picture.Step, At: at(f.Raw), Glyph: picture.RawGlyph, Ink: s.ink(), Label: "x′"})
		}
	}
	if s.projects() {
		plot.Paths = append(plot.Paths, picture.Path{Role: picture.Projection,
			Points: []picture.Point{at(f.Raw), at(f.Next)}, Stroke: picture.Fine, Ink: picture.Good})
	}
	if s.projects() || s.Phase == view.Project {
		plot.Marks = append(plot.Marks, picture.Mark{Role: picture.Projection, At: at(f.Next),
			Glyph: picture.NextGlyph, Ink: picture.Good, Label: "next"})
	}
	if s.Game.Data() != nil && s.Stage != view.MeanLoss {
		plot.Marks = append(plot.Marks,
			picture.Mark{At: at(f.Average), Glyph: picture.AverageGlyph, Ink: s.ink(), Label: "x̄"})
	}
	for _, mark := range marks {
		if !alone || mark.Role == picture.BestPoint || mark.Ink == s.ink() {
			plot.Marks = append(plot.Marks, mark)
		}
	}
}

// triangle is the stage of the simplex in three dimensions.
func (s stage) triangle() *picture.Plot {
	// Distances within the simplex are true, and a point off it is seen from straight above.
	at := func(x []float64) picture.Point {
		return picture.Point{X: (x[1] - x[0]) / math.Sqrt2, Y: (2*x[2] - x[0] - x[1]) / math.Sqrt(6)}
	}
	plot := &picture.Plot{Caption: picture.Caption{Title: "Stage: the simplex"}, Square: true, Bare: true,
		X: picture.Span("", -0.85, 0.85), Y: picture.Span("", -0.54, 0.94)}
	edge := picture.Path{Role: picture.TheSet, Stroke: picture.Fine}
	for k := range 4 {
		vertex := make([]float64, 3)
		vertex[k%3] = 1
		edge.Points = append(edge.Points, at(vertex))
		if k < 3 {
			label := s.Names[k]
			if s.Phase.Shows(view.Reveal) {
				label += ": " + notation.Number(s.frame.Row[k])
			}
			outside := picture.Point{X: at(vertex).X * 1.12, Y: at(vertex).Y * 1.15}
			plot.Marks = append(plot.Marks, picture.Mark{At: outside, Ink: picture.Loss, Label: label})
		}
	}
	plot.Paths = []picture.Path{edge}
	corners := plot.Marks
	plot.Marks = nil
	s.addPlay(plot, at, nil, false)
	plot.Marks = append(plot.Marks, corners...)
	return plot
}
