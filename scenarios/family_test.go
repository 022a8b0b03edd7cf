package scenarios

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"ogdlab/sim"

	"gonum.org/v1/gonum/floats"
)

func cornersPoint(t *testing.T, s *Scenario) {
	corners, stuck := [][]float64{{-2, -0.8}, {1.4, -1}, {2.2, 0.3}, {0, 1.1}, {-1.8, 0.6}}, 0.0
	for _, round := range history(t, s) {
		if slices.ContainsFunc(corners, func(c []float64) bool { return floats.Distance(c, round[0].Next, 2) < 1e-12 }) {
			stuck++
		}
	}
	wantRising(t, "most rounds to end in a corner", float64(s.Game.Rounds)/2, stuck)

	sparse := with(t, mustOpen(t, "regression"), "set.kind=l1", "set.radius=50", "set.center=0,0,0,0,0,0,0,0,0,0,152")
	kept := floats.Count(func(w float64) bool { return math.Abs(w) > 1e-9 }, ends(t, sparse)[0].Best.Point[:10])
	wantNear(t, "weights kept", float64(kept), 4, 0) // the first four on the lasso's path for this data (Efron and others)
}

func doublingPoint(t *testing.T, s *Scenario) {
	// Epoch k adds D·G·√2ᵏ, and 255 rounds are the first eight epochs.
	wantNear(t, "the guarantee", ends(t, s)[0].Guarantee.Value, 2*(math.Sqrt(256)-1)/(math.Sqrt2-1), 1e-9)
	for i, round := range history(t, s) {
		root := 2 * math.Sqrt(float64(i+1))
		wantRising(t, "the chain to ride above D·G·√t", root-1e-9, round[0].Guarantee.Value, root*math.Sqrt2/(math.Sqrt2-1))
	}
}

func coinPoint(t *testing.T, s *Scenario) {
	farthest := 0.0
	for _, round := range history(t, s)[:12] {
		farthest = max(farthest, round[0].Next[0])
	}
	wantRising(t, "the bettor to pass 100 in a dozen rounds", 100, farthest)
	wantRising(t, "OGD to go no further than Σ 1/√t", ends(t, s)[1].Next[0], 2*math.Sqrt(60))
}

func optimisticPoint(t *testing.T, s *Scenario) {
	rounds := history(t, s)
	growth := func(from, to int) float64 { return rounds[to-1][0].Regret() - rounds[from-1][0].Regret() }
	wantRising(t, "the storm to cost far more than the calm", 10*math.Abs(growth(82, 120)), growth(40, 80))
}

func gamePoint(t *testing.T, s *Scenario) {
	away := func(x []float64) float64 { return floats.Distance(x, []float64{1.0 / 3, 1.0 / 3, 1.0 / 3}, 2) }
	final, start := ends(t, s), away(s.Game.Start)
	wantRising(t, "OGD to leave while its average nears", away(final[0].Average), start/2, 2*start, away(final[0].Next))
	wantRising(t, "optimism to spiral in", away(final[1].Next), start/4)
}

func newtonPoint(t *testing.T, s *Scenario) {
	final := ends(t, s)
	wantRising(t, "Newton's regret to be the smaller", final[0].Regret(), final[1].Regret())
	if !final[0].Projected {
		t.Error("the last round, which the closing sentence is about, has no projection")
	}
}

func perceptronPoint(t *testing.T, s *Scenario) {
	wantNear(t, "mistakes in the second half", float64(ends(t, s)[0].Mistakes-history(t, s)[59][0].Mistakes), 0, 0)
	// u = (0.6, 1, −0.2)/0.45 scores at least 1 on every row, and no a is longer than ‖(1, 1.7, 1)‖.
	const novikoff = (1 + 1.7*1.7 + 1) * (0.6*0.6 + 1 + 0.2*0.2) / (0.45 * 0.45)
	wantRising(t, "mistakes in a long game", float64(ends(t, with(t, s, "rounds=5000"))[0].Mistakes), novikoff)
}

func exp3Point(t *testing.T, s *Scenario) {
	final := ends(t, s)
	wantRising(t, "seeing one loss to cost more than seeing all", final[1].Regret(), final[0].Regret())
	wantNear(t, "the arm played most", float64(floats.MaxIdx(final[0].Average)), 1, 0)
}

func banditPoint(t *testing.T, s *Scenario) {
	final := ends(t, s)
	wantRising(t, "it to descend, at a price", final[1].Regret(), final[0].Regret(), -final[0].Best.Loss)
}

// The means and deviations are of 20,000 games in an independent NumPy simulation.
func TestBanditsHaveTheirKnownMeanRegret(t *testing.T) {
	const games = 400
	for line, want := range map[string]struct{ mean, deviation float64 }{
		"exp3 learners=exp3 stream.kind=cycle stream.values=[[1,0,0.5],[0,0.6,0.5]]": {46.85, 8.5},
		"bandit learners=bandit stream.values=[[1,0],[0,0.5]]":                       {201.1, 14.9},
	} {
		mean := 0.0
		for seed := range games {
			s, err := change(fmt.Sprint(line, " rounds=1000 seed=", seed))
			if err != nil {
				t.Fatal(err)
			}
			mean += ends(t, s)[0].Regret() / games
		}
		t.Log(line, mean)
		wantNear(t, line, mean, want.mean, 4*want.deviation/math.Sqrt(games))
	}
}

func TestTheGapIsTheTwoRegretsOverT(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 1))
	for _, spec := range []string{"ogd", "eg", "ftl", "optimistic", "ftrl:step=anytime", "adam", "ons"} {
		for range 5 {
			ours, theirs := 2+r.IntN(4), 2+r.IntN(4)
			payoff, rows := mat.NewDense(ours, theirs, nil), make([][]float64, ours)
			for i := range rows {
				rows[i] = payoff.RawRowView(i)
				for j := range rows[i] {
					rows[i][j] = r.NormFloat64()
				}
			}
			written, _ := json.Marshal(rows)
			s := mustOpen(t, "game", "start=", "stream.start=", "view.names=",
				"learners="+spec, "stream.payoff="+string(written))
			checkGap(t, s, payoff)
		}
	}
}

// checkGap works out the gap from the points played, and holds it against the regrets, forwards and in rewinding.
func checkGap(t *testing.T, s *Scenario, payoff *mat.Dense) {
	line, err := sim.Plan{Game: s.Game, Specs: s.Specs}.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	ours, theirs := payoff.Dims()
	xs, ys := mat.NewVecDense(ours, nil), mat.NewVecDense(theirs, nil)
	for i, round := range history(t, s) {
		at, rounds := round[0], float64(i+1)
		xs.AddVec(xs, mat.NewVecDense(ours, at.Played))
		ys.AddVec(ys, mat.NewVecDense(theirs, at.Contest.Played))
		var gains, losses mat.VecDense
		gains.MulVec(payoff.T(), xs)
		losses.MulVec(payoff, ys)
		gap := (mat.Max(&gains) - mat.Min(&losses)) / rounds
		wantNear(t, "the gap", at.Contest.Gap, gap, 1e-9)
		wantNear(t, "the two regrets over t", (at.Regret()+at.Contest.Regret)/rounds, gap, 1e-9)
		line.Tracks[0].Frame(s.Game.Rounds)
		if rewound := line.Tracks[0].Frame(i + 1).Contest; !reflect.DeepEqual(rewound, at.Contest) {
			t.Fatalf("round %d: rewinding gives %+v, and straight play %+v", i+1, rewound, at.Contest)
		}
	}
}
