// Package panes finds the picture that each pane shows.
package panes

import (
	"context"
	"fmt"
	"strings"

	"ogdlab/scenarios/view"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/curves"
	"ogdlab/tui/scene/proofs"
	"ogdlab/tui/scene/stage"
)

// Picture returns what a pane shows, with curves sampled about detail times across, or nil for a pane of text.
func Picture(s *scene.Scene, pane view.Pane, detail int) picture.Picture {
	switch pane {
	case view.StagePane:
		return stage.Picture(s, detail)
	case view.ChartPane:
		return curves.Chart(s)
	case view.IteratesPane:
		return curves.Iterates(s)
	case view.ProofPane:
		return proofs.Picture(s, detail)
	case view.RescaledPane:
		return stage.Rescaled(s, detail)
	}
	return nil
}

// Frames returns the picture of a scene's pane from each of some views, on axes that hold them all.
func Frames(ctx context.Context, s *scene.Scene, states []view.State, detail int) (frames []picture.Picture, err error) {
	var plots []*picture.Plot
	var across, up []float64
	for _, state := range states {
		next := scene.New(s.Scenario, s.Line, state, s.Analysis)
		next.Seeds = s.Seeds
		next, err = scene.Finish(ctx, next, nil)
		if err != nil {
			return nil, err
		}
		p := Picture(next, s.Pane, detail)
		p.Heading().Title = strings.TrimSuffix(fmt.Sprintf("Round %d, %s", state.Round, state.Phase), ", ") + ". " + p.Heading().Title
		if plot, ok := p.(*picture.Plot); ok && len(plot.Paths)+len(plot.Marks) > 0 {
			plots = append(plots, plot)
			across, up = append(across, plot.X.Min, plot.X.Max), append(up, plot.Y.Min, plot.Y.Max)
		}
		frames = append(frames, p)
	}
	for _, plot := range plots {
		plot.X, plot.Y = plot.X.Around(across...), plot.Y.Around(up...)
	}
	return frames, nil
}
