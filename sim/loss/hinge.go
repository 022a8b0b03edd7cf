package loss

import (
	"math"

	"ogdlab/sim/hindsight"
	"ogdlab/sim/notation"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

var hingeKind = Kind{
	Name: "hinge", Definition: "max(0, 1 − y⟨a, x⟩) + (ridge/2)‖x‖², with slope 0 at the kink",
	Keys: []param.Key{ridge}, Sigma: &ridge,
	Row: Class, Effort: FromRows, Margin: true,
	Build: withRidge(NewHinge),
}

// Hinge is the loss of a support vector machine. It is at least 1 on a mistake, and 0 beyond the margin.
type Hinge struct{ Predictive }

// NewHinge returns f(x) = max(0, 1 − y⟨a, x⟩) + (ridge/2)‖x‖², for y = ±1.
func NewHinge(ridge float64) *Hinge {
	return &Hinge{Predictive{
		formula: "max(0, 1 − y⟨a, x⟩)", Ridge: ridge, Labelled: true, MaxCurve: math.Inf(1),
		Link: func(p, y float64) (value, slope, curve float64) {
			if y*p >= 1 {
				return 0, 0, 0
			}
			return 1 - y*p, -y, 0
		},
		ideal: func(y float64) float64 { return y },
	}}
}

func (*Hinge) Kind() *Kind { return &hingeKind }

func (f *Hinge) Hindsight(s set.Bounded, source hindsight.Source) hindsight.Method {
	return hindsight.Hinge(s, f.Ridge, source)
}

func (f *Hinge) Arithmetic(x, row []float64, _ notation.Writer) string {
	a, y := f.Split(row)
	return "max(0, 1 − " + notation.Factor(y*vec.Dot(x, a)) + ")" + f.ridgeTerm(x)
}
