package loss

import (
	"math"

	"ogdlab/sim/notation"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

var logisticKind = Kind{
	Name: "logistic", Definition: "ln(1 + exp(−y⟨a, x⟩)) + (ridge/2)‖x‖²",
	Keys: []param.Key{ridge}, Sigma: &ridge,
	Row: Class, Effort: FromRows,
	Build: withRidge(NewLogistic),
}

// Logistic is the loss of logistic regression, the cross-entropy.
type Logistic struct{ Predictive }

// NewLogistic returns f(x) = ln(1 + exp(−y⟨a, x⟩)) + (ridge/2)‖x‖², for y = ±1.
func NewLogistic(ridge float64) *Logistic {
	return &Logistic{Predictive{
		formula: "ln(1 + exp(−y⟨a, x⟩))", Ridge: ridge, Labelled: true, MaxCurve: 0.25,
		Link:  logisticLink,
		Bend:  func(float64) float64 { return 1 },
		ideal: func(y float64) float64 { return math.Copysign(math.Inf(1), y) },
	}}
}

func logisticLink(p, y float64) (value, slope, curve float64) {
	margin := y * p
	small := math.Exp(-math.Abs(margin)) // never overflows
	wrong := 1 / (1 + small)             // the probability given to the other class
	curve = small * wrong * wrong
	if margin > 0 {
		wrong *= small
	}
	return math.Log1p(small) + max(0, -margin), -y * wrong, curve
}

func (*Logistic) Kind() *Kind { return &logisticKind }

func (f *Logistic) Arithmetic(x, row []float64, _ notation.Writer) string {
	a, y := f.Split(row)
	return "ln(1 + exp(" + notation.Number(-y*vec.Dot(x, a)) + "))" + f.ridgeTerm(x)
}

// ExpConcavity is exp(−max|⟨a, x⟩|).
func (f *Logistic) ExpConcavity(s set.Bounded, lower, upper []float64) float64 {
	ends := f.extremes(s, lower, upper)
	return math.Exp(-max(-ends[0][0], ends[1][0]))
}
