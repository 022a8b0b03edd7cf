package cells

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ogdlab/sim/notation"
	"ogdlab/tui/picture"
	"ogdlab/tui/styled"
)

func (a Area) drawBars(bars *picture.Bars) {
	a = a.Inset(1, 0)
	barred := 1 // how many series are bars
	if bars.Paired && a.Height >= 10 {
		barred = 2
	}
	var legend styled.Line
	for i, series := range bars.Series {
		marker := series.Marker
		if i < barred {
			marker = '▆'
		}
		legend = legend.And(styled.Plain, strings.Repeat("  ", min(i, 1)))
		legend = legend.And(styled.Of(series.Ink), keyed(marker, series.Label))
	}
	room := (a.Height - len(a.Wrap(legend))) / barred
	shown := bars.Largest(room)
	if len(shown) < len(bars.Names) {
		legend = legend.And(styled.Muted, "  "+styled.Together(fmt.Sprintf("largest of %d", len(bars.Names))))
		shown = bars.Largest((a.Height - len(a.Wrap(legend))) / barred)
	}
	top, a := a.CutTop(len(a.Wrap(legend)))
	top.WriteAll(a.Wrap(legend))
	if len(shown) == 0 {
		return
	}
	thickness := min(max(a.Height/len(shown)/(barred+1), 1), 3) // rows to a bar
	pitch := min(thickness*(barred+1), max(barred, (a.Height-barred)/max(1, len(shown)-1)))
	height := pitch*(len(shown)-1) + thickness*barred
	_, a = a.CutTop(max(0, a.Height-height) / 2)
	nameWidth := min(a.Width*2/5, a.Measure(bars.Names[slices.MaxFunc(shown, func(i, j int) int {
		return cmp.Compare(a.Measure(bars.Names[i]), a.Measure(bars.Names[j]))
	})]))
	names, rest := a.CutLeft(nameWidth)
	valueWidth := 5
	for _, i := range shown {
		for _, series := range bars.Series[:barred] {
			valueWidth = max(valueWidth, a.Measure(notation.Number(series.Values[i])))
		}
	}
	field, values := rest.Sub(1, 0, rest.Width, rest.Height).CutLeft(rest.Width - 2 - valueWidth)
	axis, zero := bars.Axis(shown)
	s := newScale(axis, field.Width-1, 8)
	column := func(v float64) int { return int(math.Round(s.cell(v))) }
	base := column(zero)
	field.Sub(base, 0, 1, height).Fill('│', styled.Faint)
	for row, i := range shown {
		y := row * pitch
		names.Sub(0, y, nameWidth, 1).WriteRight(0, styled.Say(styled.Plain, bars.Names[i]))
		for k, series := range bars.Series[:barred] {
			values.WriteRight(y+k*thickness, styled.Say(styled.Of(series.Ink), notation.Number(series.Values[i])))
			if end := column(series.Values[i]); !math.IsNaN(s.cell(series.Values[i])) && end != base {
				bar := field.Sub(min(base+1, end), y+k*thickness, max(end-base, base-end), thickness)
				bar.Fill('█', styled.Of(series.Ink))
				bar.Sub(0, 0, bar.Width, 1).Fill('▆', styled.Of(series.Ink))
			}
		}
		for _, series := range bars.Series[barred:] {
			if !math.IsNaN(s.cell(series.Values[i])) {
				x := column(series.Values[i])
				if x == column(bars.Series[0].Values[i]) && x != base { // just beyond the bar, which keeps its length
					x += cmp.Compare(x, base)
				}
				field.Put(min(max(x, 0), field.Width-1), y, series.Marker, styled.Of(series.Ink).Bold())
			}
		}
	}
}

func keyed(marker rune, label string) string { return styled.Together(string(marker) + " " + label) }
