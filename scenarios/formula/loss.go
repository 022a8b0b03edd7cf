package formula

import (
	"fmt"

	"ogdlab/sim/search"
)

const maxLossDim = 2

// Loss is a compiled loss formula. It is safe for concurrent use.
type Loss struct {
	tree      *node
	width     int
	eval      dualFunc
	enclose   jetFunc
	usesRound bool
}

// dualFunc evaluates a formula with its slopes along way·e₁ and way·e₂, where way is ±1.
type dualFunc func(x1, x2, way float64, row []float64) dual

// Needs reports what a loss formula mentions: dim is 2 if it has x2 and
// otherwise 1, and width is the highest index of z, or 0 if it has none.
func Needs(text string, constants map[string]float64) (dim, width int, err error) {
	tree, mistake := scope{dim: maxLossDim, width: maxIndex, constants: constants, sizing: true}.parse(text)
	if mistake != nil {
		return 0, 0, mistake
	}
	count := func(kind nodeKind) (highest int) {
		for _, n := range tree.mentions(kind) {
			highest = max(highest, n.index+1)
		}
		return highest
	}
	return max(1, count(xNode)), count(zNode), nil
}

// ParseLoss compiles a loss of a point with dim coordinates and a row with
// width. The constants are T and any named dial.
func ParseLoss(text string, dim, width int, constants map[string]float64) (*Loss, error) {
	if dim < 1 || dim > maxLossDim {
		return nil, fmt.Errorf("a loss formula works in 1 or 2 dimensions, not %d; use a smaller set or a built-in loss", dim)
	}
	tree, err := scope{dim: dim, width: width, constants: constants}.parse(text)
	if err != nil {
		return nil, err
	}
	return &Loss{tree: tree, width: width, eval: compileDual(tree, width),
		enclose: compileJet(tree, width), usesRound: len(tree.mentions(roundNode)) > 0}, nil
}

// UsesRound reports whether the formula mentions t, which Eval then reads from row[width].
func (l *Loss) UsesRound() bool { return l.usesRound }

// Eval returns the loss at x and writes a subgradient to grad. Where either
// is undefined it is NaN or infinite.
//
// At a kink, gᵢ = (f′(x; eᵢ) − f′(x; −eᵢ))/2. This compass difference is a
// subgradient of any convex function of one or two variables.
func (l *Loss) Eval(x, row, grad []float64) float64 {
	x1, x2 := x[0], x[len(x)-1]
	f := l.eval(x1, x2, 1, row)
	if f.kink {
		back := l.eval(x1, x2, -1, row)
		f.d1, f.d2 = compass(f.d1, back.d1), compass(f.d2, back.d2)
	}
	grad[0] = f.d1
	if len(grad) > 1 {
		grad[1] = f.d2
	}
	return f.v
}

// Kinked reports whether the slopes on the two sides of x differ.
func (l *Loss) Kinked(x, row []float64) bool {
	forward := l.eval(x[0], x[len(x)-1], 1, row)
	back := l.eval(x[0], x[len(x)-1], -1, row)
	return forward.d1 != -back.d1 || forward.d2 != -back.d2
}

// Enclose bounds the loss of one row, and its slopes, for x in a box.
func (l *Loss) Enclose(lower, upper, row []float64) search.Enclosure {
	j := l.enclose(lower, upper, row)
	return search.Enclosure{
		Least:     j.value.lo,
		SlopeLow:  [2]float64{j.d1.lo, j.d2.lo},
		SlopeHigh: [2]float64{j.d1.hi, j.d2.hi},
	}
}

// ProvesConvex reports whether the rules of composition show the loss to be
// convex for x in a box, with every row in another. Bounds may be infinite.
func (l *Loss) ProvesConvex(lower, upper, rowLower, rowUpper []float64) bool {
	r := ranges{xLower: lower, xUpper: upper, rowLower: rowLower, rowUpper: rowUpper, width: l.width}
	return r.shapeOf(l.tree).convex
}

func compass(forward, back float64) float64 {
	if forward == back { // infinite at a cusp such as √|x|
		return 0
	}
	return (forward - back) / 2
}

func compileDual(n *node, width int) dualFunc {
	switch index, value := n.index, n.value; {
	case n.kind == numberNode:
		return func(_, _, _ float64, _ []float64) dual { return dual{v: value} }
	case n.kind == xNode && index == 0:
		return func(x1, _, way float64, _ []float64) dual { return dual{v: x1, d1: way} }
	case n.kind == xNode:
		return func(_, x2, way float64, _ []float64) dual { return dual{v: x2, d2: way} }
	case n.kind == zNode:
		return func(_, _, _ float64, row []float64) dual { return dual{v: row[index]} }
	case n.kind == roundNode:
		return func(_, _, _ float64, row []float64) dual { return dual{v: row[width]} }
	}
	op, a := n.op.dual, compileDual(n.a, width)
	if n.b.kind == numberNode {
		b := dual{v: n.b.value}
		return func(x1, x2, way float64, row []float64) dual { return op(a(x1, x2, way, row), b) }
	}
	b := compileDual(n.b, width)
	return func(x1, x2, way float64, row []float64) dual { return op(a(x1, x2, way, row), b(x1, x2, way, row)) }
}
