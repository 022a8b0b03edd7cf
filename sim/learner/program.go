package learner

import (
	"errors"

	"ogdlab/sim/game"
)

// Program is the name of the learner that replays what a user's program played.
const Program = "program"

var programKind = Kind{
	Name: Program, Label: "Program", Hue: 5, Bound: "None",
	Definition: "Plays as [your program](programs.md) does, or replays `recording`",
	Recorded:   true,
	New:        func(_ Spec, g *game.Game) Learner { return &replay{g.Recording, g.Dim()} },
}

// replay plays the game's Recording, and then stays at its last point.
type replay struct {
	points []float64
	dim    int
}

func (l *replay) Open(x []float64) { copy(x, l.points) }

func (l *replay) Update(r *Round) (Move, error) {
	if l.points == nil {
		return Move{}, errors.New("its moves have not been recorded")
	}
	copy(r.Next(), l.points[min(r.T*l.dim, len(l.points)-l.dim):])
	r.KeepRaw(r.Next())
	return Move{}, nil
}

func (*replay) Guarantee(int) Guarantee { return Guarantee{Lapse: Unproven} }

func (*replay) Explain(*Round, Move) Update {
	return Update{Style: Chosen, Symbols: Symbols{From: "its answer"}, Reason: "to the point that it prints"}
}

func (l *replay) Clone() Learner { return l }
func (*replay) Size() int        { return 0 }
