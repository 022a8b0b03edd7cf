package loss

import (
	"errors"
	"math"

	"ogdlab/sim/notation"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

var portfolioKind = Kind{
	Name: "portfolio", Definition: "−ln⟨z, x⟩; on the simplex only",
	Row: Returns, Effort: FromRows,
	Build: func(_ param.Values, c Context) (Loss, error) {
		if !c.Set.Kind().SumsToOne {
			return nil, errors.New(`portfolio loss needs set.kind = "simplex": the weights are shares of one's wealth`)
		}
		return NewPortfolio(), nil
	},
}

// Portfolio is the loss whose total is minus the logarithm of one's wealth.
type Portfolio struct{ Predictive }

// NewPortfolio returns f(x) = −ln⟨z, x⟩ on the simplex, for price relatives z > 0.
func NewPortfolio() *Portfolio {
	return &Portfolio{Predictive{
		formula: "−ln⟨z, x⟩", MaxCurve: math.Inf(1),
		Link:  func(p, _ float64) (value, slope, curve float64) { return -math.Log(p), -1 / p, 1 / (p * p) },
		Bend:  func(curve float64) float64 { return 2 * math.Sqrt(curve) },
		ideal: func(float64) float64 { return math.Inf(1) },
	}}
}

func (*Portfolio) Kind() *Kind { return &portfolioKind }

func (*Portfolio) Arithmetic(x, z []float64, _ notation.Writer) string {
	return "−ln " + notation.Digits(vec.Dot(x, z), 5)
}

// ExpConcavity is 1, as exp(−f) is linear.
func (*Portfolio) ExpConcavity(set.Bounded, []float64, []float64) float64 { return 1 }
