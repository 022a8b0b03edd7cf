package learner

import (
	"cmp"
	"fmt"

	"ogdlab/sim/game"
	"ogdlab/sim/hindsight"
	"ogdlab/sim/loss"
)

var ftlKind = Kind{
	Name: "ftl", Label: "FTL", Hue: 1,
	Definition: "Follow-the-Leader: plays the best fixed point so far",
	Bound:      logarithmicBound.plain.Formula("D") + ", for σ > 0",
	Sees:       Gradient | WholeLoss, // the gradient only to check G
	Leads:      true,
	Suits:      suitsFTL,
	New:        newFTL,
	// It goes over all past losses in every round, for each point that it tries; this counts one point.
	Evaluations: func(_ Spec, _ *game.Game, t float64) float64 { return t * (t + 1) / 2 },
	WorkNote:    "Textbook FTL sums all t past losses each round, for each point it tries.",
}

// ftl is Follow-the-Leader: x_{t+1} = x*_t, the best fixed point so far. Its
// regret can be linear when the leader jumps, and is logarithmic on strongly
// convex losses, where it cannot.
type ftl struct {
	gradientCheck
	σ      float64
	leader hindsight.Tracker
	// solved holds the plays that took a solver. Clones share it, and replay from it.
	solved *[]float64
}

// MaxSolverWork limits Follow-the-Leader on a loss that needs a solver in every
// round. The work is rounds·d³ for squared loss, and rounds²·d² for the others until they settle.
const MaxSolverWork = 2e10

func suitsFTL(_ Spec, g *game.Game) error {
	if most := ftlRounds(g); loss.Solves(g.Loss) && g.Rounds > most {
		return fmt.Errorf("on this %s loss it runs a solver every round, and is limited to %d rounds",
			g.Loss.Kind().Name, most)
	}
	return nil
}

func newFTL(_ Spec, g *game.Game) Learner {
	l := &ftl{gradientCheck: newGradientCheck(g.G), σ: g.Loss.Sigma(), leader: g.Hindsight().New()}
	if loss.Solves(g.Loss) {
		l.solved = new([]float64)
	}
	return l
}

// ftlRounds is the longest game within MaxSolverWork, to two digits or so. The
// constants stand for a solver's overheads in few dimensions.
func ftlRounds(g *game.Game) int {
	d, settles := float64(g.Dim()), float64(g.Hindsight().Settles)
	for _, rounds := range []float64{200_000, 50_000, 20_000, 10_000, 5000, 2000, 1000, 500, 200, 100, 50, 20} {
		work := rounds * (d*d*d + 1e5)
		if g.Loss.Kind().Effort == loss.FromRows {
			rereading := min(rounds, cmp.Or(settles, rounds))
			work += rereading * rereading * (d*d + 500)
		}
		if work <= 1.1*MaxSolverWork {
			return int(rounds)
		}
	}
	return 10
}

func (l *ftl) Update(r *Round) (Move, error) {
	next := r.Next()
	l.observe(r.T, r.GradSq())
	if l.leader == nil {
		copy(next, (*l.solved)[(r.T-1)*len(next):])
	} else {
		l.leader.Add(r.Row())
		l.leader.Best(r.Played(), next)
		if l.solved != nil {
			*l.solved = append(*l.solved, next...)
		}
	}
	r.KeepRaw(next)
	return Move{}, nil
}

func (l *ftl) Guarantee(t int) Guarantee {
	if l.σ == 0 && l.solved != nil { // a formula, say, may well be
		return Guarantee{Lapse: NoKnownσ}
	}
	if l.σ == 0 {
		return Guarantee{Lapse: NotStronglyConvex}
	}
	return l.checked(logarithmicBound.at(1), logarithmicValue(1, l.G, l.σ, t))
}

func (*ftl) Explain(*Round, Move) Update {
	return Update{Style: Chosen, Symbols: Symbols{From: "the leader"}, Reason: "to the best fixed point so far"}
}

// Clone, where a solver is involved, can only replay rounds that the original has played by then.
func (l *ftl) Clone() Learner {
	clone := *l
	clone.leader = nil
	if l.solved == nil {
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
