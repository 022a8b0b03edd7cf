package hindsight

import (
	"slices"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// linear uses Σ⟨z_s, u⟩ = ⟨Σz_s, u⟩.
type linear struct {
	set set.Bounded
	sum []float64
}

// Linear is the method for f(x) = ⟨z, x⟩.
func Linear(s set.Bounded) Method {
	return Method{New: func() Tracker { return &linear{set: s, sum: make([]float64, s.Dim())} }}
}

func (l *linear) Add(rows []float64) { vec.AddAll(l.sum, rows) }

func (l *linear) Best(near, point []float64) (float64, bool) {
	return l.set.MinLinear(l.sum, near, point), true
}

func (l *linear) Total(u []float64) float64 { return vec.Dot(l.sum, u) }
func (l *linear) Clone() Tracker            { return &linear{l.set, slices.Clone(l.sum)} }
func (l *linear) Size() int                 { return len(l.sum) }
