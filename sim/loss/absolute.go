package loss

import (
	"errors"
	"math"

	"ogdlab/sim/hindsight"
	"ogdlab/sim/notation"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
)

var absoluteKind = Kind{
	Name: "absolute", Definition: "Σ|x_i − z_i|; above one dimension, on a box only",
	Row: Target,
	Build: func(_ param.Values, c Context) (Loss, error) {
		if c.Set.Dim() > 1 && !c.Set.Kind().Separable {
			return nil, errors.New("above one dimension, absolute loss needs a box: on another set the projected median is not the best point")
		}
		return &Absolute{}, nil
	},
}

// Absolute is f(x) = Σ|x_i − z_i|, with subgradient 0 at a kink. Its set is a
// box, or any set of one dimension.
type Absolute struct{}

func (*Absolute) Kind() *Kind     { return &absoluteKind }
func (*Absolute) Formula() string { return "|x − z|" }
func (*Absolute) Sigma() float64  { return 0 }

func (*Absolute) Eval(x, z, grad []float64) float64 {
	z, grad = z[:len(x)], grad[:len(x)]
	value := 0.0
	for i, v := range x {
		miss := v - z[i]
		value += math.Abs(miss)
		// The sign of a random miss is unpredictable, so it is taken without a branch.
		grad[i] = math.Copysign(1, miss)
		if miss == 0 {
			grad[i] = 0
		}
	}
	return value
}

func (*Absolute) Floor(s set.Bounded, z, point []float64) float64 {
	copy(point, z)
	s.Project(point)
	value := 0.0
	for i, v := range point {
		value += math.Abs(v - z[i])
	}
	return value
}

func (*Absolute) Steepest(s set.Set, _, _ []float64, norm Norm) float64 {
	return norm.Of(s.Dim(), func(int) float64 { return 1 })
}

func (*Absolute) Kinked(x, z []float64) bool {
	for i, v := range x {
		if v == z[i] {
			return true
		}
	}
	return false
}

func (*Absolute) Hindsight(s set.Bounded, source hindsight.Source) hindsight.Method {
	return hindsight.Median(s, source)
}

func (*Absolute) Arithmetic(x, z []float64, w notation.Writer) string {
	if len(x) == 1 {
		return "|" + w.Point(x) + " − " + w.Operand(z) + "|"
	}
	return "Σ|x − " + w.Vector(z) + "|"
}

func (*Absolute) Highest(s set.Bounded, lower, upper []float64) (sum float64) {
	low, high := s.Bounds()
	for i := range low {
		sum += max(high[i]-lower[i], upper[i]-low[i])
	}
	return sum
}
