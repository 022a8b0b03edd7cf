package cells

import (
	"math"
	"strings"

	"ogdlab/sim/notation"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
)

// scale maps an axis onto a run of cells, with its ends at the centres of the first and the last.
type scale struct {
	picture.Axis
	low, unit float64 // in the units of Axis.Position; unit is the length of one cell
	ticks     []float64
}

func newScale(axis picture.Axis, cells, cellsPerTick int) scale {
	s := scale{Axis: axis, low: axis.Position(axis.Min)}
	s.unit = axis.Extent() / float64(max(1, cells-1))
	s.ticks = axis.Ticks(max(4, (cells+cellsPerTick/2)/cellsPerTick))
	return s
}

// newRowScale widens a linear axis as little as it can so that round values
// fall exactly on rows, which are too coarse to put a tick between.
func newRowScale(axis picture.Axis, rows int) scale {
	s := newScale(axis, rows, 3)
	if axis.Log || rows < 4 {
		return s
	}
	best := math.Inf(1)
	bestStep := 0.0
	bottom := 0.0
	decade := math.Pow(10, math.Floor(math.Log10(axis.Max-axis.Min))-1)
	for _, digits := range []float64{1, 2, 2.5, 5, 10, 20, 25, 50} {
		for gap := float64(max(2, rows/8)); gap <= float64(max(3, rows*2/5)) && !(axis.Whole && math.Mod(digits*decade, 1) != 0); gap++ {
			unit := digits * decade / gap
			if low := math.Floor(axis.Min/unit+1e-9) * unit; unit < 0.95*best && low+unit*float64(rows-1) >= axis.Max-unit/3 {
				best = unit
				bestStep = digits * decade
				bottom = low
			}
		}
	}
	if bestStep > 0 {
		s.low = axis.Position(bottom)
		s.unit = axis.Position(best)
		s.ticks = nil
		for k := math.Ceil((bottom - best/4) / bestStep); k*bestStep < bottom+best*(float64(rows)-0.75); k++ {
			s.ticks = append(s.ticks, k*bestStep)
		}
	}
	return s
}

// cell returns a value's position, in cells from the centre of the first. It is
// NaN for a value that the axis cannot show, and otherwise finite.
func (s *scale) cell(v float64) float64 {
	v = s.Position(v)
	if !vec.Finite(v) {
		return math.NaN()
	}
	return min(max((v-s.low)/s.unit, -1e9), 1e9)
}

func widest(a Area, ticks []float64) (width int) {
	for _, text := range tickTexts(ticks) {
		width = max(width, a.Measure(text))
	}
	return width
}

func tickText(v float64) string { return tickTexts([]float64{v})[0] }

// tickTexts writes ticks briefly, with as many digits as tell neighbours apart.
func tickTexts(ticks []float64) []string {
	digits := 3
	if n := len(ticks); n > 1 {
		digits = max(3, min(15, 2+int(math.Log10(math.Abs(ticks[n-1])/(ticks[n-1]-ticks[n-2])+1))))
	}
	texts := make([]string, len(ticks))
	for i, v := range ticks {
		if size := math.Abs(v); size >= 1e4 && size < 1e5 && digits == 3 {
			texts[i] = notation.Number(v/1e3) + "k"
		} else {
			texts[i] = strings.ReplaceAll(notation.Digits(v, digits), ",", "")
		}
	}
	return texts
}
