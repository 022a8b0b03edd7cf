package scenarios

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ogdlab/scenarios/program"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
)

// MaxRecorded limits rounds × dimension where a program plays, since all its points are kept.
const MaxRecorded = 20_000_000

func isRecorded(spec learner.Spec) bool { return spec.Kind.Recorded }

// addProgram lists the program among the learners, unless it is there.
func (s *Scenario) addProgram() error {
	if s.Program == nil || slices.ContainsFunc(s.Specs, isRecorded) {
		return nil
	}
	s.File.Learners = append(s.Texts(), learner.Program)
	return s.parseLearners()
}

// admitProgram checks that the learner "program" has a source for its moves.
func (s *Scenario) admitProgram() error {
	switch g := s.Game; {
	case !slices.ContainsFunc(s.Specs, isRecorded):
	case s.Program != nil && g.Rounds*g.Dim() > MaxRecorded:
		return fmt.Errorf("rounds is %d, and the limit for a program in %d dimensions is %d",
			g.Rounds, g.Dim(), MaxRecorded/g.Dim())
	case s.Program != nil:
	case g.Recording == nil:
		return errors.New(`the learner "program" needs --program COMMAND`)
	default:
		s.Notes = append(s.Notes, fmt.Sprintf("The program is not run: its recorded moves of %d rounds are replayed, "+
			"whatever is changed in the game.", max(1, len(g.Recording)/g.Dim()-1)))
	}
	return nil
}

// Match returns the scenario's game for its program.
func (s *Scenario) Match() program.Match {
	return program.Match{Command: s.Program, Host: s.data.host, Game: s.Game, SetKeys: s.File.Set.Keys}
}

// Recorded returns the scenario ready to be played. If it has a program that has not
// played this game, that is run now, and never again for it. progress may be nil.
func (s *Scenario) Recorded(ctx context.Context, progress func(float64)) (*Scenario, error) {
	if s.Program == nil || s.Game.Recording != nil {
		return s, nil
	}
	next := *s
	var err error
	next.Game, err = s.record(ctx, s.Game, progress)
	return &next, err
}

// record returns a game of the scenario with the program's moves in it.
func (s *Scenario) record(ctx context.Context, g *game.Game, progress func(float64)) (_ *game.Game, err error) {
	match, recorded := s.Match(), *g
	match.Game, match.Progress = g, progress
	recorded.Recording, err = match.Record(ctx)
	return &recorded, err
}

// recording takes up the moves that a saved game holds, unless a program is at hand.
func (b *builder) recording() error {
	if b.Program != nil {
		return nil
	}
	points, err := b.points("recorded move", b.file.Recording)
	b.game.Recording = slices.Concat(points...)
	return err
}
