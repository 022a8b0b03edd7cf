// Package hindsight finds the best fixed point for the rounds seen so far.
package hindsight

import (
	"math"
	"slices"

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

// Fallible is a tracker whose search can end without finding the best point.
type Fallible interface {
	// Challenge replaces an uncertified point by the best of the rivals in the set,
	// if that is better, and returns its total loss. It reorders the rivals.
	Challenge(rivals [][]float64, loss float64, point []float64) float64
}

// Source describes the rows that a tracker will be given.
type Source struct {
	Width    int
	Rounds   int // how many at most
	Distinct int // how many different ones at most
	// Find, if not nil, returns a lasting slice equal to a row, which spares a copy.
	Find func(row []float64) []float64
}

func (s Source) keep(row []float64) []float64 {
	if s.Find != nil {
		return s.Find(row)
	}
	return slices.Clone(row)
}

// New returns the tracker for a family of losses on s.
func New(f loss.Loss, s set.Bounded, source Source) Tracker {
	switch f := f.(type) {
	case *loss.Linear:
		return &linear{set: s, sum: make([]float64, source.Width)}
	case *loss.Quadratic:
		return &mean{set: s, sigma: f.Curvature, mean: make([]float64, source.Width)}
	case *loss.Absolute:
		return newMedians(s, source.Rounds)
	case *loss.Predictive:
		if f.Family() == "squared" {
			return newLeastSquares(f, s)
		}
		return &history{source: source, solver: predictiveSolver{f, s}}
	}
	all := &history{source: source, solver: customSolver{f.(*loss.Custom), s}}
	if Searches(f) {
		return searched{all}
	}
	return all
}

// Searches reports whether the tracker of f is Fallible.
func Searches(f loss.Loss) bool {
	custom, ok := f.(*loss.Custom)
	return ok && custom.Proof == loss.Unproved
}

// Bytes is about the most memory that a tracker takes, and how much of that a timeline keeps afterwards.
func Bytes(f loss.Loss, dim int, source Source) (peak, kept float64) {
	rounds, d := float64(source.Rounds), float64(dim)
	switch _, absolute := f.(*loss.Absolute); {
	case absolute: // two heaps of half the targets each, and a median for every second round
		return 12 * rounds * d, 4 * rounds * d
	case !Solves(f):
		return 0, 0
	case f.Family() == "squared":
		return 40 * d * d, 16 * d * d
	}
	perRow := 130.0 // its slice, its count and its place in the index, with room to grow
	if source.Find == nil {
		perRow += 9 * float64(source.Width)
	}
	rows := perRow * float64(source.Distinct)
	return 1.5*rows + 24*d*d, rows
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
