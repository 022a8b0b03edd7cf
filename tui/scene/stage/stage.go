// Package stage makes the picture of one round: the set, the loss and the step,
// in one, two or many dimensions.
package stage

import (
	"fmt"

	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/loss"
	"ogdlab/sim/notation"
	"ogdlab/sim/stream"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
)

// stage is a scene with the focused learner's round at hand.
type stage struct {
	*scene.Scene
	frame  *sim.Frame
	detail int // about how many samples to take across the picture
}

// Picture returns the scene's stage, with curves sampled about detail times across.
func Picture(s *scene.Scene, detail int) picture.Picture {
	st := stage{s, s.Frame(), max(detail, 16)}
	switch dim := s.Game.Dim(); {
	case st.frame.DivergedAt > 0:
		return picture.Empty("Stage",
			fmt.Sprintf("%s diverged at round %s: its numbers overflowed. A smaller step may mend it.",
				s.Labels[s.Focus], notation.Count(st.frame.DivergedAt)))
	case s.Stage == view.StepSizes:
		return st.stepSizes()
	case s.Stage == view.Inside && st.frame.Update.Inside != nil:
		return st.inside()
	case s.Stage == view.Inside: // this learner has none
		usual := *s
		usual.Stage = view.RoundLoss
		return Picture(&usual, detail)
	case s.Stage == view.Players && st.frame.Contest != nil:
		return st.players()
	case s.Stage == view.Landings:
		return st.landings()
	case s.Stage == view.Moves:
		return st.moves()
	case s.Stage == view.Predictions:
		return st.predictions()
	case s.Stage == view.Examples && s.File.View.ImageWidth != nil:
		return st.images()
	case s.Stage == view.Examples:
		return st.examples()
	case dim == 1:
		return st.line()
	case dim == 2:
		return st.plane(nil)
	case dim == 3 && s.Game.Set.Kind().SumsToOne:
		return st.triangle()
	}
	return st.weights()
}

// surface is the function that a stage of one or two dimensions draws.
type surface struct {
	title string
	at    func(x []float64) float64 // nil while the loss is hidden
}

func (s stage) ofRow(row []float64) func([]float64) float64 {
	grad := make([]float64, s.Game.Dim())
	return func(x []float64) float64 { return s.Game.Loss.Eval(x, row, grad) }
}

// surface returns the loss that the scene asks for. Its cost is kept to about budget rows an evaluation.
func (s stage) surface(budget int) surface {
	switch s.Stage {
	case view.TotalLoss:
		if s.Revealed() == 0 {
			return surface{title: "No loss yet"}
		}
		at, exact := s.Track().Landscape(s.Revealed(), budget)
		if !exact {
			return surface{"Total loss of each x, sampled", at}
		}
		return surface{"Total loss of each x so far", at}
	case view.MeanLoss:
		data, title := s.Game.Data(), "F, the mean loss"
		if s.Analysis != nil && s.Analysis.Study.Summed != nil {
			return surface{title, s.Analysis.Study.Summed}
		}
		rows := data.Table[:min(data.Len(), budget)*data.Columns]
		if data.Len() > budget {
			title = fmt.Sprintf("Mean loss of the first %d rows", budget)
		}
		return surface{title, func(x []float64) float64 { return loss.Mean(s.Game.Loss, x, rows, data.Columns, nil) }}
	case view.Witness:
		return surface{"Not convex", s.ofRow(loss.WitnessOf(s.Game.Loss).Row)}
	}
	if !s.Phase.Shows(view.Reveal) {
		return surface{title: "The loss is still hidden"}
	}
	if s.Game.Dim() == 2 && s.Game.Row() == loss.Gradient {
		return surface{"This round's move", s.ofRow(s.frame.Row)}
	}
	if s.unchanging() {
		return surface{"The loss, the same every round", s.ofRow(s.frame.Row)}
	}
	return surface{"This round's loss", s.ofRow(s.frame.Row)}
}

// unchanging reports whether every round has the same loss.
func (s stage) unchanging() bool {
	listed, ok := s.Game.Stream.(stream.Listed)
	return ok && !listed.Reacts() && len(listed.Listing()) == listed.Width()
}

// target returns the point that this round's loss measures from, and its name, if there is one to show.
func (s stage) target() (at []float64, name string) {
	switch {
	case s.Stage != view.RoundLoss || !s.Phase.Shows(view.Reveal) || s.Game.Row() != loss.Target:
		return nil, ""
	case s.Game.Stream.Reacts():
		return s.frame.Row, "adversary's target"
	}
	return s.frame.Row, "target"
}

// best returns the mark of the best point, placed by at, if that is known.
func (s stage) best(at placing) []picture.Mark {
	mark := picture.Mark{Role: picture.BestPoint, Glyph: picture.BestGlyph, Ink: picture.Best, Label: "best fixed point"}
	best, known := s.Best()
	if s.Stage == view.MeanLoss && s.Analysis != nil {
		best, known = s.Analysis.Study.Optimum, true
	}
	if s.Stage == view.MeanLoss || s.unchanging() {
		mark.Label = "minimum"
	}
	if !known {
		return nil
	}
	mark.At = at(best.Point)
	return []picture.Mark{mark}
}

// company returns the learners who share the stage, the focused one last.
// Against a stream that reacts, each has its own.
func (s stage) company() []int {
	if s.Game.Stream.Reacts() {
		return []int{s.Focus}
	}
	return s.Order()
}

// placing takes a point of the game to the picture.
type placing func(x []float64) picture.Point

// learnerAt returns learner i's mark.
func (s stage) learnerAt(i int, at picture.Point) picture.Mark {
	return picture.Mark{Role: picture.Learner, At: at, Glyph: s.Ink(i).Marker(), Ink: s.Ink(i), Label: s.Labels[i]}
}

func (s stage) ink() picture.Ink { return s.Ink(s.Focus) }

func witnessNote(w *loss.Witness) string {
	return fmt.Sprintf("Midway the loss is %s, above the chord's %s.",
		notation.Number(w.AtMiddle), notation.Number(w.Chord()))
}
