package formula

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func mustStream(t testing.TB, seed uint64, texts ...string) *Stream {
	t.Helper()
	s, err := ParseStream(texts, 1, dials, seed)
	if err != nil {
		t.Fatalf("%q: %v", texts, err)
	}
	return s
}

func rows(s *Stream, first, count int, x ...float64) []float64 {
	out := make([]float64, count*s.Width())
	s.Rows(first, x, out)
	return out
}

func TestStreamValues(t *testing.T) {
	for text, want := range map[string][]float64{
		"(-1)^t": {-1, 1, -1}, "mod(t - 2, 3)": {2, 0, 1}, "mod(-t/2, 1)": {0.5, 0, 0.5}, "floor(t/2)": {0, 1, 1},
		"sign(t - 2)": {-1, 0, 1}, "t < 2": {1, 0, 0}, "t ≤ 2": {1, 1, 0}, "2(t > 2) - 1": {-1, -1, 1}, "t >= 1 + 1": {0, 1, 1},
		"z = xt": {0.5, 1, 1.5}, "bernoulli(t > 1)": {0, 1, 1},
	} {
		if got := rows(mustStream(t, 1, text), 1, 3, 0.5); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
	}
}

func TestDrawsHaveTheirMoments(t *testing.T) {
	const n = 100_000
	for text, want := range map[string]struct{ mean, variance float64 }{
		"uniform()": {0.5, 1. / 12}, "rand()": {0.5, 1. / 12}, "uniform(-1, 3)": {1, 16. / 12},
		"normal()": {0, 1}, "normal(2, 3)": {2, 9}, "normal()^2": {1, 2}, "coin()": {0, 1}, "bernoulli(0.2)": {0.2, 0.16},
		"coin() + coin()": {0, 2}, "max(rand(), rand(), rand())": {0.75, 3. / 80},
	} {
		draws := rows(mustStream(t, 3, text), 1, n)
		mean, variance := stat.MeanVariance(draws, nil)
		if math.Abs(mean-want.mean) > 4*math.Sqrt(want.variance/n) || math.Abs(variance/want.variance-1) > 0.05 {
			t.Errorf("%s has mean %v and variance %v, want %v", text, mean, variance, want)
		}
		if r := stat.Correlation(draws[1:], draws[:n-1], nil); math.Abs(r) > 4/math.Sqrt(n) {
			t.Errorf("%s: successive rounds have correlation %v", text, r)
		}
	}
}

func TestRowsDependOnlyOnSeedAndRound(t *testing.T) {
	s := mustStream(t, 1, "normal()", "normal()")
	all := rows(s, 1, 10)
	if !slices.Equal(rows(mustStream(t, 1, "normal()", "normal()"), 8, 3), all[14:]) {
		t.Error("rounds 8 to 10 differ when made alone")
	}
	if all[0] == all[1] || rows(mustStream(t, 2, "normal()"), 1, 1)[0] == all[0] {
		t.Error("two coordinates or two seeds share a draw")
	}
	if reacting := mustStream(t, 1, "t", "x"); !s.Random() || s.Reacts() || reacting.Random() || !reacting.Reacts() {
		t.Error("Random or Reacts is wrong")
	}
}

func TestCoordinatesUseEachOtherInAnyOrder(t *testing.T) {
	for row := range slices.Chunk(rows(mustStream(t, 1, "z2 + z3", "2z3", "coin()"), 1, 20), 3) {
		if math.Abs(row[2]) != 1 || row[1] != 2*row[2] || row[0] != 3*row[2] {
			t.Fatalf("row %v", row)
		}
	}
}

