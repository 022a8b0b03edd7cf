package scenarios

import (
	"fmt"

	"ogdlab/sim/game"
	"ogdlab/sim/hindsight"
	"ogdlab/sim/stream"
)

// The limits on a scenario. Past them it is refused before any work is done.
const (
	MaxFileBytes = 8 << 20
	MaxKeys      = 20_000 // the TOML reader compares each key with all before it
	MaxRounds    = 100_000_000
	MaxDimension = 1024
	MaxLearners  = 12
	// MaxValues limits rounds × dimension.
	MaxValues = 2_000_000_000
	// MaxMedianValues limits rounds × dimension for absolute loss, whose median keeps every target.
	MaxMedianValues = 100_000_000
	// MaxSolverValues limits rounds × row length where a solver must keep every row.
	MaxSolverValues = 50_000_000
	// MaxFormulaRounds limits a formula loss, which takes a search in every round.
	MaxFormulaRounds = 1_000_000
)

func checkSize(g *game.Game, family Word) error {
	most, why := MaxValues/g.Dim(), fmt.Sprintf("in %d dimensions", g.Dim())
	_, repeats := g.Stream.(stream.Listed)
	switch {
	case family == "absolute":
		most, why = MaxMedianValues/g.Dim(), "for absolute loss "+why
	case family == "formula":
		most, why = MaxFormulaRounds, "for a formula loss"
	case family != "squared" && hindsight.Solves(g.Loss) && !repeats:
		most, why = MaxSolverValues/g.Stream.Width(), fmt.Sprintf("for %s loss on rows that never repeat, %s", family, why)
	}
	if g.Rounds > most {
		return fmt.Errorf("rounds is %d, and the limit %s is %d", g.Rounds, why, most)
	}
	return nil
}
