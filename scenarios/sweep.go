package scenarios

import (
	"context"

	"ogdlab/sim/game"
	"ogdlab/sim/loss"
	"ogdlab/sim/stream"
	"ogdlab/sim/sweep"
)

// Sweep returns the plan for one of the scenario's sweeps; 0 seeds picks a number.
func (s *Scenario) Sweep(over sweep.Over, seeds int) sweep.Plan {
	vary := func(ctx context.Context, k, rounds int) (*game.Game, error) {
		if k == 0 && rounds == 0 && s.Game.Recording != nil {
			return s.Game, nil
		}
		g, err := s.vary(k, rounds)
		if err != nil || s.Program == nil || over == sweep.Scale { // a program has no scale
			return g, err
		}
		return s.record(ctx, g, nil)
	}
	return sweep.Plan{Over: over, Game: s.Game, Specs: s.Specs, Seeds: seeds, Vary: vary}
}

// vary returns the game with the k-th seed after this scenario's, tuned for and
// lasting the given rounds; 0 rounds keeps its length and its tuning.
func (s *Scenario) vary(k, rounds int) (*game.Game, error) {
	other := *s
	other.File.Seed = new(s.Seed() + k)
	if rounds > 0 {
		other.File.Rounds, other.File.Horizon = &rounds, nil
	}
	_, numbered := s.Game.Stream.(stream.Numbered)
	if s.File.StreamKind().Compiled || numbered || s.lossUsesHorizon && rounds > 0 {
		err := other.buildGame() // G or the loss may depend on the seed or on T
		return other.Game, err
	}
	g := *s.Game
	if rounds > 0 {
		g.Rounds, g.Horizon = rounds, rounds
	}
	return &g, (&builder{Scenario: &other, file: &other.File, game: &g, dim: g.Dim()}).stream()
}

// ManySeeds is how many seeds the chart of seeds plays: enough for a steady mean, or 0 to leave it to the sweep.
func (s *Scenario) ManySeeds() int {
	const budget, fewest, most = 800_000, 4, 2000
	if loss.Solves(s.Game.Loss) || s.Program != nil {
		return 0
	}
	return min(max(budget/(s.Game.Rounds*s.Game.Dim()), fewest), most)
}
