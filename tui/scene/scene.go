// Package scene gathers what is known of one game at one moment. Pictures and
// words are made from a Scene, and do no mathematics of their own.
package scene

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/sweep"
	"ogdlab/tui/picture"
)

// Scene is a played game and a place to look at it from.
type Scene struct {
	*scenarios.Scenario
	view.State
	Line *sim.Timeline
	// Frames holds each learner's round. Scored holds the last round whose loss
	// is revealed: the same, the one before, or nil before the first.
	Frames, Scored []*sim.Frame
	Analysis       *Analysis     // nil until they are ready
	Seeds          *sweep.Result // nil until the chart of seeds has been asked for, and is ready
	Ghost          *Ghost
	// Unplayed is the share of the round's latest move that is still to be shown; 0 when nothing moves.
	Unplayed float64
}

// Ghost is a curve kept from an earlier game, to compare with.
type Ghost struct {
	Label string
	Track *sim.Track
}

// New returns the scene of a timeline, with the state made valid for it.
func New(s *scenarios.Scenario, line *sim.Timeline, state view.State, analysis *Analysis) *Scene {
	sc := &Scene{Scenario: s, Line: line, State: state, Analysis: analysis}
	sc.Round = min(max(state.Round, 1), s.Game.Rounds)
	sc.Focus = min(max(state.Focus, 0), len(s.Specs)-1)
	usual := s.View()
	sc.Pane = choose(sc.Panes(), state.Pane, usual.Pane, view.ChartPane)
	sc.Chart = choose(sc.Charts(), state.Chart, usual.Chart, view.Regret)
	sc.Stage = choose(sc.Stages(), state.Stage, usual.Stage, view.RoundLoss)
	if sc.Zoom >= s.Game.Rounds || sc.Zoom < 2 {
		sc.Zoom = 0
	}
	sc.Frames = sc.framesAt(sc.Round)
	sc.Scored = sc.Frames
	if sc.Phase == view.Play {
		sc.Scored = sc.framesAt(sc.Round - 1)
	}
	return sc
}

// Complete plays a scenario and finds all that its scene shows, however long
// that takes. A round of 0 is the last. progress may be nil.
func Complete(ctx context.Context, s *scenarios.Scenario, state view.State, progress func(float64)) (*Scene, error) {
	line, err := sim.Plan{Game: s.Game, Specs: s.Specs, Audit: state.Pane == view.ProofPane, Progress: progress}.Play(ctx)
	if err != nil {
		return nil, err
	}
	state.Round = cmp.Or(state.Round, s.Game.Rounds)
	sc := New(s, line, state, nil)
	if sc.Pane == view.ChartPane && sc.Chart != view.Error && sc.Chart != view.Evaluations {
		if sc.Analysis, err = analyseEnd(ctx, s, line); err != nil {
			return nil, err
		}
	}
	return Finish(ctx, sc, progress)
}

// Finish returns the scene with its analysis and all that the solver owes it.
func Finish(ctx context.Context, s *Scene, progress func(float64)) (_ *Scene, err error) {
	analysis := s.Analysis
	if analysis == nil {
		analysis, err = Analyse(ctx, s.Scenario, s.Line)
		if err != nil {
			return nil, err
		}
	}
	for work, total := s.Unsolved(), 0; work != nil && ctx.Err() == nil; work = s.Unsolved() {
		total = max(total, len(work.Rounds))
		if progress != nil {
			progress(1 - float64(len(work.Rounds))/float64(total))
		}
		work.Track.Solve(ctx, work.Rounds[:min(len(work.Rounds), 16)]...)
	}
	finished := New(s.Scenario, s.Line, s.State, analysis)
	finished.Ghost, finished.Seeds = s.Ghost, s.Seeds
	if finished.WantsSeeds() {
		finished.Seeds, err = s.PlaySeeds(ctx)
	}
	return finished, cmp.Or(err, ctx.Err())
}

func choose[T comparable](available []T, wishes ...T) T {
	return wishes[slices.IndexFunc(wishes, func(wish T) bool { return slices.Contains(available, wish) })]
}

