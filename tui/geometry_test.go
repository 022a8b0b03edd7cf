package tui

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios/view"
	"ogdlab/sim/sweep"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/curves"
	"ogdlab/tui/scene/panes"
)

// The pictures are held to values from theory. In the game below the set is the unit
// disc, η = ½, and every gradient is (−0.6, −0.8). From the origin OGD plays (0.3, 0.4)
// and then (0.6, 0.8), from which round 3 steps to x′ = (0.9, 1.2) and back.
var pushed = []string{"stream.kind=cycle", "stream.values=[[-0.6, -0.8]]", "rounds=16", "learners=ogd"}

func pictureOf(t *testing.T, pane view.Pane, state view.State, name string, edits ...string) picture.Picture {
	t.Helper()
	s, err := scene.Complete(t.Context(), load(t, name, edits...), state, nil)
	if err != nil {
		t.Fatal(err)
	}
	return panes.Picture(s, pane, 100)
}

func plotOf(t *testing.T, pane view.Pane, state view.State, name string, edits ...string) *picture.Plot {
	t.Helper()
	return pictureOf(t, pane, state, name, edits...).(*picture.Plot)
}

func pathsOf(t *testing.T, plot *picture.Plot, role picture.Role) (paths []picture.Path) {
	t.Helper()
	for _, path := range plot.Paths {
		if path.Role == role && len(path.Points) > 0 {
			paths = append(paths, path)
		}
	}
	if paths == nil {
		t.Fatalf("%q has no path of role %v", plot.Title, role)
	}
	return paths
}

func wantPoint(t *testing.T, what string, got picture.Point, x, y float64) {
	t.Helper()
	if !(math.Hypot(got.X-x, got.Y-y) < 1e-6) {
		t.Errorf("%s is at %v, want (%g, %g)", what, got, x, y)
	}
}

func wantMark(t *testing.T, marks []picture.Mark, role picture.Role, x, y float64) {
	t.Helper()
	at := slices.IndexFunc(marks, func(m picture.Mark) bool { return m.Role == role })
	if at < 0 {
		t.Fatalf("no mark of role %v", role)
	}
	wantPoint(t, fmt.Sprint("the mark of role ", role), marks[at].At, x, y)
}

// wantCurve checks that every point of a path lies on the graph of f.
func wantCurve(t *testing.T, path picture.Path, f func(x float64) float64) {
	t.Helper()
	for _, p := range path.Points {
		if !(math.Abs(p.Y-f(p.X)) < 1e-6) {
			t.Fatalf("%q passes through %v, want %g there", path.Label, p, f(p.X))
		}
	}
}

func end(path picture.Path) picture.Point { return path.Points[len(path.Points)-1] }

func TestThePlaneShowsTheSetTheGradientTheStepAndTheProjection(t *testing.T) {
	plot := plotOf(t, view.StagePane, view.State{Round: 3}, "projection", pushed...)
	for _, p := range plot.Regions[0].Points {
		wantPoint(t, "the distance of the edge", picture.Point{X: math.Hypot(p.X, p.Y)}, 1, 0)
	}
	gradient := pathsOf(t, plot, picture.Gradient)[0]
	along := picture.Point{X: end(gradient).X - 0.6, Y: end(gradient).Y - 0.8}
	length := math.Hypot(along.X, along.Y)
	wantPoint(t, "the gradient's foot", gradient.Points[0], 0.6, 0.8)
	wantPoint(t, "the gradient's direction", along, -0.6*length, -0.8*length)
	wantPoint(t, "the end of the step", end(pathsOf(t, plot, picture.Step)[0]), 0.9, 1.2)
	wantPoint(t, "the end of the projection", end(pathsOf(t, plot, picture.Projection)[0]), 0.6, 0.8)
	wantMark(t, plot.Marks, picture.BestPoint, 0.6, 0.8)
	wantMark(t, plot.Marks, picture.Learner, 0.6, 0.8)
	wantPoint(t, "the second point of the trail", pathsOf(t, plot, picture.Trail)[0].Points[1], 0.3, 0.4)
}

func TestContoursAreLevel(t *testing.T) {
	plot := plotOf(t, view.StagePane, view.State{Round: 3, Stage: view.TotalLoss}, "projection", pushed...)
	for pair := range slices.Chunk(pathsOf(t, plot, picture.Contour)[0].Points, 2) {
		wantPoint(t, "the rise along a contour", picture.Point{X: 0.6*(pair[0].X-pair[1].X) + 0.8*(pair[0].Y-pair[1].Y)}, 0, 0)
	}
}

