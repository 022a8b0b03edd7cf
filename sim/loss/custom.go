package loss

import (
	"math"

	"ogdlab/sim/search"
	"ogdlab/sim/set"
)

// Function is a loss that is known only through its values and subgradients.
type Function interface {
	Eval(x, row, grad []float64) float64
}

// Custom is a user's formula in one or two dimensions. Examine makes one.
type Custom struct {
	Function
	Text string
	// Witness proves that the loss is not convex. Without one, convexity is assumed.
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

// WitnessOf returns the proof that f is not convex, or nil.
func WitnessOf(f Loss) *Witness {
	if custom, ok := f.(*Custom); ok {
		return custom.Witness
	}
	return nil
}

func (*Custom) Family() string    { return "formula" }
func (c *Custom) Formula() string { return c.Text }
func (*Custom) Sigma() float64    { return 0 }

func (c *Custom) Floor(s set.Bounded, row, point []float64) float64 {
	value, _ := c.Minimise(func(x, grad []float64) float64 { return c.Eval(x, row, grad) }, s, point)
	return value
}

// Minimise searches s for the minimum of f, a sum of members of this family.
// The gap bounds the error, and is +Inf where the loss is not convex.
func (c *Custom) Minimise(f search.Func, s set.Bounded, point []float64) (value, gap float64) {
	if c.Witness != nil {
		return search.Global(f, s, point), math.Inf(1)
	}
	return search.Convex(f, s, point)
}

// Steepest is the estimate that Examine made, whatever the rows and the norm.
func (c *Custom) Steepest(s set.Set, _, _ []float64, _ Norm) float64 {
	if !set.IsBounded(s) {
		return math.Inf(1)
	}
	return c.steepest
}
