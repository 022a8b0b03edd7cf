package batch_test

import (
	"math"
	"testing"

	"ogdlab/sim"
	"ogdlab/sim/batch"
	"ogdlab/sim/chance"
	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/stream"
)

func TestJensenAndTheErrorBoundOfGD(t *testing.T) {
	for seed := range uint64(3) {
		for name, g := range simtest.Games(seed, 70) {
			if g.Data() == nil {
				continue
			}
			specs := simtest.Suited(g, "ogd", "gd", "gd:scale=5", "gd:precondition=jacobi")
			study, err := batch.Curves(t.Context(), g, specs)
			if err != nil {
				t.Fatal(err)
			}
			final, _ := sim.Run{Game: g, Specs: specs}.Final(t.Context())
			ends, err := batch.Ends(t.Context(), g, specs, final)
			if err != nil || !simtest.Near(ends.Optimum.Loss, study.Optimum.Loss, 1e-7) || study.MeanBound > study.RowBound {
				t.Fatalf("%s: %+v and %+v; %v", name, study, ends, err)
			}
			for i, course := range study.Courses {
				full := specs[i].Kind.Name == "gd"
				for _, p := range course {
					room := 1e-7 * (1 + math.Abs(p.AtAverage))
					if !(p.AtAverage <= p.MeanOfF+room) || full && (p.AtAverage-study.Optimum.Loss > p.Bound+room || math.IsNaN(p.Bound) && g.G != 8) {
						t.Fatalf("%s, %s: %+v with F* = %v", name, specs[i].Text, p, study.Optimum.Loss)
					}
				}
				if last, end := course[len(course)-1], ends.Courses[i][0]; last.Round != 70 || last.AtAverage != end.AtAverage || last.MeanOfF != end.MeanOfF {
					t.Errorf("%s, %s: the curve ends at %+v, and the game at %+v", name, specs[i].Text, last, end)
				}
			}
		}
	}
}

func TestMeanErrorOfSGDIsUnderItsBound(t *testing.T) {
	g := simtest.New(2).Game("logistic", "ball", "data", 3, 300)
	mean := 0.0
	for seed := range uint64(20) {
		g.Data().Order, g.Data().Source = stream.Sampled, chance.New(seed)
		study, err := batch.Curves(t.Context(), g, simtest.Specs("ogd"))
		if err != nil {
			t.Fatal(err)
		}
		end := study.Courses[0][len(study.Courses[0])-1]
		if mean += (end.AtAverage - study.Optimum.Loss) / 20; !simtest.Near(end.Bound, g.D()*g.G/math.Sqrt(300), 1e-12) {
			t.Fatalf("the bound is %v, want D·G′/√T", end.Bound)
		}
	}
	if mean <= 0 || mean > g.D()*g.G/math.Sqrt(300) {
		t.Errorf("the mean error is %v", mean)
	}
}
