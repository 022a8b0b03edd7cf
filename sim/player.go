// Package sim plays games: the round loop, straight runs, and a timeline that
// seeks to any round. It knows nothing of terminals or files.
package sim

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/vec"
)

// player is one learner's progress through a game.
type player struct {
	game     *game.Game
	spec     learner.Spec
	learner  learner.Learner
	diameter float64

	round      int       // how many have been played
	next, sum  []float64 // x_{t+1}, and Σx_s
	total      float64
	mistakes   int
	divergedAt int
	steepAt    int           // the first round with ‖g‖ > G, or 0
	tangents   *tangentCheck // nil unless convexity is only assumed
	audit      *Audit        // nil unless the proof is wanted
}

func newPlayer(g *game.Game, spec learner.Spec) (*player, error) {
	l, err := learner.New(spec, g)
	if err != nil {
		return nil, err
	}
	p := &player{game: g, spec: spec, learner: l, diameter: g.D(), next: spec.FirstPoint(g), sum: make([]float64, g.Dim())}
	if assumed := loss.Assumed(g.Loss); assumed != nil {
		p.tangents = &tangentCheck{loss: assumed}
	}
	return p, nil
}

// newBlock returns a block for up to the given rounds, small enough to stay in cache.
func newBlock(g *game.Game, rounds int) *learner.Block {
	return learner.NewBlock(g, max(1, min(rounds, 512, 4096/g.Dim())))
}

// play is the round loop. It plays the next rounds up to round last, as many as
// the block holds, and stops for good before a round that overflows.
func (p *player) play(b *learner.Block, last int) {
	b.Play(p.learner, p.round+1, min(last-p.round, len(b.Losses)), p.next)
	total, totals := p.total, b.Totals[:b.Len]
	for i, paid := range b.Losses[:b.Len] {
		total += paid
		totals[i] = total
	}
	if i := firstOverflow(b); i >= 0 {
		b.Len, p.divergedAt = i, b.First+i
	}
	if b.Len > 0 {
		p.tally(b)
	}
}

// tameLimit bounds a coordinate that can be added up over any number of rounds.
const tameLimit = 1e299

// firstOverflow returns the first round of a block whose loss, gradient or step left the range of numbers, or −1.
func firstOverflow(b *learner.Block) int {
	reached := b.Points[b.Dim : (b.Len+1)*b.Dim]
	if vec.Finite(b.Totals[b.Len-1] + floats.Sum(b.GradSq[:b.Len]) + floats.Dot(reached, reached)) {
		return -1
	}
	for i := range b.Len {
		if !vec.Finite(b.Totals[i]+b.GradSq[i]) || slices.ContainsFunc(b.Point(i+1), func(v float64) bool { return !(math.Abs(v) < tameLimit) }) {
			return i
		}
	}
	return -1
}

// tally adds a played block to the running sums.
func (p *player) tally(b *learner.Block) {
	vec.AddAll(p.sum, b.Points[:b.Len*b.Dim])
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
	if p.tangents != nil {
		p.tangents.add(p.game, b)
	}
	p.watchG(b)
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
	if p.divergedAt > 0 {
		return learner.Guarantee{Lapse: learner.Diverged}
	}
	if convexity := p.convexity(); !convexity.Holds() {
		return convexity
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
		Convexity: p.convexity(), SteepAt: p.steepAt, D: p.diameter, G: p.game.G,
	}
	if own, ok := p.learner.(learner.Rescaler); ok {
		s.D, s.G = own.Constants()
	}
	// Play checks the rows that it meets, and F is made of all of them.
	if batch, ok := p.learner.(learner.Batch); ok && p.game.ProvedConvex() {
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