func TestTheLineShowsTheLossItsTangentAndTheStep(t *testing.T) {
	// From 0, with f = (x − 1)²/2 and η = ¼: the slope is −1, and the step goes to ¼.
	plot := plotOf(t, view.StagePane, view.State{Round: 1, Phase: view.Step}, "strongly-convex", "learners=ogd:eta=0.25", "stream.kind=cycle", "stream.values=[[1]]")
	wantCurve(t, pathsOf(t, plot, picture.TheLoss)[0], func(x float64) float64 { return (x - 1) * (x - 1) / 2 })
	wantCurve(t, pathsOf(t, plot, picture.Gradient)[0], func(x float64) float64 { return 0.5 - x })
	wantMark(t, plot.Marks, picture.Learner, 0, 0.5)
	wantMark(t, plot.Rail.Marks, picture.BestPoint, 1, -1)
	corners := plot.Rail.Regions[0].Points
	wantPoint(t, "the set", picture.Point{X: corners[0].X, Y: corners[1].X}, -1, 1)
	wantPoint(t, "the foot of the step", plot.Rail.Paths[0].Points[0], 0, 0)
	wantPoint(t, "the end of the step", end(plot.Rail.Paths[0]), 0.25, 0)
}

func TestTheTriangleKeepsDistances(t *testing.T) {
	plot := plotOf(t, view.StagePane, view.State{Round: 1}, "portfolio", "learners=eg")
	corners := append(plot.Regions[0].Points, plot.Regions[0].Points[0])
	for k, corner := range corners[1:] {
		wantPoint(t, "a side's length", picture.Point{X: math.Hypot(corner.X-corners[k].X, corner.Y-corners[k].Y)}, math.Sqrt2, 0)
	}
	wantMark(t, plot.Marks, picture.Learner, (corners[0].X+corners[1].X+corners[2].X)/3, (corners[0].Y+corners[1].Y+corners[2].Y)/3)
}

func TestChartsShowRegretAndItsGuarantee(t *testing.T) {
	// On alternating, OGD with η = 0.2 has regret 0.1t + 0.4, and FTL t − ½. B(η) is 10 + 0.1t.
	edits := []string{"rounds=100", "learners=ogd;ftl"}
	for chart, divisor := range map[view.Chart]func(float64) float64{
		view.Regret: func(float64) float64 { return 1 }, view.PerRound: math.Abs, view.PerRoot: math.Sqrt,
	} {
		plot := plotOf(t, view.ChartPane, view.State{Chart: chart}, "alternating", edits...)
		learners := pathsOf(t, plot, picture.Learner)
		wantCurve(t, learners[0], func(t float64) float64 { return (t - 0.5) / divisor(t) })
		wantCurve(t, learners[1], func(t float64) float64 { return (0.1*t + 0.4) / divisor(t) })
		wantCurve(t, pathsOf(t, plot, picture.Guarantee)[0], func(t float64) float64 { return (10 + 0.1*t) / divisor(t) })
	}
	plot := plotOf(t, view.ChartPane, view.State{Chart: view.Regret}, "alternating", edits...)
	wantCurve(t, pathsOf(t, plot, picture.Level)[0], func(t float64) float64 { return 2 * math.Sqrt(t) })
	wantPoint(t, "the end of D·G·√t", end(pathsOf(t, plot, picture.Level)[0]), 100, 20)
	total := plotOf(t, view.ChartPane, view.State{Chart: view.Total}, "alternating", edits...)
	wantCurve(t, pathsOf(t, total, picture.BestPoint)[0], func(float64) float64 { return -0.5 })
}

func TestIteratesFollowThePointsPlayed(t *testing.T) {
	plot := plotOf(t, view.IteratesPane, view.State{}, "projection", pushed...)
	for j, limit := range []float64{0.6, 0.8} {
		wantCurve(t, pathsOf(t, plot, picture.Learner)[j], func(t float64) float64 { return limit * min(1, (t-1)/2) })
	}
}

func TestAClassifiersBoundaryIsWhereItsScoreIsZero(t *testing.T) {
	plot := plotOf(t, view.StagePane, view.State{Round: 1}, "classify", "start=1,-2,1")
	wantCurve(t, pathsOf(t, plot, picture.Learner)[0], func(x float64) float64 { return (x + 1) / 2 })
}

