package lab

import (
	"ogdlab/scenarios/view"
	"ogdlab/tui/chart"
	"ogdlab/tui/theme"
)

// These let another screen lay out the lab's parts for itself. Both need a Scene.

// DrawPane draws one pane in its frame, less the digit that chooses it in the lab.
func (m *Model) DrawPane(a chart.Area, pane view.Pane) {
	m.places.panes = map[view.Pane]chart.Area{}
	m.drawPane(a, pane)
	a.Sub(1, 0, 2, 1).Fill('─', theme.Muted)
}

// Summary is the sentence on the phase or, for a whole round, each learner's regret.
func (m *Model) Summary(a chart.Area) []chart.Line { return m.summary(a) }
