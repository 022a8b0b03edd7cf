package course

import (
	"cmp"
	"slices"

	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/styled"
)

// roles holds what each part that a lesson can hide means in a picture.
var roles = map[lessons.Part][]picture.Role{
	lessons.BestPoint: {picture.BestPoint, picture.Regret},
	lessons.Guarantee: {picture.Guarantee},
	lessons.Learners:  {picture.Learner, picture.Trail},
	lessons.Moves:     {picture.Gradient, picture.Step, picture.Projection},
}

// sketch returns the setup's figures on axes of their own.
func (s *simulator) sketch() *picture.Plot {
	asked := s.setup.Sketch
	plot := &picture.Plot{Square: asked.Even, Bare: asked.X == "" && asked.Y == ""}
	plot.Measured = !plot.Bare
	var across, up []float64
	for _, d := range s.setup.Drawings {
		for _, p := range s.add(&plot.Layer, d) {
			across, up = append(across, p.X), append(up, p.Y)
		}
	}
	plot.X, plot.Y = picture.Span(asked.X, across...), picture.Span(asked.Y, up...)
	plot.X.Whole = slices.ContainsFunc(s.setup.Drawings, func(d lessons.Drawing) bool { return d.Shape == lessons.Bars })
	if plot.Bare { // otherwise the ticks leave room for labels
		plot.X, plot.Y = plot.X.Widen(1.06), plot.Y.Widen(1.12)
	}
	return plot
}

// annotate hides from a pane's plot what the setup hides, and adds what it draws there.
func (s *simulator) annotate(plot *picture.Plot, pane view.Pane) {
	for _, part := range s.setup.Hide {
		plot.Drop(roles[part]...)
	}
	if slices.Contains(s.setup.Hide, lessons.Moves) {
		plot.Inset = nil
	}
	if s.setup.Heading != "" && pane == s.scene().Pane {
		plot.Caption = picture.Caption{Title: s.setup.Heading}
	}
	for _, d := range s.setup.Drawings {
		if cmp.Or(d.On, s.scene().Pane) != pane {
			continue
		}
		for _, p := range s.add(&plot.Layer, d) {
			if d.Shape != lessons.Area {
				plot.X, plot.Y = plot.X.Around(plot.X.Min, plot.X.Max, p.X), plot.Y.Around(plot.Y.Min, plot.Y.Max, p.Y)
			}
		}
	}
}

// add puts a drawing on a layer, and returns the points that it reaches.
func (s *simulator) add(layer *picture.Layer, d lessons.Drawing) (points []picture.Point) {
	for _, p := range d.Points {
		points = append(points, picture.Point{X: p[0], Y: p[1]})
	}
	ink, glyph := s.ink(d.Ink)
	label := words.Prose(d.Label, styled.Plain).Spaced()
	switch d.Shape {
	case lessons.Point:
		layer.Marks = append(layer.Marks, picture.Mark{At: points[0], Glyph: glyph, Ink: ink, Label: label})
	case lessons.Note:
		layer.Marks = append(layer.Marks, picture.Mark{At: points[0], Ink: ink, Label: label})
	case lessons.Area:
		layer.Regions = append(layer.Regions, picture.Region{Points: points, Ink: ink, Edged: true, Label: label})
	case lessons.Bars:
		return addBars(layer, points, ink, label, !d.Dashed)
	default:
		stroke := map[lessons.Shape]picture.Stroke{
			lessons.Segment: picture.Fine, lessons.Arrow: picture.Pointer, lessons.Curve: picture.Heavy,
		}[d.Shape]
		if d.Dashed {
			stroke = picture.Dotted
		}
		layer.Paths = append(layer.Paths, picture.Path{Points: points, Stroke: stroke, Ink: ink, Label: label})
	}
	return points
}

// addBars stands a bar under each point, and writes the label over the first.
func addBars(layer *picture.Layer, tops []picture.Point, ink picture.Ink, label string, solid bool) []picture.Point {
	const halfWidth = 0.4
	var corners []picture.Point
	for _, top := range tops {
		outline := picture.Rectangle(top.X-halfWidth, 0, top.X+halfWidth, top.Y)
		layer.Regions = append(layer.Regions, picture.Region{Points: outline, Ink: ink, Solid: solid, Edged: !solid})
		corners = append(corners, outline...)
	}
	layer.Regions[len(layer.Regions)-len(tops)].Label = label
	return corners
}

// ink returns the colour that a lesson names, and the glyph of a point in it.
func (s *simulator) ink(name lessons.Ink) (picture.Ink, rune) {
	hues, focus := s.setup.Scenario.Hues, s.setup.State.Focus
	switch name {
	case "learner":
		ink := picture.LearnerInk(hues[focus])
		return ink, ink.Marker()
	case "rival":
		ink := picture.LearnerInk(hues[focus] + 1)
		if len(hues) > 1 {
			ink = picture.LearnerInk(hues[(focus+1)%len(hues)])
		}
		return ink, ink.Marker()
	case "best":
		return picture.Best, picture.BestGlyph
	case "alert":
		return picture.Alert, picture.RawGlyph
	}
	return map[lessons.Ink]picture.Ink{
		"muted": picture.Muted, "loss": picture.Loss, "good": picture.Good, "set": picture.Ground,
	}[name], picture.NextGlyph
}
