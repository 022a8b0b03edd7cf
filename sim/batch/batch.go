// Package batch reads a game on a data set as a way to minimise F, the mean
// loss of all n rows: the online-to-batch conversion.
package batch

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/hindsight"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/parallel"
	"ogdlab/sim/stream"
)

// Study is how well each learner minimises F.
type Study struct {
	Rows    int
	Optimum sim.Best // F* and its point
	// Sampled says that rows are drawn with replacement, so that OGD is SGD.
	Sampled bool
	// RowBound is G′, which bounds the gradient of every row, drawn or not. It is above
	// the game's G where a row may break that. MeanBound is G_F, which bounds ∇F;
	// it is 0 unless rows are sampled or a learner is full-batch. Either may be +Inf.
	RowBound, MeanBound float64
	Courses             [][]Point // one for each learner; it ends early if the run diverges

	// Summed is F from running statistics, in time that does not grow with n. It is nil where the loss has none.
	Summed func(x []float64) float64

	game *game.Game
}

// Point is one learner's progress at one round.
type Point struct {
	Round             int
	Evaluations       float64 // of one row's gradient
	AtAverage, AtLast float64 // F(x̄) and F(x_{t+1})
	// MeanOfF is the mean of F(x_s), which Jensen's inequality puts above F(x̄).
	// It takes F at every iterate, so it is NaN past JensenRounds or JensenWork.
	MeanOfF float64
	// Bound is on F(x̄) − F*: for sampled rows in expectation, for GD always. NaN if none holds.
	Bound float64
}

// The limits on the mean of F(x_s): on rounds, and on about the multiplications that it takes.
const (
	JensenRounds = 50_000
	JensenWork   = 5e8
)

// RoundsFor is (D·G/ε)², the rounds that theory asks for an error of ε with gradients up to G.
func (s *Study) RoundsFor(bound, ε float64) float64 {
	return max(1, math.Ceil(math.Pow(s.game.D()*bound/ε, 2)))
}

// Epsilon is the error to aim for when the user names none: the power of ten
// nearest to a hundredth of F(x₁) − F*.
func (s *Study) Epsilon() float64 {
	if gap := s.game.MeanLoss(s.game.Start, nil) - s.Optimum.Loss; gap > 1e-9 && gap < 1e300 {
		return math.Pow(10, math.Round(math.Log10(gap))-2)
	}
	return 0.01
}

// Curves studies every learner at rounds spread over the whole game.
func Curves(ctx context.Context, g *game.Game, specs []learner.Spec) (*Study, error) {
	s := newStudy(g, specs, nil)
	growth := 50 // rounds lie 2% apart; 25% where F is costly, and all are taken where it is cheap
	if values := len(g.Data().Table); values > 1<<19 {
		growth = 4
	} else if g.Rounds <= 2000 && g.Rounds*values < 1<<25 {
		growth = g.Rounds
	}
	return s, s.each(ctx, specs, func(ctx context.Context, spec learner.Spec) ([]Point, error) {
		return s.follow(ctx, spec, func(round int) int { return round + 1 + round/growth })
	})
}

// Ends studies the end of a game that has been played, given its final standings.
func Ends(ctx context.Context, g *game.Game, specs []learner.Spec, final []sim.Standing) (*Study, error) {
	s := newStudy(g, specs, &final[0])
	return s, s.each(ctx, specs, func(ctx context.Context, spec learner.Spec) ([]Point, error) {
		if s.tracksJensen() {
			return s.follow(ctx, spec, func(int) int { return g.Rounds })
		}
		end := &final[slices.IndexFunc(specs, func(other learner.Spec) bool { return other.Text == spec.Text })]
		if end.DivergedAt > 0 {
			return nil, nil
		}
		return []Point{s.point(spec, end, math.NaN())}, nil
	})
}

