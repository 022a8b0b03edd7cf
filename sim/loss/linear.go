package loss

import "ogdlab/sim/set"

// Linear is f(x) = ⟨z, x⟩.
type Linear struct{}

func (*Linear) Family() string  { return "linear" }
func (*Linear) Formula() string { return "⟨z, x⟩" }
func (*Linear) Sigma() float64  { return 0 }

func (*Linear) Eval(x, z, grad []float64) float64 {
	z, grad = z[:len(x)], grad[:len(x)]
	value := 0.0
	for i, v := range x {
		value += z[i] * v
		grad[i] = z[i]
	}
	return value
}

func (*Linear) Floor(s set.Bounded, z, point []float64) float64 { return s.MinLinear(z, point, point) }

func (*Linear) Steepest(_ set.Set, lower, upper []float64, norm Norm) float64 {
	return norm.OfBox(lower, upper)
}

func (*Linear) Kinked(_, _ []float64) bool { return false }
