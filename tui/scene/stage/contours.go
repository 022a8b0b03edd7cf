package stage

import (
	"math"
	"slices"

	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
)

// contours traces level curves of f by marching over n×n squares. The levels are spaced
// so that the bands between them have growing areas, like rings round a minimum.
func contours(f func(picture.Point) float64, across, up picture.Axis, n, rings int) picture.Path {
	at := func(i, j int) picture.Point {
		return picture.Point{X: across.At(float64(i) / float64(n)), Y: up.At(float64(j) / float64(n))}
	}
	values, sorted := make([]float64, (n+1)*(n+1)), []float64(nil)
	for k := range values {
		values[k] = f(at(k%(n+1), k/(n+1)))
		if vec.Finite(values[k]) && k%3 == 0 {
			sorted = append(sorted, values[k])
		}
	}
	path := picture.Path{Role: picture.Contour, Stroke: picture.Segments, Ink: picture.Faint}
	if len(sorted) == 0 {
		return path
	}
	slices.Sort(sorted)
	levels := make([]float64, rings)
	for ring := range levels {
		share := (float64(ring) + 0.8) / float64(len(levels))
		levels[ring] = sorted[int(0.95*share*math.Sqrt(share)*float64(len(sorted)-1))]
	}
	for k := range n * n {
		i, j := k%n, k/n
		corners := [5][2]int{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}, {i, j}}
		var heights [5]float64
		for c, corner := range corners {
			heights[c] = values[corner[1]*(n+1)+corner[0]]
		}
		low, high := slices.Min(heights[:4]), slices.Max(heights[:4])
		for _, level := range levels {
			if !(low <= level && level < high) { // also where a corner is undefined
				continue
			}
			for side := range 4 {
				if from, to := heights[side], heights[side+1]; (from <= level) != (to <= level) {
					p := at(corners[side][0], corners[side][1])
					q := at(corners[side+1][0], corners[side+1][1])
					part := (level - from) / (to - from)
					path.Points = append(path.Points, picture.Point{X: p.X + part*(q.X-p.X), Y: p.Y + part*(q.Y-p.Y)})
				}
			}
		}
	}
	return path
}
