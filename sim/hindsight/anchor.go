package hindsight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/parallel"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// anchor is the second-order model of a total loss about a fixed point. A new
// row costs it d², however many came before.
type anchor struct {
	*model
	value float64
	used  int // the last round that it answered for

	// Every a is within √spread of center, and has |φ‴| ≤ bend·φ″ at the anchor.
	center       []float64
	spread, bend float64
}

func newAnchor(total predictions, at []float64) *anchor {
	parallel.Yield()
	a := &anchor{model: newModel(slices.Clone(at)), center: make([]float64, len(at))}
	sample := total.rows[:min(len(total.rows), 256)]
	for _, row := range sample {
		floats.AddScaled(a.center, 1/float64(len(sample)), row[:len(at)])
	}
	a.add(total)
	return a
}

func (a *anchor) add(more predictions) {
	value, sharpest := more.accumulate(a.at, a.grad, a.hessian)
	a.value += value
	a.bend = max(a.bend, more.loss.Bend(sharpest))
	for _, row := range more.rows {
		a.spread = max(a.spread, vec.SquaredDistance(a.center, row[:len(a.center)]))
	}
}

func (a *anchor) evaluate(x, grad, hessian []float64) float64 {
	floats.SubTo(a.move, x, a.at)
	a.movedGradient(grad)
	copy(hessian, a.hessian)
	return a.value + (vec.Dot(a.grad, a.move)+vec.Dot(grad, a.move))/2
}

// steady is false so that the solver goes on until the slope itself is flat, as the certificate needs.
func (*anchor) steady([]float64) bool { return false }

// estimate is the model's minimum. Both the true minimum and the true loss at x are within gap of value.
type estimate struct {
	x          []float64
	value, gap float64
	strain     float64 // about how far any ln φ″ can change between the anchor and x
}

// minimise finds the model's minimum, a move δ away. With a strain s ≤ 1/5, a row's loss there is within
// φ″⟨a, δ⟩²·s/4 of its model, and so is the tangent to φ that has the model's slope. Summed, those
// tangents are a plane under the whole loss, whose slope is the model's, and the error is δᵀHδ·s/4.
func (a *anchor) minimise(s set.Bounded, near []float64) estimate {
	found := estimate{x: slices.Clone(near), gap: math.Inf(1)}
	newton{a, s, math.Inf(-1), 1}.minimise(found.x)
	slope := make([]float64, len(a.at))
	found.value = a.evaluate(found.x, slope, nil)
	δ := a.move
	curved := vec.Dot(slope, δ) - vec.Dot(a.grad, δ)
	found.strain = a.bend * (math.Abs(vec.Dot(a.center, δ)) + math.Sqrt(a.spread)*vec.Norm(δ))
	if found.strain <= 0.2 {
		found.gap = math.Abs(curved)*found.strain/4 + fall(s, found.x, slope)
	}
	return found
}
