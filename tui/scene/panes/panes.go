// Package panes finds the picture that each pane shows.
package panes

import (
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
