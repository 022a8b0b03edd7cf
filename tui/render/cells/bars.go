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
	var legend styled.Line
	for i, series := range bars.Series {
		marker := series.Marker
		if i == 0 {
			marker = '▆'
		}
		legend = legend.And(styled.Plain, strings.Repeat("  ", min(i, 1))).And(styled.Of(series.Ink),
			keyed(marker, series.Label))
	}
	room := a.Height - len(a.Wrap(legend))
	shown := bars.Largest(room)
	if len(shown) < len(bars.Names) {
		legend = legend.And(styled.Muted, "  "+styled.Together(fmt.Sprintf("largest of %d", len(bars.Names))))
		shown = bars.Largest(a.Height - len(a.Wrap(legend)))
	}
	top, a := a.CutTop(len(a.Wrap(legend)))
	top.WriteAll(a.Wrap(legend))
	if len(shown) == 0 {
		return
	}
	nameWidth := min(a.Width*2/5, a.Measure(bars.Names[slices.MaxFunc(shown, func(i, j int) int {
		return cmp.Compare(a.Measure(bars.Names[i]), a.Measure(bars.Names[j]))
	})]))
	names, rest := a.CutLeft(nameWidth)
	valueWidth := 6
	for _, i := range shown {
		valueWidth = max(valueWidth, a.Measure(notation.Number(bars.Series[0].Values[i])))
	}
	field, values := rest.Sub(1, 0, rest.Width, rest.Height).CutLeft(rest.Width - 2 - valueWidth)
	axis, zero := bars.Axis(shown)
	s := newScale(axis, field.Width, 8)
	column := func(v float64) int { return int(math.Round(s.cell(v))) }
	base, pitch := column(zero), min(2, a.Height/len(shown))
	field.Sub(base, 0, 1, pitch*(len(shown)-1)+1).Fill('│', styled.Faint)
	for row, i := range shown {
		y, lead := row*pitch, bars.Series[0]
		names.Sub(0, y, nameWidth, 1).WriteRight(0, styled.Say(styled.Plain, bars.Names[i]))
		values.WriteRight(y, styled.Say(styled.Of(lead.Ink), notation.Number(lead.Values[i])))
		if end := column(lead.Values[i]); !math.IsNaN(s.cell(lead.Values[i])) && end != base {
			field.Sub(min(base+1, end), y, max(end-base, base-end), 1).Fill('▆', styled.Of(lead.Ink))
		}
		for _, series := range bars.Series[1:] {
			if !math.IsNaN(s.cell(series.Values[i])) {
				field.Put(column(series.Values[i]), y, series.Marker, styled.Of(series.Ink).Bold())
			}
		}
	}
}

func keyed(marker rune, label string) string { return styled.Together(string(marker) + " " + label) }
