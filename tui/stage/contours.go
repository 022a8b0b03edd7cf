package stage

import (
	"math"
	"slices"

	"ogdlab/tui/picture"
)

// contours traces level curves of f by marching squares. The levels are spaced
// so that the bands between them have growing areas, like rings round a minimum.
func contours(f func(picture.Point) float64, across, up picture.Axis, detail int) picture.Path {
	n := min(max(detail/2, 24), 56)
	at := func(i, j int) picture.Point {
		return picture.Point{X: across.At(float64(i) / float64(n)), Y: up.At(float64(j) / float64(n))}
	}
	values, sorted := make([]float64, (n+1)*(n+1)), []float64(nil)
	for k := range values {
		if values[k] = f(at(k%(n+1), k/(n+1))); values[k]-values[k] == 0 && k%3 == 0 {
			sorted = append(sorted, values[k])
		}
	}
	path := picture.Path{Stroke: picture.Segments, Ink: picture.Faint}
	if len(sorted) == 0 {
		return path
	}
	slices.Sort(sorted)
	rings := 6 + detail/50
	for ring := range rings {
		share := (float64(ring) + 0.8) / float64(rings)
		level := sorted[int(0.95*share*math.Sqrt(share)*float64(len(sorted)-1))]
		for k := range n * n {
			i, j := k%n, k/n
			corners := [5][2]int{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}, {i, j}}
			start := len(path.Points)
			for side := range 4 {
				a, b := corners[side], corners[side+1]
				from, to := values[a[1]*(n+1)+a[0]], values[b[1]*(n+1)+b[0]]
				if from <= level && to > level || from > level && to <= level {
					p, q, part := at(a[0], a[1]), at(b[0], b[1]), (level-from)/(to-from)
					path.Points = append(path.Points, picture.Point{X: p.X + part*(q.X-p.X), Y: p.Y + part*(q.Y-p.Y)})
				}
			}
			path.Points = path.Points[:start+(len(path.Points)-start)/2*2] // an undefined corner leaves an odd crossing
		}
	}
	return path
}
