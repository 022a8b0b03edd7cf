package sim

import (
	"slices"

	"ogdlab/sim/learner"
)

// Audit holds the running sums from which the proof's terms follow for any
// comparator u. Points are measured from x₁, to stay accurate far from the origin.
type Audit struct {
	Origin  []float64 // x₁
	Grad    []float64 // Σg
	Inner   float64   // Σ⟨g, x − x₁⟩
	Spread  float64   // Σ‖x − x₁‖²
	GradSq  float64   // Σ‖g‖²
	StepsSq float64   // Ση‖g‖²
}

func (a *Audit) add(b *learner.Block) {
	for i := range b.Len {
		x := b.Point(i)
		for j, g := range b.Grad(i) {
			offset := x[j] - a.Origin[j]
			a.Grad[j] += g
			a.Inner += g * offset
			a.Spread += offset * offset
		}
		a.GradSq += b.GradSq[i]
		a.StepsSq += b.Steps[i] * b.GradSq[i]
	}
}

func (a *Audit) clone() *Audit {
	clone := *a
	clone.Grad = slices.Clone(a.Grad)
	return &clone
}
