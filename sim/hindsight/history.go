package hindsight

import (
	"slices"

	"ogdlab/sim/vec"
)

// history serves losses that no running statistic sums up. It keeps each
// distinct row once with its count, so a repeating stream costs one period.
type history struct {
	source Source
	rows   [][]float64
	counts []float64
	index  map[uint64]int // from a row's hash; a clone builds its own on first use
}

func (h *history) Add(rows []float64) {
	if h.index == nil {
		h.index = make(map[uint64]int, len(h.counts))
		for i := range h.counts {
			h.index[vec.Hash(h.rows[i])] = i
		}
	}
	for row := range slices.Chunk(rows, h.source.Width) {
		key := vec.Hash(row)
		if i, seen := h.index[key]; seen && slices.Equal(h.rows[i], row) {
			h.counts[i]++
			continue
		}
		h.index[key] = len(h.counts)
		h.rows, h.counts = append(h.rows, h.source.keep(row)), append(h.counts, 1)
	}
}

func (h *history) clone() *history {
	return &history{source: h.source, rows: slices.Clip(h.rows), counts: slices.Clone(h.counts)}
}

func (h *history) Size() int { return len(h.counts) }

// fromHistory returns the method of a tracker that keeps the distinct rows.
func fromHistory(source Source, dim int, track func() Tracker) Method {
	perRow := 130.0 // its slice, its count and its place in the index, with room to grow
	if source.Find == nil {
		perRow += 9 * float64(source.Width)
	}
	rows := perRow * float64(source.Distinct)
	return Method{New: track, Peak: 1.5*rows + 24*float64(dim*dim), Kept: rows}
}
