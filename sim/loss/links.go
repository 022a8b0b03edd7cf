package loss

import "math"

// NewSquared returns f(x) = (⟨a, x⟩ − y)² + (ridge/2)‖x‖².
func NewSquared(ridge float64) *Predictive {
	return &Predictive{
		family: "squared", formula: "(⟨a, x⟩ − y)²", Ridge: ridge, Labelled: true, MaxCurve: 2,
		Link:  func(p, y float64) (value, slope, curve float64) { return (p - y) * (p - y), 2 * (p - y), 2 },
		ideal: func(y float64) float64 { return y },
	}
}

// NewLogistic returns f(x) = ln(1 + exp(−y⟨a, x⟩)) + (ridge/2)‖x‖², for y = ±1.
func NewLogistic(ridge float64) *Predictive {
	return &Predictive{
		family: "logistic", formula: "ln(1 + exp(−y⟨a, x⟩))", Ridge: ridge, Labelled: true, MaxCurve: 0.25,
		Link: func(p, y float64) (value, slope, curve float64) {
			margin := y * p
			small := math.Exp(-math.Abs(margin)) // never overflows
			wrong := 1 / (1 + small)             // the probability given to the other class
			curve = small * wrong * wrong
			if margin > 0 {
				wrong *= small
			}
			return math.Log1p(small) + max(0, -margin), -y * wrong, curve
		},
		ideal: func(y float64) float64 { return math.Copysign(math.Inf(1), y) },
	}
}

// NewPortfolio returns f(x) = −ln⟨z, x⟩ on the simplex, for price relatives z > 0.
func NewPortfolio() *Predictive {
	return &Predictive{
		family: "portfolio", formula: "−ln⟨z, x⟩", MaxCurve: math.Inf(1),
		Link:  func(p, _ float64) (value, slope, curve float64) { return -math.Log(p), -1 / p, 1 / (p * p) },
		ideal: func(float64) float64 { return math.Inf(1) },
	}
}
