package table

import (
	"math"
	"slices"

	"ogdlab/sim/parallel"
)

// matrix is a dataset's rows, in parts that cores work on separately. The parts
// depend only on the file, so sums are the same on any number of cores.
type matrix struct {
	parts    [][]float64
	width    int
	features int // the leading columns that came from the file
}

// fillGaps replaces each NaN by the mean of its column. It returns a column
// that has no numbers at all, or −1.
func (m matrix) fillGaps() int {
	// A running mean is exact for a constant column, which must stay constant.
	mean, seen := make([]float64, m.features), make([]float64, m.features)
	for _, part := range m.parts {
		for row := range slices.Chunk(part, m.width) {
			for k, x := range row[:m.features] {
				if !math.IsNaN(x) {
					seen[k]++
					mean[k] += (x - mean[k]) / seen[k]
				}
			}
		}
	}
	for _, part := range m.parts {
		for row := range slices.Chunk(part, m.width) {
			for k, x := range row[:m.features] {
				if math.IsNaN(x) {
					row[k] = mean[k]
				}
			}
		}
	}
	return slices.Index(seen, 0)
}

// standardize maps each feature x to (x − mean)/deviation, and stores both.
// It works with x − x₀, where x₀ is the first row. That loses no digits far
// from the origin, and is exactly 0 in a constant column.
func (m matrix) standardize(mean, deviation []float64) {
	origin := slices.Clone(m.parts[slices.IndexFunc(m.parts,
		func(part []float64) bool { return len(part) > 0 })][:m.features])
	centre := m.average(func(sum, row []float64) {
		for k, x := range row {
			sum[k] += x - origin[k]
		}
	})
	// Deviations are squared in units of their mean size, so tiny ones do not underflow.
	unit := m.average(func(sum, row []float64) {
		for k, x := range row {
			sum[k] += math.Abs(x - origin[k] - centre[k])
		}
	})
	for k := range unit {
		if unit[k] == 0 {
			unit[k] = 1
		}
	}
	variance := m.average(func(sum, row []float64) {
		for k, x := range row {
			z := (x - origin[k] - centre[k]) / unit[k]
			sum[k] += z * z
		}
	})
	for k := range origin {
		mean[k] = origin[k] + centre[k]
		if spread := unit[k] * math.Sqrt(variance[k]); spread > 0 {
			deviation[k] = spread
		}
	}
	parallel.Each(len(m.parts), parallel.Cores(), func(n int) {
		for row := range slices.Chunk(m.parts[n], m.width) {
			for k, x := range row[:m.features] {
				row[k] = (x - origin[k] - centre[k]) / deviation[k]
			}
		}
	})
}

// average returns, by feature, the mean over the rows of what add puts into sum.
func (m matrix) average(add func(sum, row []float64)) []float64 {
	sums := make([][]float64, len(m.parts))
	parallel.Each(len(m.parts), parallel.Cores(), func(n int) {
		sums[n] = make([]float64, m.features)
		for row := range slices.Chunk(m.parts[n], m.width) {
			add(sums[n], row[:m.features])
		}
	})
	total, rows := make([]float64, m.features), 0
	for n, sum := range sums {
		rows += len(m.parts[n]) / m.width
		for k := range total {
			total[k] += sum[k]
		}
	}
	for k := range total {
		total[k] /= float64(rows)
	}
	return total
}
