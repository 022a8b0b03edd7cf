// Package sim plays games: the round loop, straight runs, and a timeline that
// seeks to any round. It knows nothing of terminals or files.
package sim

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/vec"
)

// player is one learner's progress through a game.
type player struct {
	game    *game.Game
	spec    learner.Spec
	learner learner.Learner

	round      int       // how many have been played
	next, sum  []float64 // x_{t+1}, and Σx_s
	total      float64
	mistakes   int
	divergedAt int
	audit      *Audit // nil unless the proof is wanted
}

func newPlayer(g *game.Game, spec learner.Spec) (*player, error) {
	l, err := learner.New(spec, g)
	if err != nil {
		return nil, err
	}
	return &player{game: g, spec: spec, learner: l, next: spec.FirstPoint(g), sum: make([]float64, g.Dim())}, nil
}

// newBlock returns a block for up to the given rounds, small enough to stay in cache.
func newBlock(g *game.Game, rounds int) *learner.Block {
	return learner.NewBlock(max(1, min(rounds, 512, 4096/g.Dim())), g.Dim(), g.Stream.Width())
}

// play is the round loop. It plays the next rounds up to round last, as many as
// the block holds, and stops for good before a round that overflows.
func (p *player) play(b *learner.Block, last int) {
	b.First, b.Len = p.round+1, min(last-p.round, len(b.Losses))
	stream, f, l := p.game.Stream, p.game.Loss, p.learner
	reacts := stream.Reacts()
	if !reacts {
		stream.Rows(b.First, nil, b.Rows[:b.Len*b.Width])
	}
	copy(b.Points, p.next)
	total := p.total
	for i := range b.Len {
		x, row, grad := b.Point(i), b.Row(i), b.Grad(i)
		if reacts {
			stream.Rows(b.First+i, x, row)
		}
		paid, gradSq := f.Eval(x, row, grad), 0.0
		for _, g := range grad {
			gradSq += g * g
		}
		total += paid
		b.Losses[i], b.Totals[i], b.GradSq[i] = paid, total, gradSq
		if !vec.Finite(total + gradSq) {
			b.Len, p.divergedAt = i, b.First+i
			break
		}
		l.Step(b, i)
	}
	p.tally(b)
}

// tameLimit bounds a coordinate that can be added up over any number of rounds.
const tameLimit = 1e299

// tally adds a played block to the running sums. It first ends the run before
// any round whose step left the range of numbers.
func (p *player) tally(b *learner.Block) {
	if reached := b.Points[b.Dim : (b.Len+1)*b.Dim]; !(floats.Norm(reached, 1) < tameLimit) {
		if wild := slices.IndexFunc(reached, func(v float64) bool { return !(math.Abs(v) < tameLimit) }); wild >= 0 {
			b.Len, p.divergedAt = wild/b.Dim, b.First+wild/b.Dim
		}
	}
	if b.Len == 0 {
		return
	}
	points := b.Points[:b.Len*b.Dim]
	for j, sum := range p.sum {
		for i := j; i < len(points); i += len(p.sum) {
			sum += points[i]
		}
		p.sum[j] = sum
	}
	if p.game.Classifies() {
		for i := range b.Len {
			if row := b.Row(i); Class(vec.Dot(b.Point(i), row)) != row[b.Dim] {
				p.mistakes++
			}
		}
	}
	if p.audit != nil {
		p.audit.add(b)
	}
	p.round, p.total = p.round+b.Len, b.Totals[b.Len-1]
	copy(p.next, b.Point(b.Len))
}

// Class is the label, ±1, that a score ⟨a, x⟩ predicts.
func Class(score float64) float64 {
	if score > 0 {
		return 1
	}
	return -1
}

// advance plays up to round last, and shows each block to visit unless that is nil.
func (p *player) advance(b *learner.Block, last int, visit func(*learner.Block)) {
	for p.round < last && p.divergedAt == 0 {
		if p.play(b, last); visit != nil && b.Len > 0 {
			visit(b)
		}
	}
}

func (p *player) guarantee() learner.Guarantee {
	switch {
	case p.divergedAt > 0:
		return learner.Guarantee{Lapse: learner.Diverged}
	case !p.game.Convex():
		return learner.Guarantee{Lapse: learner.NotConvex}
	}
	return p.learner.Guarantee(p.round)
}

// standing reports on the last round of b, which must be the last played.
func (p *player) standing(b *learner.Block) Standing {
	if p.divergedAt > 0 {
		return Standing{Round: p.divergedAt, DivergedAt: p.divergedAt, Guarantee: p.guarantee()}
	}
	i, d := b.Len-1, b.Dim
	vectors := slices.Concat(b.Point(i), p.next, p.sum)
	s := Standing{
		Round: p.round, Played: vectors[:d:d], Next: vectors[d : 2*d : 2*d], Average: vectors[2*d:],
		Loss: b.Losses[i], Total: p.total, Step: b.Steps[i], Projected: b.Projected[i],
		Guarantee: p.guarantee(), Mistakes: p.mistakes,
	}
	if batch, ok := p.learner.(learner.Batch); ok && p.game.Convex() {
		s.ErrorBound = new(batch.ErrorBound(p.round))
	}
	for j := range s.Average {
		s.Average[j] /= float64(p.round)
	}
	return s
}

func (p *player) clone() *player {
	clone := *p
	clone.learner, clone.next, clone.sum = p.learner.Clone(), slices.Clone(p.next), slices.Clone(p.sum)
	if p.audit != nil {
		clone.audit = p.audit.clone()
	}
	return &clone
}

func (p *player) size() int { return 40 + 3*len(p.next) + p.learner.Size() }
