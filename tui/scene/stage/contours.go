package stage

import (
	"math"
	"slices"

	"ogdlab/scenarios/view"
	"ogdlab/sim/loss"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
)

// contours traces a few level curves of f by marching over squares. They cross the
// line from the lowest point in view to the highest at even distances, and keep to the points that are wanted.
func (s stage) contours(plot *picture.Plot, wanted func(picture.Point) bool,
	f func(picture.Point) float64) picture.Path {
	const rings, ringsInView = 5, 4
	n := min(max(s.detail/2, 56), 80)
	if s.Stage != view.RoundLoss && s.Game.Loss.Kind().Effort == loss.FromRows { // each height is a sum over rows
		n = 28
	}
	// A pane of any shape widens one axis, so they reach beyond both.
	across, up := plot.X, plot.Y
	if wanted(picture.Point{X: across.Min, Y: up.Min}) {
		widest := 2.0
		if s.Full || s.Pane == view.StagePane {
			widest = 5
		}
		across = across.Widen(widest * plot.Y.Extent() / plot.X.Extent())
		up = up.Widen(1.2 * plot.X.Extent() / plot.Y.Extent())
	}
	at := func(i, j int) picture.Point {
		return picture.Point{X: across.At(float64(i) / float64(n)), Y: up.At(float64(j) / float64(n))}
	}
	values := make([]float64, (n+1)*(n+1))
	var lowest, highest picture.Point
	low, high := math.Inf(1), math.Inf(-1)
	for k := range values {
		p := at(k%(n+1), k/(n+1))
		values[k] = f(p)
		if v := values[k]; vec.Finite(v) && plot.X.Min <= p.X && p.X <= plot.X.Max && plot.Y.Min <= p.Y && p.Y <= plot.Y.Max {
			if v < low {
				low, lowest = v, p
			}
			if v > high {
				high, highest = v, p
			}
		}
	}
	path := picture.Path{Role: picture.Contour, Stroke: picture.Segments, Ink: picture.Loss, Faded: true}
	levels := make([]float64, rings)
	if s.Stage == view.RoundLoss && !s.unchanging() { // these move every round, and two show a bowl well enough
		levels = levels[:2]
	}
	for ring := range levels {
		levels[ring] = f(lowest.Towards(highest, (float64(ring)+0.55)/ringsInView))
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
			if !wanted(at(i, j)) || !wanted(at(i+1, j+1)) {
				break
			}
			for side := range 4 {
				if from, to := heights[side], heights[side+1]; (from <= level) != (to <= level) {
					p := at(corners[side][0], corners[side][1])
					q := at(corners[side+1][0], corners[side+1][1])
					part := (level - from) / (to - from)
					path.Points = append(path.Points, p.Towards(q, part))
				}
			}
		}
	}
	return path
}
