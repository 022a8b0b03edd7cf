package scenarios

import (
	"fmt"
	"math"
	"strings"

	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/loss"
	"ogdlab/sim/stream"
)

// The limits on a scenario. Past them it is refused before any work is done.
const (
	MaxFileBytes = 8 << 20
	MaxKeys      = 20_000 // the TOML reader compares each key with all before it
	MaxRounds    = 100_000_000
	MaxDimension = 1024
	MaxLearners  = 12
	// MaxPipedBytes limits data on standard input, whose text is kept so that it can be saved.
	MaxPipedBytes = 128 << 20
	// MaxMemory limits the estimated bytes of the data and of a game being replayed beside the one on screen.
	MaxMemory = 1.7e9
	// MaxValues limits rounds × dimension.
	MaxValues = 2_000_000_000
	// MaxSolverValues limits rounds × row length where a solver must keep every row.
	MaxSolverValues = 50_000_000
)

func checkSize(g *game.Game) error {
	kind, method := g.Loss.Kind(), g.Hindsight()
	most, why := MaxValues/g.Dim(), fmt.Sprintf("in %d dimensions", g.Dim())
	_, repeats := g.Stream.(stream.Listed)
	switch {
	case method.MostRounds > 0:
		most = method.MostRounds
		why = strings.TrimSpace(fmt.Sprintf("for %s loss %s", kind.Name, method.Limit))
	case kind.Effort == loss.FromRows && !repeats:
		most = MaxSolverValues / g.Stream.Width()
		why = fmt.Sprintf("for %s loss on rows that never repeat, %s", kind.Name, why)
	}
	if g.Rounds > most {
		return fmt.Errorf("rounds is %d, and the limit %s is %d", g.Rounds, why, most)
	}
	return nil
}

// Memory is about the most bytes that the scenario takes, and how many of them its played game keeps.
func (s *Scenario) Memory() (peak, kept float64) {
	game := sim.FootprintOf(s.Game, s.Specs)
	return s.data.bytes() + game.Timeline + game.Kept, game.Kept
}

func (s *Scenario) checkMemory() error {
	if peak, _ := s.Memory(); peak > MaxMemory {
		return fmt.Errorf("with rounds = %d and learners = %d, the game would take about %.1f GB of memory, and the limit is %.1f GB; play fewer rounds or learners",
			s.Game.Rounds, len(s.Specs), math.Ceil(peak/1e8)/10, MaxMemory/1e9)
	}
	return nil
}
