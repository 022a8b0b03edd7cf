package search

import (
	"math"

	"ogdlab/sim/set"
)

// Grid returns n points a side over s's bounding box, row by row, each
// projected onto s so that the boundary is covered too. cell is their spacing.
func Grid(s set.Bounded, n int) (points [][]float64, cell []float64) {
	lower, upper := s.Bounds()
	cell = make([]float64, len(lower))
	for i := range cell {
		cell[i] = (upper[i] - lower[i]) / float64(n-1)
	}
	for k := range int(math.Pow(float64(n), float64(len(lower)))) {
		point := make([]float64, len(lower))
		for i := range point {
			share := float64(k%n) / float64(n-1)
			point[i], k = lower[i]*(1-share)+upper[i]*share, k/n
		}
		s.Project(point)
		points = append(points, point)
	}
	return points, cell
}

// Side is the number of points a side for a thorough grid on s.
func Side(s set.Set) int {
	if s.Dim() == 1 {
		return 257
	}
	return 33
}
