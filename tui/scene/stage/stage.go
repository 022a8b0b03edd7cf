// Package stage makes the picture of one round: the set, the loss and the step,
// in one, two or many dimensions.
package stage

import (
	"fmt"

	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/loss"
	"ogdlab/sim/notation"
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
		return empty("Stage", fmt.Sprintf("%s diverged at round %s: its numbers overflowed. A smaller step may mend it.",
			s.Labels[s.Focus], notation.Count(st.frame.DivergedAt)))
	case s.Stage == view.StepSizes:
		return st.stepSizes()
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

func empty(title, why string) *picture.Plot {
	return &picture.Plot{
		Caption: picture.Caption{Title: title, Notes: []string{why}}, X: picture.Span(""), Y: picture.Span(""), Bare: true,
	}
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
			return surface{title: "no loss yet"}
		}
		at, exact := s.Track().Landscape(s.Revealed(), budget)
		if !exact {
			return surface{"total loss, sampled", at}
		}
		return surface{"total loss so far", at}
	case view.MeanLoss:
		data, title := s.Game.Data(), "F, the mean loss"
		if s.Analysis != nil && s.Analysis.Study.Summed != nil {
			return surface{title, s.Analysis.Study.Summed}
		}
		rows := data.Table[:min(data.Len(), budget)*data.Columns]
		if data.Len() > budget {
			title = fmt.Sprintf("mean loss of the first %d rows", budget)
		}
		return surface{title, func(x []float64) float64 { return loss.Mean(s.Game.Loss, x, rows, data.Columns, nil) }}
	case view.Witness:
		return surface{"not convex", s.ofRow(loss.WitnessOf(s.Game.Loss).Row)}
	}
	if !s.Phase.Shows(view.Reveal) {
		return surface{title: "the loss is hidden"}
	}
	return surface{"this round's loss", s.ofRow(s.frame.Row)}
}

// steps reports whether the stage shows the learner's move.
func (s stage) steps() bool { return s.Phase.Shows(view.Step) && s.Stage != view.Witness }

// projects reports whether the stage shows a projection.
func (s stage) projects() bool { return s.steps() && s.Phase.Shows(view.Project) && s.frame.Projected }

// marks returns the best point and each learner, placed by at, with the focused learner last.
func (s stage) marks(at func([]float64) picture.Point) (marks []picture.Mark) {
	if s.Stage == view.MeanLoss && s.Analysis != nil {
		marks = append(marks, picture.Mark{Role: picture.BestPoint, At: at(s.Analysis.Study.Optimum.Point),
			Glyph: picture.BestGlyph, Ink: picture.Best, Label: "F*"})
	} else if best, known := s.Best(); known {
		marks = append(marks, picture.Mark{Role: picture.BestPoint, At: at(best.Point),
			Glyph: picture.BestGlyph, Ink: picture.Best, Label: "best"})
	}
	for _, i := range s.Order() {
		if s.Frames[i].DivergedAt == 0 {
			marks = append(marks, picture.Mark{Role: picture.Learner, At: at(s.Frames[i].Played),
				Glyph: picture.LearnerMarker(i), Ink: picture.LearnerInk(i), Label: s.Labels[i]})
		}
	}
	return marks
}

func (s stage) ink() picture.Ink { return picture.LearnerInk(s.Focus) }

func witnessNote(w *loss.Witness) string {
	return fmt.Sprintf("Midway the loss is %s, above the chord's %s.",
		notation.Number(w.AtMiddle), notation.Number(w.Chord()))
}
