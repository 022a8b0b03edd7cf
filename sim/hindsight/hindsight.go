// Package hindsight finds the best fixed point for the rounds seen so far.
package hindsight

import (
	"math"
	"slices"

	"ogdlab/sim/vec"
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

// each splits rows that lie end to end, and counts each once.
func (s Source) each(rows []float64) (each [][]float64, counts []float64) {
	return slices.Collect(slices.Chunk(rows, s.Width)), vec.Filled(len(rows)/s.Width, 1)
}

// Method is a way to find the best fixed point of one game, and what that costs.
type Method struct {
	New func() Tracker
	// Peak is about the most bytes that a tracker takes, and Kept how many of them a timeline holds on to.
	Peak, Kept float64
	// Settles is about the round after which a solve seldom goes back to the rows, or 0 if it always may.
	Settles int
	// MostRounds is the longest game that it is allowed, or 0 for any. Limit says what that applies to.
	MostRounds int
	Limit      string
}

// tolerance is the error that a certified best loss may have.
func tolerance(value float64) float64 { return 1e-7 * (1 + math.Abs(value)) }
