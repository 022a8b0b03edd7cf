package stream

import (
	"ogdlab/sim/chance"
	"ogdlab/sim/loss"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
)

// Kind describes one kind of stream. Other packages go by these fields, and never by the name.
type Kind struct {
	Name       string // in a scenario file
	Definition string // of round t's row, for the manual
	Keys       []param.Key
	// Width is the length of a row where the keys settle it, and otherwise 0.
	Width func(v param.Values) int
	// Build returns the stream that the keys describe, or the reason that it does not suit the game.
	Build func(v param.Values, c Context) (Stream, error)

	// ReadsData says that the rows are those of a data file.
	ReadsData bool
	// Compiled says that the stream is built anew, with its range and so G, for each seed and horizon.
	Compiled bool
}

// Context is what a stream may need besides its keys.
type Context struct {
	Set    set.Set
	Row    loss.Row
	G      float64 // as stated, or else 1
	Chance chance.Source
	// Data is the file's rows, for a kind that ReadsData.
	Data *Data
	// Compile makes a stream of a user's formulas, one a coordinate.
	Compile func(texts []string) (Stream, error)
	// Seat returns a learner for the simplex, from a start, whose rows will be mixtures of those listed.
	Seat func(spec string, start []float64, rows Listed) (Player, error)
}

// Kinds lists every stream.
var Kinds = []*Kind{
	&cycleKind,
	&uniformKind,
	&adversaryKind,
	&dataKind,
	&formulaKind,
	&opponentKind,
}

// Values is the key of a cycle's rows, and of a formula stream's formulas.
var Values = param.Key{Name: "values", Type: param.Either}

func noWidth(param.Values) int { return 0 }
