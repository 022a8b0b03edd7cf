package stage

import (
	"ogdlab/scenarios/view"
	"ogdlab/sim/learner"
	"ogdlab/tui/picture"
)

// steps reports whether the stage shows the learner's move.
func (s stage) steps() bool { return s.Phase.Shows(view.Step) && s.Stage != view.Witness }

// projects reports whether the stage shows a projection.
func (s stage) projects() bool {
	return s.steps() && s.Phase.Shows(view.Project) && s.frame.Projected && s.frame.Update.Style != learner.Multiplicative
}

// stepEnd is where the step's arrow points: x′, unless that is only weights yet to be rescaled.
func (s stage) stepEnd() []float64 {
	if s.frame.Update.Style == learner.Multiplicative {
		return s.frame.Next
	}
	return s.frame.Raw
}

// progress returns how much of the step and of the projection has been shown, each from 0 to 1.
func (s stage) progress() (step, projection float64) {
	eased := func(share float64) float64 {
		share = min(max(share, 0), 1)
		return share * share * (3 - 2*share)
	}
	switch played := 1 - s.Unplayed; {
	case s.Phase == view.Project:
		return 1, eased(played)
	case s.projects(): // with a short rest at x′
		return eased(played / 0.5), eased((played - 0.6) / 0.4)
	default:
		return eased(played), 1
	}
}

// move draws the focused learner's step from x to x′, and its projection from
// a point back, which is x′ or stands for it, to the next point.
func (s stage) move(layer *picture.Layer, x, raw, back, next picture.Point, named bool) {
	if !s.steps() {
		return
	}
	name := func(text string) string {
		if named && s.Unplayed == 0 {
			return text
		}
		return ""
	}
	stepped, projected := s.progress()
	tip := picture.Mark{Role: picture.Projection, At: x.Towards(raw, stepped), Glyph: picture.NextGlyph, Ink: s.ink()}
	layer.Paths = append(layer.Paths, arrow(picture.Step, x, tip.At, s.ink(), ""))
	if s.projects() || s.Phase == view.Step && s.frame.Update.Style == learner.Additive {
		label := "x′"
		if s.frame.Projected {
			label = "x′, outside"
		}
		layer.Marks = append(layer.Marks, picture.Mark{
			Role: picture.Step, At: tip.At, Glyph: picture.RawGlyph, Ink: s.ink(), Label: name(label),
		})
		if !s.projects() || projected == 0 {
			return
		}
		tip.At, tip.Ink = back.Towards(next, projected), picture.Good
		layer.Paths = append(layer.Paths, arrow(picture.Projection, back, tip.At, picture.Good, ""))
	}
	tip.Label = name("next")
	if s.projects() {
		tip.Label = name("projected")
	}
	layer.Marks = append(layer.Marks, tip)
}
