package sim_test

import (
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"ogdlab/sim"
	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/loss"
)

func play(tb testing.TB, plan sim.Plan) *sim.Timeline {
	tb.Helper()
	line, err := plan.Play(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return line
}

// checkFrame compares a seek with straight play, bit for bit. Only a solver's
// result may differ, within its tolerance, since it starts from another point.
func checkFrame(t *testing.T, name string, track *sim.Track, want sim.Standing) {
	track.Solve(t.Context(), want.Round)
	got := track.Frame(want.Round).Standing
	got.Row, got.Grad = nil, nil // straight play does not trace them
	if track.Solves() && simtest.Near(got.Best.Loss, want.Best.Loss, 1e-7) {
		got.Best = want.Best
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s, %s: a seek gives\n%+v, and straight play\n%+v", name, track.Spec.Text, got, want)
	}
}

// checkWindow compares each stretch with the rounds that it sums up.
func checkWindow(t *testing.T, name string, track *sim.Track, course []sim.Standing, first, last int) {
	stretches := track.Window(first, last)
	if end := stretches[len(stretches)-1].Round; stretches[0].Round < first || end != last {
		t.Errorf("%s: the window %d to %d runs from %d to %d", name, first, last, stretches[0].Round, end)
	}
	done := first - 1
	for _, got := range stretches {
		end := course[got.Round-1]
		low, high, points, bestPoints, projected := math.Inf(1), math.Inf(-1), []float64{}, []float64{}, false
		for _, s := range course[done:got.Round] {
			low, high, projected = min(low, s.Regret()), max(high, s.Regret()), projected || s.Projected
			points, bestPoints = append(points, s.Played[len(s.Played)-1]), append(bestPoints, s.Best.Point[0])
		}
		right := got.Total == end.Total && got.Step == end.Step && got.Drift == end.Drift && got.Projected == projected && got.Mistakes == end.Mistakes &&
			got.Points[len(got.Points)-1] == sim.Span{Low: slices.Min(points), High: slices.Max(points)} &&
			(track.Guarantee(&got) == end.Guarantee.Value || !end.Guarantee.Holds() && math.IsNaN(track.Guarantee(&got)))
		if !track.Solves() {
			right = right && got.Low.Regret == low && got.High.Regret == high && got.Last == sim.Extreme{Round: end.Round, Regret: end.Regret()} &&
				course[got.Low.Round-1].Regret() == low && course[got.High.Round-1].Regret() == high &&
				got.BestPoints[0] == sim.Span{Low: slices.Min(bestPoints), High: slices.Max(bestPoints)}
		}
		if done = got.Round; !right {
			t.Errorf("%s, %s: in the window %d to %d, %+v does not sum up its rounds", name, track.Spec.Text, first, last, got)
			return
		}
	}
}

func checkTrack(t *testing.T, name string, r simtest.Rand, track *sim.Track, course []sim.Standing) {
	rounds := len(course)
	for _, round := range []int{rounds, 1, 1 + r.IntN(rounds), 1 + r.IntN(rounds)} {
		checkFrame(t, name, track, course[round-1])
		want := slices.IndexFunc(course[round:], func(s sim.Standing) bool { return s.Projected }) + 1
		if got := track.NextProjection(round); max(0, got-round) != want {
			t.Errorf("%s, %s: the next projection after %d is %d rounds on, not at %d", name, track.Spec.Text, round, want, got)
		}
	}
	first := 1 + r.IntN(rounds)
	checkWindow(t, name, track, course, 1, rounds)
	checkWindow(t, name, track, course, first, min(rounds, first+r.IntN(100)))
}

func TestShortTimelinesMatchStraightPlay(t *testing.T) {
	r := simtest.New(1)
	for name, g := range simtest.Games(6, 25) {
		specs := simtest.Suited(g, everyLearner("step=adaptive")...)
		courses := history(t, g, specs)
		for i, track := range play(t, sim.Plan{Game: g, Specs: specs}).Tracks {
			checkTrack(t, name, r, track, courses[i])
		}
	}
}

func TestLongAndReusedTimelinesMatchStraightPlay(t *testing.T) {
	for name, g := range simtest.Games(7, 7000) {
		if loss.Solves(g.Loss) {
			continue
		}
		specs := simtest.Specs("ftl", "ogd:scale=3")
		before := play(t, sim.Plan{Game: g, Specs: simtest.Specs("ogd", "ftl")})
		line, courses := play(t, sim.Plan{Game: g, Specs: specs, Reuse: before}), history(t, g, specs)
		if line.Tracks[0] != before.Tracks[1] {
			t.Errorf("%s: an unchanged track was played again", name)
		}
		var group sync.WaitGroup
		for k := range 4 { // two readers to a track
			group.Go(func() { checkTrack(t, name, simtest.New(uint64(k)), line.Tracks[k%2], courses[k%2]) })
		}
		group.Wait()
	}
}

func TestSeeksInManyDimensionsReplayFromSparseCheckpoints(t *testing.T) {
	r := simtest.New(1)
	for _, family := range []string{"absolute", "quadratic"} {
		g, specs := r.Game(family, "box", "uniform", 600, 900), simtest.Specs("adam", "ftl")
		courses := history(t, g, specs)
		for i, track := range play(t, sim.Plan{Game: g, Specs: specs}).Tracks {
			for round := 890; round <= 900; round++ {
				checkFrame(t, family, track, courses[i][round-1])
			}
		}
	}
}

func TestLandscapeIsTheTotalLossSoFar(t *testing.T) {
	r := simtest.New(1)
	for name, g := range simtest.Games(8, 100) {
		if g.Dim() > 2 {
			continue
		}
		track, u := play(t, sim.Plan{Game: g, Specs: simtest.Specs("ogd")}).Tracks[0], r.Point(g.Set.Comparator())
		var rows []float64
		for round := 1; round <= 80; round++ {
			rows = append(rows, track.Frame(round).Row...)
		}
		total, exact := track.Landscape(80, 80)
		if want := simtest.Total(g.Loss, rows, g.Stream.Width())(u); !exact || !simtest.Near(total(u), want, 1e-9) || !slices.Equal(track.RecentRows(80, 200), rows) {
			t.Errorf("%s: got %v, exact %v; want %v", name, total(u), exact, want)
		}
	}
}

func TestSolvingFillsTheChart(t *testing.T) {
	g := simtest.New(1).Game("logistic", "ball", "data", 3, 5000)
	track := play(t, sim.Plan{Game: g, Specs: simtest.Specs("ogd")}).Tracks[0]
	stretches := track.Window(1, g.Rounds)
	rounds := track.Unsolved(stretches)
	if track.Solve(t.Context(), rounds...); len(rounds) < 100 || track.Unsolved(stretches) != nil {
		t.Fatalf("of %d rounds, %v are left", len(rounds), track.Unsolved(stretches))
	}
	for _, round := range rounds {
		best := track.Solved(round)
		if want := simtest.Total(g.Loss, track.RecentRows(round, round), 4)(best.Point); !best.Certified || !simtest.Near(best.Loss, want, 1e-9) {
			t.Errorf("round %d: %+v, and its point loses %v", round, best, want)
		}
	}
}
