package stage

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios/view"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/tui/picture"
)

// addPlay draws the given learners in the plane: their trails, their points, and the focused one's move.
func (s stage) addPlay(plot *picture.Plot, at placing, shown []int) {
	f := s.frame
	plot.Marks = append(plot.Marks, s.best(at)...)
	if s.Game.Data() != nil && s.Stage != view.MeanLoss {
		plot.Marks = append(plot.Marks,
			picture.Mark{At: at(f.Average), Glyph: picture.AverageGlyph, Ink: s.ink(), Label: "x̄"})
	}
	for _, i := range shown {
		if s.Frames[i].DivergedAt > 0 {
			continue
		}
		if trail := s.trail(i, at); i == s.Focus || !s.Specs[i].Kind.Leads { // the leader's jumps would cover the stage
			plot.Paths = append(plot.Paths, trail)
			if i == s.Focus && len(trail.Points) == s.Round && s.Round > 1 && s.Game.Row() != loss.Gradient {
				plot.Marks = append(plot.Marks,
					picture.Mark{Role: picture.Trail, At: trail.Points[0], Ink: picture.Muted, Label: "start"})
			}
		}
		if i != s.Focus {
			plot.Marks = append(plot.Marks, s.learnerAt(i, at(s.Frames[i].Played)))
		}
	}
	x, raw := at(f.Played), at(s.stepEnd())
	size := max(plot.X.Max-plot.X.Min, plot.Y.Max-plot.Y.Min)
	switch length := x.Distance(raw) / size; {
	case length > 1.5*tinyStep:
		s.move(&plot.Layer, x, raw, raw, at(f.Next), s.Phase != view.Whole || s.projects())
	case length > 1e-9 && s.steps() && (s.Phase != view.Whole || s.projects()):
		plot.Inset = s.closeUp(plot, at)
	}
	plot.Marks = append(plot.Marks, s.learnerAt(s.Focus, x))
}

// trail returns the latest points that learner i played.
func (s stage) trail(i int, at placing) picture.Path {
	return picture.Path{Role: picture.Trail, Points: s.latest(s.Frames[i].Trail, at), Stroke: picture.Beads, Ink: s.Ink(i)}
}

// latest places as many of the last points as make a path and not a tangle. On a
// loss that stands still, a zig-zag is kept.
func (s stage) latest(points [][]float64, at placing) (placed []picture.Point) {
	const mostTurns = 2
	turns := 0
	for _, x := range slices.Backward(points) {
		p := at(x)
		if n := len(placed); n >= 2 && s.Stage != view.MeanLoss && !s.unchanging() {
			last, before := placed[n-1], placed[n-2]
			if (p.X-last.X)*(last.X-before.X)+(p.Y-last.Y)*(last.Y-before.Y) < 0 {
				turns++
			}
		}
		if turns > mostTurns {
			break
		}
		placed = append(placed, p)
	}
	slices.Reverse(placed)
	return placed
}

// closeUp returns an inset of the move, in the corner farthest from it.
func (s stage) closeUp(plot *picture.Plot, at placing) *picture.Inset {
	f := s.frame
	x, raw, next := at(f.Played), at(s.stepEnd()), at(f.Next)
	near := &picture.Plot{Square: true, Bare: true}
	near.Title = "close-up"
	middle, reach := x.Towards(raw, 0.5), x.Distance(raw)
	near.X = picture.Span("", middle.X-reach, middle.X+reach)
	near.Y = picture.Span("", middle.Y-reach, middle.Y+reach)
	for _, region := range plot.Regions {
		region.Label = ""
		near.Regions = append(near.Regions, region)
	}
	if ball, round := s.Game.Set.(set.Round); round && len(near.Regions) > 0 { // its outline is too coarse for this
		near.Regions[0].Points = arcNear(ball, at, f.Raw, 4*floats.Distance(f.Played, f.Raw, 2))
	}
	s.move(&near.Layer, x, raw, raw, next, false)
	here := s.learnerAt(s.Focus, x)
	here.Label = ""
	near.Marks = append(near.Marks, here)
	return &picture.Inset{Plot: near, Right: x.X < plot.X.At(0.5), Top: x.Y < plot.Y.At(0.5)}
}

// arcNear returns a disc's outline, with many corners within a given reach of the direction of x.
func arcNear(ball set.Round, at placing, x []float64, reach float64) (outline []picture.Point) {
	center, radius := ball.Sphere()
	facing, spread := math.Atan2(x[1]-center[1], x[0]-center[0]), min(reach/radius, 1)
	add := func(angle float64) {
		sin, cos := math.Sincos(facing + angle)
		outline = append(outline, at([]float64{center[0] + radius*cos, center[1] + radius*sin}))
	}
	const corners = 24
	for k := range 2 * corners {
		if k < corners {
			add(spread * (2*float64(k)/corners - 1))
		} else {
			add(spread + 2*(math.Pi-spread)*float64(k-corners)/corners)
		}
	}
	return outline
}
