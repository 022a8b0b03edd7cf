package sim

import (
	"math"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// dynamicBest follows each round's own best point, for dynamic regret.
type dynamicBest struct {
	Drift
	loss        loss.Loss
	set         set.Bounded
	width       int
	started     bool
	point, last []float64
}

func newDynamicBest(g *game.Game) *dynamicBest {
	f := g.Loss
	if f.Kind().Estimated {
		if listed, ok := g.Stream.(stream.Listed); ok && !listed.Reacts() && len(listed.Listing())/listed.Width() < g.Rounds {
			f = newFloorTable(g, listed)
		}
	}
	return &dynamicBest{
		loss: f, set: g.Set.Comparator(), width: g.Stream.Width(),
		point: slices.Clone(g.Start), last: make([]float64, g.Dim()),
	}
}

func (d *dynamicBest) add(rows []float64) {
	for ; len(rows) > 0; rows = rows[d.width:] {
		copy(d.last, d.point)
		d.Floor += d.loss.Floor(d.set, rows[:d.width], d.point)
		if d.started {
			d.Path += math.Sqrt(vec.SquaredDistance(d.point, d.last))
		}
		d.started = true
	}
}

func (d *dynamicBest) clone() *dynamicBest {
	clone := *d
	clone.point, clone.last = slices.Clone(d.point), slices.Clone(d.last)
	return &clone
}

// floorTable is a formula loss whose floors were searched for once a distinct row.
type floorTable struct {
	loss.Loss
	floors map[rowKey]Best
}

// rowKey holds a row of up to maxKeyWidth values; wider rows are not tabled.
type rowKey [maxKeyWidth]float64

const maxKeyWidth = 8

func keyOf(row []float64) (key rowKey) {
	copy(key[:], row)
	return key
}

func newFloorTable(g *game.Game, listed stream.Listed) loss.Loss {
	if listed.Width() > maxKeyWidth {
		return g.Loss
	}
	table := floorTable{g.Loss, map[rowKey]Best{}}
	for row := range slices.Chunk(listed.Listing(), listed.Width()) {
		point := make([]float64, g.Dim())
		table.floors[keyOf(row)] = Best{Loss: g.Loss.Floor(g.Set.Comparator(), row, point), Point: point}
	}
	return table
}

func (f floorTable) Floor(_ set.Bounded, row, point []float64) float64 {
	floor := f.floors[keyOf(row)]
	copy(point, floor.Point)
	return floor.Loss
}
