package board

import (
	"fmt"
	"slices"

	"ogdlab/scenarios/view"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/panes"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/styled"
)

// drawPanes shows the stage beside the chosen pane, and on a large terminal two more beneath.
func (b *Board) drawPanes(a cells.Area) {
	s := b.Scene()
	wordy := IsText(s.Pane)
	beside := s.Pane
	if beside == view.StagePane {
		beside = view.ChartPane
	}
	switch {
	case s.Full || a.Width < 64 || wordy && a.Width < 120:
		b.drawPane(a, s.Pane)
	case a.Width < 120 || a.Height < 28 || a.Theme.Projector:
		width := a.Width * 9 / 20
		if wordy {
			width = min(width, a.Width-80)
		}
		left, right := a.CutLeft(width)
		b.drawPane(left, view.StagePane)
		b.drawPane(right, beside)
	default:
		top, bottom := a.CutBottom(max(15, a.Height*2/5))
		extra := b.extraPane()
		if extra == view.RescaledPane { // before and after belong side by side
			extra, beside = view.ChartPane, view.RescaledPane
		} else {
			beside = view.ChartPane
		}
		left, right := top.CutLeft(a.Width * 9 / 20)
		b.drawPane(left, view.StagePane)
		b.drawPane(right, beside)
		left, right = bottom.CutLeft(min(a.Width*9/20, a.Width-80))
		if extra == "" {
			left = bottom
		} else {
			b.drawPane(right, extra)
		}
		b.drawPane(left, view.IteratesPane)
	}
}

// extraPane is the fourth pane of a large terminal: the one chosen, or else the most telling.
func (b *Board) extraPane() view.Pane {
	s := b.Scene()
	for _, pane := range []view.Pane{s.Pane, s.View().Pane} {
		if slices.Index(view.Panes, pane) > 2 && slices.Contains(s.Panes(), pane) {
			return pane
		}
	}
	if s.Game.Data() != nil {
		return view.BatchPane
	}
	if s.Spec().Proves() == nil && s.Track().Audited() {
		return view.ProofPane
	}
	return ""
}

func (b *Board) drawPane(a cells.Area, pane view.Pane) {
	s := b.Scene()
	b.places.panes[pane] = a
	border := styled.Faint
	if pane == s.Pane {
		border = styled.Muted
	}
	number := styled.Say(styled.Accent.Bold(), fmt.Sprint(slices.Index(view.Panes, pane)+1, " "))
	if IsText(pane) {
		DrawText(a, s, pane, number, border, b.Epsilon)
		return
	}
	p := panes.Picture(s, pane, 2*a.Width)
	a.DrawBoxed(p, number, border)
	if key := map[view.Pane]string{view.StagePane: "v", view.ChartPane: "c"}[pane]; key != "" {
		_, corner := a.Inset(1, 0).CutLeft(a.Span(number) + a.Measure(p.Heading().Title) + 2)
		hint := styled.Say(styled.Accent.Bold(), " "+key)
		corner.WriteRight(0, corner.Fit(hint.And(styled.Muted, " next view "), hint.And(styled.Muted, " ▸ "), nil))
	}
}

// IsText reports whether a pane holds words and numbers, and no picture.
func IsText(pane view.Pane) bool { return pane == view.ProofPane || pane == view.BatchPane }

// DrawText draws such a pane in a frame, with a prefix before its title.
func DrawText(a cells.Area, s *scene.Scene, pane view.Pane, prefix styled.Line, border styled.Style, ε float64) {
	box := func(title string) cells.Area { return a.Box(prefix.And(styled.Strong, title), border).Inset(1, 0) }
	if pane == view.ProofPane {
		drawProof(box("The proof, with u the best fixed point so far"), s)
		return
	}
	inside := box("Online to batch")
	if s.Analysis == nil {
		inside.Centre(styled.Say(styled.Muted, "Working out F…"))
		return
	}
	lines := slices.Concat([]styled.Line{words.Optimum(s)}, words.Progress(s, s.Focus), words.Needs(s, ε))
	if len(lines) > inside.Height {
		lines = slices.DeleteFunc(lines, func(line styled.Line) bool { return line == nil })
	}
	inside.WriteAll(lines)
}
