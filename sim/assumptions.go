package sim

import (
	"math"

	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
)

// tangentCheck holds a loss that is only assumed convex to line 1 of the proof: in
// each round, its tangent at the point played must lie under it at every comparator.
// A player's clones share it, and only the first to reach a round does the work.
type tangentCheck struct {
	loss     loss.Doubtful
	checked  int // rounds
	failedAt int // the first round at fault, or 0
}

// tangentBudget is how many parts of the set are searched in each round.
const tangentBudget = 16

func (c *tangentCheck) add(g *game.Game, b *block) {
	for i := c.checked - b.first + 1; i < b.len && c.failedAt == 0; i++ {
		if _, found := c.loss.UnderTangent(b.point(i), b.row(i), g.Set.Comparator(), tangentBudget); found {
			c.failedAt = b.first + i
		}
		c.checked++
	}
}

// convexity returns what stands against the losses so far being convex. It Holds if nothing does.
func (p *player) convexity() learner.Guarantee {
	if !p.game.Convex() {
		return learner.Guarantee{Lapse: learner.NotConvex}
	}
	if c := p.tangents; c != nil && c.failedAt > 0 && c.failedAt <= p.round {
		return learner.Guarantee{Lapse: learner.AboveTheLoss, Round: c.failedAt}
	}
	return learner.Guarantee{}
}

// watchG notes the first gradient longer than G. A derived G needs no watching.
func (p *player) watchG(b *block) {
	if p.game.GOrigin == game.Derived || p.steepAt > 0 {
		return
	}
	limit := learner.SquareLimit(p.game.G)
	for i, square := range b.GradSq[:b.len] {
		if square > limit {
			p.steepAt = b.first + i
			return
		}
	}
}

// refutes reports whether a regret is above a guarantee on a user's formula. All
// else in the proof is algebra, so line 1 has then failed where no search found it.
func refutes(g *game.Game, total float64, best Best, guarantee float64) bool {
	_, formula := g.Loss.(loss.Doubtful)
	return formula && best.Known() && total-best.Loss > guarantee+1e-9*(math.Abs(total)+math.Abs(best.Loss)+guarantee)
}

// judge gives a standing its best fixed point.
func (s *Standing) judge(g *game.Game, best Best) {
	s.Best = best
	if s.Guarantee.Holds() && !s.Guarantee.InExpectation && refutes(g, s.Total, best, s.Guarantee.Value) {
		s.Guarantee = learner.Guarantee{Lapse: learner.NotConvex}
		s.Convexity = s.Guarantee
	}
}

// Guarantee returns the guarantee at the end of one of the track's stretches, or NaN if none holds.
func (t *Track) Guarantee(s *Stretch) float64 {
	if t.Solves() && !t.Spec.Kind.Random && refutes(t.sequence.game, s.Total, t.Solved(s.Round), s.guarantee) {
		return math.NaN()
	}
	return s.guarantee
}
