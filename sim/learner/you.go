package learner

import (
	"errors"

	"ogdlab/sim/game"
)

// You is the name of the learner that replays a person's moves.
const You = "you"

var youKind = Kind{
	Name: You, Label: "You", Hue: 3, Definition: "Replays `moves`", Bound: "None",
	Person: true,
	Suits: func(_ Spec, g *game.Game) error {
		if len(g.Moves) == 0 {
			return errors.New("it replays the points under `moves`, and the scenario has none")
		}
		return nil
	},
	New: func(_ Spec, g *game.Game) Learner { return &you{g.Moves} },
}

// you plays the game's Moves in turn, and then stays at the last.
type you struct{ moves [][]float64 }

func (l *you) Open(x []float64) { copy(x, l.moves[0]) }

func (l *you) Update(r *Round) (Move, error) {
	copy(r.Next(), l.moves[min(r.T, len(l.moves)-1)])
	r.KeepRaw(r.Next())
	return Move{}, nil
}

func (*you) Guarantee(int) Guarantee { return Guarantee{Lapse: Unproven} }

func (*you) Explain(*Round, Move) Update {
	return Update{Style: Chosen, Symbols: Symbols{From: "your choice"}, Reason: "to wherever you choose"}
}

func (l *you) Clone() Learner { return l }
func (*you) Size() int        { return 0 }
