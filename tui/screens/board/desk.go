package board

import (
	"ogdlab/scenarios/view"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/styled"
)

// phaseBar names the phases, with the present one marked.
func phaseBar(now view.Phase) (bar styled.Line) {
	for _, phase := range view.Phases {
		switch {
		case phase == now:
			bar = bar.And(styled.Accent.Bold().Reversed(), " "+string(phase)+" ")
		case now.Shows(phase):
			bar = bar.And(styled.Plain, " "+string(phase)+" ")
		default:
			bar = bar.And(styled.Muted, " "+string(phase)+" ")
		}
	}
	return bar
}

// drawDesk draws the round's arithmetic, or its phase, beside the scoreboard.
func (b *Board) drawDesk(a cells.Area) {
	s := b.Scene()
	left, scores := a.CutLeft(a.Width - min(max(34, a.Width*2/5), 76))
	b.drawScores(scores)
	left, _ = left.CutLeft(left.Width - 2)
	if s.Phase == view.Whole {
		left.WriteAll(words.Arithmetic(s, left))
		return
	}
	if left.Width >= 88 { // room for both
		var sums cells.Area
		sums, left = left.CutLeft(left.Width - 42)
		sums.WriteAll(words.Arithmetic(s, sums))
	}
	left.WriteAll(append([]styled.Line{phaseBar(s.Phase)}, left.Wrap(styled.Say(styled.Plain, words.Sentence(s)))...))
}

func (b *Board) drawScores(a cells.Area) {
	s := b.Scene()
	wide := a.Width >= words.WideScoreboard
	row := func(y int, name styled.Line, style styled.Style, total, dynamic, regret, guarantee string) {
		x := a.Width - 9
		a.Text(x, y, guarantee, style)
		x = a.Sub(0, y, x-1, 1).WriteRight(0, styled.Say(style.Bold(), regret))
		if wide {
			a.Sub(0, y, a.Width-19, 1).WriteRight(0, styled.Say(style, dynamic))
			x = a.Sub(0, y, a.Width-29, 1).WriteRight(0, styled.Say(style, total))
		}
		a.Sub(0, y, x-1, 1).Write(0, 0, name)
	}
	row(0, nil, styled.Muted, "total loss", "dynamic", "regret", "guarantee")
	notes := words.Remarks(s, a)
	shown := min(len(s.Specs), a.Height-2)
	for k := range shown {
		i := k + max(0, s.Focus-shown+1)
		score, style := words.ScoreOf(s, i), styled.Of(s.Ink(i))
		if i == s.Focus && len(s.Specs) > 1 {
			score.Name[0].Style = style.Bold().Reversed()
		}
		sign := "  "
		if score.Holds {
			sign = "≤ "
		}
		row(1+k, score.Name, style, score.Total, score.Dynamic, score.Regret, sign+score.Guarantee)
	}
	_, below := a.CutTop(1 + shown)
	below.WriteAll(notes)
}
