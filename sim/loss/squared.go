package loss

import (
	"ogdlab/sim/hindsight"
	"ogdlab/sim/notation"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

var squaredKind = Kind{
	Name: "squared", Definition: "(⟨a, x⟩ − y)² + (ridge/2)‖x‖²",
	Keys: []param.Key{ridge}, Sigma: &ridge,
	Row: Example, Effort: FromSums,
	Build: withRidge(NewSquared),
}

// Squared is the loss of least squares.
type Squared struct{ Predictive }

// NewSquared returns f(x) = (⟨a, x⟩ − y)² + (ridge/2)‖x‖².
func NewSquared(ridge float64) *Squared {
	return &Squared{Predictive{
		formula: "(⟨a, x⟩ − y)²", Ridge: ridge, Labelled: true, MaxCurve: 2,
		Link:  func(p, y float64) (value, slope, curve float64) { return (p - y) * (p - y), 2 * (p - y), 2 },
		ideal: func(y float64) float64 { return y },
	}}
}

func (*Squared) Kind() *Kind { return &squaredKind }

func (f *Squared) Hindsight(s set.Bounded, _ hindsight.Source) hindsight.Method {
	return hindsight.LeastSquares(s, f.Ridge)
}

func (f *Squared) Arithmetic(x, row []float64, _ notation.Writer) string {
	a, y := f.Split(row)
	return "(" + notation.Number(vec.Dot(x, a)) + " − " + notation.Factor(y) + ")²" + f.ridgeTerm(x)
}

// ExpConcavity is 1/(2·max residual²).
func (f *Squared) ExpConcavity(s set.Bounded, lower, upper []float64) float64 {
	return 1 / (2 * f.Highest(s, lower, upper))
}
