package cells

import (
	"math"
	"strings"

	"ogdlab/sim/notation"
	"ogdlab/tui/picture"
	"ogdlab/tui/styled"
)

// drawRail draws a one-dimensional set on the second row of a, and this round's moves on the first.
func (p *plotter) drawRail(a Area, rail *picture.Rail) {
	column := func(v float64) int { return int(math.Round(p.x.cell(v))) }
	low := column(rail.Low)
	high := column(rail.High)
	ends := "[]"
	if rail.Open {
		a.Sub(0, 1, a.Width, 1).Fill('╌', styled.Faint)
		ends = "()"
	}
	a.Sub(low, 1, high-low+1, 1).Fill('━', styled.Muted)
	a.Put(low-1, 1, rune(ends[0]), styled.Strong)
	a.Put(high+1, 1, rune(ends[1]), styled.Strong)
	shown := make(map[int]bool)
	for i := len(rail.Marks) - 1; i >= 0; i-- {
		// A mark that another hides moves up to the row of the moves.
		mark, row := rail.Marks[i], 1
		x := min(max(column(mark.At.X), 0), a.Width-1)
		if shown[x] {
			row = 0
		}
		shown[x] = true
		if row == 1 || a.blank(x, 0, 1) {
			a.Put(x, row, mark.Glyph, styled.Of(mark.Ink).Bold())
		}
	}
	if len(rail.Moves) > 0 {
		p.drawMoves(a.Sub(0, 0, a.Width, 1), rail.Moves)
	}
}

// drawMoves draws a step and any projection after it, magnified if they are too small to see.
func (p *plotter) drawMoves(a Area, moves []picture.Move) {
	origin := min(max(p.x.cell(moves[0].From), 0), float64(a.Width-1))
	length, zoom := p.x.Position(moves[0].To-moves[0].From)/p.x.unit, 1.0
	if math.Abs(length) < 1e-9 {
		return
	}
	if math.Abs(length) < 2.5 {
		zoom = picture.RoundUp(3 / math.Abs(length))
		// The magnified arrow slides inwards where it would run off the edge.
		origin = min(max(origin, -length*zoom), float64(a.Width-1)-length*zoom)
	}
	column := func(v float64) int {
		return int(math.Round(min(max(origin+p.x.Position(v-moves[0].From)/p.x.unit*zoom, 0), float64(a.Width-1))))
	}
	left, right := a.Width, 0
	for _, move := range moves {
		from := column(move.From)
		to := column(move.To)
		style := styled.Of(move.Ink).Bold()
		left, right = min(left, from, to), max(right, from, to)
		a.Sub(min(from, to), 0, max(from, to)-min(from, to)+1, 1).Fill('─', style)
		a.Put(to, 0, '▶', style)
		if move.To < move.From {
			a.Put(to, 0, '◀', style)
		}
	}
	if len(moves) > 1 {
		a.Put(column(moves[1].From), 0, picture.RawGlyph, styled.Of(moves[1].Ink).Bold())
	}
	var label styled.Line
	if zoom > 1 {
		label = styled.Say(styled.Muted, "zoom ×"+notation.Number(zoom))
	}
	before, after := a.Sub(0, 0, left-1, 1), a.Sub(right+2, 0, a.Width, 1)
	full := styled.Say(styled.Muted,
		strings.TrimSpace([...]string{"step ", "step, project "}[len(moves)-1]+label.String()))
	if before.Width > after.Width {
		before.WriteRight(0, before.Fit(full, label))
	} else {
		after.Write(0, 0, after.Fit(full, label))
	}
}
