package scenarios

import (
	"fmt"
	"io/fs"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim"
	"ogdlab/sim/batch"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/sweep"
)

// points holds, for each built-in, the check of what it is meant to teach.
var points = map[string]func(*testing.T, *Scenario){
	"absolute":        onSeeds(absolutePoint),
	"alternating":     alternatingPoint,
	"adversary":       adversaryPoint,
	"projection":      projectionPoint,
	"step-size":       stepSizePoint,
	"lower-bound":     lowerBoundPoint,
	"strongly-convex": stronglyConvexPoint,
	"drift":           driftPoint,
	"descent":         descentPoint,
	"regression":      regressionPoint,
	"classify":        onSeeds(classifyPoint),
	"digits":          digitsPoint,
	"sgd":             sgdPoint,
	"sgd-random":      sgdRandomPoint,
	"precondition":    preconditionPoint,
	"adaptive":        onSeeds(adaptivePoint),
	"adam-fails":      adamFailsPoint,
	"lazy":            lazyPoint,
	"experts":         onSeeds(expertsPoint),
	"portfolio":       onSeeds(portfolioPoint),
	"nonconvex":       nonconvexPoint,
	"corners":         cornersPoint,
	"doubling":        doublingPoint,
	"coin":            onSeeds(coinPoint),
	"optimistic":      optimisticPoint,
	"game":            gamePoint,
	"newton":          newtonPoint,
	"perceptron":      perceptronPoint,
	"exp3":            onSeeds(exp3Point),
	"bandit":          onSeeds(banditPoint),
}

func TestEachBuiltinMakesItsPoint(t *testing.T) {
	if files, _ := fs.Glob(shipped, "builtin/*.toml"); len(files) != len(BuiltinNames()) {
		t.Errorf("there are %d built-in files, and Topics lists %d", len(files), len(BuiltinNames()))
	}
	for _, name := range BuiltinNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := mustOpen(t, name)
			if points[name] == nil || Teaches(name) == "" {
				t.Fatal("a built-in needs a line on what it teaches, and a check of that")
			}
			points[name](t, s)
			for i, end := range ends(t, s) {
				if end.DivergedAt > 0 || !end.Best.Certified || end.Guarantee.Holds() && end.Regret() > end.Guarantee.Value {
					t.Errorf("%s ends at %+v", s.Specs[i].Text, end)
				}
			}
		})
	}
}

func TestBuiltinTextRunsUnchangedAsAFile(t *testing.T) {
	for _, name := range BuiltinNames() {
		text, _ := BuiltinText(name)
		wantSameGame(t, mustOpen(t, write(t, "copy.toml", text)), mustOpen(t, name))
	}
}

const seeds = 8

func onSeeds(check func(*testing.T, *Scenario)) func(*testing.T, *Scenario) {
	return func(t *testing.T, s *Scenario) {
		for seed := 1; seed <= seeds; seed++ {
			t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { check(t, with(t, s, fmt.Sprint("seed=", seed))) })
		}
	}
}

func curves(t *testing.T, s *Scenario, over sweep.Over, seeds int) []sweep.Curve {
	t.Helper()
	result, err := s.Sweep(over, seeds).Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result.Curves
}