func TestStreamMistakes(t *testing.T) {
	for texts, want := range map[string]string{
		"z2; 1 + z1": "formula for z2, column 6: z1 is defined in terms of itself", "z": "itself", "t; z3": "z1 or z2",
		"1 < t < 3": "(a < b)*(b < c)", "bernoulli(2)": "0 ≤ p ≤ 1", "normal(0, -1)": "sd ≥ 0", "uniform(1)": "uniform(a, b)",
		"coin": "coin()", "t % 2": "mod(a, b)", strings.Repeat("t;", maxIndex) + "t": "from 1 to 1001",
	} {
		if _, err := ParseStream(strings.Split(texts, ";"), 1, nil, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: %v, want %q", texts, err, want)
		}
	}
}

func TestRangeIsTightOnCommonStreams(t *testing.T) {
	inf := math.Inf(1)
	for text, want := range map[string][2]float64{
		"(-1)^t": {-1, 1}, "sin(2πt/T)": {-1, 1}, "t/T": {0.01, 1}, "mod(t, 2)": {0, 1}, "2coin() + uniform(0, 1)": {-2, 3},
		"(-1)^floor(t/10)": {-1, 1}, "1/√t": {0.1, 1}, "sign(x)": {-1, 1}, "x^2": {0, inf}, "0x": {0, 0}, "cos(x)": {-1, 1},
		"normal()": {-inf, inf}, "tanh(normal())": {-1, 1}, "max(-2, min(2, normal()))": {-2, 2}, "bernoulli(1/(1 + exp(-normal())))": {0, 1},
		"tanh(log(x))": {-inf, inf}, "sign(1/(t - 5))": {-inf, inf}, "sin(exp(10t))": {-inf, inf}, "bernoulli(t)": {-inf, inf},
	} {
		lower, upper := mustStream(t, 1, text).Range(100, []float64{-inf}, []float64{inf})
		if got := [2]float64{lower[0], upper[0]}; got != want {
			t.Errorf("%s has range %v, want %v", text, got, want)
		}
	}
}

// checkEnclosure tries 40 rounds at points of [-2, 3].
func checkEnclosure(t *testing.T, s *Stream, texts ...string) {
	t.Helper()
	lower, upper := s.Range(40, []float64{-2}, []float64{3})
	for _, x := range []float64{-2, -1, 0, 0.3, 1, 3} {
		for i, value := range rows(s, 1, 40, x) {
			lo, hi := lower[i%s.Width()], upper[i%s.Width()]
			if enclosed := lo <= value && value <= hi || math.IsInf(lo, -1) && math.IsInf(hi, 1); !enclosed {
				t.Fatalf("%q gives %v at x = %v, outside [%v, %v]", texts, value, x, lo, hi)
			}
		}
	}
}

func TestRangeEnclosesRows(t *testing.T) {
	shapes := strings.Split("#+# #-# #*# #/# -# #^# #^2 #^3 #^-1 #^-2 abs# sqrt# exp# log# sin# cos# tanh# max(#,#) min(#,#) "+
		"sign# floor# mod(#,#) #<# #<=# #># #>=# uniform(#,#) bernoulli# tanh(normal(#,#))", " ")
	leaves := []string{"x", "t", "t/40", "-t", "x + 2", "coin()", "rand()", "0", "2", "-3", "0.5"}
	r := rand.New(rand.NewPCG(3, 3))
	for range 4000 {
		texts := []string{grow(r, 3, shapes, append(leaves, "z2")), grow(r, 2, shapes, leaves)}
		s, err := ParseStream(texts, 1, nil, 1)
		if err == nil {
			checkEnclosure(t, s, texts...)
		} else if !strings.Contains(err.Error(), "undefined") {
			t.Fatalf("%q: %v", texts, err)
		}
	}
}

func BenchmarkRows(b *testing.B) {
	for name, text := range map[string]string{"coin": "coin()", "normal": "normal()", "alternating": "(-1)^t", "drift": "sin(2πt/T) + 0.1normal()"} {
		b.Run(name, func(b *testing.B) {
			s, out := mustStream(b, 1, text), make([]float64, 1000)
			for b.Loop() {
				s.Rows(100_000, nil, out)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(out)), "ns/row")
		})
	}
}
