package scenarios

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ogdlab/scenarios/host"
	"ogdlab/sim"
	"ogdlab/sim/batch"
	"ogdlab/sim/search"
)

func fault(t *testing.T, name string, changes ...string) *Scenario {
	t.Helper()
	return mustOpen(t, "testdata/faults/"+name, changes...)
}

func TestHiddenValleysAreFoundAndProved(t *testing.T) {
	// The saddle is least at x = (1, 10/27). The well is 5 deep at 3.3, where the bowl is 1.089.
	for name, want := range map[string]float64{"saddle.toml": -200.0 / 9, "well.toml": 200 * (1.089 - 5), "easom-best-point.toml": -200} {
		s := fault(t, name)
		end := ends(t, s)[0]
		wantNear(t, name+": the best loss", end.Best.Loss, want, 1e-4)
		if s.Game.Convex() || end.Guarantee.Holds() || !end.Best.Certified || end.Negative() || end.DynamicRegret() < end.Regret()-1e-4 {
			t.Errorf("%s: convex is %v, and it ends with %+v", name, s.Game.Convex(), end)
		}
	}
}

func TestAGuaranteeGoesInTheRoundWhereLineOneFails(t *testing.T) {
	// In round 51, x = 2.5 lies on the plateau of min(|x|, 2), whose tangent passes over every comparator.
	for name, first := range map[string]int{"wanders.toml": 51, "root.toml": 1} {
		for round, at := range history(t, fault(t, name)) {
			if got := at[0].Guarantee; got.Holds() != (round+1 < first) || !got.Holds() && got.Round != first {
				t.Fatalf("%s at round %d: %+v", name, round+1, got)
			}
		}
	}
}

func TestNoBoundOnTheMeanWhereAnUndrawnRowBreaksG(t *testing.T) {
	for _, changes := range [][]string{{"seed=2"}, {"seed=2", "loss.family=formula", "loss.formula=z*x"}} {
		s := fault(t, "rare.toml", changes...)
		final := ends(t, s)
		study, err := batch.Ends(t.Context(), s.Game, s.Specs, final)
		if err != nil || !final[0].Guarantee.Holds() {
			t.Fatal(err, final[0].Guarantee)
		}
		if bound := study.Courses[0][0].Bound; !math.IsNaN(bound) || study.RowBound != -slices.Min(s.Data.Rows) {
			t.Errorf("%v: the bound is %g, and G′ is %g", changes, bound, study.RowBound)
		}
	}
}

func TestAShortListOfMovesIsNoted(t *testing.T) {
	wantNotes(t, mustOpen(t, "alternating", "learners=you", "moves=[[0], [1]]"), "ends at round 2 of 100")
}

func TestTheLimitOnMemoryCountsLearners(t *testing.T) {
	mustOpen(t, "absolute", "rounds=1e8")
	_, err := Open(host.System{}, "adversary", edits("rounds=2e7", "learners="+strings.Repeat("ogd;", 12))...)
	wantError(t, err, "learners = 12", "the limit is 1.7 GB")
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat(string(e), 1<<12)), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	_, err := Open(host.System{Input: endless("1,2\n")}, "-", Edit{"stream.target", "column2"})
	wantError(t, err, "over the limit of 128 MB")
}

// randomFormula returns an expression of x1, x2 and z that is defined everywhere.
func randomFormula(r *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"x1", "x2", "(x1 - z)", "(x1 - 3*x2)", "z", "0.5", "(-2)", "(z*x2)"}[r.IntN(8)]
	}
	forms := []string{
		"(A + B)", "(A + B)", "(A - B)", "(A*B)", "(A)^2", "(A)^2", "(A)^3", "abs(A)", "max(A, B)", "min(A, B)", "sin(3*A)", "cos(A)", "tanh(A)",
		"exp(-(9*A)^2)", "sqrt(1 + (A)^2)", "log(1 + exp(A/9))", "(B/(1 + abs(A)))", "(1/(1 + (A)^2))", "(z*A)", "2^(A/9)", "(1 + abs(A))^0.3",
	}
	parts := strings.NewReplacer("A", randomFormula(r, depth-1), "B", randomFormula(r, r.IntN(depth)))
	return parts.Replace(forms[r.IntN(len(forms))])
}