func study(t *testing.T, s *Scenario) *batch.Study {
	t.Helper()
	found, err := batch.Ends(t.Context(), s.Game, s.Specs, ends(t, s))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// errorOf is a learner's final F(x̄) − F*.
func errorOf(s *batch.Study, learner int) float64 {
	return s.Courses[learner][0].AtAverage - s.Optimum.Loss
}

func absolutePoint(t *testing.T, s *Scenario) {
	wantRising(t, "regret < √T", ends(t, s)[0].Regret(), math.Sqrt(200))
	wantNear(t, "dynamic regret a round", ends(t, with(t, s, "rounds=20000"))[0].DynamicRegret()/20000, 0.25, 0.01)
}

func alternatingPoint(t *testing.T, s *Scenario) {
	wantNear(t, "FTL's regret", ends(t, s)[1].Regret(), 100-0.5, 1e-9) // it pays 1 in every round but the first
	rounds := history(t, s)
	wantNear(t, "OGD's regret at T, over that at T/4", rounds[99][0].Regret()/rounds[24][0].Regret(), 2, 0.25)
	both := curves(t, s, sweep.Rounds, 0)
	wantNear(t, "OGD's slope", both[0].Slope, 0.5, 0.1)
	wantNear(t, "FTL's slope", both[1].Slope, 1, 0.1)
}

func adversaryPoint(t *testing.T, s *Scenario) {
	final := ends(t, s)
	wantNear(t, "OGD's regret", final[0].Regret(), math.Sqrt(200)/2, 1e-9) // η/2 a round
	wantNear(t, "FTL's regret", final[1].Regret(), 200/2-0.5, 1e-9)        // it always stands at the wrong end
	edge := ends(t, with(t, s, "start=0"))
	wantRising(t, "each learner to have its own best loss", edge[0].Best.Loss, edge[1].Best.Loss)
}

func projectionPoint(t *testing.T, s *Scenario) {
	projected := 0.0
	for _, round := range history(t, s) {
		if round[0].Projected {
			projected++
			wantNear(t, "‖x‖ after a projection", floats.Norm(round[0].Next, 2), 1, 1e-12)
		}
	}
	wantRising(t, "many steps to leave the disc", float64(s.Game.Rounds)/3, projected)
	if !ends(t, s)[0].Projected {
		t.Error("the last round, which the closing sentence is about, has no projection")
	}
}

func stepSizePoint(t *testing.T, s *Scenario) {
	final := ends(t, s)
	wantRising(t, "the tuned step to be 4 times better than both",
		4*final[0].Regret(), min(final[1].Regret(), final[2].Regret()))
	curve := curves(t, s, sweep.Scale, 0)[0]
	least, _ := curve.Least(func(p sweep.Point) float64 { return p.Mean })
	wantRising(t, "the best scale to be near 1", 0.49, least.At, 2.01)
	for k, p := range curve.Points[1:] {
		if before := curve.Points[k]; p.At <= least.At && p.Mean > before.Mean || p.At > least.At && p.Mean < before.Mean {
			t.Errorf("not a U: regret goes from %g at scale %g to %g at %g", before.Mean, before.At, p.Mean, p.At)
		}
	}
}

func lowerBoundPoint(t *testing.T, s *Scenario) {
	want := 0.399 * 2 * 1 * math.Sqrt(400)
	for _, curve := range curves(t, s, sweep.Seed, 2000) {
		wantNear(t, curve.Spec.Text+"'s mean regret", curve.Points[len(curve.Points)-1].Mean, want, want/10)
	}
}

func stronglyConvexPoint(t *testing.T, s *Scenario) {
	for _, round := range history(t, with(t, s, "learners=ogd:step=strong;ftl")) {
		wantNear(t, "the 1/(σt) step's point less FTL's", round[0].Next[0], round[1].Next[0], 1e-12)
	}
	short, middle, long := ends(t, s), ends(t, with(t, s, "rounds=10000")), ends(t, with(t, s, "rounds=100000"))
	wantRising(t, "the 1/(σt) step to win", 2*short[0].Regret(), short[1].Regret())
	// Ten times the rounds adds a constant to ln T, and multiplies √T by √10.
	wantNear(t, "the strong step's second gain", long[0].Regret()-middle[0].Regret(),
		middle[0].Regret()-short[0].Regret(), 0.01)
	wantNear(t, "the √T step's growth", long[1].Regret()/middle[1].Regret(), math.Sqrt(10), 0.1)
}

func driftPoint(t *testing.T, s *Scenario) {
	wantRising(t, "OGD to beat every fixed point", ends(t, s)[0].Regret(), 0)
	var best, paths []float64
	for _, dial := range []string{"0", "0.1", "0.3", "1"} {
		turned := with(t, s, "dial.value="+dial)
		end := ends(t, turned)[0]
		best, paths = append(best, end.Best.Loss), append(paths, end.Drift.Path)
		wantRising(t, "dynamic regret < its bound", end.DynamicRegret(), end.DriftBound.At(end.Drift.Path, end.Round))
	}
	wantNear(t, "the best loss against a still target", best[0], 0, 1e-9)
	wantRising(t, "the best fixed point to get worse", best...)
	wantRising(t, "the path to get longer", paths...)
}

func descentPoint(t *testing.T, s *Scenario) {
	x, y, η := -2.4, 1.5, 3/(2*math.Sqrt(30))
	for _, round := range history(t, s) {
		f := math.Sqrt(1 + x*x + 4*y*y)
		x, y = x-η*x/f, y-η*4*y/f
		wantNear(t, "the distance from plain gradient descent", floats.Distance(round[0].Next, []float64{x, y}, 2), 0, 1e-12)
	}
	end := ends(t, s)[0]
	wantNear(t, "the guarantee", end.Guarantee.Value, 3*2*math.Sqrt(30), 1e-9)
	wantNear(t, "the last loss", end.Loss, 1, 1e-4)
}

func regressionPoint(t *testing.T, s *Scenario) {
	const guessingTheMean = 2_621_009.0 // Σ(y − ȳ)² of the diabetes data
	final := ends(t, s)
	wantRising(t, "adaptive < guessing the mean < worst-case", final[0].Total, guessingTheMean, final[1].Total)
	if s.Names[2] != "bmi" {
		t.Errorf("the weights are named %q", s.Names)
	}
}

func classifyPoint(t *testing.T, s *Scenario) {
	end := ends(t, s)[0]
	wantRising(t, "under 15% mistakes", float64(end.Mistakes), 0.15*200)
	wantRising(t, "both scores to count towards spam, from a start where one does not",
		s.Game.Start[1], 0, min(end.Next[0], end.Next[1]))
}

func digitsPoint(t *testing.T, s *Scenario) {
	const zeros = 178.0 // so many mistakes are made by always saying no
	early, end := ends(t, with(t, s, "rounds=5"))[0], ends(t, s)[0]
	wantRising(t, "under half the mistakes of always saying no", float64(end.Mistakes), zeros/2)
	likeness := func(x []float64) float64 {
		return floats.Dot(x, end.Best.Point) / floats.Norm(x, 2) / floats.Norm(end.Best.Point, 2)
	}
	wantRising(t, "the weights to sharpen into the best image", likeness(early.Next), 0.8, likeness(end.Next))
}

// meanError is SGD's F(x̄) − F*, averaged over seeds, which is what D·G′/√T bounds.
func meanError(t *testing.T, s *Scenario) (mean float64) {
	t.Helper()
	for seed := 1; seed <= seeds; seed++ {
		mean += errorOf(study(t, with(t, s, "learners=ogd", fmt.Sprint("seed=", seed))), 0) / seeds
	}
	wantRising(t, "0 < SGD's mean error < D·G′/√T", 0, mean, s.Game.D()*s.Game.G/math.Sqrt(float64(s.Game.Rounds)))
	return mean
}

func sgdPoint(t *testing.T, s *Scenario) {
	// Paced by rows, GD ends as it would after 20 rounds of its own.
	paced, plain := study(t, s), study(t, with(t, s, "learners=gd", "rounds=20"))
	wantNear(t, "paced GD's error", errorOf(paced, 1), errorOf(plain, 0), 1e-9)
	wantNear(t, "its bound", paced.Courses[1][0].Bound, plain.Courses[0][0].Bound, 1e-9)
	wantNear(t, "its work", paced.Courses[1][0].Evaluations, 20*569, 0)
	wantRising(t, "SGD to be twice as close for the same work", 2*meanError(t, s), errorOf(paced, 1))
}

func sgdRandomPoint(t *testing.T, s *Scenario) {
	gd := study(t, s)
	wantNear(t, "G′/(√n·G)", gd.RowBound/gd.MeanBound/math.Sqrt(100), 1, 0.35)
	wantRising(t, "GD to be as close for the same work", errorOf(gd, 1), meanError(t, s))
}

func preconditionPoint(t *testing.T, s *Scenario) {
	condition := func(spec learner.Spec) float64 { return s.Game.Condition(spec.Preconditioner(s.Game)) }
	wantNear(t, "the condition number as given", condition(s.Specs[0]), 34.101, 0.001) // by numpy.linalg.cond
	// In 2-D, 1/diag only swaps the columns' sizes.
	wantNear(t, "that with 1/diag",
		condition(with(t, s, "learners=gd:precondition=inverse-diagonal").Specs[0]), 34.101, 0.001)
	wantRising(t, "a round valley with Jacobi's P", condition(s.Specs[1]), 1.5)
	found := study(t, s)
	gap := func(learner int) float64 { return found.Courses[learner][0].AtLast - found.Optimum.Loss }
	wantRising(t, "only Jacobi's P to reach the bottom", gap(1), 0.01, 0.5, gap(0))
}
func adaptivePoint(t *testing.T, s *Scenario) {
	final := ends(t, s)
	wantRising(t, "AdaGrad to have under half of OGD's regret", 2*final[0].Regret(), final[1].Regret())
	for j := 1; j < 3; j++ {
		wantRising(t, "AdaGrad to learn the "+s.Names[j]+" feature, unlike OGD", final[1].Next[j], 0.99, final[0].Next[j])
	}
}
func adamFailsPoint(t *testing.T, s *Scenario) {
	final := ends(t, s)
	wantNear(t, "Adam's regret a round", final[0].Regret()/3000, 2.0/3, 0.02)
	wantNear(t, "Adam's last point", final[0].Next[0], 1, 0.05)
	for i, end := range final[1:] {
		wantNear(t, s.Labels[i+1]+"'s last point", end.Next[0], -1, 0.05)
		wantRising(t, "a tenth of Adam's regret", end.Regret(), final[0].Regret()/10)
	}
}

func lazyPoint(t *testing.T, s *Scenario) {
	rounds := history(t, s)
	bites := slices.IndexFunc(rounds, func(round []sim.Standing) bool { return round[1].Projected })
	parts := slices.IndexFunc(rounds, func(round []sim.Standing) bool {
		return math.Abs(round[0].Next[0]-round[1].Next[0]) > 1e-9
	})
	wantRising(t, "FTRL to part from OGD only after a projection", 0, float64(bites), float64(parts))
	last := rounds[len(rounds)-1]
	wantRising(t, "FTRL's regret < D·G·√T < FTL's", last[0].Regret(), 2*math.Sqrt(31), last[2].Regret())
}

func expertsPoint(t *testing.T, s *Scenario) {
	for _, round := range history(t, s) {
		wantNear(t, "the sum of EG's weights", floats.Sum(round[0].Next), 1, 1e-12)
		wantRising(t, "EG never to give up on an expert", 0, slices.Min(round[0].Next))
	}
	final := ends(t, s)
	wantRising(t, "EG's regret < √(2T ln d) < OGD's", final[0].Regret(),
		math.Sqrt(2*1000*math.Log(100)), final[1].Regret())
	wantRising(t, "EG to end up trusting expert 1, and OGD less so", final[1].Next[0], 0.99, final[0].Next[0])
}

func portfolioPoint(t *testing.T, s *Scenario) {
	held, row := []float64{1, 1, 1}, make([]float64, 3)
	for round := range s.Game.Rounds {
		s.Game.Stream.Rows(round+1, nil, row)
		floats.Mul(held, row)
	}
	for _, end := range ends(t, s) {
		wantRising(t, "3 × the best stock < the learner < the best mix",
			3*slices.Max(held), math.Exp(-end.Total), math.Exp(-end.Best.Loss))
	}
}

func nonconvexPoint(t *testing.T, s *Scenario) {
	end := ends(t, s)[0]
	if loss.WitnessOf(s.Game.Loss) == nil || end.Guarantee.Holds() {
		t.Error("want a witness and no guarantee")
	}
	// The mean loss (x² − 1)² + 0.4x is flat where 4x³ − 4x + 0.4 = 0.
	wantNear(t, "OGD's last point", end.Next[0], 0.9456, 0.01)
	wantNear(t, "the best point", end.Best.Point[0], -1.0467, 0.001)
	wantNear(t, "the slope of regret against T", curves(t, s, sweep.Rounds, 0)[0].Slope, 1, 0.1)
}
