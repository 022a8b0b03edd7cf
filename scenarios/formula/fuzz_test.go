package formula

import (
	"math"
	"strings"
	"testing"

	"ogdlab/sim/vec"
)

// FuzzFormula checks that any text gives a good error or a working formula.
func FuzzFormula(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	for _, m := range mistakes {
		f.Add(m.text[:min(len(m.text), 100)])
	}
	f.Add("mod(t, 3)*(-1)^floor(t/2) + bernoulli(x > 0) - uniform(coin(), sign(z2))")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ParseStream([]string{text, "t/7"}, 1, dials, 1)
		if err != nil {
			_ = wellFormed(t, text, err)
		} else if !strings.Contains(strings.ToLower(plain(text)), "normal") { // Range cannot foresee an unbounded draw overflowing
			checkEnclosure(t, s, text)
		}

		loss, err := ParseLoss(text, 1, 2, dials)
		if err != nil {
			_ = wellFormed(t, text, err)
			return
		}
		got := loss.Eval([]float64{tx}, []float64{0, 1. / 7, 1}, []float64{0})
		if s != nil {
			if want := rows(s, 1, 1, tx)[0]; math.IsNaN(got) != math.IsNaN(want) || vec.Finite(want) && !near(got, want, 1e-9) {
				t.Fatalf("%q is %v as a loss and %v as a stream", text, got, want)
			}
		}
	})
}
