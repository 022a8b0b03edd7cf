package learner

// Inside is one of the types below: what a learner keeps or works out in a round, for a picture of it.
type Inside any

// Guess is a prediction of the round's gradient, and the base point before and after the round.
type Guess struct{ Gradient, Before, After []float64 }

// Shape is the matrix A, after the round, in whose norm a learner steps and projects. It holds the upper triangle.
type Shape struct{ Matrix []float64 }

// Bet is a bettor's wealth after the round.
type Bet struct{ Wealth float64 }

// Draw is the corner of the simplex that was drawn, and the estimate of the row that came of it.
type Draw struct {
	Estimate []float64
	Corner   int
}

// Probe is the sphere on which the point played was drawn, and the estimate of the gradient that came of it.
type Probe struct {
	Centre, Estimate []float64
	Radius           float64
}

// Dual is a mirror descent's point in the space where it steps, after the round.
type Dual struct{ Point []float64 }
