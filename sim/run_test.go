package sim_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// history returns each learner's standing in every round.
func history(t *testing.T, g *game.Game, specs []learner.Spec) [][]sim.Standing {
	t.Helper()
	all := make([][]sim.Standing, len(specs))
	err := sim.Run{Game: g, Specs: specs, After: sim.Every(1), Drift: true}.Play(t.Context(),
		func(_ int, standings []sim.Standing) error {
			for i, s := range standings {
				all[i] = append(all[i], s)
			}
			return nil
		})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// everyLearner returns each kind with its defaults, and with each of the settings that it takes.
func everyLearner(settings ...string) (texts []string) {
	for _, kind := range learner.Kinds {
		texts = append(texts, kind.Name)
		for _, setting := range settings {
			if _, err := learner.Parse(kind.Name + ":" + setting); err == nil {
				texts = append(texts, kind.Name+":"+setting)
			}
		}
	}
	return texts
}

// conform checks what must be true of any learner in any game.
func conform(t *testing.T, name string, g *game.Game, specs []learner.Spec) {
	t.Helper()
	for i, course := range history(t, g, specs) {
		for _, s := range course {
			if s.DivergedAt > 0 {
				break
			}
			room, fault := 2e-7*(1+math.Abs(s.Total)+math.Abs(s.Best.Loss)), ""
			switch {
			case !vec.Finite(slices.Concat(s.Average, s.Best.Point,
				[]float64{s.Regret(), s.Step, s.Guarantee.Value, s.Drift.Floor, s.Drift.Path})...):
				fault = "a number is not finite"
			case !g.Set.Holds(s.Next):
				fault = "the next point is outside the set"
			case !s.Best.Certified:
				fault = "the best loss is not certified"
			case s.MistakeBound != nil && float64(s.Mistakes) > s.MistakeBound.At(s.Best.Point, s.Best.Loss)+room:
				fault = "the mistakes exceed their bound"
			case s.Guarantee.Holds() && !s.Guarantee.InExpectation && s.Regret() > s.Guarantee.Value+room:
				fault = "regret exceeds the guarantee"
			case s.Regret() > s.DynamicRegret()+room:
				fault = "regret exceeds dynamic regret"
			case s.Guarantee.Lapse == learner.TooSteep && g.G != 8:
				fault = "a gradient exceeds the derived G"
			case s.DriftBound != nil && s.DynamicRegret() > s.DriftBound.At(s.Drift.Path, s.Round)+room:
				fault = "dynamic regret exceeds its bound"
			default:
				continue
			}
			t.Errorf("%s, %s: %s: %+v", name, specs[i].Text, fault, s)
			break
		}
	}
}

func TestEveryLearnerConformsOnEveryGame(t *testing.T) {
	texts := everyLearner("eta=1/sqrt(t)", "eta=1/sqrt(S)", "eta=1.1+sin(t)", "eta=t/50", "eta=0.3", "step=doubling",
		"step=doubling,scale=5", "wealth=30", "eps=0.01", "scale=0.1", "scale=7", "step=anytime",
		"step=anytime,scale=0.3", "step=adaptive", "step=adaptive,scale=4",
		"step=strong", "step=strong,scale=2", "decay=sqrt", "precondition=jacobi",
		"precondition=inverse-diagonal", "precondition=jacobi,step=strong")
	played := map[string]bool{}
	for seed, rounds := range []int{1, 12, 60} {
		for name, g := range simtest.Games(uint64(seed), rounds) {
			specs := simtest.Suited(g, texts...)
			for _, spec := range specs {
				played[spec.Kind.Name] = true
			}
			conform(t, name, g, specs)
		}
	}
	if len(played) != len(learner.Kinds) {
		t.Errorf("only %v played", played)
	}
}

func TestExtremeStepsGiveNumbersOrDiverge(t *testing.T) {
	texts := everyLearner("eta=1e300", "eta=1e-300", "scale=1e308", "scale=1e-300",
		"step=adaptive,scale=1e300", "eta=1e300,precondition=jacobi")
	for name, g := range simtest.Games(4, 8) {
		conform(t, name, g, simtest.Suited(g, texts...))
	}
}

func TestZeroGradientsMoveNothing(t *testing.T) {
	for _, kind := range simtest.SetKinds {
		g := simtest.New(1).Game("linear", kind, "data", 2, 5)
		clear(g.Data().Table)
		g.G, g.Moves = g.Derive(loss.Norm{}), nil
		g.Recording = g.Start
		specs := simtest.Suited(g, everyLearner("step=anytime", "step=adaptive")...)
		conform(t, kind, g, specs)
		for i, course := range history(t, g, specs) {
			if end := course[4]; end.Regret() != 0 || !specs[i].Kind.Random &&
				!(vec.SquaredDistance(end.Next, g.Start) < 1e-30) {
				t.Errorf("%s, %s: %+v", kind, specs[i].Text, end)
			}
		}
	}
}

func TestDivergenceIsFoundAtTheSameRoundHoweverBlocksAreCut(t *testing.T) {
	// On f(x) = x²/2 a step of 3 doubles |x|, so the squared gradient of round t is 4^(t−1).
	g := &game.Game{
		Set: &set.Free{Within: &set.Ball{Center: []float64{1}, Radius: 1}}, Loss: &loss.Quadratic{Curvature: 1},
		Stream: stream.NewCycle([]float64{0}, 1, 0), Start: []float64{1}, Rounds: 50_000, Horizon: 50_000, G: 1,
	}
	for text, want := range map[string]int{"ogd:eta=3": 513, "ogd:eta=1e300": 1, "ftrl:eta=1e200": 2} {
		specs := simtest.Specs(text)
		for _, every := range []int{1, 7, 512, 513, g.Rounds} {
			got := 0
			err := sim.Run{Game: g, Specs: specs, After: sim.Every(every)}.Play(t.Context(),
				func(round int, standings []sim.Standing) error {
					if got = standings[0].DivergedAt; (got > 0) != (round >= want) {
						t.Fatalf("%s, every %d: round %d reports divergence at %d", text, every, round, got)
					}
					return nil
				})
			if err != nil || got != want {
				t.Errorf("%s, every %d: diverged at %d, want %d; %v", text, every, got, want, err)
			}
		}
		track := play(t, sim.Plan{Game: g, Specs: specs, Audit: true}).Tracks[0]
		if track.DivergedAt != want || track.Frame(want).DivergedAt != want ||
			want > 1 && track.Frame(want-1).DivergedAt != 0 {
			t.Errorf("%s: the timeline diverged at %d, want %d", text, track.DivergedAt, want)
		}
		if shown := track.Window(1, g.Rounds); want > 1 && shown[len(shown)-1].Round != want-1 {
			t.Errorf("%s: the chart ends at round %d, want %d", text, shown[len(shown)-1].Round, want-1)
		}
	}
}

func TestReportsDoNotChangeTheRun(t *testing.T) {
	for name, g := range simtest.Games(5, 1500) {
		if g.Predictive() != nil || g.Loss.Kind().Name == "portfolio" || g.Loss.Kind().Name == "formula" {
			continue
		}
		specs := simtest.Specs("ogd", "ftl")
		final, err := sim.Run{Game: g, Specs: specs, Drift: true, Serial: true}.Final(t.Context())
		for i, course := range history(t, g, specs) {
			if err != nil || !reflect.DeepEqual(final[i], course[g.Rounds-1]) {
				t.Errorf("%s, %s: %+v differs from %+v; %v", name, specs[i].Text, final[i], course[g.Rounds-1], err)
			}
		}
	}
}

func TestCancelledWorkReportsIt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	g, specs, stop := simtest.New(1).Game("linear", "ball", "uniform", 2, 1e9), simtest.Specs("ogd"), func(float64) {
		cancel()
	}
	if _, err := (sim.Run{Game: g, Specs: specs, Progress: stop}).Final(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("a run gave %v", err)
	}
	if _, err := (sim.Plan{Game: g, Specs: specs}).Play(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("a timeline gave %v", err)
	}
}
