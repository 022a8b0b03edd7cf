package picture

import (
	"cmp"
	"math"
	"slices"

	"ogdlab/sim/vec"
)

// Value returns a series' value in a row, and whether it can be drawn.
func (b *Bars) Value(s BarSeries, row int) (float64, bool) {
	if row >= len(s.Values) {
		return 0, false
	}
	return s.Values[row], vec.Finite(s.Values[row]) && (!b.Log || s.Values[row] > 0)
}

// Largest returns every row in order or, if they are more than most, those with
// the largest magnitude in any series, largest first.
func (b *Bars) Largest(most int) []int {
	rows, sizes := make([]int, len(b.Names)), make([]float64, len(b.Names))
	for row := range rows {
		rows[row] = row
		for _, s := range b.Series {
			if v, ok := b.Value(s, row); ok {
				sizes[row] = max(sizes[row], math.Abs(v))
			}
		}
		if b.Guide != nil {
			sizes[row] = math.Abs(b.Guide[row])
		}
	}
	if len(rows) <= most {
		return rows
	}
	slices.SortStableFunc(rows, func(i, j int) int { return cmp.Compare(sizes[j], sizes[i]) })
	return rows[:max(0, most)]
}

// Axis spans the values and the bars' base: zero, or a power of ten below them all.
func (b *Bars) Axis(rows []int) (axis Axis, base float64) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, row := range rows {
		for _, s := range b.Series {
			if v, ok := b.Value(s, row); ok {
				low, high = min(low, v), max(high, v)
			}
		}
	}
	if b.Log && low <= high {
		base = max(math.Pow10(int(math.Floor(math.Log10(low)-0.1))), math.SmallestNonzeroFloat64)
		return Axis{Label: "log scale", Min: base, Max: min(2*high, math.MaxFloat64), Log: true}, base
	}
	return Span("", append([]float64{0, low, high}, b.Guide...)...).Widen(1.06), 0
}
