package set

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/param"
	"ogdlab/sim/vec"
)

var l1Kind = Kind{
	Name: "l1", Label: "diamond", Definition: "‖x − center‖₁ ≤ radius; the centre is by default the origin",
	Diameter:  "2·radius",
	Keys:      []param.Key{Radius, Center},
	Symmetric: true,
	Build: func(v param.Values, start []float64) (Set, error) {
		center, radius, err := sphereOf("diamond", v, len(start))
		return &L1{Center: center, Radius: radius}, err
	},
	Sample: sampleSphere,
}

// L1 is the set ‖x − Center‖₁ ≤ Radius. Its vertices are Center ± Radius·e_i, and
// each of its faces is a simplex, reflected into one orthant.
type L1 struct {
	Center []float64
	Radius float64
}

func (*L1) Kind() *Kind           { return &l1Kind }
func (s *L1) Dim() int            { return len(s.Center) }
func (s *L1) Width(int) float64   { return 2 * s.Radius }
func (s *L1) Comparator() Bounded { return s }

// around is the ball through the vertices, which has the same extent along every axis.
func (s *L1) around() *Ball { return (*Ball)(s) }

func (s *L1) Diameter(weights []float64) float64    { return s.around().Diameter(weights) }
func (s *L1) Bounds() (lower, upper []float64)      { return s.around().Bounds() }
func (s *L1) Resized(diameter float64) param.Values { return s.around().Resized(diameter) }

func (s *L1) Holds(x []float64) bool {
	return floats.Distance(x, s.Center, 1) <= s.Radius+rounding(s.Radius, x)
}

func (s *L1) Project(x []float64) bool { return s.ProjectIn(nil, x) }

// ProjectIn projects onto the face in x's orthant, which soft-thresholds x (Duchi and others, 2008).
func (s *L1) ProjectIn(h, x []float64) bool {
	if floats.Distance(x, s.Center, 1) <= s.Radius {
		return false
	}
	if s.Radius == 0 {
		copy(x, s.Center)
		return true
	}
	var room [8]float64 // keeps a few dimensions off the heap
	shares := room[:0]
	unit := max(s.Radius, floats.Distance(x, s.Center, math.Inf(1))/1e290) // the radius, unless that would overflow
	for i, c := range s.Center {
		shares = append(shares, math.Abs(x[i]-c)/unit)
	}
	(&Simplex{N: len(x)}).ProjectIn(h, shares)
	for i, c := range s.Center {
		x[i] = c + math.Copysign(s.Radius*shares[i], x[i]-c)
	}
	return true
}

func (s *L1) Range(z []float64) (low, high float64) {
	middle, spread := vec.Dot(z, s.Center), s.Radius*floats.Norm(z, math.Inf(1))
	return middle - spread, middle + spread
}

// MinLinear minimises over the face in the orthant of −z.
func (s *L1) MinLinear(z, near, out []float64) float64 {
	least, _ := s.Range(z)
	if s.Radius == 0 || floats.Norm(z, math.Inf(1)) == 0 {
		copy(out, near)
		s.Project(out)
		return least
	}
	slopes, shares := make([]float64, len(z)), make([]float64, len(z))
	for i, c := range s.Center {
		slopes[i] = -math.Abs(z[i])
		shares[i] = math.Copysign(1, z[i]) * (c - near[i]) / s.Radius
	}
	(&Simplex{N: len(z)}).MinLinear(slopes, shares, out)
	for i, c := range s.Center {
		out[i] = c - math.Copysign(s.Radius*out[i], z[i])
	}
	return least
}

// Farthest is the vertex opposite x's largest offset: the first among equals, and from the centre downwards.
func (s *L1) Farthest(x, out []float64) {
	widest := 0
	for i, c := range s.Center {
		if math.Abs(x[i]-c) > math.Abs(x[widest]-s.Center[widest]) {
			widest = i
		}
	}
	side := math.Copysign(s.Radius, x[widest]-s.Center[widest])
	copy(out, s.Center)
	out[widest] -= side
}

func (s *L1) Reach(lower, upper []float64) float64 {
	gap := make([]float64, s.Dim())
	for i, c := range s.Center {
		gap[i] = farSide(c, lower[i], upper[i])
	}
	gap[slices.Index(gap, slices.Max(gap))] += s.Radius
	return vec.Norm(gap)
}

func (s *L1) Outline() [][]float64 {
	x := s.Center[0]
	y := s.Center[1]
	r := s.Radius
	return [][]float64{{x + r, y}, {x, y + r}, {x - r, y}, {x, y - r}}
}
