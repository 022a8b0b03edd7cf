package learner

import (
	"math"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/set"
)

// epsilon keeps the diagonal learners from dividing by 0.
const epsilon = 1e-8

// adagrad (Duchi, Hazan and Singer, 2011) gives each coordinate the adaptive
// step: r_i = √(2Σg_i²) + ε, h_i = r_i/(c·D_i), x ← Π_h(x − g/h). Its steps only
// shrink, so it is slow to follow a target that moves.
type adagrad struct {
	set           set.Set
	c             float64
	widths        []float64 // D_i
	sumSq, metric []float64
}

func newAdaGrad(spec Spec, g *game.Game) Learner {
	l := &adagrad{set: g.Set, c: spec.Scale, sumSq: make([]float64, g.Dim()), metric: make([]float64, g.Dim())}
	for j := range g.Dim() {
		l.widths = append(l.widths, g.Set.Width(j))
	}
	return l
}

func (l *adagrad) r(j int) float64 { return math.Sqrt(2*l.sumSq[j]) + epsilon }

func (l *adagrad) Play(b *Block) { b.each(l.step) }

func (l *adagrad) step(b *Block, i int) {
	x, next := b.Point(i), b.Point(i+1)
	for j, g := range b.Grad(i) {
		l.sumSq[j] += g * g
		l.metric[j] = l.r(j) // c·D_i is the same for all i wherever the metric matters
		next[j] = x[j] - l.c*l.widths[j]*(g/l.metric[j])
	}
	b.keepRaw(next)
	b.Steps[i], b.Projected[i] = 0, l.set.ProjectIn(l.metric, next)
}

func (l *adagrad) Guarantee(int) Guarantee {
	if !set.IsBounded(l.set) {
		return Guarantee{Lapse: Unbounded}
	}
	sum := 0.0
	for j, width := range l.widths {
		sum += width * l.r(j)
	}
	return promise((l.c+1/l.c)/2*sum, named(l.c, "ΣDᵢ√(2Σgᵢ²)", "½(c + 1/c)·ΣDᵢ√(2Σgᵢ²)"))
}

func (l *adagrad) Explain(b *Block, i int) Update {
	u := Update{Rule: "xᵢ − ηᵢ·gᵢ", Reason: "against the gradient, furthest where past gradients were small", From: b.Point(i), Direction: b.Grad(i)}
	for j, width := range l.widths {
		u.Rates = append(u.Rates, l.c*width/l.r(j))
	}
	return u
}

func (l *adagrad) Clone() Learner {
	return &adagrad{l.set, l.c, l.widths, slices.Clone(l.sumSq), slices.Clone(l.metric)}
}

func (l *adagrad) Size() int { return 12 + 2*len(l.sumSq) }
