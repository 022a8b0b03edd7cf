package simtest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// Near reports whether got is within tolerance·(1 + |want|) of want.
func Near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*(1+math.Abs(want))
}

// Total returns the total loss of the rows as a function of a fixed point.
func Total(f loss.Loss, rows []float64, width int) func(u []float64) float64 {
	grad := make([]float64, width+2)
	return func(u []float64) (total float64) {
		for row := range slices.Chunk(rows, width) {
			total += f.Eval(u, row, grad[:len(u)])
		}
		return total
	}
}

// Least returns the minimum of a convex f over s, by a golden-section search
// in each coordinate inside that of the one before. It suits two or three dimensions.
func Least(f func(u []float64) float64, s set.Bounded) float64 {
	u := make([]float64, s.Dim())
	charge := 1e3 * (1 + math.Abs(f(set.Middle(s))))
	var from func(i int) float64
	from = func(i int) float64 {
		if i == len(u) {
			if s.Holds(u) {
				return f(u)
			}
			// Where section gives only the bounding box, a steep charge for leaving the set keeps the minimum in it.
			nearest := slices.Clone(u)
			s.Project(nearest)
			return f(u) + charge*floats.Distance(u, nearest, 2)
		}
		low, high := section(s, u[:i])
		return golden(func(v float64) float64 { u[i] = v; return from(i + 1) }, low, high)
	}
	return from(0)
}

// section returns the range of the next coordinate, given the first ones.
func section(s set.Bounded, first []float64) (low, high float64) {
	i := len(first)
	switch s := s.(type) {
	case *set.Ball:
		half := math.Sqrt(max(0, s.Radius*s.Radius-vec.SquaredDistance(first, s.Center)))
		return s.Center[i] - half, s.Center[i] + half
	case *set.Simplex:
		high = max(0, 1-floats.Sum(first))
		if i == s.N-1 {
			low = high
		}
		return low, high
	}
	lower, upper := s.Bounds()
	return lower[i], upper[i]
}

func golden(f func(float64) float64, low, high float64) float64 {
	if low == high {
		return f(low)
	}
	a, b := high-(high-low)/math.Phi, low+(high-low)/math.Phi
	atA, atB := f(a), f(b)
	for range 52 {
		if atA < atB {
			high = b
			b = a
			atB = atA
			a = high - (high-low)/math.Phi
			atA = f(a)
		} else {
			low = a
			a = b
			atA = atB
			b = low + (high-low)/math.Phi
			atB = f(b)
		}
	}
	return min(atA, atB)
}
