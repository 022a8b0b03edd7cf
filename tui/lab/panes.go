package lab

import (
	"fmt"
	"slices"

	"ogdlab/scenarios/view"
	"ogdlab/sim/proof"
	"ogdlab/tui/chart"
	"ogdlab/tui/curves"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
	"ogdlab/tui/stage"
	"ogdlab/tui/theme"
	"ogdlab/tui/words"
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
	case view.RescaledPane:
		return stage.Rescaled(s, detail)
	}
	return nil
}

// drawPanes shows the stage beside the chosen pane, and on a large terminal two more beneath.
func (m *Model) drawPanes(a chart.Area) {
	s := m.scene
	wordy := s.Pane == view.ProofPane || s.Pane == view.BatchPane
	beside := s.Pane
	if beside == view.StagePane {
		beside = view.ChartPane
	}
	switch {
	case s.Full || a.Width < 64 || wordy && a.Width < 120:
		m.drawPane(a, s.Pane)
	case a.Width < 120 || a.Height < 28 || a.Theme.Projector:
		width := a.Width * 9 / 20
		if wordy {
			width = min(width, a.Width-80)
		}
		left, right := a.CutLeft(width)
		m.drawPane(left, view.StagePane)
		m.drawPane(right, beside)
	default:
		top, bottom := a.CutBottom(max(15, a.Height*2/5))
		extra := m.extraPane()
		if extra == view.RescaledPane { // before and after belong side by side
			extra, beside = view.ChartPane, view.RescaledPane
		} else {
			beside = view.ChartPane
		}
		left, right := top.CutLeft(a.Width * 9 / 20)
		m.drawPane(left, view.StagePane)
		m.drawPane(right, beside)
		if left, right = bottom.CutLeft(min(a.Width*9/20, a.Width-80)); extra == "" {
			left = bottom
		} else {
			m.drawPane(right, extra)
		}
		m.drawPane(left, view.IteratesPane)
	}
}

// extraPane is the fourth pane of a large terminal: the one chosen, or else the most telling.
func (m *Model) extraPane() view.Pane {
	s := m.scene
	for _, pane := range []view.Pane{s.Pane, s.View().Pane} {
		if slices.Index(view.Panes, pane) > 2 && slices.Contains(s.Panes(), pane) {
			return pane
		}
	}
	if s.Game.Data() != nil {
		return view.BatchPane
	}
	if proof.Covers(s.Spec()) == nil && s.Track().Audited() {
		return view.ProofPane
	}
	return ""
}

func (m *Model) drawPane(a chart.Area, pane view.Pane) {
	s := m.scene
	m.places.panes[pane] = a
	border := theme.Faint
	if pane == s.Pane {
		border = theme.Muted
	}
	number := chart.Say(theme.Accent.Bold(), fmt.Sprint(slices.Index(view.Panes, pane)+1, " "))
	box := func(title string) chart.Area { return a.Box(number.And(theme.Strong, title), border) }
	switch pane {
	case view.ProofPane:
		drawProof(box("The proof, with u the best fixed point so far").Inset(1, 0), s)
	case view.BatchPane:
		inside := box("Online to batch").Inset(1, 0)
		if s.Extras == nil {
			inside.Centre(chart.Say(theme.Muted, "Working out F…"))
			return
		}
		lines := slices.Concat([]chart.Line{words.Optimum(s)}, words.Progress(s, s.Focus), words.Needs(s, m.epsilon))
		if len(lines) > inside.Height {
			lines = slices.DeleteFunc(lines, func(line chart.Line) bool { return line == nil })
		}
		inside.WriteAll(lines)
	default:
		p := Picture(s, pane, 2*a.Width)
		a.DrawBoxed(p, number, border)
		if key := map[view.Pane]string{view.StagePane: "v", view.ChartPane: "c"}[pane]; key != "" {
			_, corner := a.Inset(1, 0).CutLeft(a.Span(number) + a.Measure(p.Heading().Title) + 2)
			hint := chart.Say(theme.Accent.Bold(), " "+key)
			corner.WriteRight(0, corner.Fit(hint.And(theme.Muted, " next view "), hint.And(theme.Muted, " ▸ "), nil))
		}
	}
}
