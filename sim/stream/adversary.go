package stream

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/loss"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

var adversaryKind = Kind{
	Name: "adversary",
	Definition: "The point of the set farthest from x_t. For linear loss, the gradient of length G (default 1) " +
		"that favours that point most. Not for squared, logistic or portfolio loss",
	Width: noWidth,
	Build: func(_ param.Values, c Context) (Stream, error) {
		switch c.Row {
		case loss.Gradient:
			return &Adversary{Set: c.Set.Comparator(), Slope: c.G}, nil
		case loss.Target, loss.Anything:
			return &Adversary{Set: c.Set.Comparator()}, nil
		}
		return nil, errors.New(`an adversary stream plays linear, absolute, quadratic or formula losses; ` +
			`for others, write a stream of kind "formula" that uses x`)
	},
}

// Adversary sees x_t and picks the point of the set farthest from it. For a
// loss with a target, that point is the row. For a linear loss the row is the
// gradient of length Slope under which that point beats x_t by the most.
type Adversary struct {
	Set   set.Bounded
	Slope float64 // 0 where the row is a target
}

func (a *Adversary) Width() int { return a.Set.Dim() }
func (*Adversary) Reacts() bool { return true }
func (*Adversary) Random() bool { return false }

func (a *Adversary) Rows(_ int, x, out []float64) {
	a.Set.Farthest(x, out)
	if a.Slope == 0 {
		return
	}
	floats.SubTo(out, x, out)
	if length := vec.Norm(out); length > 0 {
		for i := range out {
			out[i] = a.Slope * (out[i] / length)
		}
	}
}

// Listing is every corner of a set in the plane. Otherwise it is one extreme row, and by symmetry no other is steeper.
func (a *Adversary) Listing() []float64 {
	if kind := a.Set.Kind(); a.Slope == 0 && a.Width() == 2 && !kind.Symmetric && !kind.SumsToOne {
		return slices.Concat(a.Set.Outline()...)
	}
	row := make([]float64, a.Width())
	row[0] = a.Slope
	if a.Slope == 0 {
		beyond := set.Middle(a.Set)
		beyond[0] += a.Set.Width(0) // so that on a ball the row is extreme in the greatest coordinate too
		a.Set.Farthest(beyond, row)
	}
	return row
}
