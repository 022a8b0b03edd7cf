// Package sweep plays many games to chart regret against the step, the horizon or chance.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/parallel"
)

// Over is what a sweep varies.
type Over string

// The sweeps, by their names on the command line.
const (
	Scale  Over = "scale"
	Rounds Over = "rounds"
	Seed   Over = "seed"
)

// Kinds lists the sweeps.
var Kinds = []Over{Scale, Rounds, Seed}

// MaxSeeds is the most seeds that a sweep takes.
const MaxSeeds = 100_000

// Plan is the request for a sweep.
type Plan struct {
	Over  Over
	Game  *game.Game
	Specs []learner.Spec
	// Seeds is how many seeds to average over; 0 picks a number that suits the game.
	Seeds int
	// Vary returns the game with the k-th seed after its own, tuned for and lasting
	// the given rounds; 0 rounds keeps its length and its tuning.
	Vary func(ctx context.Context, k, rounds int) (*game.Game, error)
	// Progress, if not nil, is told the share of the work done, from any goroutine.
	Progress func(share float64)
}

// Play runs the sweep on all cores. The result does not depend on how many there are.
func (p Plan) Play(ctx context.Context) (*Result, error) {
	r := &Result{Over: p.Over, Seeds: p.seeds(), Game: p.Game}
	for _, spec := range p.Specs {
		rescaled := func(c Curve) bool { return c.Spec.Scaled(1) == spec.Scaled(1) } // would give the same curve
		if p.Over != Scale || spec.Takes("scale") && !slices.ContainsFunc(r.Curves, rescaled) {
			r.Curves = append(r.Curves, Curve{Spec: spec})
		}
	}
	if len(r.Curves) == 0 {
		return nil, errors.New("none of these learners has a step to sweep; add one, such as ogd")
	}
	grid := p.grid()
	size, workers := p.share(r, len(grid))
	jobs, work := p.jobs(r, grid, size)
	tallies := newTallies(len(grid), len(r.Curves))
	var done atomic.Int64 // in thousandths of the jobs' work
	// Jobs run a batch at a time and are tallied in order, so sums round the same way on every run.
	for batch := range slices.Chunk(jobs, 256) {
		outcomes, faults := make([][]outcome, len(batch)), make([]error, len(batch))
		parallel.Each(len(batch), workers, func(i int) {
			reported := int64(0)
			outcomes[i], faults[i] = p.play(ctx, batch[i], r, grid, func(share float64) {
				now := int64(1000 * share * float64(batch[i].work))
				if p.Progress != nil {
					p.Progress(float64(done.Add(now-reported)) / 1000 / float64(work))
				}
				reported = now
			})
		})
		if err := cmp.Or(faults...); err != nil {
			return nil, err
		}
		for _, o := range slices.Concat(outcomes...) {
			if seed := int(tallies[o.curve][o.point].count); p.Over == Seed && seed < keptRuns {
				r.Curves[o.curve].keep(seed, o.regret)
			}
			tallies[o.curve][o.point].add(o)
			r.Unpromised = r.Unpromised || o.unpromised
		}
	}
	r.fill(grid, tallies)
	return r, nil
}

func (p Plan) seeds() int {
	switch {
	case !learner.Chancy(p.Game, p.Specs):
		return 1
	case p.Seeds > 0:
		return p.Seeds
	}
	usual := 16
	if p.Over == Seed {
		usual = 100
	}
	// Long games take fewer, and those with a solver count as longer.
	effort := p.Game.Rounds * p.Game.Dim()
	switch solves := loss.Solves(p.Game.Loss) && p.Over == Seed; {
	case solves && p.Game.Predictive() != nil:
		effort *= 8
	case solves: // a formula or a portfolio, whose rows may never repeat
		effort *= 200
	}
	return max(4, min(usual, usual*200_000/effort))
}

// grid returns the values along the sweep's horizontal axis.
func (p Plan) grid() (values []float64) {
	last := float64(p.Game.Rounds)
	switch p.Over {
	case Scale: // 0.01 to 100, on round numbers about evenly spaced
		for _, decade := range []float64{0.001, 0.01, 0.1, 1} {
			for _, digits := range []float64{10, 15, 20, 30, 50, 70} {
				values = append(values, math.Round(digits*decade*1000)/1000)
			}
		}
		return append(values, 100)
	case Rounds:
		last = max(last, 64)
		for k, first := 0.0, max(16, last/100); k <= 9; k++ {
			values = append(values, math.Round(first*math.Pow(last/first, k/9)))
		}
	case Seed:
		for k := 1.0; k <= 40; k++ {
			values = append(values, math.Ceil(last*k/40))
		}
	}
	return slices.Compact(values)
}

// job is one game: a seed and, unless a single run gives the whole curve, a range of grid points.
type job struct{ seed, from, to, work int }

// memoryBudget is the most bytes that the games under way may take, unless one alone takes more.
const memoryBudget = 500e6

// share returns how many grid points go into one game, and how many games may run at once.
func (p Plan) share(r *Result, points int) (size, workers int) {
	var specs []learner.Spec
	for _, curve := range r.Curves {
		specs = append(specs, curve.Spec)
	}
	size = 1
	switch together := slices.Repeat(specs, 13); {
	case p.Over == Seed:
		size = points
	case p.Over == Scale && sim.FootprintOf(p.Game, together).Run <= max(memoryBudget/8,
		sim.FootprintOf(p.Game, specs).Run):
		size, specs = 13, together // scales share a best fixed point
	}
	room := memoryBudget / max(1, sim.FootprintOf(p.Game, specs).Run)
	return size, int(max(1, min(room, float64(parallel.Cores()))))
}

func (p Plan) jobs(r *Result, grid []float64, size int) (jobs []job, work int) {
	for seed := range r.Seeds {
		for to := len(grid); to > 0; to -= size { // the longest games first
			j := job{seed, max(0, to-size), to, 1}
			if p.Over == Rounds {
				j.work = int(grid[j.from])
			}
			jobs, work = append(jobs, j), work+j.work
		}
	}
	return jobs, work
}

func (p Plan) play(ctx context.Context, j job, r *Result, grid []float64,
	progress func(share float64)) (outcomes []outcome, err error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	run, rounds := sim.Run{Serial: true, Progress: progress}, 0
	if p.Over == Rounds {
		rounds = int(grid[j.from])
	}
	run.Game, err = p.Vary(ctx, j.seed, rounds)
	if err != nil {
		return nil, err
	}
	for _, value := range grid[j.from:j.to] {
		for _, curve := range r.Curves {
			spec := curve.Spec
			if p.Over == Scale {
				spec, err = learner.Parse(spec.Scaled(value))
				if err != nil {
					return nil, fmt.Errorf("at scale %g: %w", value, err)
				}
			}
			run.Specs = append(run.Specs, spec)
		}
		if p.Over == Seed {
			run.After = func(round int) int {
				next, _ := slices.BinarySearch(grid, float64(round+1))
				return int(grid[next])
			}
			break
		}
	}
	err = run.Play(ctx, func(_ int, standings []sim.Standing) error {
		for i := range standings {
			n := len(outcomes)
			outcomes = append(outcomes, newOutcome(n%len(r.Curves), j.from+n/len(r.Curves), &standings[i]))
		}
		return nil
	})
	return outcomes, err
}
