// Package search minimises a function of one or two variables, kinks allowed.
package search

import (
	"math"

	"ogdlab/sim/set"
)

// Func returns a function's value at x and writes a subgradient.
type Func func(x, grad []float64) float64

// Convex minimises a convex f over s and writes the minimiser. The true minimum
// lies within gap below the value returned.
func Convex(f Func, s set.Bounded, point []float64) (value, gap float64) {
	lower, upper := s.Bounds()
	whole := region(s, lower, upper)
	// its own corners, so that no centre lies just outside an edge
	if _, round := s.(set.Round); !round && len(whole) > 2 {
		whole = nil
		for _, corner := range s.Outline() {
			whole = append(whole, vertex(corner))
		}
	}
	return cut(f, s, whole, point)
}

// cut is the centre-of-gravity method. A subgradient at the centre of the
// region that holds the minimiser rules out at least 4/9 of it, and the
// tangent plane's lowest value on the region bounds the minimum from below.
func cut(f Func, s set.Bounded, left polygon, point []float64) (best, gap float64) {
	dim := s.Dim()
	floor := math.Inf(-1)
	unit := 1.0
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
		floor = max(floor, value+left.lowest(grad, x))
		if i == 0 {
			unit = min(1, best-floor) // a tiny loss is searched as closely as any other
		}
		if !(best-floor > 1e-11*(unit+math.Abs(best))) {
			break
		}
		if out := centre.minus(x); out.leaves(centre) {
			left, spare = left.clip(out, x, spare[:0]), left // the tangent to the set
		}
		left, spare = left.clip(grad, x, spare[:0]), left
	}
	return best, max(0, best-floor)
}
