package formula

import "math"

// shape is what the rules of composition prove about a formula as a function of
// x, for every row in a range (Boyd and Vandenberghe, Convex Optimization, §3.2).
// A false field means "not proved".
type shape struct {
	jet
	constant        bool // in x
	convex, concave bool // an affine formula is both
	logConvex       bool // its logarithm is convex, as for 1 + exp(x)
	rootConvex      bool // its square root is convex, as for x1² + x2²
	// quadratic marks a polynomial of degree 2 at most, whose Hessian is [h11 h12; h12 h22].
	quadratic     bool
	h11, h12, h22 interval
}

func (s shape) affine() bool { return s.convex && s.concave }

// sizeIsConvex reports whether |s| is convex.
func (s shape) sizeIsConvex() bool {
	return s.affine() || s.convex && s.value.lo >= 0 || s.concave && s.value.hi <= 0
}

func constantShape(j jet) shape {
	positive := j.value.lo >= 0
	return shape{
		jet: j, constant: true, convex: true, concave: true, logConvex: positive, rootConvex: positive, quadratic: true,
	}
}

func (r *ranges) shapeOf(n *node) shape {
	switch n.kind {
	case xNode:
		return shape{jet: r.ofLeaf(n), convex: true, concave: true, quadratic: true}
	case callNode:
		return n.op.compose(r.shapeOf(n.a), r.shapeOf(n.b))
	}
	return constantShape(r.ofLeaf(n))
}

// compose applies op to shapes.
func (op *operation) compose(a, b shape) shape {
	enclosed := op.encloseJet(a.jet, b.jet)
	switch {
	case enclosed.value.undefined():
		return shape{jet: enclosed}
	case a.constant && b.constant:
		return constantShape(enclosed)
	case op.shape == nil:
		return shape{jet: enclosed}
	}
	s := op.shape(a, b)
	s.jet = enclosed
	if s.quadratic {
		s.convex = s.convex || s.curvesUp()
		s.concave = s.concave || s.times(minusOne).curvesUp()
	}
	return s
}

// curvesUp reports whether a quadratic's Hessian is positive semidefinite by more than rounding could explain.
func (s shape) curvesUp() bool {
	cross := max(-s.h12.lo, s.h12.hi)
	return s.h11.lo >= 0 && s.h22.lo >= 0 && (cross == 0 || s.h11.lo*s.h22.lo > cross*cross*(1+1e-9))
}

// times is the shape of c·s, for a c that does not depend on x.
func (s shape) times(c interval) shape {
	keeps, flips := c.lo >= 0, c.hi <= 0
	return shape{
		convex:     s.affine() || keeps && s.convex || flips && s.concave,
		concave:    s.affine() || keeps && s.concave || flips && s.convex,
		logConvex:  keeps && s.logConvex,
		rootConvex: keeps && s.rootConvex,
		quadratic:  s.quadratic,
		h11:        mulSpan(c, s.h11),
		h12:        mulSpan(c, s.h12),
		h22:        mulSpan(c, s.h22),
	}
}

func negShape(a, _ shape) shape { return a.times(minusOne) }

func addShape(a, b shape) shape {
	return shape{
		convex:     a.convex && b.convex,
		concave:    a.concave && b.concave,
		logConvex:  a.logConvex && b.logConvex,
		rootConvex: a.rootConvex && b.rootConvex,
		quadratic:  a.quadratic && b.quadratic,
		h11:        addSpan(a.h11, b.h11),
		h12:        addSpan(a.h12, b.h12),
		h22:        addSpan(a.h22, b.h22),
	}
}

func subShape(a, b shape) shape { return addShape(a, b.times(minusOne)) }

func mulShape(a, b shape) shape {
	switch {
	case a.constant:
		return b.times(a.value)
	case b.constant:
		return a.times(b.value)
	case a.affine() && b.affine(): // the Hessian is ∇a∇bᵀ + ∇b∇aᵀ
		return shape{
			quadratic: true,
			h11:       mulSpan(point(2), mulSpan(a.d1, b.d1)),
			h12:       addSpan(mulSpan(a.d1, b.d2), mulSpan(a.d2, b.d1)),
			h22:       mulSpan(point(2), mulSpan(a.d2, b.d2)),
		}
	}
	return shape{}
}

func divShape(a, b shape) shape {
	switch {
	case b.constant:
		return a.times(divSpan(one, b.value))
	case a.constant:
		return b.raised(minusOne).times(a.value)
	}
	return shape{}
}

func powShape(a, b shape) shape {
	switch {
	case b.constant:
		return a.raised(b.value)
	case a.constant && a.value.lo > 0: // aᵇ = exp(b·ln a)
		return expShape(b.times(logSpan(a.value, zero)), shape{})
	}
	return shape{}
}

// raised is the shape of sᵖ. A root must stay clear of 0, where it has no subgradient.
func (s shape) raised(p interval) shape {
	even := p.lo == p.hi && p.lo >= 2 && math.Mod(p.lo, 2) == 0
	switch {
	case p == one:
		return s
	case p == point(2) && s.affine():
		square := mulShape(s, s)
		square.convex, square.rootConvex = true, true
		return square
	case even:
		return shape{convex: s.sizeIsConvex(), rootConvex: s.sizeIsConvex()}
	case p.lo >= 1:
		return shape{convex: s.convex && s.value.lo >= 0}
	case p.hi < 0:
		return shape{convex: s.concave && s.value.lo > 0}
	case p.lo > 0 && p.hi <= 1:
		return shape{convex: s.rootConvex && p.lo >= 0.5, concave: s.concave && s.value.lo > 0}
	}
	return shape{}
}

func sqrtShape(a, _ shape) shape { return a.raised(point(0.5)) }
func absShape(a, _ shape) shape  { return shape{convex: a.sizeIsConvex()} }
func expShape(a, _ shape) shape  { return shape{convex: a.convex, logConvex: a.convex} }
func logShape(a, _ shape) shape  { return shape{convex: a.logConvex, concave: a.concave} }
func maxShape(a, b shape) shape  { return shape{convex: a.convex && b.convex} }
func minShape(a, b shape) shape  { return shape{concave: a.concave && b.concave} }