func (s *Scene) framesAt(round int) (frames []*sim.Frame) {
	for i := 0; round > 0 && i < len(s.Line.Tracks); i++ {
		frames = append(frames, s.Line.Tracks[i].Frame(round))
	}
	return frames
}

// WantsSeeds reports whether the chart waits for PlaySeeds.
func (s *Scene) WantsSeeds() bool { return s.Chart == view.Seeds && s.Seeds == nil }

// PlaySeeds plays the game with many seeds.
func (s *Scene) PlaySeeds(ctx context.Context) (*sweep.Result, error) {
	return s.Sweep(sweep.Seed, s.ManySeeds()).Play(ctx)
}

// Ink is a learner's colour, and so its marker.
func (s *Scene) Ink(i int) picture.Ink { return picture.LearnerInk(s.Hues[i]) }

// Over reports whether the whole of the last round is on show.
func (s *Scene) Over() bool { return s.Round == s.Game.Rounds && s.Phase == view.Whole }

// Frame is the focused learner's round.
func (s *Scene) Frame() *sim.Frame { return s.Frames[s.Focus] }

// Track is the focused learner's game.
func (s *Scene) Track() *sim.Track { return s.Line.Tracks[s.Focus] }

// Spec is the focused learner.
func (s *Scene) Spec() learner.Spec { return s.Specs[s.Focus] }

// Best is the focused learner's best fixed point for the revealed rounds, and whether it is known.
func (s *Scene) Best() (sim.Best, bool) {
	if s.Scored == nil {
		return sim.Best{}, false
	}
	return s.Scored[s.Focus].Best, s.Scored[s.Focus].Best.Known()
}

// Order returns the learners with the focused one last, so that it is drawn on top.
func (s *Scene) Order() (order []int) {
	for i := range s.Specs {
		if i != s.Focus {
			order = append(order, i)
		}
	}
	return append(order, s.Focus)
}

// Window is the range of rounds that charts span. Zoomed, it moves half a page at a time.
func (s *Scene) Window() (first, last int) {
	if s.Zoom == 0 {
		return 1, s.Game.Rounds
	}
	half := s.Zoom / 2
	first = min(max(0, (s.Round-1-half/2)/half*half), s.Game.Rounds-s.Zoom) + 1
	return first, first + s.Zoom - 1
}

// Work is a list of rounds at which a track's best point is wanted.
type Work struct {
	Track  *sim.Track
	Rounds []int
}

// Unsolved returns the most pressing work for the solver, or nil if the scene lacks nothing.
func (s *Scene) Unsolved() *Work {
	for _, i := range slices.Backward(s.Order()) {
		track, rounds := s.Line.Tracks[i], []int(nil)
		if at := s.Revealed(); track.Solves() && at >= 1 && at <= track.Last() && track.Solved(at).Point == nil {
			rounds = []int{at}
		}
		rounds = append(rounds, track.Unsolved(track.Window(s.Window()))...)
		if len(rounds) > 0 {
			return &Work{track, rounds}
		}
	}
	return nil
}

// Preconditioned returns a learner that has a preconditioner, the focused one by choice, or −1.
func (s *Scene) Preconditioned() int {
	if s.Spec().Given(learner.Precondition) {
		return s.Focus
	}
	return slices.IndexFunc(s.Specs, func(spec learner.Spec) bool { return spec.Given(learner.Precondition) })
}

func offer[T any](all []T, suits map[any]bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool {
		ok, listed := suits[item]
		return listed && !ok
	})
}

// Panes lists the panes that suit the game.
func (s *Scene) Panes() []view.Pane {
	return offer(view.Panes, map[any]bool{view.BatchPane: s.Game.Data() != nil,
		view.RescaledPane: s.Preconditioned() >= 0})
}

// Charts lists the charts that suit the game.
func (s *Scene) Charts() []view.Chart {
	data := s.Game.Data() != nil
	return offer(view.Charts, map[any]bool{
		view.Seeds:  s.Random(),
		view.Wealth: s.Game.Row() == loss.Returns, view.Mistakes: s.Game.Classifies(),
		view.Error: data, view.Evaluations: data,
	})
}

