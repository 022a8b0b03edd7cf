package sim

import (
	"errors"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// seated is a learner on the far side of a game, who is handed one round at a time.
type seated struct {
	learner learner.Learner
	sees    learner.Feedback
	game    *game.Game
	block   *block // of one round, whose second point is the next to play
}

// Seat returns the stream.Context's Seat for a game, whose length the opponent shares.
func Seat(g *game.Game) func(string, []float64, stream.Listed) (stream.Player, error) {
	return func(text string, start []float64, rows stream.Listed) (stream.Player, error) {
		spec, err := learner.Parse(text)
		if err != nil {
			return nil, err
		}
		if kind := spec.Kind; kind.Random || kind.Recorded || kind.Person {
			return nil, errors.New(kind.Name + " cannot be one; name another as stream.learner")
		}
		side := &game.Game{
			Set: &set.Simplex{N: len(start)}, Loss: &loss.Linear{}, Stream: rows, Start: start,
			Rounds: g.Rounds, Horizon: g.Horizon, ParseStep: g.ParseStep, GOrigin: game.Derived,
		}
		side.G = side.Derive(loss.Norm{})
		s := &seated{sees: spec.Kind.Sees, game: side, block: newBlock(side, 1)}
		copy(s.Point(), start)
		s.learner, err = learner.New(spec, side)
		return s, err
	}
}

func (s *seated) Point() []float64 { return s.block.point(1) }

func (s *seated) Learn(t int, row []float64) error {
	b := s.block
	copy(b.point(0), b.point(1))
	copy(b.Rows, row)
	b.Losses[0], b.GradSq[0] = vec.Dot(row, b.point(0)), vec.Dot(row, row)
	b.window.Show(b.Columns, s.sees)
	b.window.Seek(0, t)
	_, err := s.learner.Update(&b.window)
	return err
}

func (s *seated) Clone() stream.Player {
	clone := &seated{s.learner.Clone(), s.sees, s.game, newBlock(s.game, 1)}
	clone.block.Points = slices.Clone(s.block.Points)
	return clone
}

func (s *seated) Size() int { return 60 + s.learner.Size() }
