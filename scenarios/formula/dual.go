package formula

import (
	"math"

	"ogdlab/sim/vec"
)

// dual is a value with its one-sided slopes along two directions. One-sided
// slopes obey the chain rule at kinks too, which a choice of subgradient does not.
type dual struct {
	v, d1, d2 float64
	kink      bool // the slopes the opposite way may not be -d1 and -d2
}

// chain returns f(a), given its value v and derivative there.
func (a dual) chain(v, derivative float64) dual {
	return dual{v, scale(derivative, a.d1), scale(derivative, a.d2), a.kink}
}

// scale keeps a zero slope zero where the derivative is infinite, as for a norm at the origin.
func scale(derivative, slope float64) float64 {
	if slope == 0 {
		return 0
	}
	return derivative * slope
}

func (a dual) flat() bool { return a.d1 == 0 && a.d2 == 0 }

func negDual(a, _ dual) dual { return dual{-a.v, -a.d1, -a.d2, a.kink} }
func addDual(a, b dual) dual { return dual{a.v + b.v, a.d1 + b.d1, a.d2 + b.d2, a.kink || b.kink} }
func subDual(a, b dual) dual { return dual{a.v - b.v, a.d1 - b.d1, a.d2 - b.d2, a.kink || b.kink} }

func mulDual(a, b dual) dual {
	return dual{a.v * b.v, productSlope(a.v, a.d1, b.v, b.d1), productSlope(a.v, a.d2, b.v, b.d2), a.kink || b.kink}
}

// productSlope is a′b + ab′. Where a is 0 the second term vanishes even if b′ is infinite, as in x√x.
func productSlope(a, da, b, db float64) float64 {
	switch {
	case a == 0 && vec.Finite(da):
		return da * b
	case b == 0 && vec.Finite(db):
		return a * db
	}
	return da*b + a*db
}

func divDual(a, b dual) dual {
	v := a.v / b.v
	return dual{v, (a.d1 - v*b.d1) / b.v, (a.d2 - v*b.d2) / b.v, a.kink || b.kink}
}

// powDual is b aᵇ⁻¹ a′ + aᵇ log(a) b′.
func powDual(a, b dual) dual {
	v := power(a.v, b.v)
	var byBase float64
	switch {
	case b.v == 2:
		byBase = 2 * a.v
	case b.v != 0:
		byBase = b.v * power(a.v, b.v-1)
	}
	result := a.chain(v, byBase)
	if !b.flat() && v != 0 {
		result = addDual(result, b.chain(0, v*math.Log(a.v)))
	}
	result.kink = a.kink || b.kink
	return result
}

func absDual(a, _ dual) dual {
	if a.v == 0 {
		return dual{0, math.Abs(a.d1), math.Abs(a.d2), true}
	}
	return a.chain(math.Abs(a.v), math.Copysign(1, a.v))
}

func maxDual(a, b dual) dual {
	switch {
	case a.v > b.v:
		return a
	case b.v > a.v:
		return b
	}
	return dual{max(a.v, b.v), max(a.d1, b.d1), max(a.d2, b.d2), true}
}

func minDual(a, b dual) dual { return negDual(maxDual(negDual(a, b), negDual(b, a)), b) }

func sqrtDual(a, _ dual) dual {
	v := math.Sqrt(a.v)
	return a.chain(v, 0.5/math.Abs(v)) // √(-0) is -0
}

func expDual(a, _ dual) dual {
	v := math.Exp(a.v)
	return a.chain(v, v)
}

func logDual(a, _ dual) dual { return a.chain(math.Log(a.v), 1/a.v) }

func sinDual(a, _ dual) dual { return a.chain(math.Sincos(a.v)) }

func cosDual(a, _ dual) dual {
	sin, cos := math.Sincos(a.v)
	return a.chain(cos, -sin)
}

func tanhDual(a, _ dual) dual {
	v := math.Tanh(a.v)
	return a.chain(v, 1-v*v)
}
