package tui

import (
	"fmt"
	"math"
	"slices"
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
var pushed = []string{"stream.kind=cycle", "stream.values=[[-0.6, -0.8]]", "rounds=16"}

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
	for _, p := range pathsOf(t, plot, picture.TheSet)[0].Points {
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
	plot := plotOf(t, view.StagePane, view.State{Round: 3}, "projection", pushed...)
	for pair := range slices.Chunk(pathsOf(t, plot, picture.Contour)[0].Points, 2) {
		wantPoint(t, "the rise along a contour", picture.Point{X: 0.6*(pair[0].X-pair[1].X) + 0.8*(pair[0].Y-pair[1].Y)}, 0, 0)
	}
}

func TestTheLineShowsTheLossItsTangentAndTheStep(t *testing.T) {
	// From 0, with f = (x − 1)²/2 and η = ¼: the slope is −1, and the step goes to ¼.
	plot := plotOf(t, view.StagePane, view.State{Round: 1}, "strongly-convex", "learners=ogd:eta=0.25", "stream.kind=cycle", "stream.values=[[1]]")
	wantCurve(t, pathsOf(t, plot, picture.TheLoss)[0], func(x float64) float64 { return (x - 1) * (x - 1) / 2 })
	wantCurve(t, pathsOf(t, plot, picture.Gradient)[0], func(x float64) float64 { return 0.5 - x })
	wantMark(t, plot.Marks, picture.Learner, 0, 0.5)
	wantMark(t, plot.Rail.Marks, picture.BestPoint, 1, 0)
	wantPoint(t, "the set", picture.Point{X: plot.Rail.Low, Y: plot.Rail.High}, -1, 1)
	wantPoint(t, "the step", picture.Point{X: plot.Rail.Moves[0].From, Y: plot.Rail.Moves[0].To}, 0, 0.25)
}

func TestTheTriangleKeepsDistances(t *testing.T) {
	plot := plotOf(t, view.StagePane, view.State{Round: 1}, "portfolio", "learners=eg")
	corners := pathsOf(t, plot, picture.TheSet)[0].Points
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
	wantPoint(t, "the end of D·G·√T", end(pathsOf(t, plot, picture.Level)[0]), 100, 20)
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
	wantCurve(t, pathsOf(t, curves.Sweep(s, result), picture.Guarantee)[0], func(c float64) float64 { return 10 * (c + 1/c) })
}