// Stages lists the stages that suit the game.
func (s *Scene) Stages() []view.Stage {
	g := s.Game
	flat := g.Dim() <= 2
	_, contested := g.Stream.(stream.Stateful)
	return offer(view.Stages, map[any]bool{
		view.TotalLoss: flat, view.MeanLoss: flat && g.Data() != nil, view.StepSizes: g.Dim() > 1,
		view.Examples: s.File.View.ImageWidth != nil || g.Classifies() &&
			(g.Dim() == 2 || g.Dim() == 3 && s.Names[2] == "intercept"),
		view.Predictions: g.Row() == loss.Example,
		view.Moves:       g.Dim() == 2,
		view.Landings:    g.Dim() == 2 && set.IsBounded(g.Set) && !g.Set.Kind().SumsToOne,
		view.Inside:      slices.ContainsFunc(s.Specs, func(spec learner.Spec) bool { return spec.Kind.HasInside }),
		view.Players:     contested,
		view.Witness:     loss.WitnessOf(g.Loss) != nil,
	})
}

// Unsuited returns an error if the state asks for a view that the game does not have.
func Unsuited(scenario *scenarios.Scenario, asked view.State) error {
	s := &Scene{Scenario: scenario}
	err := cmp.Or(view.OneOf("pane", asked.Pane, s.Panes()...), view.OneOf("chart", asked.Chart, s.Charts()...),
		view.OneOf("stage", asked.Stage, s.Stages()...))
	if err != nil {
		return fmt.Errorf("for this game, %w", err)
	}
	return cmp.Or(asked.Check(), scenario.CheckPlace(asked))
}

// Radius is the letter for D: R on a free set, where it is a radius.
func (s *Scene) Radius() string { return set.Letter(s.Game.Set) }

// ClassName names the class of a label, ±1.
func (s *Scene) ClassName(label float64) string {
	switch {
	case s.Data == nil && label > 0:
		return "+"
	case s.Data == nil:
		return "−"
	case label > 0:
		return s.Data.Positive
	case s.Data.Negative == "other":
		return "not " + s.Data.Positive
	}
	return s.Data.Negative
}

// MistakesSoFar counts the focused classifier's mistakes in the revealed rounds.
func (s *Scene) MistakesSoFar() string {
	if s.Scored == nil {
		return "no mistakes yet"
	}
	return fmt.Sprintf("mistakes: %d of %d", s.Scored[s.Focus].Mistakes, s.Revealed())
}

// Constants returns the D and the G that the focused learner's step and bound use.
func (s *Scene) Constants() (d, g float64) {
	if f := s.Frame(); f.DivergedAt == 0 {
		return f.D, f.G
	}
	return s.Game.D(), s.Game.G
}

// Level is D·G·√T, tuned OGD's promise at the horizon, or 0 once a revealed round has broken G or convexity.
func (s *Scene) Level() float64 {
	broken := func(f *sim.Frame) bool { return f.SteepAt > 0 || !f.Convexity.Holds() }
	if !s.Game.Convex() || s.Game.Level() == 0 || slices.ContainsFunc(s.Scored, broken) {
		return 0
	}
	if s.Spec().Kind.FullBatch { // GD's G bounds only the mean gradient
		return s.Game.Level()
	}
	d, g := s.Constants()
	return d * g * math.Sqrt(float64(s.Game.Horizon))
}

// Rivalled names the points that regret compares with.
func (s *Scene) Rivalled() string {
	if set.IsBounded(s.Game.Set) {
		return "every fixed point"
	}
	return "every point within R"
}

// Edge says, in full and in brief, that the best point is held back by a radius that is
// no part of the problem. Otherwise it is empty.
func (s *Scene) Edge() (full, brief string) {
	switch best, _ := s.Best(); {
	case !best.OnEdge(s.Game.Set):
	case !set.IsBounded(s.Game.Set):
		return "The best point is on the rim, R from x₁, so a point farther away may do better.", "★ is on the rim, R from x₁"
	case s.ChoseRadius():
		return "The best point is on the edge of the ball that ogdlab chose; a larger --radius may lower its loss.",
			"★ is on the chosen ball's edge"
	}
	return "", ""
}
