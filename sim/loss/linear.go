package loss

import (
	"ogdlab/sim/hindsight"
	"ogdlab/sim/notation"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
)

var linearKind = Kind{
	Name: "linear", Definition: "⟨z, x⟩",
	Row: Gradient, AffineGradient: true,
	Build: func(param.Values, Context) (Loss, error) { return &Linear{}, nil },
}

// Linear is f(x) = ⟨z, x⟩.
type Linear struct{}

func (*Linear) Kind() *Kind     { return &linearKind }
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

func (*Linear) Hindsight(s set.Bounded, _ hindsight.Source) hindsight.Method {
	return hindsight.Linear(s)
}

func (*Linear) Arithmetic(x, z []float64, w notation.Writer) string {
	if len(x) == 1 {
		return notation.Number(z[0]) + "·" + notation.Factor(x[0])
	}
	return "⟨" + w.Vector(z) + ", x⟩"
}

func (*Linear) Highest(s set.Bounded, lower, upper []float64) float64 {
	low, high := predictions(s, lower, upper)
	return max(-low, high)
}