func newStudy(g *game.Game, specs []learner.Spec, end *sim.Standing) *Study {
	data := g.Data()
	s := &Study{game: g, Rows: data.Len(), Sampled: data.Order == stream.Sampled, Courses: make([][]Point, len(specs))}
	s.RowBound = g.RowBound()
	// whole passes: the best fixed point minimises F
	if end != nil && end.Best.Known() && !s.Sampled && g.Rounds%s.Rows == 0 && !s.tracksJensen() {
		s.Optimum = end.Best
		s.Optimum.Loss /= float64(g.Rounds)
	} else {
		onePass := *g
		onePass.Rounds = s.Rows
		tracker := onePass.Hindsight().New()
		tracker.Add(data.Table)
		if summed, ok := tracker.(hindsight.Summed); ok && g.Dim() < s.Rows {
			s.Summed = func(x []float64) float64 { return summed.Total(x) / float64(s.Rows) }
		}
		s.Optimum.Point = make([]float64, g.Dim())
		s.Optimum.Loss, s.Optimum.Certified = tracker.Best(g.Start, s.Optimum.Point)
		s.Optimum.Loss /= float64(s.Rows)
	}
	if CountsRounds(g, specs) {
		proved := *g
		proved.G = s.RowBound
		s.MeanBound = proved.MeanSteepest(nil)
	}
	return s
}

// CountsRounds reports whether a study of the game sets SGD beside GD by the rounds that each needs.
func CountsRounds(g *game.Game, specs []learner.Spec) bool {
	data := g.Data()
	return data != nil && (data.Order == stream.Sampled || slices.ContainsFunc(specs, func(spec learner.Spec) bool {
		return spec.Kind.FullBatch
	}))
}

func (s *Study) each(ctx context.Context, specs []learner.Spec,
	course func(context.Context, learner.Spec) ([]Point, error)) error {
	faults := make([]error, len(specs))
	parallel.Each(len(specs), parallel.Cores(), func(i int) { s.Courses[i], faults[i] = course(ctx, specs[i]) })
	return cmp.Or(faults...)
}

// NoMeanBound says why no bound on the mean over seeds holds for sampled rows, or is empty.
// One run meets only some of the rows, and such a bound is about them all.
func (s *Study) NoMeanBound() string {
	switch g := s.game; {
	case !g.ProvedConvex():
		return "the loss is not proved convex"
	case s.RowBound > g.G:
		return "a row's gradient can exceed G"
	}
	return ""
}

func (s *Study) tracksJensen() bool {
	g := s.game
	work := s.Rows * (g.Dim() + 100) // a logarithm costs about as much as 100 products
	if g.Loss.Kind().Effort == loss.FromSums {
		work = min(work, g.Dim()*g.Dim())
	}
	return g.Rounds <= JensenRounds && float64(g.Rounds)*float64(work) <= JensenWork
}

// follow plays one learner and notes a point at each round that after names, and at the last.
func (s *Study) follow(ctx context.Context, spec learner.Spec, after func(int) int) (course []Point, err error) {
	run := sim.Run{Game: s.game, Specs: []learner.Spec{spec}, After: after, Unjudged: true, Serial: true}
	sum, wanted := math.NaN(), after(0)
	if s.tracksJensen() {
		run.After, sum = sim.Every(1), 0
	}
	err = run.Play(ctx, func(round int, standings []sim.Standing) error {
		at := &standings[0]
		if at.DivergedAt > 0 {
			return nil
		}
		if s.tracksJensen() {
			sum += s.meanLoss(at.Played)
		}
		if round >= wanted || round == s.game.Rounds {
			course, wanted = append(course, s.point(spec, at, sum/float64(round))), after(round)
		}
		return ctx.Err()
	})
	return course, err
}

func (s *Study) meanLoss(x []float64) float64 {
	if s.Summed != nil {
		return s.Summed(x)
	}
	return s.game.MeanLoss(x, nil)
}

func (s *Study) point(spec learner.Spec, at *sim.Standing, meanOfF float64) Point {
	p := Point{
		Round: at.Round, Evaluations: spec.Evaluations(s.game, at.Round), MeanOfF: meanOfF, Bound: math.NaN(),
		AtAverage: s.game.MeanLoss(at.Average, nil), AtLast: s.game.MeanLoss(at.Next, nil),
	}
	switch {
	case at.ErrorBound != nil && at.ErrorBound.Holds():
		p.Bound = at.ErrorBound.Value
	case s.Sampled && at.Guarantee.Holds() && !at.Guarantee.Random && s.NoMeanBound() == "":
		p.Bound = at.Guarantee.Value / float64(at.Round) // E[F(x̄)] − F* ≤ E[R]/t
	}
	return p
}
