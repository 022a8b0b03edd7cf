package set_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

func eachSet(visit func(r simtest.Rand, s set.Bounded)) {
	r := simtest.New(1)
	for range 300 {
		for _, kind := range simtest.BoundedKinds {
			if s := r.Set(kind, 2+r.IntN(6)); s != nil {
				visit(r, s.Comparator())
			}
		}
	}
}

// p is the point nearest x exactly when ⟨h⊙(x − p), u − p⟩ ≤ 0 for every u of the set.
func TestProjectionsAreNearestPoints(t *testing.T) {
	eachSet(func(r simtest.Rand, s set.Bounded) {
		for _, spread := range []float64{0, 1, 8} {
			far := math.Pow(10, []float64{0, 0.5, 6, 150, 298}[r.IntN(5)])
			x, h := r.Vector(s.Dim(), -far, far), r.Vector(s.Dim(), -spread, spread)
			for i := range h {
				h[i] = math.Pow(10, h[i])
			}
			p, moved := slices.Clone(x), false
			if spread == 0 {
				moved = s.Project(p)
			} else {
				moved = s.ProjectIn(h, p)
			}
			if !s.Holds(p) || moved == s.Holds(x) {
				t.Fatalf("%+v: %v in %v goes to %v, moved %v", s, x, h, p, moved)
			}
			pull := floats.SubTo(make([]float64, len(x)), x, p)
			floats.Mul(pull, h)
			if _, high := s.Range(pull); high-vec.Dot(pull, p) > 1e-9*vec.Norm(pull)+1e-13*floats.Max(h) {
				t.Fatalf("%+v: %v is not nearest to %v in %v", s, p, x, h)
			}
		}
	})
}

func TestExtremesEncloseEveryPointAndAreAttained(t *testing.T) {
	eachSet(func(r simtest.Rand, s set.Bounded) {
		d := s.Dim()
		z, x, weights := r.Vector(d, -2, 2), r.Point(s), r.Vector(d, 0.1, 3)
		least, farthest := make([]float64, d), make([]float64, d)
		low, high := s.Range(z)
		if value := s.MinLinear(z, x, least); !simtest.Near(value, low, 1e-12) || !simtest.Near(vec.Dot(z, least), low, 1e-12) || !s.Holds(least) {
			t.Fatalf("%+v: the minimum of %v is %v, but MinLinear gives %v at %v", s, z, low, value, least)
		}
		s.Farthest(x, farthest)
		reach := s.Reach(x, x)
		if !s.Holds(farthest) || !simtest.Near(floats.Distance(x, farthest, 2), reach, 1e-9) {
			t.Fatalf("%+v: %v is not at the reach %v from %v", s, farthest, reach, x)
		}
		for range 30 {
			u := r.Point(s)
			gap := floats.SubTo(make([]float64, d), u, x)
			if vec.Dot(z, u) < low-1e-12 || vec.Dot(z, u) > high+1e-12 || vec.Norm(gap) > min(reach, s.Diameter(nil))+1e-12 {
				t.Fatalf("%+v: %v lies beyond an extreme", s, u)
			}
			if floats.Mul(gap, weights); vec.Norm(gap) > s.Diameter(weights)+1e-12 {
				t.Fatalf("%+v: %v and %v are farther apart than the diameter in %v", s, u, x, weights)
			}
		}
	})
}

func TestTiesGoToTheNearestMinimiser(t *testing.T) {
	near := []float64{0.5, 0.3, 0.2}
	for _, c := range []struct {
		set     set.Bounded
		z, want []float64
	}{
		{&set.Box{Lower: []float64{0, 0, 0}, Upper: []float64{1, 1, 1}}, []float64{0, -1, 1}, []float64{0.5, 1, 0}},
		{&set.Ball{Center: []float64{0, 0, 0}, Radius: 1}, []float64{0, 0, 0}, near},
		{&set.L1{Center: []float64{0, 0, 0}, Radius: 1}, []float64{-2, 2, 1}, []float64{0.9, -0.1, 0}},
		{&set.Simplex{N: 3}, []float64{1, 1, 2}, []float64{0.6, 0.4, 0}},
	} {
		got := make([]float64, 3)
		if c.set.MinLinear(c.z, near, got); !floats.EqualApprox(got, c.want, 1e-15) {
			t.Errorf("%s: got %v, want %v", c.set.Kind().Name, got, c.want)
		}
	}
}
