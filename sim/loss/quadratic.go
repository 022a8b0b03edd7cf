package loss

import (
	"fmt"
	"math"

	"ogdlab/sim/hindsight"
	"ogdlab/sim/notation"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

var sigma = param.Key{Name: "sigma", Type: param.Number, Default: 1}

var quadraticKind = Kind{
	Name: "quadratic", Definition: "(σ/2)‖x − z‖²",
	Keys: []param.Key{sigma}, Sigma: &sigma,
	Row: Target, AffineGradient: true,
	Build: func(v param.Values, _ Context) (Loss, error) {
		if v.Number(sigma) <= 0 {
			return nil, fmt.Errorf("loss.sigma must be positive, not %g", v.Number(sigma))
		}
		return &Quadratic{Curvature: v.Number(sigma)}, nil
	},
}

// Quadratic is the bowl f(x) = (σ/2)‖x − z‖².
type Quadratic struct{ Curvature float64 }

func (*Quadratic) Kind() *Kind      { return &quadraticKind }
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

func (q *Quadratic) Hindsight(s set.Bounded, _ hindsight.Source) hindsight.Method {
	return hindsight.Mean(s, q.Curvature)
}

func (q *Quadratic) Arithmetic(x, z []float64, w notation.Writer) string {
	half := notation.Number(q.Curvature / 2)
	if len(x) == 1 {
		return half + "·(" + w.Point(x) + " − " + w.Operand(z) + ")²"
	}
	return half + "·‖x − " + w.Vector(z) + "‖²"
}

func (q *Quadratic) Highest(s set.Bounded, lower, upper []float64) float64 {
	reach := s.Reach(lower, upper)
	return q.Curvature / 2 * reach * reach
}
