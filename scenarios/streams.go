package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"ogdlab/scenarios/formula"
	"ogdlab/sim"
	"ogdlab/sim/chance"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// streamWidth is the length of a row, or 0 where the stream does not settle it.
func (b *builder) streamWidth() int {
	switch {
	case b.Data != nil:
		return b.Data.Width
	case b.file.Stream.Kind == "":
		return 0
	}
	return b.repeated(b.file.StreamKind().Width(b.file.Stream.Keys))
}

// repeated is the length of a row that is written with n values: a lone formula serves every coordinate.
func (b *builder) repeated(n int) int {
	f := b.file
	if n == 1 && f.StreamKind().Compiled && !f.row().Labelled() {
		return or(f.Dimension, 1)
	}
	return n
}

func (b *builder) stream() (err error) {
	f, g := b.file, b.game
	source := chance.New(uint64(b.Seed()))
	g.Chance = source.Fork(math.MaxUint64) // a fork that no stream reaches
	if f.Stream.Kind == "" {
		g.Stream = stream.NewCycle([]float64{0}, 1, 0)
		return nil
	}
	c := stream.Context{
		Set: g.Set, Row: f.row(), G: or(f.Loss.GradientBound, 1), Chance: source, Compile: b.formulaStream, Seat: sim.Seat(g),
	}
	if b.Data != nil {
		c.Data = &stream.Data{Table: b.Data.Rows, Columns: b.Data.Width, Order: stream.Order(cmp.Or(f.Stream.Order, "file"))}
	}
	g.Stream, err = f.StreamKind().Build(f.Stream.Keys, c)
	if boxed, ok := g.Stream.(stream.Boxed); ok {
		g.RowLower, g.RowUpper = boxed.Box()
	}
	return err
}

func (b *builder) formulaStream(texts []string) (stream.Stream, error) {
	g := b.game
	if len(texts) == 1 {
		texts = slices.Repeat(texts, b.repeated(1))
	}
	rows, err := formula.ParseStream(texts, b.dim, b.constants, uint64(b.Seed()))
	if err != nil {
		return nil, fmt.Errorf("stream.values: %w", err)
	}
	lower, upper := vec.Filled(b.dim, math.Inf(-1)), vec.Filled(b.dim, math.Inf(1))
	if set.IsBounded(g.Set) {
		lower, upper = g.Set.Comparator().Bounds()
	}
	g.RowLower, g.RowUpper = rows.Range(g.Rounds, lower, upper)
	return rows, nil
}

// shortScan is how many rounds of a stream are cheap to look at before play.
const shortScan = 20_000

// checkRows looks for a row that the loss cannot take. A formula stream is
// scanned to its end where that is cheap and exact, or where G is wanted and
// the formulas' range gives none; the steepest gradient is then returned, else −1.
func (b *builder) checkRows(wantG bool) (steepest float64, err error) {
	g, width := b.game, b.game.Stream.Width()
	if listed, ok := g.Stream.(stream.Listed); ok {
		for i, rows := 0, listed.Listing(); i < len(rows) && err == nil && g.Row().Restricted(); i += width {
			err = b.checkRow(rows[i:i+width], "row", i/width+1)
		}
		return -1, err
	}
	enclosed := vec.Finite(g.RowLower...) && vec.Finite(g.RowUpper...) &&
		(g.Row() != loss.Returns || slices.Min(g.RowLower) > 0)
	if _, boxed := g.Stream.(stream.Boxed); g.Stream.Reacts() || boxed {
		if g.Row() == loss.Returns && !enclosed {
			return -1, errors.New("portfolio loss needs price relatives above 0, and this stream's may reach 0")
		}
		if g.Stream.Reacts() {
			return -1, nil
		}
	}
	rounds, row := min(g.Rounds, shortScan, 1+200_000/width), make([]float64, width)
	if wantG && !enclosed {
		rounds = g.Rounds
	}
	measure := wantG && rounds == g.Rounds && (!enclosed || !g.Stream.Random())
	if enclosed && !measure && !g.Row().Restricted() {
		return -1, nil
	}
	for t := 1; t <= rounds && err == nil; t++ {
		g.Stream.Rows(t, nil, row)
		err = b.checkRow(row, "round", t)
		if measure {
			steepest = max(steepest, g.Loss.Steepest(g.Set, row, row, loss.Norm{}))
		}
	}
	if !enclosed { // an enclosure that admits impossible rows would give false bounds
		g.RowLower, g.RowUpper = nil, nil
	}
	if !measure {
		steepest = -1
	}
	return steepest, err
}

func (b *builder) checkRow(row []float64, unit string, number int) error {
	if !vec.Finite(row...) {
		return fmt.Errorf("stream.values is undefined or overflows in round %d", number)
	}
	if needs, has := b.game.Row().Check(row); needs != "" {
		return fmt.Errorf("%s loss needs %s, and %s %d %s", b.file.Loss.Family, needs, unit, number, has)
	}
	return nil
}