func TestNothingClaimedOfARandomFormulaIsFalse(t *testing.T) {
	sets := [][]string{
		{"set.kind=box", "set.radius=", "set.lower=-1,0", "set.upper=1,1.5", "start=0.3,0.2"},
		{"set.kind=ball", "start=0.3,0.2"}, {"set.kind=free", "start=0.3,0.2"}, {"set.kind=simplex", "set.radius=", "start=0.3,0.7"},
	}
	games, proved, certified := 0, 0, 0
	seeds := uint64(160)
	if testing.Short() {
		seeds = 40
	}
	for seed := range seeds {
		r := rand.New(rand.NewPCG(seed, 7))
		text := randomFormula(r, 1+r.IntN(3))
		s, err := Open(host.System{}, "projection", edits(append(slices.Clip(sets[seed%4]), "rounds=4", "loss.family=formula", "loss.formula="+text,
			"loss.gradient_bound=50", "stream.kind=cycle", "stream.values=[[0.7], [-0.4]]", "learners=ogd:scale=20;ogd:step=adaptive")...)...)
		if err != nil {
			continue // it overflows
		}
		g, grad := s.Game, make([]float64, 2)
		total := func(u []float64) float64 {
			return 2*g.Loss.Eval(u, []float64{0.7}, grad) + 2*g.Loss.Eval(u, []float64{-0.4}, grad)
		}
		rounds := history(t, s)
		best := rounds[3][0].Best
		room := 2e-7 * (1 + math.Abs(best.Loss))
		for _, at := range slices.Concat(rounds...) {
			if at.DivergedAt > 0 {
				continue
			}
			if at.Guarantee.Holds() && at.Regret() > at.Guarantee.Value+1e-6 || g.Set.Comparator().Holds(at.Played) && total(at.Played) < best.Loss-room {
				t.Fatalf("%s on a %s: %+v", text, g.Set.Kind().Name, at)
			}
		}
		grid, _ := search.Grid(g.Set.Comparator(), 41)
		for _, u := range grid {
			if best.Certified && total(u) < best.Loss-room {
				t.Fatalf("%s on a %s: %v pays %g, and %+v is certified", text, g.Set.Kind().Name, u, total(u), best)
			}
			v := grid[r.IntN(len(grid))]
			if middle := []float64{(u[0] + v[0]) / 2, (u[1] + v[1]) / 2}; g.ProvedConvex() && total(middle) > (total(u)+total(v))/2+1e-9*(1+math.Abs(total(middle))) {
				t.Fatalf("%s is called convex, and is above its chord from %v to %v", text, u, v)
			}
		}
		games++
		if g.ProvedConvex() {
			proved++
		}
		if best.Certified {
			certified++
		}
	}
	if games < int(seeds)*7/8 || proved < games/8 || certified < games*9/10 {
		t.Errorf("of %d games, %d are proved convex and %d certified", games, proved, certified)
	}
}

func TestAnUnprovedBestPointIsNoWorseThanOnePlayed(t *testing.T) {
	// Intervals cannot see that the first term is 0, and the needle is too thin for the search to meet by chance.
	s := mustOpen(t, "projection", "rounds=5", "loss.family=formula", "start=0.123456,0.3", "learners=ogd:eta=1e-30",
		"loss.formula=1e6*(sin(1e6*x1) - sin(1e6*x1)) - exp(-1e14*((x1 - 0.123456)^2 + (x2 - 0.3)^2))")
	line, err := sim.Plan{Game: s.Game, Specs: s.Specs}.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	line.Tracks[0].Solve(t.Context(), 5)
	for _, best := range []sim.Best{ends(t, s)[0].Best, line.Tracks[0].Frame(5).Best} {
		if best.Loss != -5 || best.Certified {
			t.Errorf("got %+v, want an uncertified −5", best)
		}
	}
}

func TestTheUsualConvexLossesAreProved(t *testing.T) {
	for _, text := range []string{
		"max(0, 1 - z1 x1 - z2 x2)", "log(1 + exp(-z1 x1 - z2 x2))", "(z1 x1 + z2 x2 - 1)^2", "sqrt((x1 - z1)^2 + (x2 - z2)^2)", "x1^2 + x1 x2 + x2^2",
		"|x1 - z1|^1.5 + x2^4", "-log(3 + x1) + 1/(2 + x2)", "max(0, 1 - x1)^2 + e^x2", "log(exp(x1) + exp(x2))", "(x1^2 + x2^2)/t",
	} {
		if !mustOpen(t, "projection", "loss.family=formula", "loss.formula="+text).Game.ProvedConvex() {
			t.Errorf("%s is not proved convex", text)
		}
	}
}
