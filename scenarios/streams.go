package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"ogdlab/scenarios/formula"
	"ogdlab/sim/chance"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// formulas returns a formula stream's texts; plain numbers are formulas too.
func (v Values) formulas() []string {
	texts := slices.Clone(v.Formulas)
	for _, number := range slices.Concat(v.Rows...) {
		texts = append(texts, formatNumber(number))
	}
	return texts
}

// streamWidth is the length of a row, or 0 where the stream does not settle it.
func (b *builder) streamWidth() int {
	f := b.file.Stream
	switch {
	case f.Kind == "cycle" && f.Values.Rows != nil:
		return len(f.Values.Rows[0])
	case f.Kind == "formula":
		return len(f.Values.formulas())
	case f.Kind == "data":
		return b.Data.Width
	}
	return len(f.Lower)
}

func (b *builder) stream() error {
	f, g, source := b.file.Stream, b.game, chance.New(uint64(b.Seed()))
	switch f.Kind {
	case "":
		g.Stream = stream.NewCycle([]float64{0}, 1, 0)
	case "cycle":
		return b.cycle()
	case "uniform":
		g.Stream, g.RowLower, g.RowUpper = &stream.Uniform{Lower: f.Lower, Upper: f.Upper, Source: source}, f.Lower, f.Upper
		return checkOrder("stream", f.Lower, f.Upper)
	case "data":
		g.Stream = &stream.Data{Table: b.Data.Rows, Columns: b.Data.Width, Order: stream.Order(cmp.Or(f.Order, "file")), Source: source}
	case "formula":
		return b.formulaStream()
	case "adversary":
		adversary := &stream.Adversary{Set: g.Set.Comparator()}
		switch b.file.Loss.Family {
		case "linear":
			adversary.Slope = or(b.file.Loss.GradientBound, 1)
		case "squared", "logistic", "portfolio":
			return errors.New(`an adversary stream plays linear, absolute, quadratic or formula losses; for others, write a stream of kind "formula" that uses x`)
		}
		g.Stream = adversary
	}
	return nil
}

func (b *builder) cycle() error {
	f := b.file.Stream
	if f.Values.Rows == nil {
		return errors.New(`a cycle needs stream.values, rows of numbers such as [[1], [-1]]; for formulas, set stream.kind = "formula"`)
	}
	rows, width := slices.Concat(f.First, f.Values.Rows), b.streamWidth()
	if at := slices.IndexFunc(rows, func(row []float64) bool { return len(row) != width }); at >= 0 {
		key := "stream.first"
		if at >= len(f.First) {
			key, at = "stream.values", at-len(f.First)
		}
		return fmt.Errorf("row %d of %s is not as long as the first row of stream.values, which has %d", at+1, key, width)
	}
	b.game.Stream = stream.NewCycle(slices.Concat(rows...), width, len(f.First))
	return nil
}

func (b *builder) formulaStream() error {
	g, texts := b.game, b.file.Stream.Values.formulas()
	if texts == nil {
		return errors.New(`a formula stream needs stream.values, one formula a coordinate, such as ["sin(t/10)"]`)
	}
	rows, err := formula.ParseStream(texts, b.dim, b.constants, uint64(b.Seed()))
	if err != nil {
		return fmt.Errorf("stream.values: %w", err)
	}
	lower, upper := vec.Filled(b.dim, math.Inf(-1)), vec.Filled(b.dim, math.Inf(1))
	if set.IsBounded(g.Set) {
		lower, upper = g.Set.Comparator().Bounds()
	}
	g.Stream = rows
	g.RowLower, g.RowUpper = rows.Range(g.Rounds, lower, upper)
	return nil
}

// shortScan is how many rounds of a stream are cheap to look at before play.
const shortScan = 20_000

// checkRows looks for a row that the loss cannot take. A formula stream is
// scanned to its end where that is cheap and exact, or where G is wanted and
// the formulas' range gives none; the steepest gradient is then returned, else −1.
func (b *builder) checkRows(wantG bool) (steepest float64, err error) {
	g, width := b.game, b.game.Stream.Width()
	if listed, ok := g.Stream.(stream.Listed); ok {
		for i, rows := 0, listed.Listing(); i < len(rows) && err == nil && b.restrictsRows(); i += width {
			err = b.checkRow(rows[i:i+width], "row", i/width+1)
		}
		return -1, err
	}
	enclosed := vec.Finite(g.RowLower...) && vec.Finite(g.RowUpper...) && (b.file.Loss.Family != "portfolio" || slices.Min(g.RowLower) > 0)
	if g.Stream.Reacts() || b.file.Stream.Kind == "uniform" {
		if b.file.Loss.Family == "portfolio" && !enclosed {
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
	if enclosed && !measure && !b.restrictsRows() {
		return -1, nil
	}
	for t := 1; t <= rounds && err == nil; t++ {
		g.Stream.Rows(t, nil, row)
		if err = b.checkRow(row, "round", t); measure {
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

func (b *builder) restrictsRows() bool {
	return b.file.Loss.Family == "logistic" || b.file.Loss.Family == "portfolio"
}

func (b *builder) checkRow(row []float64, unit string, number int) error {
	switch family, label := b.file.Loss.Family, row[len(row)-1]; {
	case !vec.Finite(row...):
		return fmt.Errorf("stream.values is undefined or overflows in round %d", number)
	case family == "logistic" && math.Abs(label) != 1:
		return fmt.Errorf("logistic loss needs each row to end with a label of 1 or -1, and %s %d ends with %g", unit, number, label)
	case family == "portfolio" && slices.Min(row) <= 0:
		return fmt.Errorf("portfolio loss needs price relatives above 0, and %s %d holds %g", unit, number, slices.Min(row))
	}
	return nil
}
