// Package learner holds the algorithms: one file each, with its update, its
// guarantee and its explanation. The table in kinds.go makes one known everywhere.
package learner

// Learner chooses the next point. All of its state is explicit, so that a clone replays exactly.
type Learner interface {
	// Play goes through the block's rounds. In each it has the loss revealed, then
	// writes Steps, Projected and the next point.
	Play(b *Block)
	// Guarantee bounds the regret after t rounds, all of which it has played.
	Guarantee(t int) Guarantee
	// Explain describes round i, which must be the last that it has played.
	Explain(b *Block, i int) Update
	Clone() Learner
	// Size is about the number of values that Clone copies.
	Size() int
}

// Rescaler is a learner whose step and bound use a D and a G of its own.
type Rescaler interface {
	Constants() (d, g float64)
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
	Rule            string // in symbols, such as "x − η·g"
	Reason          string // what the rule is for, as a clause
	From, Direction []float64
	Rates           []float64 // each coordinate's step size, where they differ
}
