package loss

import (
	"math"
	"slices"

	"ogdlab/sim/hindsight"
	"ogdlab/sim/notation"
	"ogdlab/sim/param"
	"ogdlab/sim/search"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// Text is the key of a user's formula.
var Text = param.Key{Name: "formula", Type: param.Text}

var formulaKind = Kind{
	Name: "formula", Definition: "Your own [formula](formulas.md), in 1 or 2 dimensions. One with no `z` needs no `[stream]`",
	Keys: []param.Key{Text},
	Row:  Anything, Effort: FromRows, Estimated: true,
	Build: func(v param.Values, c Context) (Loss, error) { return c.Compile(v.Text(Text)) },
}

// Function is a loss that is known only through its values, its subgradients and bounds on both.
type Function interface {
	// Eval returns f(x) and writes a subgradient at x.
	Eval(x, row, grad []float64) float64
	// Kinked reports whether the slopes on the two sides of x differ.
	Kinked(x, row []float64) bool
	// Enclose bounds f and its slopes for x between lower and upper.
	Enclose(lower, upper, row []float64) search.Enclosure
}

// Proof says where a function is proved convex, for every row that a game can hold.
type Proof uint8

// The proofs.
const (
	Unproved Proof = iota
	// ProvedForComparators covers the best fixed point, but not a learner that leaves a free set's ball.
	ProvedForComparators
	Proved // wherever a learner can be
)

// Custom is a user's formula in one or two dimensions. Examine makes one.
type Custom struct {
	Function
	Text  string
	Proof Proof
	// Witness proves that the loss is not convex. With neither this nor a proof, convexity is assumed.
	Witness *Witness

	steepest float64
}

// Witness is a chord that passes below the graph: f(Middle) > (f(A) + f(B))/2.
type Witness struct {
	Row, A, B, Middle  []float64
	AtA, AtB, AtMiddle float64
}

// Chord is the height of the chord at its middle.
func (w *Witness) Chord() float64 { return (w.AtA + w.AtB) / 2 }

func (*Custom) Kind() *Kind       { return &formulaKind }
func (c *Custom) Formula() string { return c.Text }
func (*Custom) Sigma() float64    { return 0 }

func (c *Custom) Convexity() (Proof, *Witness) { return c.Proof, c.Witness }

func (c *Custom) Arithmetic(_, _ []float64, _ notation.Writer) string { return c.Text }

func (c *Custom) Hindsight(s set.Bounded, source hindsight.Source) hindsight.Method {
	return hindsight.Search(s, c, source)
}

func (c *Custom) Floor(s set.Bounded, row, point []float64) float64 {
	const budget = 1000 // enough to find the deepest valley; no certificate is asked for
	value, _ := c.Minimise(c.ofRow(row), s, budget, point)
	return value
}

func (c *Custom) ofRow(row []float64) search.Objective {
	return search.Objective{
		At:   func(x, grad []float64) float64 { return c.Eval(x, row, grad) },
		Over: func(lower, upper []float64) search.Enclosure { return c.Enclose(lower, upper, row) },
	}
}

func (c *Custom) UnderTangent(x, row []float64, s set.Bounded, budget int) (u []float64, found bool) {
	slope := make([]float64, len(x))
	height := c.Eval(x, row, slope)
	tangent := func(u []float64) float64 {
		sum := height
		for i, g := range slope {
			sum += g * (u[i] - x[i])
		}
		return sum
	}
	aboveTangent := search.Objective{
		At: func(u, grad []float64) float64 { return c.Eval(u, row, grad) - tangent(u) },
		Over: func(lower, upper []float64) search.Enclosure {
			e := c.Enclose(lower, upper, row)
			e.Least -= tangent(lower)
			for i, g := range slope {
				e.Least -= max(0, g*(upper[i]-lower[i]))
				e.SlopeLow[i] -= g
				e.SlopeHigh[i] -= g
			}
			return e
		},
	}
	// Terms that cancel in f leave rounding as large as f is elsewhere in the set.
	lower, upper := s.Bounds()
	size := math.Abs(height) + vec.Norm(slope)*(s.Reach(x, x)+vec.Norm(x))
	for _, corner := range [][]float64{lower, upper} {
		u := slices.Clone(corner)
		s.Project(u)
		size += math.Abs(c.Eval(u, row, make([]float64, len(x))))
	}
	return search.Below(aboveTangent, s, -1e-10*size, budget)
}

// Minimise searches s for the minimum of f, a sum of members of this family. The
// gap is a proved bound on the error: by convexity, or else by branch and bound
// on about budget parts of s.
func (c *Custom) Minimise(f search.Objective, s set.Bounded, budget int, point []float64) (value, gap float64) {
	if c.Proof == Unproved {
		return search.Global(f, s, budget, point)
	}
	return search.Convex(f.At, s, point)
}

// Steepest is the estimate that Examine made, whatever the rows and the norm.
func (c *Custom) Steepest(s set.Set, _, _ []float64, _ Norm) float64 {
	if !set.IsBounded(s) {
		return math.Inf(1)
	}
	return c.steepest
}

// Highest is an estimate, from a grid over s and the two extreme rows.
func (c *Custom) Highest(s set.Bounded, lower, upper []float64) (highest float64) {
	points, _ := search.Grid(s, 9)
	grad := make([]float64, s.Dim())
	for _, x := range points {
		highest = max(highest, math.Abs(c.Eval(x, lower, grad)), math.Abs(c.Eval(x, upper, grad)))
	}
	return 1.1 * highest
}

// SteepestOf returns the longest gradient of any of the rows, on a grid over s. A
// convex loss is steepest on the boundary, which the grid covers.
func (c *Custom) SteepestOf(s set.Set, rows []float64, width int) float64 {
	if !set.IsBounded(s) {
		return math.Inf(1)
	}
	points, _ := search.Grid(s.Comparator(), 9)
	grad, longest := make([]float64, s.Dim()), 0.0
	for row := range slices.Chunk(rows, width) {
		for _, x := range points {
			c.Eval(x, row, grad)
			if !vec.Finite(grad...) {
				return math.Inf(1)
			}
			longest = max(longest, vec.Norm(grad))
		}
	}
	return longest
}
