package scenarios

import (
	"errors"
	"fmt"
	"maps"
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

func (b *builder) loss() (err error) {
	kind, _ := lossNamed(b.file.Loss.Family)
	b.game.Loss, err = kind.Build(b.file.Loss.Keys,
		loss.Context{Set: b.game.Set, Compile: func(text string) (loss.Loss, error) {
			if err := b.formulaLoss(text); err != nil {
				return nil, fmt.Errorf("loss.formula: %w", err)
			}
			return b.game.Loss, nil
		}})
	if err != nil {
		return err
	}
	return checkSize(b.game)
}

func (b *builder) formulaLoss(text string) error {
	g, width := b.game, b.game.Stream.Width()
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
	others := maps.Clone(b.constants)
	delete(others, "T")
	_, _, withoutHorizon := formula.Needs(text, others)
	b.lossUsesHorizon = withoutHorizon != nil
	_, boxed := g.Stream.(stream.Boxed)
	rows := b.sampleRows(f.UsesRound(), boxed)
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
		b.Notes = append(b.Notes,
			"The loss is not proved convex, so each round checks it; a guarantee goes if a tangent passes above the loss.")
	}
	return nil
}

// proveConvex tries the rules of composition on the whole range of the rows.
func (b *builder) proveConvex(f *formula.Loss) loss.Proof {
	g := b.game
	rowLower, rowUpper := b.rowRange()
	rowLower = append(slices.Clip(rowLower), 1)
	rowUpper = append(slices.Clip(rowUpper), float64(g.Rounds)) // t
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
	lower = vec.Filled(listed.Width(), math.Inf(1))
	upper = vec.Filled(listed.Width(), math.Inf(-1))
	for row := range slices.Chunk(listed.Listing(), listed.Width()) {
		for j, v := range row {
			lower[j], upper[j] = min(lower[j], v), max(upper[j], v)
		}
	}
	return lower, upper
}

// sampleRows returns rows that stand for all that the game may hold, each with
// its round appended if numbered: some spread over the game, and the extremes.
func (b *builder) sampleRows(numbered, boxed bool) [][]float64 {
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
	if len(pool) <= most && !boxed {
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
	for corner := 0; boxed && corner < 1<<min(width, 4); corner++ {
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
