package formula

import (
	"errors"
	"math"
	"strings"
	"testing"
	"unicode"
)

var dials = map[string]float64{"T": 100, "gap": 0.25}

const tx, tz, tz2, tt = -0.7, 1.9, 0.3, 5.0

var spellings = map[string]float64{
	"2x": 2 * tx, "2(x+1)": 2 * (tx + 1), "(x)(z)": tx * tz, "0.5x²": 0.5 * tx * tx, "½(x−z)²": (tx - tz) * (tx - tz) / 2,
	"x₁": tx, "x_1": tx, "X1": tx, "𝑥": tx, "x_t - zₜ": tx - tz, "z₂": tz2, "z1x1": tz * tx, "x z": tx * tz, "x(x+1)": tx * (tx + 1),
	"|x - z|": 2.6, "||x| - z|": 1.2, "|x||z|": 0.7 * tz, "|x|-|z|": -1.2, "|x|+2|z|": 4.5, "|z - |x||": 1.2,
	"|2|x|-1|": 0.4, "|x - 2|z||": 4.5, "|x|z|x|": 0.49 * tz, "|x|z + |x|": 0.7*tz + 0.7, "||x - z||²": 2.6 * 2.6,
	"ln|x|": math.Log(0.7), "√|x|": math.Sqrt(0.7), "|max(|x|, z)|": tz,
	"x**2": tx * tx, "ln(z)": math.Log(tz), "√z": math.Sqrt(tz), "1/√t": 1 / math.Sqrt(tt), "2√(z+1)": 2 * math.Sqrt(tz+1),
	"2πt": 2 * math.Pi * tt, "2pi t": 2 * math.Pi * tt, "x·z×2÷4": tx * tz / 2, "−x": -tx, ".5": 0.5, "1e-3": 0.001, "1E−3x": tx / 1000,
	"2e": 2 * math.E, "2e^x": 2 * math.Exp(tx), "010": 10, "99999999999999999999": 1e20,
	"-x^2": -tx * tx, "-x²": -tx * tx, "2^-x": math.Pow(2, -tx), "2^-x*3": 3 * math.Pow(2, -tx), "2^3^2": 512, "z⁻¹": 1 / tz,
	"x²z": tx * tx * tz, "x^2 z": tx * tx * tz, "1/2": 0.5, "1/2*x": tx / 2, "x/2 + 3z": tx/2 + 3*tz, "x - -z": tx + tz, "+x": tx,
	"f(x) = x": tx, "f_t(x; z) = z": tz, "ℓ(x)=x": tx, "y = 2x": 2 * tx, "ABS(X)": 0.7, "t/T": 0.05, "2Gap": 0.5,
	"[x + 1]^2": 0.09, "max(0,1,x)": 1, "min(z, 3, x)": tx, "sin(x)^2 + cos(x)²": 1, "\tx\u00a0+\n1 ": tx + 1,
}

func TestSpellings(t *testing.T) {
	for text, want := range spellings {
		loss, err := ParseLoss(text, 1, 2, dials)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := loss.Eval([]float64{tx}, []float64{tz, tz2, tt}, []float64{0}); !near(got, want, 1e-12) {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
	}
}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*(1+math.Abs(want))
}

var mistakes = []struct {
	text   string
	column int
	advice string
}{
	{"", 1, "empty"}, {"0,5x", 2, "decimal comma"}, {"max(0, 1 - 0,5x)", 13, "decimal comma"}, {"abs(0,5)", 1, "point"},
	{`\frac{x}{2}`, 1, "LaTeX"}, {"e^{-x}", 3, "LaTeX"}, {"x² + y²", 6, "x1, x2"}, {"w1", 1, "x1, x2"},
	{"sqr(x)", 1, `"sqrt"?`}, {"2 gpa", 3, `"gap"?`}, {"xsin(x)", 1, `"x*sin"?`}, {"tan(x)", 1, "sin(x)/cos(x)"}, {"wibble(x)", 1, "abs cos"},
	{"√(x + 1", 2, `add ")"`}, {"x + 1)", 6, "closes nothing"}, {"(x]", 1, `add ")"`}, {"|x - z", 1, "partner"}, {"x|", 2, "partner"},
	{"1/2x", 4, "(1/2)x"}, {"1/2 (x - z)^2", 5, "(1/2)x"}, {"e^2x", 4, "e^(2x)"}, {"√2x", 1, "√(2x)"}, {"x²^3", 2, "(x^2)^3"},
	{"x +", 3, "nothing follows"}, {"x * / 2", 5, "missing"}, {"()", 2, "missing"}, {"1 000", 3, "operator"}, {"1.2.3", 4, "operator"},
	{"sin x", 1, "sin(a)"}, {"max(x)", 1, "max(a, b"}, {"x[1]", 2, "x1"}, {"(x, z)", 3, "comma"}, {"xᵀz", 2, "inner product"},
	{"x2", 1, "write x"}, {"x0", 1, "write x"}, {"z3", 1, "z1 or z2"}, {"z99999999999999999999", 1, "z1 or z2"},
	{"x + coin()", 5, "stream"}, {"x > 0", 3, "stream"}, {"x = 1", 3, "right-hand side"}, {"1e999", 1, "too large"},
	{"x + 1/0", 6, "b ≠ 0"}, {"f(x) = log(-1)", 8, "a > 0"}, {"x\x1b[2J", 2, `\x1b`}, {"x\xff", 2, `\xff`}, {"x\u202e", 2, `\u202e`},
	{strings.Repeat("(", MaxDepth+1) + "x", MaxDepth + 1, "deep"}, {strings.Repeat("x", MaxLength+1), MaxLength + 1, "shorten"},
}

func TestMistakesArePointedAt(t *testing.T) {
	for _, m := range mistakes {
		_, err := ParseLoss(m.text, 1, 2, dials)
		if got := wellFormed(t, m.text, err); got.Column != m.column || !strings.Contains(got.Message, m.advice) {
			t.Errorf("%.30q: %v; want column %d and %q", m.text, err, m.column, m.advice)
		}
	}
}

// wellFormed checks that err points into text with a specific, printable message.
func wellFormed(t *testing.T, text string, err error) *Error {
	t.Helper()
	var mistake *Error
	if !errors.As(err, &mistake) {
		t.Fatalf("%q: got %v, want an *Error", text, err)
	}
	unprintable := strings.ContainsFunc(err.Error(), func(r rune) bool { return !unicode.IsPrint(r) })
	if unprintable || mistake.Column < 1 || mistake.Column > len([]rune(text))+1 {
		t.Fatalf("%q: bad error %q", text, err)
	}
	return mistake
}

func TestFormulasAtTheLimitsAreRead(t *testing.T) {
	for text, want := range map[string]float64{
		strings.Repeat("|", MaxDepth) + "x" + strings.Repeat("|", MaxDepth): 1,
		strings.Repeat("+x", MaxLength/2):                                   -MaxLength / 2,
		strings.Repeat("x ", MaxLength/2):                                   1,
	} {
		loss, err := ParseLoss(text, 1, 0, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := loss.Eval([]float64{-1}, nil, []float64{0}); got != want {
			t.Errorf("%.10s… = %v, want %v", text, got, want)
		}
	}
}
