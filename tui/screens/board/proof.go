package board

import (
	"fmt"
	"strings"

	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/curves"
	"ogdlab/tui/styled"
)

// proofOf returns the proof at the revealed round, or what stands in its way.
func proofOf(s *scene.Scene) (*learner.Proof, string) {
	if err := s.Spec().Proves(); err != nil {
		return nil, fmt.Sprintf("%s is in focus, and %v. Tab moves to another learner, and a adds one.",
			s.Labels[s.Focus], err)
	}
	if s.Scored == nil {
		return nil, "The proof starts once the first loss is revealed."
	}
	switch f := s.Scored[s.Focus]; {
	case f.DivergedAt > 0:
		return nil, "The run has diverged, so there are no numbers to show."
	case f.Proof() == nil:
		return nil, "Working out the sums…"
	default:
		return f.Proof(), ""
	}
}

func drawProof(a cells.Area, s *scene.Scene) {
	p, obstacle := proofOf(s)
	if p == nil {
		a.Centre(styled.Say(styled.Muted, obstacle))
		return
	}
	var broken styled.Line
	for y, line := range p.Lines {
		style := styled.Good
		sign := " ≤ "
		mark := " ✓"
		if !line.Needs.Holds() {
			style, mark = styled.Alert, " ?"
			if broken == nil {
				broken = styled.Say(styled.Alert.Bold(), fmt.Sprintf("Line %d breaks: %s.", line.Number, line.Needs.Reason()))
			}
		}
		if !line.InOrder() {
			style = styled.Alert
			sign = " > "
			mark = " ✗"
		}
		size := max(line.Left, -line.Left, line.Right, -line.Right, s.Game.D()*s.Game.G)
		values := notation.Beside(line.Left, size) + sign + notation.Beside(line.Right, size) + mark
		name, text := fmt.Sprint(line.Number, " ", line.Name), line.LeftText
		if line.Name == "" {
			name, text = "", " "
		}
		row := a.Sub(0, y, a.Sub(0, y, a.Width, 1).WriteRight(0, styled.Say(style, values))-1, 1)
		head := styled.Say(styled.Muted, fmt.Sprintf("%-10s", name))
		row.Write(0, 0, row.Fit(head.And(styled.Plain, text+" ≤ "+line.RightText),
			head.And(styled.Plain, tight.Replace(text+" ≤ "+line.RightText))))
	}
	_, a = a.CutTop(len(p.Lines))
	if broken == nil {
		broken = styled.Say(styled.Muted, p.Remark).And(styled.Plain, p.Working)
	}
	a.Write(0, 0, broken)
	_, a = a.CutTop(1)
	left, right := a.CutLeft(a.Width - 46)
	left.Draw(curves.Distance(s))
	drawSlack(right, p)
}

// tight closes up a formula that would not fit.
var tight = strings.NewReplacer(" − ", "−", " + ", "+", ", ", ",")

func drawSlack(a cells.Area, p *learner.Proof) {
	total, largest := p.Bound-p.Regret, 0.0
	for _, share := range p.Slack {
		largest = max(largest, share.Amount)
	}
	a.Write(0, 0, styled.Say(styled.Strong,
		"Slack, bound − R = "+notation.Beside(total, p.Bound)).And(styled.Muted, ", because"))
	for y, share := range p.Slack {
		row, style := a.Sub(0, y+1, a.Width, 1), styled.Plain
		if share.Amount == 0 {
			style = styled.Muted
		}
		if largest > 0 && share.Amount > 0 {
			row.Sub(0, 0, int(share.Amount/largest*4+0.7), 1).Fill('▆', styled.Accent)
		}
		row.Sub(0, 0, 11, 1).WriteRight(0, styled.Say(style, notation.Number(share.Amount)))
		row.Text(12, 0, share.Cause, style)
	}
}
