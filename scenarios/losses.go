package scenarios

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"ogdlab/scenarios/formula"
	"ogdlab/scenarios/plain"
	"ogdlab/sim/loss"
	"ogdlab/sim/search"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

func (b *builder) loss() error {
	f, g := b.file.Loss, b.game
	ridge, sigma := or(f.Ridge, 0), or(f.Sigma, 1)
	switch {
	case ridge < 0:
		return fmt.Errorf("loss.ridge must be 0 or more, not %g", ridge)
	case sigma <= 0:
		return fmt.Errorf("loss.sigma must be positive, not %g", sigma)
	case f.Family == "absolute" && b.dim > 1 && b.file.Set.Kind != "box":
		return errors.New("above one dimension, absolute loss needs a box: on another set the projected median is not the best point")
	case f.Family == "portfolio" && b.file.Set.Kind != "simplex":
		return errors.New(`portfolio loss needs set.kind = "simplex": the weights are shares of one's wealth`)
	}
	g.Loss = map[Word]loss.Loss{
		"linear": &loss.Linear{}, "absolute": &loss.Absolute{}, "quadratic": &loss.Quadratic{Curvature: sigma},
		"squared": loss.NewSquared(ridge), "logistic": loss.NewLogistic(ridge), "portfolio": loss.NewPortfolio(),
	}[f.Family]
	if err := checkSize(g, f.Family); err != nil || f.Family != "formula" {
		return err
	}
	if err := b.formulaLoss(); err != nil {
		return fmt.Errorf("loss.formula: %w", err)
	}
	return nil
}

func (b *builder) formulaLoss() error {
	g, text, width := b.game, b.file.Loss.Formula, b.game.Stream.Width()
	if text == "" {
		return errors.New(`it is missing; write one such as "abs(x - z)"`)
	}
	if b.dim > 2 {
		return fmt.Errorf("a formula takes 1 or 2 dimensions, and this game has %d", b.dim)
	}
	_, needed, err := formula.Needs(text, b.constants)
	if err != nil {
		return err
	}
	if needed > 0 && b.file.Stream.Kind == "" {
		return errors.New("it uses z, so the file needs a [stream] to supply each round's z")
	}
	f, err := formula.ParseLoss(text, b.dim, width, b.constants)
	if err != nil {
		return err
	}
	rows := b.sampleRows(f.UsesRound())
	if at := slices.IndexFunc(rows, func(row []float64) bool { return !vec.Finite(row...) }); at >= 0 {
		return errors.New("stream.values is undefined for some of the rounds or points that it may meet")
	}
	proof := b.proveConvex(f)
	if f.UsesRound() {
		g.Stream = stream.Numbered{Stream: g.Stream}
	}
	custom, err := loss.Examine(f, plain.Line(text), proof, g.Set.Comparator(), rows)
	if undefined, ok := errors.AsType[*loss.UndefinedError](err); ok {
		if f.UsesRound() {
			undefined.Round = int(undefined.Row[width])
		}
		undefined.Row = undefined.Row[:needed]
	}
	if err != nil {
		return err
	}
	g.Loss = custom
	if w := custom.Witness; w != nil {
		b.Notes = append(b.Notes, fmt.Sprintf(
			"The loss is not convex, so no guarantee holds: midway between x = %s and %s it is %.4g, above the chord's %.4g.",
			loss.Tuple(w.A), loss.Tuple(w.B), w.AtMiddle, w.Chord()))
	} else if proof != loss.Proved {
		b.Notes = append(b.Notes, "The loss is not proved convex, so each round checks it; a guarantee goes if a tangent passes above the loss.")
	}
	return nil
}

// proveConvex tries the rules of composition on the whole range of the rows.
func (b *builder) proveConvex(f *formula.Loss) loss.Proof {
	g := b.game
	rowLower, rowUpper := b.rowRange()
	rowLower, rowUpper = append(slices.Clip(rowLower), 1), append(slices.Clip(rowUpper), float64(g.Rounds)) // t
	lower, upper := g.Set.Comparator().Bounds()
	switch {
	case !f.ProvesConvex(lower, upper, rowLower, rowUpper):
		return loss.Unproved
	case set.IsBounded(g.Set):
		return loss.Proved
	case f.ProvesConvex(vec.Filled(b.dim, math.Inf(-1)), vec.Filled(b.dim, math.Inf(1)), rowLower, rowUpper):
		return loss.Proved
	}
	return loss.ProvedForComparators
}

// rowRange encloses every row of the stream.
func (b *builder) rowRange() (lower, upper []float64) {
	g := b.game
	listed, ok := g.Stream.(stream.Listed)
	switch {
	case !ok:
		return g.RowLower, g.RowUpper
	case listed.Reacts(): // an adversary plays points of the set
		return g.Set.Comparator().Bounds()
	}
	lower, upper = vec.Filled(listed.Width(), math.Inf(1)), vec.Filled(listed.Width(), math.Inf(-1))
	for row := range slices.Chunk(listed.Listing(), listed.Width()) {
		for j, v := range row {
			lower[j], upper[j] = min(lower[j], v), max(upper[j], v)
		}
	}
	return lower, upper
}

// sampleRows returns rows that stand for all that the game may hold, each with
// its round appended if numbered: some spread over the game, and the extremes.
func (b *builder) sampleRows(numbered bool) [][]float64 {
	g, width := b.game, b.game.Stream.Width()
	var pool [][]float64
	add := func(row []float64, t int) {
		if numbered {
			row = append(slices.Clip(row), float64(t))
		}
		pool = append(pool, row)
	}
	if listed, ok := g.Stream.(stream.Listed); ok && !listed.Reacts() && !numbered {
		pool = slices.Collect(slices.Chunk(listed.Listing(), width))
	} else {
		plays := [][]float64{nil}
		if g.Stream.Reacts() {
			plays, _ = search.Grid(g.Set.Comparator(), 5)
			plays = append(plays, set.Middle(g.Set.Comparator()))
		}
		for k, n := 0, min(g.Rounds, shortScan/len(plays)); k < n; k++ {
			t := 1 + k*(g.Rounds-1)/max(1, n-1)
			for _, x := range plays {
				row := make([]float64, width)
				g.Stream.Rows(t, x, row)
				add(row, t)
			}
		}
	}
	most := 96 / (b.dim * b.dim)
	if len(pool) <= most && b.file.Stream.Kind != "uniform" {
		return pool
	}
	var sample [][]float64
	for j := range min(len(pool[0]), 8) {
		byColumn := func(a, b []float64) int { return slices.Compare(a[j:], b[j:]) }
		sample = append(sample, slices.MinFunc(pool, byColumn), slices.MaxFunc(pool, byColumn))
	}
	for k := range most {
		sample = append(sample, pool[k*7919%len(pool)]) // a prime stride falls in step with no cycle
	}
	pool = sample
	for corner := 0; b.file.Stream.Kind == "uniform" && corner < 1<<min(width, 4); corner++ {
		row := slices.Clone(g.RowLower)
		for j := range row {
			if corner>>(j%4)&1 == 1 {
				row[j] = g.RowUpper[j]
			}
		}
		add(row, g.Rounds)
	}
	return pool
}
