package hindsight

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/vec"
)

// manyDimensions is where gradient steps are tried before Newton's, each of
// which costs about d/2 gradients for the Hessian alone.
const manyDimensions = 32

// descend is the spectral projected gradient method (Birgin, Martínez and Raydan,
// 2000): each step is as long as the curvature along the last one suggests, and
// may climb as long as it stays under the worst of the last ten values. It stops
// once the gap shrinks too slowly for it to beat Newton's method.
func (n newton) descend(here, trial *probe) {
	d := len(here.x)
	recent, move := slices.Repeat([]float64{here.value}, 10), make([]float64, d)
	η := n.set.Diameter(nil) / vec.Norm(here.grad) / 16
	owed := here.gap / 4
	for i, last := 1, 0; !n.settled(here) && i-last < d/2; i++ {
		floats.AddScaledTo(trial.x, here.x, -η, here.grad)
		n.set.Project(trial.x)
		if !vec.Finite(trial.x...) {
			return
		}
		n.measure(trial)
		if !(trial.value <= slices.Max(recent)+n.rounding(here.value)) {
			η /= 4
			continue
		}
		floats.SubTo(move, trial.x, here.x)
		floats.Sub(here.grad, trial.grad)
		if curve := -vec.Dot(move, here.grad); curve > 0 {
			η = vec.Dot(move, move) / curve
		}
		here.become(trial)
		recent[i%len(recent)] = here.value
		if here.gap <= owed {
			last, owed = i, here.gap/4
		}
	}
}
