// Package hindsight finds the best fixed point for the rounds seen so far.
package hindsight

import (
	"math"

	"ogdlab/sim/loss"
	"ogdlab/sim/set"
)

// Tracker follows one sequence of rows. A clone must be fed that same sequence.
type Tracker interface {
	// Add takes the next rows, end to end.
	Add(rows []float64)
	// Best writes a minimiser of the total loss and returns that loss, L*. Among
	// ties a closed form takes the point nearest to near; a solver starts there.
	// certified says that the loss is right to 1e-7·(1 + |L*|).
	Best(near, point []float64) (loss float64, certified bool)
	Clone() Tracker
	// Size is about the number of values that Clone copies.
	Size() int
}

// Summed is a tracker whose running statistics give the total loss anywhere.
type Summed interface {
	Total(u []float64) float64
}

// New returns the tracker for a family of losses on s, with rows of the given
// width, for a game of at most the given number of rounds.
func New(f loss.Loss, s set.Bounded, width, rounds int) Tracker {
	switch f := f.(type) {
	case *loss.Linear:
		return &linear{set: s, sum: make([]float64, width)}
	case *loss.Quadratic:
		return &mean{set: s, sigma: f.Curvature, mean: make([]float64, width)}
	case *loss.Absolute:
		return newMedians(s, rounds)
	case *loss.Predictive:
		if f.Family() == "squared" {
			return newLeastSquares(f, s)
		}
		return &history{width: width, solver: predictiveSolver{f, s}}
	default:
		return &history{width: width, solver: customSolver{f.(*loss.Custom), s}}
	}
}

// Solves reports whether the best point of f takes a solver, and so is found
// only at the rounds that are asked for.
func Solves(f loss.Loss) bool {
	switch f.(type) {
	case *loss.Linear, *loss.Quadratic, *loss.Absolute:
		return false
	}
	return true
}

// tolerance is the error that a certified best loss may have.
func tolerance(value float64) float64 { return 1e-7 * (1 + math.Abs(value)) }
