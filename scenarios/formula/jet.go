package formula

// jet encloses a formula and its slopes along x1 and x2, for x in a box. At a
// kink the slopes on both sides are enclosed, so the mean value theorem holds.
type jet struct{ value, d1, d2 interval }

var (
	zero     = point(0)
	one      = point(1)
	minusOne = point(-1)
)

// encloseJet applies op to jets, by the chain rule.
func (op *operation) encloseJet(a, b jet) jet {
	value := op.enclose(a.value, b.value)
	byA, byB := op.partials(a.value, b.value, value)
	return jet{
		value: value,
		d1:    addSpan(chainSpan(byA, a.d1), chainSpan(byB, b.d1)),
		d2:    addSpan(chainSpan(byA, a.d2), chainSpan(byB, b.d2)),
	}
}

// chainSpan is derivative·slope. A zero slope stays zero where the derivative is undefined.
func chainSpan(derivative, slope interval) interval {
	switch {
	case slope.lo == 0 && slope.hi == 0:
		return zero
	case derivative == one:
		return slope
	}
	return mulSpan(derivative, slope)
}

// The functions below enclose an operation's derivatives in its arguments a and b, given its value v.

func negPartials(_, _, _ interval) (byA, byB interval) { return minusOne, zero }
func addPartials(_, _, _ interval) (byA, byB interval) { return one, one }
func subPartials(_, _, _ interval) (byA, byB interval) { return one, minusOne }
func mulPartials(a, b, _ interval) (byA, byB interval) { return b, a }
func expPartials(_, _, v interval) (byA, byB interval) { return v, zero }
func logPartials(a, _, _ interval) (byA, byB interval) { return divSpan(one, a), zero }
func sinPartials(a, _, _ interval) (byA, byB interval) { return cosSpan(a, zero), zero }

func cosPartials(a, _, _ interval) (byA, byB interval) {
	return negSpan(sinSpan(a, zero), zero), zero
}

func divPartials(_, b, v interval) (byA, byB interval) {
	return divSpan(one, b), negSpan(divSpan(v, b), zero)
}

func powPartials(a, b, v interval) (byA, byB interval) {
	byB = mulSpan(v, logSpan(a, zero))
	if b == point(2) {
		return addSpan(a, a), byB
	}
	return mulSpan(b, powSpan(a, subSpan(b, one))), byB
}

func sqrtPartials(_, _, v interval) (byA, byB interval) { return divSpan(point(0.5), v), zero }

func tanhPartials(_, _, v interval) (byA, byB interval) {
	return subSpan(one, powSpan(v, point(2))), zero
}

func absPartials(a, _, _ interval) (byA, byB interval) {
	switch {
	case a.lo >= 0:
		return one, zero
	case a.hi <= 0:
		return minusOne, zero
	}
	return hull(minusOne, one), zero
}

func maxPartials(a, b, _ interval) (byA, byB interval) {
	switch {
	case a.lo >= b.hi:
		return one, zero
	case b.lo >= a.hi:
		return zero, one
	}
	return hull(zero, one), hull(zero, one)
}

func minPartials(a, b, v interval) (byA, byB interval) { return maxPartials(b, a, v) }

// ranges says where the names of a loss formula lie.
type ranges struct {
	xLower, xUpper     []float64
	rowLower, rowUpper []float64 // z, and then t at index width
	width              int
}

// ofLeaf returns the jet of a number or a name.
func (r *ranges) ofLeaf(n *node) jet {
	between := func(low, high float64) interval {
		if low == high {
			return point(low)
		}
		return interval{lo: low, hi: high}
	}
	leaf := jet{d1: zero, d2: zero}
	switch n.kind {
	case numberNode:
		leaf.value = point(n.value)
	case zNode:
		leaf.value = between(r.rowLower[n.index], r.rowUpper[n.index])
	case roundNode:
		leaf.value = between(r.rowLower[r.width], r.rowUpper[r.width]).wholeIf(true)
	case xNode:
		leaf.value = interval{lo: r.xLower[n.index], hi: r.xUpper[n.index]}
		if n.index == 0 {
			leaf.d1 = one
		} else {
			leaf.d2 = one
		}
	}
	return leaf
}

// jetFunc encloses a formula for one row, and x in a box.
type jetFunc func(lower, upper, row []float64) jet

// compileJet works out each part that does not depend on x as a plain number, which is much quicker.
func compileJet(n *node, width int) jetFunc {
	if len(n.mentions(xNode)) == 0 {
		eval := compileDual(n, width)
		return func(_, _, row []float64) jet { return jet{point(eval(0, 0, 1, row).v), zero, zero} }
	}
	if n.kind == xNode {
		return func(lower, upper, _ []float64) jet { return (&ranges{xLower: lower, xUpper: upper}).ofLeaf(n) }
	}
	a, b := compileJet(n.a, width), compileJet(n.b, width)
	return func(lower, upper, row []float64) jet {
		return n.op.encloseJet(a(lower, upper, row), b(lower, upper, row))
	}
}
