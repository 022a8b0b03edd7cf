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

// drawPanes shows the stage beside the chosen pane. With the details, a large terminal has two more beneath.
func (b *Board) drawPanes(a cells.Area) {
	s := b.Scene()
	beside := s.Pane
	if beside == view.StagePane {
		beside = view.ChartPane
	}
	switch large := a.Width >= 120 && a.Height >= 28; {
	case (a.Theme.Projector || s.Full) && s.Phase != view.Whole && s.Pane == view.ChartPane: // phases happen on the stage
		b.drawPane(a, view.StagePane)
	case a.Theme.Projector || s.Full || a.Width < 64:
		b.drawPane(a, s.Pane)
	case large && s.Details:
		b.drawFourPanes(a)
	case s.Pane == view.ProofPane || s.Pane == view.BatchPane && a.Width < 120:
		b.drawPane(a, s.Pane)
	default:
		width := a.Width * 9 / 20
		switch s.Pane {
		case view.BatchPane:
			width = min(width, a.Width-80)
		case view.RescaledPane:
			width = a.Width / 2
		}
		left, right := a.CutLeft(width)
		b.drawPane(left, view.StagePane)
		b.drawPane(right, beside)
	}
}

func (b *Board) drawFourPanes(a cells.Area) {
	top, bottom := a.CutBottom(max(15, a.Height*2/5))
	beside, extra := view.ChartPane, b.extraPane()
	if extra == view.RescaledPane { // before and after belong side by side
		beside, extra = extra, beside
	}
	left, right := top.CutLeft(a.Width * 9 / 20)
	b.drawPane(left, view.StagePane)
	b.drawPane(right, beside)
	left, right = bottom.CutLeft(min(a.Width*9/20, a.Width-80))
	switch {
	case b.Scene().Pane == view.ProofPane:
		b.drawPane(bottom, view.ProofPane)
	case extra == "":
		b.drawPane(bottom, view.IteratesPane)
	default:
		b.drawPane(left, view.IteratesPane)
		b.drawPane(right, extra)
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
	style := styled.Muted
	if pane == s.Pane {
		style = styled.Accent.Bold()
	}
	number := styled.Say(style, fmt.Sprint(slices.Index(view.Panes, pane)+1, " "))
	switch {
	case a.Theme.Projector:
		number = nil
	case pane == view.ProofPane && s.Pane != pane:
		DrawText(a, s, pane, number, b.Epsilon)
		return
	}
	switch pane {
	case view.ProofPane:
		drawProofAndPicture(a, s, number)
	case view.BatchPane:
		DrawText(a, s, pane, number, b.Epsilon)
	default:
		a.DrawPane(panes.Picture(s, pane, 2*a.Width), number)
	}
}

// IsText reports whether a pane can be shown as words and numbers alone.
func IsText(pane view.Pane) bool { return pane == view.ProofPane || pane == view.BatchPane }

// DrawText draws such a pane, with a prefix before its title.
func DrawText(a cells.Area, s *scene.Scene, pane view.Pane, prefix styled.Line, ε float64) {
	if pane == view.ProofPane {
		drawProof(a, s, prefix, 0)
		return
	}
	inside := a.Head(prefix.And(styled.Strong, "Online to batch")).Inset(1, 0)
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
