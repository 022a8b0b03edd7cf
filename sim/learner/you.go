package learner

import (
	"errors"

	"ogdlab/sim/game"
)

// You is the name of the learner that replays a person's moves.
const You = "you"

// you plays the game's Moves in turn, and then stays at the last.
type you struct{ moves [][]float64 }

func suitsYou(_ Spec, g *game.Game) error {
	if len(g.Moves) == 0 {
		return errors.New("it replays the points under `moves`, and the scenario has none")
	}
	return nil
}

func newYou(_ Spec, g *game.Game) Learner { return &you{g.Moves} }

func (l *you) Play(b *Block) { b.each(l.step) }

func (l *you) step(b *Block, i int) {
	next := l.moves[min(b.First+i, len(l.moves)-1)]
	copy(b.Point(i+1), next)
	b.keepRaw(next)
	b.Steps[i], b.Projected[i] = 0, false
}

func (*you) Guarantee(int) Guarantee { return Guarantee{Lapse: Unproven} }

func (*you) Explain(*Block, int) Update {
	return Update{Style: Chosen, Rule: "your choice", Reason: "to wherever you choose"}
}

func (l *you) Clone() Learner { return l }
func (*you) Size() int        { return 0 }
