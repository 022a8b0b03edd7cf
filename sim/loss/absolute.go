package loss

import (
	"math"

	"ogdlab/sim/set"
)

// Absolute is f(x) = Σ|x_i − z_i|, with subgradient 0 at a kink. Its set is a
// box, or any set of one dimension.
type Absolute struct{}

func (*Absolute) Family() string  { return "absolute" }
func (*Absolute) Formula() string { return "|x − z|" }
func (*Absolute) Sigma() float64  { return 0 }

func (*Absolute) Eval(x, z, grad []float64) float64 {
	z, grad = z[:len(x)], grad[:len(x)]
	value := 0.0
	for i, v := range x {
		miss := v - z[i]
		value += math.Abs(miss)
		// The sign of a random miss is unpredictable, so it is taken without a branch.
		if grad[i] = math.Copysign(1, miss); miss == 0 {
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
