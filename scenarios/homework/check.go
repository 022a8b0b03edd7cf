package homework

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios"
	"ogdlab/scenarios/program"
	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// Result is how a program did in one game. At most one of Difference and Fault is set.
type Result struct {
	Scenario   *scenarios.Scenario
	Difference *program.Difference
	Slip       Slip // behind the difference, if one is known
	Fault      *program.Fault
}

// Passed reports whether the program played as the learner does.
func (r Result) Passed() bool { return r.Difference == nil && r.Fault == nil }

// Slip is a usual mistake.
type Slip struct{ Name, Advice string }

// Check plays a scenario's program against its first learner.
func Check(ctx context.Context, s *scenarios.Scenario) (r Result, err error) {
	r.Scenario = s
	r.Difference, err = s.Match().Compare(ctx, s.Specs[0])
	if errors.As(err, &r.Fault) {
		return r, nil
	}
	if r.Difference == nil {
		return r, err
	}
	if r.Difference.Round == 1 {
		r.Slip = Slip{"start", `Its first answer is x₁, which the game's line gives as "start".`}
		return r, nil
	}
	line, err := sim.Plan{Game: s.Game, Specs: s.Specs[:1]}.Play(ctx)
	if err == nil {
		r.Slip = diagnose(s.Game, line.Tracks[0], r.Difference)
	}
	return r, err
}

// diagnose returns the first slip that leads to the program's answer.
func diagnose(g *game.Game, track *sim.Track, d *program.Difference) Slip {
	t := d.Round - 1
	f := track.Frame(t)
	if f.DivergedAt > 0 || f.Update.Style == learner.Chosen {
		return Slip{}
	}
	gives := func(x []float64) bool { return program.Near(g, d.Got, x) }
	takes := func(factor float64) bool { // whether or not it then projects
		raw, next := stepped(g, f, factor)
		return gives(raw) || gives(next)
	}
	root, horizon := math.Sqrt(float64(t)), float64(g.Horizon)
	beside := func(round int) float64 { // that round's step, as a multiple of this one's
		if round < 1 || round > track.Last() {
			return math.NaN()
		}
		return track.Frame(round).Step / f.Step
	}
	switch {
	case gives(f.Raw) && f.Update.Style == learner.Multiplicative:
		return Slip{"no projection", "It has not rescaled the weights to sum to 1."}
	case gives(f.Raw):
		return Slip{"no projection", "That is x′, which lies outside the set. Project it."}
	case takes(-1):
		return Slip{"wrong sign", "That goes uphill. The step subtracts η·g."}
	case takes(beside(t+1)) || takes(beside(t-1)):
		return Slip{
			"t off by one", `That is the step of a neighbouring round. Use the "t" that you are sent, which counts from 1.`,
		}
	case takes(0.5):
		return Slip{"radius for diameter", "The step is half as long as it should be. D is the whole way across the set."}
	case takes(0):
		return Slip{"no move", "That is the point that it had just played. Update x, and then print it."}
	case beside(t+1) == 1 && takes(1/math.Sqrt(horizon)):
		return Slip{"no root", "The step divides by √T, not by T."}
	case takes(math.Sqrt(horizon)/root) || takes(root/math.Sqrt(horizon)):
		return Slip{"t for T", "It has mixed up t, the round, and T, the horizon."}
	case takes(g.G):
		return Slip{"no G", "The step divides by G."}
	case gives(clipped(g, f.Raw)):
		return Slip{"wrong projection", "That cuts each coordinate off, as on a box."}
	}
	return otherStep(g, f, d.Got)
}

// stepped returns x′ and the next point for a multiple of a round's step.
func stepped(g *game.Game, f *sim.Frame, factor float64) (raw, next []float64) {
	u, rates := f.Update, f.Update.Rates
	if rates == nil {
		rates = vec.Filled(len(u.From), f.Step)
	}
	raw = make([]float64, len(u.From))
	for j, from := range u.From {
		raw[j] = from - factor*rates[j]*u.Direction[j]
		if u.Style == learner.Multiplicative {
			raw[j] = from * math.Exp(-factor*rates[j]*u.Direction[j])
		}
	}
	next = slices.Clone(raw)
	switch {
	case !vec.Finite(raw...):
		return vec.Filled(len(raw), math.Inf(1)), vec.Filled(len(raw), math.Inf(1))
	case u.Style == learner.Multiplicative:
		floats.Scale(1/floats.Sum(next), next)
	case u.Rates != nil:
		g.Set.ProjectIn(game.Reciprocals(rates), next)
	default:
		g.Set.Project(next)
	}
	return raw, next
}

// clipped is the nearest point of the box around the set.
func clipped(g *game.Game, x []float64) []float64 {
	x = slices.Clone(x)
	if bounded, ok := g.Set.(set.Bounded); ok {
		lower, upper := bounded.Bounds()
		(&set.Box{Lower: lower, Upper: upper}).Project(x)
	}
	return x
}

// otherStep looks for a step size that explains an answer.
func otherStep(g *game.Game, f *sim.Frame, got []float64) Slip {
	right := floats.SubTo(make([]float64, len(got)), f.Raw, f.Update.From)
	taken := floats.SubTo(make([]float64, len(got)), got, f.Update.From)
	factor := vec.Dot(taken, right) / vec.Dot(right, right)
	if raw, _ := stepped(g, f, factor); factor > 0 && g.Set.Holds(got) && program.Near(g, got, raw) {
		return Slip{
			"wrong step", fmt.Sprintf("It goes the right way, with %s times the right step.", notation.Number(factor)),
		}
	}
	if f.Projected {
		return Slip{"wrong projection", "The right step leaves the set here, so look at the projection."}
	}
	return Slip{}
}
