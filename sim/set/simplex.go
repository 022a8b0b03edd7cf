package set

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/param"
	"ogdlab/sim/vec"
)

var simplexKind = Kind{
	Name: "simplex", Label: "simplex", Definition: "x ≥ 0 and Σx = 1, in 2 or more dimensions", Diameter: "√2",
	SumsToOne: true,
	Build: func(_ param.Values, start []float64) (Set, error) {
		if len(start) < 2 {
			return nil, errors.New("a simplex needs at least 2 dimensions")
		}
		return &Simplex{N: len(start)}, nil
	},
	Sample: func([]float64, func() float64) param.Values { return nil },
}

// Simplex is the set x ≥ 0, Σx = 1, in N ≥ 2 dimensions.
type Simplex struct{ N int }

func (*Simplex) Kind() *Kind           { return &simplexKind }
func (s *Simplex) Dim() int            { return s.N }
func (*Simplex) Width(int) float64     { return 1 }
func (s *Simplex) Comparator() Bounded { return s }

// Diameter is the longest edge, which joins the two most heavily weighted vertices.
func (s *Simplex) Diameter(weights []float64) float64 {
	sorted := slices.Sorted(slices.Values(orOnes(weights, s.N)))
	return math.Hypot(sorted[s.N-1], sorted[s.N-2])
}

func (s *Simplex) Bounds() (lower, upper []float64) {
	return make([]float64, s.N), vec.Filled(s.N, 1)
}

func (s *Simplex) Project(x []float64) bool { return s.ProjectIn(nil, x) }

// ProjectIn sets x_i to max(0, x_i − θ/h_i), with θ such that they sum to 1; a
// nil h is all ones. Michelot's method finds θ: solve as if every coordinate
// still above it stayed positive, and repeat until none drops out.
func (s *Simplex) ProjectIn(h, x []float64) bool {
	weight := func(i int) float64 {
		if h == nil {
			return 1
		}
		return h[i]
	}
	top := math.Inf(-1)
	least := 0.0
	sum := 0.0
	for i, v := range x {
		top = max(top, (v-1)*weight(i))
		least = min(least, v)
		sum = sum + v
	}
	if least == 0 && math.Abs(sum-1) <= 1e-14 {
		return false
	}
	// No coordinate ends above 1, so θ ≥ top. Taking that much off first keeps
	// the rest from being lost beside a huge step or a huge weight.
	for i, v := range x {
		// The conversion rounds the product as it was rounded for top, where arm64 would fuse it with the subtraction.
		x[i] = 1 + (float64((v-1)*weight(i))-top)/weight(i)
	}
	θ := 0.0
	for kept := len(x) + 1; ; {
		count := 0
		mass := 0.0
		give := 0.0
		for i, v := range x {
			if v*weight(i) > θ {
				count = count + 1
				mass = mass + v
				give = give + 1/weight(i)
			}
		}
		if count >= kept || count == 0 {
			break
		}
		kept, θ = count, (mass-1)/give
	}
	for i, v := range x {
		x[i] = max(0, v-θ/weight(i))
	}
	floats.Scale(1/floats.Sum(x), x) // unlike weights leave rounding in the sum
	return true
}

func (*Simplex) Range(z []float64) (low, high float64) { return slices.Min(z), slices.Max(z) }

func (s *Simplex) MinLinear(z, near, out []float64) float64 {
	best := floats.MinIdx(z)
	least := z[best]
	if !slices.Contains(z[best+1:], least) {
		clear(out)
		out[best] = 1
		return least
	}
	// The minimisers form a face: project onto it by ruling out the other vertices.
	for i, v := range z {
		out[i] = near[i]
		if v != least {
			out[i] = math.Inf(-1)
		}
	}
	s.Project(out)
	return least
}

// Farthest is the vertex of x's smallest coordinate, the first among equals.
func (*Simplex) Farthest(x, out []float64) {
	vertex := floats.MinIdx(x)
	clear(out)
	out[vertex] = 1
}

func (*Simplex) Reach(lower, upper []float64) float64 {
	fromOrigin, gain := 0.0, math.Inf(-1)
	for i := range lower {
		at0, at1 := farSide(0, lower[i], upper[i]), farSide(1, lower[i], upper[i])
		fromOrigin += at0 * at0
		gain = max(gain, at1*at1-at0*at0)
	}
	return math.Sqrt(fromOrigin + gain)
}

func (*Simplex) Holds(x []float64) bool {
	return slices.Min(x) >= -1e-15 && math.Abs(floats.Sum(x)-1) <= rounding(1, x)
}

func (*Simplex) Outline() [][]float64 { return [][]float64{{1, 0}, {0, 1}} }

func (*Simplex) Resized(float64) param.Values { return nil }
