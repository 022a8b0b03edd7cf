package figure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

const (
	maxRows    = 25
	barOpacity = 0.75

	maxNameWidth, maxRowHeight vg.Length = 220, 64
)

// barValue returns a series' value in a row, and whether it can be drawn.
func barValue(b *picture.Bars, s picture.BarSeries, row int) (float64, bool) {
	if row >= len(s.Values) {
		return 0, false
	}
	return s.Values[row], finite(s.Values[row]) && (!b.Log || s.Values[row] > 0)
}

// largestRows returns every row in order or, if they are too many, those with
// the largest magnitude in any series, largest first.
func largestRows(b *picture.Bars) []int {
	rows, sizes := make([]int, len(b.Names)), make([]float64, len(b.Names))
	for row := range rows {
		rows[row] = row
		for _, s := range b.Series {
			if v, ok := barValue(b, s, row); ok {
				sizes[row] = max(sizes[row], math.Abs(v))
			}
		}
	}
	if len(rows) <= maxRows {
		return rows
	}
	slices.SortStableFunc(rows, func(i, j int) int { return cmp.Compare(sizes[j], sizes[i]) })
	return rows[:maxRows]
}

// barAxis spans the values and the bars' base: zero, or a power of ten below them all.
func barAxis(b *picture.Bars, rows []int) (axis picture.Axis, base float64) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, row := range rows {
		for _, s := range b.Series {
			if v, ok := barValue(b, s, row); ok {
				low, high = min(low, v), max(high, v)
			}
		}
	}
	if b.Log && low <= high {
		base = max(math.Pow10(int(math.Floor(math.Log10(low)-0.1))), math.SmallestNonzeroFloat64)
		return picture.Axis{Label: "log scale", Min: base, Max: min(2*high, math.MaxFloat64), Log: true}, base
	}
	axis = picture.Axis{Min: min(low, 0), Max: max(high, 0)}
	if axis.Min == axis.Max {
		axis.Max = 1
	}
	return widen(axis, 1.06), 0
}

func (pg page) bars(room vg.Rectangle, b *picture.Bars, rows []int) {
	var entries []entry
	for i, s := range b.Series {
		entries = append(entries, markEntry(s.Label, s.Ink, s.Marker))
		if i == 0 {
			entries[0] = entry{label: s.Label, ink: s.Ink, opacity: barOpacity}
		}
	}
	key := pg.newLegend(entries, room.Size().Y)
	axis, base := barAxis(b, rows)
	area := box(room.Min.X, room.Min.Y+numbersDepth, room.Max.X-key.width, room.Max.Y)
	if axis.Label != "" {
		area.Min.Y += labelDepth
	}
	pitch := area.Size().Y / vg.Length(max(1, len(rows)))
	size := min(labelSize, pitch*0.85)
	names := make([]block, len(rows))
	for i, row := range rows {
		names[i] = pg.face.fit(b.Names[row], size, maxNameWidth, size*leading*1.01)
		area.Min.X = max(area.Min.X, room.Min.X+names[i].width+gap)
	}
	f := newFrame(area, axis, picture.Axis{})
	pg.xAxis(f, room.Min.Y)
	for i, row := range rows {
		y, half := f.Max.Y-pitch*(vg.Length(i)+0.5), 0.35*min(pitch, maxRowHeight)
		pg.label(names[i], vg.Point{X: f.Min.X - gap, Y: y}, right, picture.Plain)
		for j, s := range b.Series {
			switch v, ok := barValue(b, s, row); {
			case ok && j == 0:
				pg.fill(tint(s.Ink, barOpacity), box(f.across(base), y-half, f.across(v), y+half).Path())
			case ok:
				pg.marker(s.Marker, s.Ink, vg.Point{X: f.across(v), Y: y}, min(markSize, pitch*0.65))
			}
		}
	}
	pg.legend(key, f.Max)
}
