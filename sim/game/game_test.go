package game_test

import (
	"math"
	"slices"
	"testing"

	"ogdlab/sim/game"
	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
)

func length(norm loss.Norm, v []float64) float64 {
	return norm.Of(len(v), func(i int) float64 { return v[i] })
}

func TestDerivedBoundsHoldForEveryGradient(t *testing.T) {
	for seed := range uint64(5) {
		r := simtest.New(seed)
		for name, g := range simtest.Games(seed, 200) {
			if g.Loss.Kind().Name == "formula" {
				continue
			}
			row, grad := make([]float64, g.Stream.Width()), make([]float64, g.Dim())
			for _, norm := range []loss.Norm{{}, {Max: true}, {Weights: r.Vector(g.Dim(), 0.1, 5)}} {
				if norm.Weights != nil && g.Data() == nil { // only data is preconditioned
					continue
				}
				bound, meanBound := g.Derive(norm), math.Inf(1)
				if g.Data() != nil && !norm.Max && set.IsBounded(g.Set) {
					meanBound = g.MeanSteepest(norm.Weights)
				}
				for round := 1; round <= g.Rounds; round++ {
					x := r.Point(g.Set.Comparator())
					g.Stream.Rows(round, x, row)
					if g.Loss.Eval(x, row, grad); !(length(norm, grad) <= bound*(1+1e-9)) {
						t.Fatalf("%s in %+v: gradient %v exceeds %v", name, norm, grad, bound)
					}
					if g.Data() == nil {
						continue
					}
					if g.MeanLoss(x, grad); !(length(norm, grad) <= meanBound*(1+1e-9)) {
						t.Fatalf("%s in %+v: mean gradient %v exceeds %v", name, norm, grad, meanBound)
					}
				}
			}
		}
	}
}

func TestDerivedGIsTheLeastWhereAClosedFormExists(t *testing.T) {
	r := simtest.New(1)
	for _, family := range []string{"linear", "quadratic", "squared", "logistic", "portfolio"} {
		for _, kind := range slices.Repeat(simtest.BoundedKinds, 3) {
			g := r.Game(family, kind, "cycle", 2, 1)
			if g == nil {
				continue
			}
			seen, grad := 0.0, make([]float64, 2)
			for degrees := range 720 { // the steepest point is on the boundary
				sin, cos := math.Sincos(float64(degrees) * math.Pi / 360)
				x := []float64{1e3 * cos, 1e3 * sin}
				g.Set.Project(x)
				for row := range slices.Chunk(g.Stream.(stream.Listed).Listing(), g.Stream.Width()) {
					g.Loss.Eval(x, row, grad)
					seen = max(seen, length(loss.Norm{}, grad))
				}
			}
			if !simtest.Near(g.G, seen, 1e-4) {
				t.Errorf("%s on %+v: G is %v, and the steepest gradient %v", family, g.Set, g.G, seen)
			}
		}
	}
}

func TestConditionOfOrthogonalColumns(t *testing.T) {
	// The Hessian is diag(2 + ridge, 1800 + ridge), and P multiplies it by P².
	data := &stream.Data{Columns: 3, Table: []float64{1, 30, 7, -1, 30, 7}}
	for _, c := range []struct{ ridge, power, want float64 }{
		{0, 0, 900}, {0, -0.5, 1}, {0, -1, 900}, {100, 0, 1900.0 / 102}, {100, -0.5, 102 / (1900.0 / 900)},
	} {
		g := &game.Game{Start: make([]float64, 2), Stream: data, Loss: loss.NewSquared(c.ridge)}
		if got := g.Condition(g.ColumnScale(c.power)); !simtest.Near(got, c.want, 1e-12) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
