package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ogdlab/scenarios/view"
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/panes"
	"ogdlab/tui/styled"
)

// oneRow is the width from which each line of the proof fits on a row with its numbers.
const oneRow = 76

// nameWidth holds the number and the name of any line, and a space.
const nameWidth = 13

// drawProofAndPicture draws the chosen line as geometry, beside the whole proof in numbers.
func drawProofAndPicture(a cells.Area, s *scene.Scene, prefix styled.Line) {
	if argument, _ := s.Argument(); argument == nil || a.Width < 70 {
		drawProof(a, s, prefix, 0)
		return
	}
	width := a.Width - 40
	if a.Width >= 40+oneRow+2 {
		width = a.Width - oneRow - 2
	}
	left, right := a.CutLeft(width)
	left.DrawPane(panes.Picture(s, view.ProofPane, 2*width), prefix)
	drawProof(right, s, nil, max(1, s.State.Line))
}

// drawProof writes the proof with its numbers. chosen is the line that has a picture, or 0.
func drawProof(a cells.Area, s *scene.Scene, prefix styled.Line, chosen int) {
	p, obstacle := s.Argument()
	title := "The proof, with u the best fixed point"
	if p != nil && p.Moved {
		title = "The proof, with u = " + notation.Vector(p.U, 2, s.Game.D())
	}
	a = a.Head(prefix.And(styled.Strong, title)).Inset(1, 0)
	if p == nil {
		a.Centre(styled.Say(styled.Muted, obstacle))
		return
	}
	// A narrow area has room for every formula, or else for line 4 with what becomes of it.
	summing := a.Width >= oneRow || chosen == 0 || chosen == view.ProofLines
	remark := styled.Say(styled.Muted, p.Legend)
	if summing || p.Slack == nil {
		remark = remark.And(styled.Muted, p.Remark).And(styled.Plain, styled.Together(p.Working))
	}
	for _, line := range slices.Backward(p.Lines) {
		if !line.Needs.Holds() {
			remark = styled.Say(styled.Alert.Bold(), fmt.Sprintf("Line %d breaks: %s.", line.Number, line.Needs.Reason()))
		}
	}
	for k, line := range p.Lines {
		a = drawLine(a, line, s.Game.DG(), chosen, !summing && a.Height > 2*(len(p.Lines)-k))
	}
	remarks := a.Wrap(remark)
	if chosen > 0 {
		hint := styled.Say(styled.Accent.Bold(), "v").And(styled.Muted, " next line   ")
		if s.Game.Dim() <= 2 {
			hint = hint.And(styled.Accent.Bold(), "u").And(styled.Muted, " move u")
		}
		var foot cells.Area
		a, foot = a.CutBottom(1)
		foot.Write(0, 0, hint)
	}
	a.WriteAll(remarks)
	_, a = a.CutTop(len(remarks))
	if p.Slack != nil && summing && a.Height > 1 {
		_, a = a.CutTop(min(1, max(0, a.Height-len(p.Slack)-1)))
		drawSlack(a, p.Proof)
	}
}

// drawLine writes one inequality at the top of the area, and returns the rest. In a narrow area its formula
// has a row of its own, if it is the chosen line or there is room to spare. size is a large number of this game.
func drawLine(a cells.Area, line learner.Line, size float64, chosen int, spare bool) cells.Area {
	style, sign := styled.Good, " ≤ "
	mark := " ✓"
	if !line.Needs.Holds() {
		style, mark = styled.Alert, " ?"
	}
	if !line.InOrder() {
		style, sign = styled.Alert, " > "
		mark = " ✗"
	}
	size = max(line.Left, -line.Left, line.Right, -line.Right, size)
	values := notation.Beside(line.Left, size) + sign + notation.Beside(line.Right, size) + mark
	name, text := fmt.Sprint(line.Number, " ", line.Name), line.LeftText+" ≤ "+line.RightText
	if line.Name == "" {
		name, text = "", "  ≤ "+line.RightText
	}
	head := styled.Say(styled.Muted, fmt.Sprintf("%-*s", nameWidth, name))
	if line.Number == chosen && name != "" {
		head = styled.Say(styled.Accent.Bold().Reversed(), name).And(styled.Plain, strings.Repeat(" ", nameWidth-len(name)))
	}
	numbers, width := styled.Say(style, values), a.Measure(values)
	row := a.Sub(0, 0, a.Width-width-1, 1)
	if a.Width >= oneRow || chosen == 0 {
		row.Write(0, 0, row.Fit(head.And(styled.Plain, text), head.And(styled.Plain, tight.Replace(text))))
		a.WriteRight(0, numbers)
		return a.Sub(0, 1, a.Width, a.Height)
	}
	ink := styled.Muted
	if line.Number == chosen {
		ink = styled.Plain
	}
	text = strings.TrimSpace(text)
	formula := a.Fit(styled.Say(ink, "  "+text), styled.Say(ink, "  "+tight.Replace(text)),
		styled.Say(ink, tight.Replace(text)),
		styled.Say(ink, strings.ReplaceAll(text, " ", "")))
	rows := []styled.Line{head}
	switch {
	case line.Number != chosen && !spare:
	case name != "" && a.Measure(strings.ReplaceAll(text, " ", "")) > a.Width:
		rows = append(rows, styled.Say(ink, "  "+line.LeftText+" ≤"), styled.Say(ink, "  "+tight.Replace(line.RightText)))
	case name != "":
		rows = append(rows, formula)
	case a.Span(formula) <= row.Width:
		rows = []styled.Line{formula}
	default:
		a.Write(0, 0, formula)
		_, a = a.CutTop(1)
	}
	a.WriteAll(rows)
	a.WriteRight(0, numbers)
	return a.Sub(0, len(rows), a.Width, a.Height)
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
	shares, barWidth := p.Slack, 5
	if a.Width < oneRow || a.Height <= len(shares) { // only those that matter, with no bars
		shares = slices.DeleteFunc(slices.Clone(shares), func(share learner.Share) bool { return share.Amount == 0 })
		slices.SortStableFunc(shares, func(a, b learner.Share) int { return cmp.Compare(b.Amount, a.Amount) })
		barWidth = 0
	}
	for y, share := range shares {
		row, style := a.Sub(0, y+1, a.Width, 1), styled.Plain
		if share.Amount == 0 {
			style = styled.Muted
		}
		bar, row := row.CutLeft(barWidth)
		if share.Amount > 0 {
			bar.Sub(0, 0, int(share.Amount/largest*4+0.7), 1).Fill('▆', styled.Accent)
		}
		amount := notation.Number(share.Amount)
		row.Text(max(0, 4+barWidth/2-row.Measure(amount)), 0, amount+" "+share.Cause, style)
	}
}
