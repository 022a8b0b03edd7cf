// Package search minimises a function of one or two variables, kinks allowed.
package search

import (
	"cmp"
	"math"
	"slices"

	"ogdlab/sim/set"
)

// Func returns a function's value at x and writes a subgradient.
type Func func(x, grad []float64) float64

// Convex minimises a convex f over s and writes the minimiser. The true minimum
// lies within gap below the value returned.
func Convex(f Func, s set.Bounded, point []float64) (value, gap float64) {
	lower, upper := s.Bounds()
	return cut(f, s, region(s, lower, upper), point)
}

// Global minimises any f over s: it scans a grid, then refines the deepest
// valleys. A valley narrower than the grid can be missed.
func Global(f Func, s set.Bounded, point []float64) float64 {
	side := Side(s)
	points, cell := Grid(s, side)
	grad, values := make([]float64, s.Dim()), make([]float64, len(points))
	for k, p := range points {
		values[k] = f(p, grad)
	}
	var valleys []int
	for k, v := range values {
		lower := func(other int) bool { return other >= 0 && other < len(values) && values[other] < v }
		if onSlope := k%side > 0 && lower(k-1) || k%side < side-1 && lower(k+1) || lower(k-side) || lower(k+side); !onSlope {
			valleys = append(valleys, k)
		}
	}
	slices.SortStableFunc(valleys, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	best := values[valleys[0]]
	copy(point, points[valleys[0]])
	setLower, setUpper := s.Bounds()
	lower, upper, found := make([]float64, s.Dim()), make([]float64, s.Dim()), make([]float64, s.Dim())
	for _, k := range valleys[:min(len(valleys), 8)] {
		for i, v := range points[k] {
			lower[i], upper[i] = max(setLower[i], v-1.5*cell[i]), min(setUpper[i], v+1.5*cell[i])
		}
		if value, _ := cut(f, s, region(s, lower, upper), found); value < best {
			best = value
			copy(point, found)
		}
	}
	return best
}

// cut is the centre-of-gravity method. A subgradient at the centre of the
// region that holds the minimiser rules out at least 4/9 of it, and the
// tangent plane's lowest value on the region bounds the minimum from below.
func cut(f Func, s set.Bounded, left polygon, point []float64) (best, gap float64) {
	dim, floor, unit := s.Dim(), math.Inf(-1), 1.0
	best = math.Inf(1)
	var spare polygon
	var x, grad vertex
	for i := 0; i < 400 && len(left) > 0; i++ {
		centre := left.centre()
		x, grad = centre, vertex{}
		s.Project(x[:dim])
		value := f(x[:dim], grad[:dim])
		if value < best || i == 0 {
			best = value
			copy(point, x[:dim])
		}
		if floor = max(floor, value+left.lowest(grad, x)); i == 0 {
			unit = min(1, best-floor) // a tiny loss is searched as closely as any other
		}
		if !(best-floor > 1e-11*(unit+math.Abs(best))) {
			break
		}
		if _, round := s.(*set.Ball); round && x != centre {
			left, spare = left.clip(centre.minus(x), x, spare[:0]), left // the tangent to the ball
		}
		left, spare = left.clip(grad, x, spare[:0]), left
	}
	return best, max(0, best-floor)
}
