package loss

import (
	"math"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// Quadratic is the bowl f(x) = (σ/2)‖x − z‖².
type Quadratic struct{ Curvature float64 }

func (*Quadratic) Family() string   { return "quadratic" }
func (*Quadratic) Formula() string  { return "(σ/2)‖x − z‖²" }
func (q *Quadratic) Sigma() float64 { return q.Curvature }

func (q *Quadratic) Eval(x, z, grad []float64) float64 {
	z, grad = z[:len(x)], grad[:len(x)]
	square := 0.0
	for i, v := range x {
		miss := v - z[i]
		square += miss * miss
		grad[i] = q.Curvature * miss
	}
	return q.Curvature / 2 * square
}

func (q *Quadratic) Floor(s set.Bounded, z, point []float64) float64 {
	copy(point, z)
	s.Project(point)
	return q.Curvature / 2 * vec.SquaredDistance(point, z)
}

func (q *Quadratic) Steepest(s set.Set, lower, upper []float64, norm Norm) float64 {
	if !set.IsBounded(s) {
		return math.Inf(1)
	}
	if norm.Euclidean() {
		return q.Curvature * s.Comparator().Reach(lower, upper)
	}
	low, high := s.Comparator().Bounds()
	return q.Curvature * norm.Of(s.Dim(), func(i int) float64 { return max(high[i]-lower[i], upper[i]-low[i]) })
}

func (*Quadratic) Kinked(_, _ []float64) bool { return false }
