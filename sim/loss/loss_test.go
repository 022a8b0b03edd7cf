package loss_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/loss"
	"ogdlab/sim/search"
	"ogdlab/sim/set"
)

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	r := simtest.New(1)
	for _, family := range simtest.Families {
		f := simtest.Loss(family)
		for _, d := range slices.Repeat([]int{1, 2, 5, 20}, 10) {
			x, row, grad := r.Vector(d, 0.1, 1), r.Rows(f, d, 1), make([]float64, d)
			value := simtest.Total(f, row, len(row))
			f.Eval(x, row, grad)
			for i := range x {
				up, down := slices.Clone(x), slices.Clone(x)
				up[i], down[i] = x[i]+1e-6, x[i]-1e-6
				if want := (value(up) - value(down)) / 2e-6; !simtest.Near(grad[i], want, 1e-6) {
					t.Fatalf("%s at %v with %v: slope %d is %v, want %v", family, x, row, i, grad[i], want)
				}
			}
		}
	}
}

func TestFloorMatchesBruteForce(t *testing.T) {
	for seed := range uint64(3) {
		r := simtest.New(seed)
		for name, g := range simtest.Games(seed, 1) {
			s, row, point := g.Set.Comparator(), r.Rows(g.Loss, g.Dim(), 1), slices.Clone(g.Start)
			if g.Dim() > 2 && s.Kind().Name != "simplex" || g.Dim() > 3 {
				continue
			}
			if g.Predictive() != nil { // steep rows make the ridge's root hard to find
				for i := range g.Dim() {
					row[i] *= math.Pow(10, float64(seed))
				}
			}
			value := simtest.Total(g.Loss, row, len(row))
			got, want := g.Loss.Floor(s, row, point), simtest.Least(value, s)
			if !simtest.Near(got, want, 1e-7) {
				t.Errorf("%s, %+v, row %v: floor %v, want %v", name, s, row, got, want)
			}
			if followed := g.Predictive() == nil || g.Loss.Sigma() > 0; !s.Holds(point) || followed && !simtest.Near(value(point), want, 1e-7) {
				t.Errorf("%s: %v does not attain the floor %v", name, point, want)
			}
		}
	}
}

// curve is a formula of x alone, with its slope by central differences.
type curve func(x []float64) float64

func (c curve) Eval(x, _, grad []float64) float64 {
	for i := range x {
		up, down := slices.Clone(x), slices.Clone(x)
		up[i], down[i] = x[i]+1e-7, x[i]-1e-7
		grad[i] = (c(up) - c(down)) / 2e-7
	}
	return c(x)
}

func (curve) Kinked(_, _ []float64) bool                 { return false }
func (curve) Enclose(_, _, _ []float64) search.Enclosure { return unbounded }
func (power) Kinked(_, _ []float64) bool                 { return false }
func (power) Enclose(_, _, _ []float64) search.Enclosure { return unbounded }

var unbounded = search.Enclosure{Least: math.NaN(), SlopeLow: [2]float64{math.NaN(), math.NaN()}}

// power is |x − at|^exponent.
type power struct{ at, exponent float64 }

func (p power) Eval(x, _, grad []float64) float64 {
	miss := x[0] - p.at
	grad[0] = math.Copysign(1, miss) * p.exponent * math.Pow(math.Abs(miss), p.exponent-1)
	return math.Pow(math.Abs(miss), p.exponent)
}

var (
	line   = &set.Box{Lower: []float64{-1}, Upper: []float64{1}}
	disc   = &set.Ball{Center: []float64{0, 0}, Radius: 1}
	oneRow = [][]float64{{0.3, -0.7}}
)

func TestExamineFindsAWitnessOnlyAgainstNonConvexLosses(t *testing.T) {
	for name, c := range map[string]struct {
		f      loss.Function
		set    set.Bounded
		convex bool
	}{
		"kinks":          {simtest.Kinked{}, disc, true},
		"on a simplex":   {simtest.Kinked{}, &set.Simplex{N: 2}, true},
		"on a point":     {simtest.Kinked{}, &set.Ball{Center: []float64{1, 1}}, true},
		"far-off plane":  {curve(func(x []float64) float64 { return x[0] - 1e6 }), &set.Box{Lower: []float64{1e6}, Upper: []float64{1e6 + 0.7}}, true},
		"quartic":        {power{0.2, 4}, line, true},
		"cusp":           {power{0.123, 0.5}, line, false},
		"ripple":         {curve(func(x []float64) float64 { return x[0]*x[0] + 0.01*math.Sin(20*x[0]) }), line, false},
		"slanted saddle": {curve(func(x []float64) float64 { return x[0]*x[0] + x[1]*x[1] + 2.2*x[0]*x[1] }), disc, false},
	} {
		custom, err := loss.Examine(c.f, name, loss.Unproved, c.set, oneRow)
		if err != nil || (custom.Witness == nil) != c.convex {
			t.Fatalf("%s: got %+v, %v", name, custom, err)
		}
		value := simtest.Total(custom, oneRow[0], 2)
		if w := custom.Witness; w != nil && !(value(w.Middle) > (value(w.A)+value(w.B))/2 && c.set.Holds(w.A) && c.set.Holds(w.B)) {
			t.Errorf("%s: %+v proves nothing", name, w)
		}
	}
}

func TestExamineEstimatesGAndReportsPoles(t *testing.T) {
	for f, want := range map[power]float64{{0.2, 2}: 2.4, {0.123, 1}: 1, {0.123, 0.5}: math.Inf(1)} {
		custom, err := loss.Examine(f, "", loss.Unproved, line, oneRow)
		if err != nil {
			t.Fatal(f, err)
		}
		if got := custom.Steepest(line, nil, nil, loss.Norm{}); got != want {
			t.Errorf("%+v: G is %v, want %v", f, got, want)
		}
	}
	for _, f := range []power{{0, -1}, {0.123, -1}, {-0.777, -2}} {
		_, err := loss.Examine(f, "", loss.Unproved, line, oneRow)
		if pole, ok := errors.AsType[*loss.UndefinedError](err); !ok || !simtest.Near(pole.X[0], f.at, 1e-6) {
			t.Errorf("%+v: got %v", f, err)
		}
	}
}

func TestFloorOfANonConvexLossIsTheDeepestValley(t *testing.T) {
	// Every term is least at (0.6, −0.3), among many shallower valleys.
	f := curve(func(x []float64) float64 {
		a, b := x[0]-0.6, x[1]+0.3
		return a*a + b*b - math.Cos(12*a) - math.Cos(12*b)
	})
	custom, err := loss.Examine(f, "", loss.Unproved, disc, oneRow)
	if err != nil {
		t.Fatal(err)
	}
	if got := custom.Floor(disc, nil, make([]float64, 2)); !simtest.Near(got, -2, 1e-9) {
		t.Errorf("got %v, want −2", got)
	}
}
