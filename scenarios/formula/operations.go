package formula

import "math"

// operation is an operator, function or random draw of up to two arguments.
// Each gives NaN for NaN, so that an undefined part is never hidden.
type operation struct {
	usage    string
	arity    int
	variadic bool // takes more arguments too
	standard bool // with no arguments, takes 0 and 1

	value func(a, b float64) float64
	draw  func(u, a, b float64) float64 // instead of value: the quantile at u in (0, 1)
	span  func(a, b interval) interval

	// These are nil where only a stream may use the operation.
	dual     func(a, b dual) dual
	partials func(a, b, value interval) (byA, byB interval)
	shape    func(a, b shape) shape // also nil where no rule of convexity applies
}

var negation = &operation{
	usage: "-a", arity: 1, value: func(a, _ float64) float64 { return -a },
	dual: negDual, span: negSpan, partials: negPartials, shape: negShape,
}

var operators = map[string]*operation{
	"+": {
		usage: "a + b", arity: 2, value: func(a, b float64) float64 { return a + b },
		dual: addDual, span: addSpan, partials: addPartials, shape: addShape,
	},
	"-": {
		usage: "a - b", arity: 2, value: func(a, b float64) float64 { return a - b },
		dual: subDual, span: subSpan, partials: subPartials, shape: subShape,
	},
	"*": {
		usage: "a*b", arity: 2, value: func(a, b float64) float64 { return a * b },
		dual: mulDual, span: mulSpan, partials: mulPartials, shape: mulShape,
	},
	"/": {
		usage: "a/b with b ≠ 0", arity: 2, value: func(a, b float64) float64 { return a / b },
		dual: divDual, span: divSpan, partials: divPartials, shape: divShape,
	},
	"^": {
		usage: "a^b with a > 0 or b whole", arity: 2, value: power,
		dual: powDual, span: powSpan, partials: powPartials, shape: powShape,
	},
	"<":  comparison(func(a, b float64) bool { return a < b }),
	"<=": comparison(func(a, b float64) bool { return a <= b }),
	">":  comparison(func(a, b float64) bool { return a > b }),
	">=": comparison(func(a, b float64) bool { return a >= b }),
}

var functions = map[string]*operation{
	"abs": {
		usage: "abs(a)", arity: 1, value: unary(math.Abs),
		dual: absDual, span: absSpan, partials: absPartials, shape: absShape,
	},
	"sqrt": {
		usage: "sqrt(a) with a ≥ 0", arity: 1, value: unary(math.Sqrt),
		dual: sqrtDual, span: sqrtSpan, partials: sqrtPartials, shape: sqrtShape,
	},
	"exp": {
		usage: "exp(a)", arity: 1, value: unary(math.Exp),
		dual: expDual, span: expSpan, partials: expPartials, shape: expShape,
	},
	"log": {
		usage: "log(a) with a > 0", arity: 1, value: unary(math.Log),
		dual: logDual, span: logSpan, partials: logPartials, shape: logShape,
	},
	"sin": {
		usage: "sin(a)", arity: 1, value: unary(math.Sin),
		dual: sinDual, span: sinSpan, partials: sinPartials,
	},
	"cos": {
		usage: "cos(a)", arity: 1, value: unary(math.Cos),
		dual: cosDual, span: cosSpan, partials: cosPartials,
	},
	"tanh": {
		usage: "tanh(a)", arity: 1, value: unary(math.Tanh),
		dual: tanhDual, span: tanhSpan, partials: tanhPartials,
	},
	"max": {
		usage: "max(a, b, …)", arity: 2, variadic: true, value: func(a, b float64) float64 { return max(a, b) },
		dual: maxDual, span: maxSpan, partials: maxPartials, shape: maxShape,
	},
	"min": {
		usage: "min(a, b, …)", arity: 2, variadic: true, value: func(a, b float64) float64 { return min(a, b) },
		dual: minDual, span: minSpan, partials: minPartials, shape: minShape,
	},

	"sign":  {usage: "sign(a)", arity: 1, value: unary(sign), span: stepSpan(sign)},
	"floor": {usage: "floor(a)", arity: 1, value: unary(math.Floor), span: stepSpan(math.Floor)},
	"mod":   {usage: "mod(a, b) with b ≠ 0", arity: 2, value: modulo, span: modSpan},

	"uniform": {usage: "uniform() or uniform(a, b)", arity: 2, standard: true, draw: uniform, span: hull},
	"normal": {usage: "normal() or normal(mean, sd) with sd ≥ 0",
		arity: 2, standard: true, draw: normal, span: normalSpan},
	"coin":      {usage: "coin()", draw: coin, span: coinSpan},
	"bernoulli": {usage: "bernoulli(p) with 0 ≤ p ≤ 1", arity: 1, draw: bernoulli, span: bernoulliSpan},
}

func unary(f func(float64) float64) func(a, b float64) float64 {
	return func(a, _ float64) float64 { return f(a) }
}

func comparison(holds func(a, b float64) bool) *operation {
	value := func(a, b float64) float64 {
		if math.IsNaN(a) || math.IsNaN(b) {
			return math.NaN()
		}
		return indicator(holds(a, b))
	}
	span := func(a, b interval) interval { return corners(value, a, b).wholeIf(true) }
	return &operation{usage: "a < b", arity: 2, value: value, span: span}
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func power(a, b float64) float64 {
	switch {
	case b == 2:
		return a * a
	case a == -1 && float64(int32(b)) == b: // (-1)^t, without the cost of math.Pow
		return float64(1 - 2*(int32(b)&1))
	case math.IsNaN(a) || math.IsNaN(b):
		return math.NaN()
	}
	return math.Pow(a, b)
}

func sign(a float64) float64 {
	if math.IsNaN(a) {
		return a
	}
	return indicator(a > 0) - indicator(a < 0)
}

// modulo has the sign of b, so mod(-1, 3) is 2.
func modulo(a, b float64) float64 {
	var rest float64
	if i, j := int32(a), int32(b); float64(i) == a && float64(j) == b && j != 0 {
		rest = float64(i % j) // the usual case, and many times faster
	} else {
		rest = math.Mod(a, b)
	}
	if rest != 0 && (rest < 0) != (b < 0) {
		rest += b
	}
	return rest
}

// uniform is clamped so that rounding cannot take it past an end.
func uniform(u, a, b float64) float64 { return min(max((1-u)*a+u*b, min(a, b)), max(a, b)) }

func normal(u, mean, sd float64) float64 {
	if sd < 0 {
		return math.NaN()
	}
	return mean + sd*math.Sqrt2*math.Erfinv(2*u-1)
}

func coin(u, _, _ float64) float64 { return math.Copysign(1, u-0.5) }

func bernoulli(u, p, _ float64) float64 {
	if p >= 0 && p <= 1 {
		return indicator(u < p)
	}
	return math.NaN()
}
