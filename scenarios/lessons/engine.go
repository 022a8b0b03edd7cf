package lessons

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ogdlab/scenarios"
	"ogdlab/sim"
	"ogdlab/sim/batch"
	"ogdlab/sim/learner"
	"ogdlab/sim/sweep"
)

// engine answers a lesson's expressions about one setup. It plays only what they ask for.
type engine struct {
	Setup
	ctx    context.Context
	tracks map[string]*sim.Track
	frames map[moment]*sim.Frame
	curves map[curveKey]*sweep.Curve
	study  *batch.Study
	seeds  int // for sweeps; 0 for their own choice
}

// moment is one round of one learner.
type moment struct {
	spec  string
	round int
}

type curveKey struct {
	spec string
	over sweep.Over
}

func newEngine(ctx context.Context, setup Setup) *engine {
	return &engine{
		Setup: setup, ctx: ctx, tracks: map[string]*sim.Track{},
		frames: map[moment]*sim.Frame{}, curves: map[curveKey]*sweep.Curve{},
	}
}

// at returns an engine for another setup, which keeps what is known if the game is the same.
func (e *engine) at(setup Setup) *engine {
	if setup.Scenario.Game != e.Scenario.Game {
		return newEngine(e.ctx, setup)
	}
	other := *e
	other.Setup = setup
	return &other
}

// subject reads the arguments that end most calls: a learner, a round, both or neither.
func (e *engine) subject(args []any) (spec learner.Spec, round int, err error) {
	spec, round = e.spec(), e.State.Round
	for _, arg := range args {
		switch arg := arg.(type) {
		case string:
			if at := slices.Index(e.Scenario.File.View.Labels, arg); at >= 0 {
				arg = e.Scenario.Specs[at].Text
			}
			spec, err = learner.Parse(arg)
			if err != nil {
				return spec, 0, err
			}
		case int:
			round = arg
		default:
			return spec, 0, fmt.Errorf("%v is neither a learner in quotes nor a whole round", arg)
		}
	}
	if last := e.Scenario.Game.Rounds; round < 1 || round > last {
		return spec, 0, fmt.Errorf("there is no round %d in a game of %d", round, last)
	}
	return spec, round, learner.Suits(spec, e.Scenario.Game)
}

func (e *engine) frame(spec learner.Spec, round int) (*sim.Frame, error) {
	if f := e.frames[moment{spec.Text, round}]; f != nil || e.ctx.Err() != nil {
		return f, e.ctx.Err()
	}
	track := e.tracks[spec.Text]
	if track == nil {
		line, err := sim.Plan{Game: e.Scenario.Game, Specs: []learner.Spec{spec}, Audit: true}.Play(e.ctx)
		if err != nil {
			return nil, err
		}
		track = line.Tracks[0]
		e.tracks[spec.Text] = track
	}
	if round > track.Last() {
		return nil, fmt.Errorf("%s diverged at round %d", spec.Text, track.DivergedAt)
	}
	if track.Solves() {
		track.Solve(e.ctx, round)
	}
	f := track.Frame(round)
	e.frames[moment{spec.Text, round}] = f
	return f, nil
}

// curve is a learner's sweep, over the same seeds as the one on screen.
func (e *engine) curve(spec learner.Spec, over sweep.Over) (*sweep.Curve, error) {
	key := curveKey{spec.Text, over}
	if e.curves[key] == nil {
		plan := e.Scenario.Sweep(over, e.seeds)
		plan.Specs = []learner.Spec{spec}
		result, err := plan.Play(e.ctx)
		if err != nil {
			return nil, err
		}
		e.curves[key] = &result.Curves[0]
	}
	return e.curves[key], nil
}

// batch returns what is known of F, the mean loss of the data, for any learner.
func (e *engine) batch() (_ *batch.Study, err error) {
	if e.Scenario.Game.Data() == nil {
		return nil, errNoData
	}
	if e.study == nil {
		gd, _ := learner.Parse("gd") // its presence asks for G_F
		g := *e.Scenario.Game
		g.Rounds = 1
		e.study, err = batch.Curves(e.ctx, &g, []learner.Spec{gd})
	}
	return e.study, err
}

// errorAt is F(x) − F*.
func (e *engine) errorAt(x []float64) (float64, error) {
	study, err := e.batch()
	if err != nil {
		return 0, err
	}
	return e.Scenario.Game.MeanLoss(x, nil) - study.Optimum.Loss, nil
}

var errNoData = errors.New("it needs a scenario with a data set")

// spec is the learner in focus.
func (s Setup) spec() learner.Spec { return s.Scenario.Specs[s.State.Focus] }

// focusOn is the edit that puts another learner in the focused one's place.
func (s Setup) focusOn(spec string) scenarios.Edit {
	texts := s.Scenario.Texts()
	texts[s.State.Focus] = spec
	return scenarios.Learners(texts)
}