func TestBarsAndImagesHoldTheWeights(t *testing.T) {
	edits := []string{"set.kind=ball", "loss.gradient_bound=5", "stream.kind=cycle", "stream.values=[[-3, 0, 0, 4]]", "learners=ogd:eta=0.1"}
	bars := pictureOf(t, view.StagePane, view.State{Round: 2}, "projection", edits...).(*picture.Bars)
	images := pictureOf(t, view.StagePane, view.State{Round: 2, Stage: view.Examples}, "projection", append(edits, "view.image_width=2")...).(*picture.Images)
	for _, c := range [][2][]float64{
		{bars.Series[0].Values, {0.3, 0, 0, -0.4}}, {bars.Series[1].Values, {0.6, 0, 0, -0.8}}, {images.Tiles[1].Pixels, {0.75, 0, 0, -1}},
	} {
		if !floats.EqualApprox(c[0], c[1], 1e-12) {
			t.Errorf("got %v, want %v", c[0], c[1])
		}
	}
}

func TestPredictionsLieOnTheLineOfTheWeights(t *testing.T) {
	plot := plotOf(t, view.StagePane, view.State{Round: 4, Stage: view.Predictions}, "alternating",
		"loss.family=squared", "stream.first=", "stream.values=[[1, 4], [2, 8], [3, 12]]", "learners=you", "moves=[[1]]")
	wantCurve(t, pathsOf(t, plot, picture.Learner)[0], func(y float64) float64 { return y / 4 })
}

func TestASweepShowsTheGuaranteeAgainstTheStep(t *testing.T) {
	s := load(t, "alternating", "rounds=100", "learners=ogd")
	result, err := s.Sweep(sweep.Scale, 0).Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	wantCurve(t, pathsOf(t, curves.Sweep(s, result, false), picture.Guarantee)[0], func(c float64) float64 { return 10 * (c + 1/c) })
}

func TestTheGuaranteeRollsAlongTheRoot(t *testing.T) {
	// With D = 2 and G = 1, B(η) touches 2√t at t = 4/η².
	for _, η := range []float64{0.25, 0.5, 1} {
		plot := plotOf(t, view.ChartPane, view.State{}, "alternating", fmt.Sprint("learners=ogd:eta=", η))
		wantCurve(t, pathsOf(t, plot, picture.Guarantee)[0], func(t float64) float64 { return 2/η + η*t/2 })
		wantMark(t, plot.Marks, picture.Guarantee, 4/(η*η), 4/η)
	}
	hidden := plotOf(t, view.ChartPane, view.State{NoBounds: true}, "alternating", "learners=ogd")
	if len(hidden.Paths) != 1 || hidden.Regions != nil {
		t.Errorf("with no bounds there are %d paths and %d regions", len(hidden.Paths), len(hidden.Regions))
	}
}

func TestARunawayCurveLeavesThroughTheTop(t *testing.T) {
	plot := plotOf(t, view.ChartPane, view.State{}, "alternating")
	if ftl := end(pathsOf(t, plot, picture.Learner)[0]); ftl.Y != 99.5 || plot.Y.Max < 20 || plot.Y.Max > 40 {
		t.Errorf("FTL ends at %v, and the axis at %v; want 99.5, and a little over D·G·√T = 20", ftl, plot.Y.Max)
	}
}

func TestTheShadedGapIsTheRegret(t *testing.T) {
	plot := plotOf(t, view.ChartPane, view.State{Chart: view.Total, Round: 50}, "alternating", "learners=ogd")
	gap := pathsOf(t, plot, picture.Regret)[0]
	wantPoint(t, "the gap's foot", gap.Points[0], 50, -0.5)
	wantPoint(t, "the gap's head", end(gap), 50, 4.9)
}

func TestTheViewHoldsEveryStepAndHoldsStill(t *testing.T) {
	first := plotOf(t, view.StagePane, view.State{Round: 1}, "projection")
	for round := 1; round <= 25; round++ {
		plot := plotOf(t, view.StagePane, view.State{Round: round}, "projection")
		tip := end(pathsOf(t, plot, picture.Step)[0])
		across, up := plot.X.Fraction(tip.X), plot.Y.Fraction(tip.Y)
		if plot.X != first.X || plot.Y != first.Y || min(across, up) < 0 || max(across, up) > 1 {
			t.Fatalf("round %d: x′ is %v, on the axes %v and %v", round, tip, plot.X, plot.Y)
		}
	}
}

