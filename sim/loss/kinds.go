package loss

import (
	"fmt"
	"math"
	"slices"

	"ogdlab/sim/param"
	"ogdlab/sim/set"
)

// Kind describes one family of losses. Other packages go by these fields, and never by the name.
type Kind struct {
	Name       string // in a scenario file
	Definition string // for the manual
	Keys       []param.Key
	// Sigma is the key that sets the strong convexity, if one does.
	Sigma *param.Key
	// Build returns the loss that the keys describe, or the reason that it does not suit the set.
	Build func(v param.Values, c Context) (Loss, error)

	Row    Row
	Effort Effort
	// AffineGradient says that the gradient is affine in the row, so a mean of losses has the gradient of the mean row.
	AffineGradient bool
	// Margin says that the loss is at least max(0, 1 − y⟨a, x⟩), and so asks for a margin of 1.
	Margin bool
	// Estimated says that Steepest is an estimate, and that Floor takes a search.
	Estimated bool
}

// Context is what a loss may need besides its keys.
type Context struct {
	Set set.Set
	// Compile makes a loss of a user's formula.
	Compile func(text string) (Loss, error)
}

// Kinds lists every family.
var Kinds = []*Kind{
	&linearKind,
	&absoluteKind,
	&quadraticKind,
	&squaredKind,
	&logisticKind,
	&hingeKind,
	&portfolioKind,
	&formulaKind,
}

// Row is what the numbers of a row stand for.
type Row uint8

// The shapes of a row.
const (
	Gradient Row = iota // the gradient itself, wherever x is
	Target              // a point that x should be near
	Example             // features, and then the number to predict from them
	Class               // features, and then a label of ±1
	Returns             // each stock's price over its last, above 0
	Anything            // any numbers, however many
)

// Labelled reports whether the row's last number is one to predict.
func (r Row) Labelled() bool { return r == Example || r == Class }

// Restricted reports whether Check refuses some rows.
func (r Row) Restricted() bool { return r == Class || r == Returns }

// Check says what a row needs and what it has instead. Both are empty if it has this shape.
func (r Row) Check(row []float64) (needs, has string) {
	switch label := row[len(row)-1]; {
	case r == Class && math.Abs(label) != 1:
		return "each row to end with a label of 1 or -1", fmt.Sprint("ends with ", label)
	case r == Returns && slices.Min(row) <= 0:
		return "price relatives above 0", fmt.Sprint("holds ", slices.Min(row))
	}
	return "", ""
}

// Effort is what it takes to find the best fixed point.
type Effort uint8

// The efforts.
const (
	ClosedForm Effort = iota // so it is known at every round
	FromSums                 // a solver, on running sums
	FromRows                 // a solver, on all the distinct rows so far
)

// Solves reports whether the best point of f takes a solver, and so is found only at the rounds that are asked for.
func Solves(f Loss) bool { return f.Kind().Effort != ClosedForm }

// Doubtful is a loss whose convexity must be looked into. Every other loss is convex.
type Doubtful interface {
	// Convexity returns how far it is proved convex, and the proof that it is not, or nil.
	Convexity() (Proof, *Witness)
	// UnderTangent looks for a point u of s that breaks line 1 of the proof at x:
	// f(u) < f(x) + ⟨g, u − x⟩. It looks at about budget parts of s at most.
	UnderTangent(x, row []float64, s set.Bounded, budget int) (u []float64, found bool)
	// SteepestOf estimates the longest gradient of any of the rows on s.
	SteepestOf(s set.Set, rows []float64, width int) float64
}

// Convexity returns how far f is proved convex, and the proof that it is not, or nil.
func Convexity(f Loss) (Proof, *Witness) {
	if doubtful, ok := f.(Doubtful); ok {
		return doubtful.Convexity()
	}
	return Proved, nil
}

// WitnessOf returns the proof that f is not convex, or nil.
func WitnessOf(f Loss) *Witness {
	_, witness := Convexity(f)
	return witness
}

// Searches reports whether the best point of f takes a search that may fail to prove its result.
func Searches(f Loss) bool {
	proof, _ := Convexity(f)
	return proof == Unproved
}
