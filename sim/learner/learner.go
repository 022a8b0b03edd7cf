// Package learner holds the algorithms, one file each: its options, its update, its
// guarantee, its words and any proof. A line in Kinds makes one known everywhere.
package learner

import (
	"math"

	"ogdlab/sim/notation"
	"ogdlab/sim/vec"
)

// Learner chooses the points of one game. Its state must be explicit and its draws
// must go by the round's number, so that a clone replays exactly.
type Learner interface {
	// Update takes the feedback of one round and writes the next point, which must be
	// in the set. Rounds come in order, from 1. An error ends the game.
	Update(r *Round) (Move, error)
	// Guarantee bounds the regret after t rounds, all of which it has played.
	// It may assume convex losses; the caller withdraws it where they are not.
	Guarantee(t int) Guarantee
	// Explain describes the round that Update was last given.
	Explain(r *Round, m Move) Update
	// Clone returns a learner that will play as this one would, and shares nothing that either changes.
	Clone() Learner
	// Size is about the number of values that Clone copies.
	Size() int
}

// Opener is a learner whose first point is not the game's start.
type Opener interface {
	// Open writes the point of round 1.
	Open(x []float64)
}

// Rescaler is a learner whose step and bound use a D and a G of its own.
type Rescaler interface {
	Constants() (d, g float64)
}

// Batch is a learner that descends F, the mean loss of a data set.
type Batch interface {
	// ErrorBound bounds F(x̄) − F* after t rounds.
	ErrorBound(t int) Guarantee
}

// Tracking is a learner that may have a bound on its dynamic regret.
type Tracking interface {
	// DriftBound returns that bound, or nil. It holds where the Guarantee does.
	DriftBound() *DriftBound
}

// Counting is a classifier that may have a bound on its mistakes.
type Counting interface {
	// MistakeBound returns that bound for the rounds played, or nil.
	MistakeBound() *MistakeBound
}

// MistakeBound is the perceptron's. Longest is r, the length of the longest row of features.
type MistakeBound struct{ Longest float64 }

// At is L + r²‖u‖² + r‖u‖√L, for any point u whose total hinge loss is at most L.
func (b *MistakeBound) At(u []float64, total float64) float64 {
	size := b.Longest * vec.Norm(u)
	return total + size*size + size*math.Sqrt(total)
}

// DriftBound is a bound on dynamic regret.
type DriftBound struct{ Fixed, PerLength, PerRound float64 }

// At is its value after t rounds in which the rounds' own best points have travelled a distance path.
func (b *DriftBound) At(path float64, t int) float64 {
	return b.Fixed + b.PerLength*path + b.PerRound*float64(t)
}

// Move is what an Update reports, beside the next point.
type Move struct {
	Step      float64 // η_t; 0 where there is no single step size
	Projected bool    // the step left the set
}

// Style is the shape of an update.
type Style uint8

// The styles.
const (
	Additive       Style = iota // x′ = From − step·Direction
	Multiplicative              // x′ = From·exp(−step·Direction), then rescaled to sum to 1
	Chosen                      // no step: the next point is simply picked
)

// Update is one round's update, for a reader.
type Update struct {
	Style           Style
	Symbols         Symbols
	Reason          string // what the rule is for, as a clause
	From, Direction []float64
	Rates           []float64 // each coordinate's step size, where they differ
	// Working, if not nil, writes the arithmetic of a Chosen point, in two steps.
	Working func(w notation.Writer) (first, second string)
	// Inside is what the learner keeps beside its point. It is nil unless its Kind has one.
	Inside Inside
}

// Symbols names the parts of an update, such as x, η and g. A Chosen point has only From, its name.
type Symbols struct{ From, Rate, Direction string }

// Rule writes the update in symbols, such as "x − η·g".
func (u Update) Rule() string { return u.RuleWith(u.Symbols.Rate) }

// RuleWith is Rule with other text for the step size.
func (u Update) RuleWith(rate string) string {
	switch u.Style {
	case Multiplicative:
		return u.Symbols.From + "·exp(−" + rate + "·" + u.Symbols.Direction + ")"
	case Chosen:
		return u.Symbols.From
	}
	return u.Symbols.From + " − " + rate + "·" + u.Symbols.Direction
}