func TestATinyStepGetsACloseUp(t *testing.T) {
	edits := append(slices.Clone(pushed), "start=0.6,0.8", "learners=ogd:eta=0.001")
	plot := plotOf(t, view.StagePane, view.State{Round: 1}, "projection", edits...)
	if plot.Inset == nil || plot.Inset.Right || plot.Inset.Top || plot.Inset.X.Max-plot.Inset.X.Min > 0.003 {
		t.Fatalf("the inset is %+v", plot.Inset)
	}
	wantPoint(t, "x′", end(pathsOf(t, plot.Inset.Plot, picture.Step)[0]), 0.6006, 0.8008)
}

func TestAMoveGlidesOutAndBack(t *testing.T) {
	s, err := scene.Complete(t.Context(), load(t, "projection", pushed...), view.State{Round: 3}, nil)
	if err != nil {
		t.Fatal(err)
	}
	// The point is at these distances from the centre: x, half-way, x′, half-way back, and the next point.
	for unplayed, radius := range map[float64]float64{1: 1, 0.75: 1.25, 0.45: 1.5, 0.2: 1.25, 0: 1} {
		s.Unplayed = unplayed
		marks := panes.Picture(s, view.StagePane, 100).(*picture.Plot).Marks
		wantPoint(t, fmt.Sprint("the tip, with ", unplayed, " to go"), marks[len(marks)-2].At, 0.6*radius, 0.8*radius)
	}
}

func TestTheProofAsGeometry(t *testing.T) {
	proof := func(line int, u string, name string, round int, edits ...string) *picture.Plot {
		return plotOf(t, view.ProofPane, view.State{Pane: view.ProofPane, Round: round, Line: line, U: u}, name, edits...)
	}
	length := func(plot *picture.Plot, label string) picture.Point {
		at := slices.IndexFunc(plot.Paths, func(p picture.Path) bool { return strings.HasPrefix(p.Label, label) })
		return picture.Point{X: plot.Paths[at].Points[0].Distance(end(plot.Paths[at]))}
	}
	// f = (x − 1)²/2 from x = 0, against u = ½: it falls by ⅜, and its tangent by ½.
	gaps := proof(1, "0.5", "strongly-convex", 1, "learners=ogd", "stream.values=[[1]]")
	wantPoint(t, "the loss's fall", length(gaps, "f(x) − f(u)"), 0.375, 0)
	wantPoint(t, "the tangent's fall", length(gaps, "⟨g, x − u⟩"), 0.5, 0)

	triangle := proof(2, "0,0.8", "projection", 3, pushed...)
	wantPoint(t, "‖x′ − u‖", length(triangle, "‖x′ − u‖"), math.Hypot(0.9, 0.4), 0)
	wantPoint(t, "‖x⁺ − u‖", length(triangle, "‖x⁺ − u‖"), 0.6, 0)

	// With u = (0.6, 0.8) and 2η = 1, all cancels but ‖x₁ − u‖² = 1 and, after one round, −¼.
	for round, want := range map[int]float64{1: 0.75, 16: 1} {
		left := 0.0
		for _, bar := range proof(4, "", "projection", round, pushed...).Regions {
			if bar.Solid {
				left += bar.Points[2].Y - bar.Points[0].Y
			}
		}
		wantPoint(t, "the sum of the solid bars", picture.Point{X: left}, want, 0)
	}
}

func TestTheMeanOfManySeedsLiesOnTheLowerBound(t *testing.T) {
	plot := plotOf(t, view.ChartPane, view.State{Chart: view.Seeds}, "lower-bound")
	for _, mean := range pathsOf(t, plot, picture.Learner) {
		if got := end(mean); got.X != 400 || math.Abs(got.Y-0.399*40) > 1 {
			t.Errorf("%s ends at %v, want about 0.399·D·G·√T", mean.Label, got)
		}
	}
	wantCurve(t, pathsOf(t, plot, picture.Level)[1], func(t float64) float64 { return 0.8 * math.Sqrt(t) })
}

func TestTheHorizonsSweepLiesUnderTheRoot(t *testing.T) {
	s := load(t, "alternating", "learners=ogd")
	result, err := s.Sweep(sweep.Rounds, 0).Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	plot := curves.Sweep(s, result, true)
	wantCurve(t, pathsOf(t, plot, picture.Level)[0], func(T float64) float64 { return 2 * math.Sqrt(T) })
	wantCurve(t, pathsOf(t, plot, picture.Learner)[0], func(T float64) float64 { return (T-1)/math.Sqrt(T) + 0.5 })
}
