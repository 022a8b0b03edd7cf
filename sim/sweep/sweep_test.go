package sweep_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"testing"

	"ogdlab/sim/chance"
	"ogdlab/sim/game"
	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/sweep"
)

// newPlan sweeps linear losses on [−1, 1], from the given stream of each seed.
func newPlan(over sweep.Over, rounds int, rows func(seed int) stream.Stream, learners ...string) sweep.Plan {
	vary := func(_ context.Context, k, length int) (*game.Game, error) {
		if length == 0 {
			length = rounds
		}
		return &game.Game{Set: &set.Box{Lower: []float64{-1}, Upper: []float64{1}}, Loss: &loss.Linear{},
			Stream: rows(k), Start: []float64{0}, Rounds: length, Horizon: length, G: 1}, nil
	}
	g, _ := vary(context.Background(), 0, 0)
	return sweep.Plan{Over: over, Game: g, Specs: simtest.Specs(learners...), Vary: vary}
}

func alternating(int) stream.Stream { return stream.NewCycle([]float64{0.5, -1, 1}, 1, 1) }

func coins(seed int) stream.Stream {
	return &stream.Data{Table: []float64{-1, 1}, Columns: 1, Order: stream.Sampled, Source: chance.New(uint64(seed))}
}

func play(tb testing.TB, plan sweep.Plan) []sweep.Curve {
	tb.Helper()
	result, err := plan.Play(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return result.Curves
}

func TestSlopesOnTheAlternatingGame(t *testing.T) {
	for _, rounds := range []int{200, 10_000} {
		curves := play(t, newPlan(sweep.Rounds, rounds, alternating, "ogd", "ftl"))
		if math.Abs(curves[0].Slope-0.5) > 0.05 || math.Abs(curves[1].Slope-1) > 0.05 {
			t.Errorf("%d rounds: the slopes are %v and %v, want 0.5 and 1", rounds, curves[0].Slope, curves[1].Slope)
		}
	}
}

func TestTheGuaranteeIsLeastAtTheTunedStep(t *testing.T) {
	curves := play(t, newPlan(sweep.Scale, 400, coins, "ogd", "ftl", "ogd:scale=3", "ftrl"))
	if len(curves) != 2 {
		t.Fatalf("got %d curves, want those of ogd and ftrl", len(curves))
	}
	for _, c := range curves {
		for _, p := range c.Points {
			if want := (p.At + 1/p.At) / 2 * 40; !simtest.Near(p.Guarantee, want, 1e-12) || p.Mean > want {
				t.Errorf("%s: %+v, want a guarantee of %v", c.Spec.Text, p, want)
			}
		}
		if least, _ := c.Least(func(p sweep.Point) float64 { return p.Guarantee }); least.At != 1 {
			t.Errorf("%s: the guarantee is least at %v", c.Spec.Text, least.At)
		}
	}
}

func TestFairCoinsCostEveryLearnerTheLowerBound(t *testing.T) {
	plan := newPlan(sweep.Seed, 400, coins, "ogd", "ftl")
	plan.Seeds = 2000
	for _, c := range play(t, plan) {
		if end := c.Points[len(c.Points)-1]; end.At != 400 || !simtest.Near(end.Mean, 0.399*2*20, 0.05) {
			t.Errorf("%s: %+v, want a mean near 0.399·D·G·√T", c.Spec.Text, end)
		}
	}
}

func TestASweepOfLongGamesKeepsToItsMemoryAndShowsProgress(t *testing.T) {
	box := &set.Box{Lower: []float64{0}, Upper: []float64{1}}
	g := &game.Game{Set: box, Loss: &loss.Absolute{}, Stream: &stream.Adversary{Set: box}, Start: []float64{0}, Rounds: 1e7, Horizon: 1e7, G: 1}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	plan := sweep.Plan{
		Over: sweep.Scale, Game: g, Specs: simtest.Specs("ogd"), Vary: func(context.Context, int, int) (*game.Game, error) { return g, nil },
		Progress: func(float64) { cancel() },
	}
	_, err := plan.Play(ctx)
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, context.Canceled) || taken > 600e6 {
		t.Errorf("it took %d MB before its first word of progress, and ended with %v", taken/1e6, err)
	}
}

func TestASweepCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	plan := newPlan(sweep.Seed, 100_000, coins, "ogd")
	plan.Seeds, plan.Progress = sweep.MaxSeeds, func(float64) { cancel() }
	if _, err := plan.Play(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSweep(b *testing.B) {
	for _, over := range sweep.Kinds {
		b.Run(string(over), func(b *testing.B) {
			for b.Loop() {
				play(b, newPlan(over, 10_000, coins, "ogd", "ftl"))
			}
		})
	}
}
