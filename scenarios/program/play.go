package program

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios/host"
	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/sim/param"
	"ogdlab/sim/vec"
)

// Match is one game for a program.
type Match struct {
	*Command
	Host     host.Host
	Game     *game.Game
	SetKeys  param.Values
	Progress func(share float64) // may be nil
}

// rounding is how far a point may be from where it should be, as a share of the set's
// size or of 1. It lets a program print six decimals, or work in single precision.
const rounding = 2e-6

// Near reports whether an answer is a given point, up to a program's rounding.
func Near(g *game.Game, answer, x []float64) bool {
	return floats.Distance(answer, x, math.Inf(1)) <= rounding*max(1, g.D(), vec.Norm(answer))
}

// Record plays the game, and returns x₁, x₂, … end to end.
func (m Match) Record(ctx context.Context) (points []float64, err error) {
	err = m.play(ctx, learner.Spec{}, func(_ int, answer, next []float64) error {
		copy(next, answer)
		if m.Game.Set.Project(next) && !Near(m.Game, answer, next) {
			return fmt.Errorf("played %s, which is outside the set; the nearest point inside is %s",
				notation.Vector(answer, 6, 0), notation.Vector(next, 6, 0))
		}
		points = append(points, next...)
		return nil
	})
	return points, err
}

// Difference is the first point in which a program departs from a learner.
type Difference struct {
	Round         int
	Got, Expected []float64
}

// Compare returns where the program departs from a learner, or nil. It is sent that learner's
// rounds, so that its own rounding cannot tip it over a corner of a loss and on to another path.
func (m Match) Compare(ctx context.Context, spec learner.Spec) (found *Difference, err error) {
	err = m.play(ctx, spec, func(round int, answer, next []float64) error {
		if Near(m.Game, answer, next) {
			return nil
		}
		found = &Difference{round, answer, slices.Clone(next)}
		return errors.New("differs")
	})
	if found != nil {
		return found, nil
	}
	return nil, err
}

// taking is given each answer, and the place for that round's point, which a model has already filled.
type taking func(round int, answer, next []float64) error

// play runs the program through the game. The points played are those that take leaves in place.
// spec is the model to compare with, if it has a Kind.
func (m Match) play(ctx context.Context, spec learner.Spec, take taking) (err error) {
	var model learner.Learner
	if spec.Kind != nil {
		model, err = learner.New(spec, m.Game)
	}
	if err != nil {
		return err
	}
	s, err := m.start(ctx, m.Host)
	if err != nil {
		return err
	}
	l := &live{session: s, game: m.Game, model: model, take: take, answer: make([]float64, m.Game.Dim())}
	opened := *m.Game
	opened.Start = slices.Clone(m.Game.Start)
	if opener, ok := model.(learner.Opener); ok {
		opener.Open(opened.Start)
	}
	if l.exchange(opening(m.Game, m.SetKeys), opened.Start) == nil {
		kind := &learner.Kind{
			Sees:     learner.Value | learner.Gradient | learner.WholeLoss,
			New:      func(learner.Spec, *game.Game) learner.Learner { return l },
			Recorded: model == nil,
		}
		specs := []learner.Spec{{Text: spec.Text, Kind: kind}}
		_, err = sim.Run{Game: &opened, Specs: specs, Unjudged: true, Serial: true, Progress: m.Progress}.Final(ctx)
	}
	if l.wrong == nil && err == nil && readPoint(s.finish(), l.answer) == nil {
		l.wrong = errors.New("had printed more points than it was asked for; print each once")
	}
	fault := s.end(l.round, l.wrong)
	return cmp.Or(ctx.Err(), fault, err)
}

// live is a running program as a learner. It plays once, straight through.
type live struct {
	learner.Learner // nil: nothing but Update and Guarantee is asked of it
	*session
	game   *game.Game
	model  learner.Learner // nil unless it is being compared
	take   taking
	line   []byte
	answer []float64
	round  int
	wrong  error
}

func (l *live) Update(r *learner.Round) (learner.Move, error) {
	if !vec.Finite(r.Loss() + r.GradSq()) { // JSON cannot say so, and the run has diverged
		return learner.Move{}, nil
	}
	if l.model != nil {
		if _, err := l.model.Update(r); err != nil || !vec.Finite(r.Next()...) {
			return learner.Move{}, err
		}
	}
	l.line = appendRound(l.line[:0], r, l.game.RowWidth())
	return learner.Move{}, l.exchange(l.line, r.Next())
}

func (*live) Guarantee(int) learner.Guarantee { return learner.Guarantee{Lapse: learner.Unproven} }

// exchange asks for the next point.
func (l *live) exchange(line []byte, next []float64) error {
	l.round++
	answer, err := l.ask(line)
	if err == nil {
		err = readPoint(answer, l.answer)
	}
	if err == nil && l.round <= l.game.Rounds && len(l.unasked()) > 0 {
		more, _, _ := bytes.Cut(l.unasked(), []byte("\n"))
		err = fmt.Errorf("answered, and then %w", stray(more))
	}
	if err == nil {
		err = l.take(l.round, l.answer, next)
	}
	l.wrong = err
	return err
}
