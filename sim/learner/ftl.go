package learner

import (
	"fmt"

	"ogdlab/sim/game"
	"ogdlab/sim/hindsight"
)

// ftl is Follow-the-Leader: x_{t+1} = x*_t, the best fixed point so far. Its
// regret can be linear when the leader jumps, and is logarithmic on strongly
// convex losses, where it cannot.
type ftl struct {
	gauge
	σ      float64
	leader hindsight.Tracker
	// solved holds the plays that took a solver. Clones share it, and replay from it.
	solved *[]float64
}

// MaxSolverWork limits Follow-the-Leader on a loss that needs a solver in every
// round. The work is rounds·d³ for squared loss, and rounds²·d² for the others.
const MaxSolverWork = 2e10

func suitsFTL(_ Spec, g *game.Game) error {
	if most := ftlRounds(g); hindsight.Solves(g.Loss) && g.Rounds > most {
		return fmt.Errorf("on this %s loss it runs a solver every round, and is limited to %d rounds", g.Loss.Family(), most)
	}
	return nil
}

func newFTL(_ Spec, g *game.Game) Learner {
	l := &ftl{gauge: newGauge(g.G), σ: g.Loss.Sigma(), leader: g.Hindsight()}
	if hindsight.Solves(g.Loss) {
		l.solved = new([]float64)
	}
	return l
}

// ftlRounds is the longest game within MaxSolverWork, to two digits or so. The
// constants stand for a solver's overheads in few dimensions.
func ftlRounds(g *game.Game) int {
	d := float64(g.Dim())
	for _, rounds := range []float64{200_000, 50_000, 20_000, 10_000, 5000, 2000, 1000, 500, 200, 100, 50, 20} {
		work := rounds * (d*d*d + 1e5)
		if g.Loss.Family() != "squared" {
			work += rounds * rounds * (d*d + 500)
		}
		if work <= 1.1*MaxSolverWork {
			return int(rounds)
		}
	}
	return 10
}

func (l *ftl) Play(b *Block) { b.each(l.step) }

func (l *ftl) step(b *Block, i int) {
	t, next := b.First+i, b.Point(i+1)
	l.observe(t, b.GradSq[i])
	b.Steps[i], b.Projected[i] = 0, false
	if l.leader == nil {
		copy(next, (*l.solved)[(t-1)*b.Dim:])
	} else {
		l.leader.Add(b.Row(i))
		if l.leader.Best(b.Point(i), next); l.solved != nil {
			*l.solved = append(*l.solved, next...)
		}
	}
	b.keepRaw(next)
}

func (l *ftl) Guarantee(t int) Guarantee {
	if l.σ == 0 {
		return Guarantee{Lapse: NotStronglyConvex}
	}
	return l.logarithmic(1, l.σ, t)
}

func (*ftl) Explain(*Block, int) Update {
	return Update{Style: Chosen, Rule: "the leader", Reason: "to the best fixed point so far"}
}

// Clone, where a solver is involved, can only replay rounds that the original has played by then.
func (l *ftl) Clone() Learner {
	clone := *l
	if clone.leader = nil; l.solved == nil {
		clone.leader = l.leader.Clone()
	}
	return &clone
}

func (l *ftl) Size() int {
	if l.solved != nil {
		return 10
	}
	return 10 + l.leader.Size()
}
