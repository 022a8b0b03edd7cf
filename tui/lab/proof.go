package lab

import (
	"fmt"
	"strings"

	"ogdlab/sim"
	"ogdlab/sim/learner"
	"ogdlab/sim/proof"
	"ogdlab/tui/chart"
	"ogdlab/tui/curves"
	"ogdlab/tui/scene"
	"ogdlab/tui/theme"
)

// proofOf returns the proof at the revealed round, or what stands in its way.
func proofOf(s *scene.Scene) (*proof.Proof, string) {
	if err := proof.Covers(s.Spec()); err != nil {
		return nil, fmt.Sprintf("%s is in focus, and %v. Tab moves to another learner, and a adds one.", s.Labels[s.Focus], err)
	}
	if s.Scored == nil {
		return nil, "The proof starts once the first loss is revealed."
	}
	switch f := s.Scored[s.Focus]; {
	case f.DivergedAt > 0:
		return nil, "The run has diverged, so there are no numbers to show."
	case f.Audit == nil || !f.Best.Known():
		return nil, "Working out the sums…"
	default:
		return proof.At(s.Game, s.Spec(), f), ""
	}
}

func drawProof(a chart.Area, s *scene.Scene) {
	p, obstacle := proofOf(s)
	if p == nil {
		a.Centre(chart.Say(theme.Muted, obstacle))
		return
	}
	names := [...]string{"1 convex", "2 project", "3 step", "4 sum", "", ""}
	lines := [...]int{1, 2, 3, 4, 4, 4}
	var broken chart.Line
	for y, link := range p.Links() {
		style, sign, mark := theme.Good, " ≤ ", " ✓"
		if link.Lapse != learner.None {
			if style, mark = theme.Alert, " ?"; broken == nil {
				broken = chart.Say(theme.Alert.Bold(), fmt.Sprintf("Line %d breaks: %s.", lines[y], lapseOf(link, s.Scored[s.Focus]).Reason()))
			}
		}
		if !link.InOrder() {
			style, sign, mark = theme.Alert, " > ", " ✗"
		}
		size := max(link.Left, -link.Left, link.Right, -link.Right, s.Game.D()*s.Game.G)
		values := theme.Beside(link.Left, size) + sign + theme.Beside(link.Right, size) + mark
		text := link.LeftText
		if names[y] == "" {
			text = " "
		}
		row := a.Sub(0, y, a.Sub(0, y, a.Width, 1).WriteRight(0, chart.Say(style, values))-1, 1)
		head := chart.Say(theme.Muted, fmt.Sprintf("%-10s", names[y]))
		row.Write(0, 0, row.Fit(head.And(theme.Plain, text+" ≤ "+link.RightText), head.And(theme.Plain, tight.Replace(text+" ≤ "+link.RightText))))
	}
	_, a = a.CutTop(len(names))
	if broken == nil {
		broken = telescope(p)
	}
	a.Write(0, 0, broken)
	_, a = a.CutTop(1)
	left, right := a.CutLeft(a.Width - 46)
	left.Draw(curves.Distance(s))
	drawSlack(right, p)
}

// tight closes up a formula that would not fit.
var tight = strings.NewReplacer(" − ", "−", " + ", "+", ", ", ",")

// telescope says what becomes of line 3's distances when they are added up.
func telescope(p *proof.Proof) chart.Line {
	switch p.Rule {
	case learner.Horizon:
		return chart.Say(theme.Muted, "Summed, the distances telescope: ").
			And(theme.Plain, fmt.Sprintf("‖x₁ − u‖² − ‖x⁺ − u‖² = %s − %s", theme.Number(p.Start*p.Start), theme.Beside(p.After*p.After, p.Start)))
	case learner.Strong:
		return chart.Say(theme.Muted, "1/(2η) grows by σ/2 a round at most, so the −σ/2 terms cancel the distances.")
	}
	return chart.Say(theme.Muted, "As η shrinks, the distances, each at most D, add up to at most D²/(2η).")
}

func drawSlack(a chart.Area, p *proof.Proof) {
	total, largest := p.Sum[2].Right-p.Sum[0].Left, 0.0
	for _, share := range p.Slack {
		largest = max(largest, share.Amount)
	}
	a.Write(0, 0, chart.Say(theme.Strong, "Slack, bound − R = "+theme.Beside(total, p.Sum[2].Right)).And(theme.Muted, ", because"))
	for y, share := range p.Slack {
		row, style := a.Sub(0, y+1, a.Width, 1), theme.Plain
		if share.Amount == 0 {
			style = theme.Muted
		}
		if largest > 0 && share.Amount > 0 {
			row.Sub(0, 0, int(share.Amount/largest*4+0.7), 1).Fill('▆', theme.Accent)
		}
		row.Sub(0, 0, 11, 1).WriteRight(0, chart.Say(style, theme.Number(share.Amount)))
		row.Text(12, 0, share.Cause, style)
	}
}

// lapseOf returns what a link lacks, with the first round at fault.
func lapseOf(link proof.Link, f *sim.Frame) learner.Guarantee {
	if link.Lapse == learner.TooSteep {
		return learner.Guarantee{Lapse: link.Lapse, Round: f.SteepAt}
	}
	return learner.Guarantee{Lapse: link.Lapse, Round: f.Convexity.Round}
}
