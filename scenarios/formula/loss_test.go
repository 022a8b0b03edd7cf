package formula

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func mustLoss(t testing.TB, text string) *Loss {
	t.Helper()
	loss, err := ParseLoss(text, 2, 2, dials)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return loss
}

var testRow = []float64{1, -0.5, 7}

func at(loss *Loss, x1, x2 float64) (value float64, grad [2]float64) {
	value = loss.Eval([]float64{x1, x2}, testRow, grad[:])
	return value, grad
}

// grow fills each # of a random shape with a smaller formula.
func grow(r *rand.Rand, depth int, shapes, leaves []string) string {
	if depth == 0 {
		return leaves[r.IntN(len(leaves))]
	}
	text := shapes[r.IntN(len(shapes))]
	for strings.Contains(text, "#") {
		text = strings.Replace(text, "#", "("+grow(r, r.IntN(depth), shapes, leaves)+")", 1)
	}
	return text
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	shapes := strings.Split("#+# #-# #*# #/(1+#^2) -# #^3 (2+sin#)^sin# abs# sqrt(1+#^2) exp(cos#) log(2+sin#) tanh# max(#,#) min(#,#,#)", " ")
	r := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		text := grow(r, 3, shapes, []string{"x1", "x2", "x1 - z1", "z2*x2", "t/T", "0.7"})
		loss, x1, x2 := mustLoss(t, text), 2*r.Float64()-1, 2*r.Float64()-1
		_, grad := at(loss, x1, x2)
		const h = 1e-6
		for i, step := range [][2]float64{{h, 0}, {0, h}} {
			above, _ := at(loss, x1+step[0], x2+step[1])
			below, _ := at(loss, x1-step[0], x2-step[1])
			if want := (above - below) / (2 * h); !near(grad[i], want, 1e-5) {
				t.Fatalf("%s at (%v, %v): slope %d is %v, want %v", text, x1, x2, i+1, grad[i], want)
			}
		}
	}
}

// Every kink of these convex formulas passes through the origin.
func TestSubgradientInequalityAtKinks(t *testing.T) {
	shapes := strings.Split("#+# 2# max(#,#) max(0,#,#) max(0,#)^2 exp(#/4)-1 -min(-#,-#)", " ")
	leaves := []string{
		"x1", "-x2", "x1 - 2x2", "|x1|", "|x1 + x2|", "sqrt(x1^2 + x2^2)", "(|x1|^3 + |x2|^3)^(1/3)", "x1*|x1|*x1",
		// These are convex as a whole but not part by part, which defeats a fixed choice at each kink.
		"max(x1, 0) + min(x1, 0)", "max(0, x2) - max(0, -x2)", "max(x1, 0, -x1) - |x1|", "min(x1 + x2, |x1| + |x2|)",
	}
	r := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		text := grow(r, r.IntN(4), shapes, leaves)
		loss := mustLoss(t, text)
		value, grad := at(loss, 0, 0)
		for range 50 {
			y1, y2 := 0.01*r.NormFloat64(), 0.01*r.NormFloat64()
			there, _ := at(loss, y1, y2)
			if holds := there >= value+grad[0]*y1+grad[1]*y2-1e-12; !holds {
				t.Fatalf("%s: %v is no subgradient at 0, as (%v, %v) shows", text, grad, y1, y2)
			}
		}
	}
}

func TestSlopesAtAwkwardPoints(t *testing.T) {
	for text, want := range map[string]float64{
		"|x1|": 0, "sqrt(x1^2 + x2^2)": 0, "√|x1|": 0, "x1√x1": 0, "x1^0": 0, "x1^1": 1, "x1^1.5": 0, "(x1 - 3)^2": -6,
		"(x1 - 2)^3": 12, "(x1 - 2)^z1": 1, "max(0, x1)": 0.5, "x1 + sqrt(z1 - 1)": 1, "sqrt(x1)": math.Inf(1),
	} {
		if _, grad := at(mustLoss(t, text), 0, 0); grad != [2]float64{want, 0} {
			t.Errorf("%s: gradient %v at 0, want (%v, 0)", text, grad, want)
		}
	}
}

func TestUndefinedPartsAreNotHidden(t *testing.T) {
	for _, shape := range []string{"max(0, %s)", "min(%s, 0)", "0*%s", "%s^0", "1^%s", "|%s|"} {
		text := fmt.Sprintf(shape, "log(x1)")
		if value, _ := at(mustLoss(t, text), -1, 0); !math.IsNaN(value) {
			t.Errorf("%s = %v at -1, want NaN", text, value)
		}
	}
}

func TestNeeds(t *testing.T) {
	for text, want := range map[string][]int{"3": {1, 0}, "|x - z|": {1, 1}, "x2": {2, 0}, "z3 x1 + z1": {1, 3}} {
		dim, width, err := Needs(text, nil)
		if err != nil || !slices.Equal([]int{dim, width}, want) {
			t.Errorf("%s needs %d, %d (%v), want %v", text, dim, width, err, want)
		}
	}
	if _, _, err := Needs("x3", nil); err == nil {
		t.Error("x3 was accepted")
	}
	if _, err := ParseLoss("||x - z||^2", 2, 2, nil); err == nil {
		t.Error("x was read as x1 in two dimensions")
	}
	if !mustLoss(t, "x1/t").UsesRound() || mustLoss(t, "x1/T").UsesRound() {
		t.Error("only t counts as the round")
	}
}

func TestEvalDoesNotAllocate(t *testing.T) {
	loss, x, grad := mustLoss(t, "|x1| + exp(x2 z2)"), make([]float64, 2), make([]float64, 2)
	if allocations := testing.AllocsPerRun(10, func() { loss.Eval(x, testRow, grad) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkEval(b *testing.B) {
	for name, text := range map[string]string{"kink": "|x1 - z1| + 0.5x1²", "hinge": "max(0, 1 - z1x1 - z2x2)", "logistic": "log(1 + exp(-z1x1 - z2x2))"} {
		b.Run(name, func(b *testing.B) {
			loss, x, grad := mustLoss(b, text), []float64{0.3, 0.4}, make([]float64, 2)
			for b.Loop() {
				loss.Eval(x, testRow, grad)
			}
		})
	}
}
