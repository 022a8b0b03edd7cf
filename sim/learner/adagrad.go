package learner

import (
	"math"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/set"
)

var adagradKind = Kind{
	Name: "adagrad", Label: "AdaGrad", Hue: 1,
	Definition: "The adaptive rule in each coordinate, with that coordinate's width D_i",
	Bound:      adagradBound.general.Formula("D") + " †",
	Options:    []*Option{Scale},
	Sees:       Gradient,
	New:        newAdaGrad,
}

var adagradBound = newScaled("Σ{D}ᵢ√(2Σgᵢ²)", "½(c + 1/c)·Σ{D}ᵢ√(2Σgᵢ²)", Bound{Assumes: SmallSet, Random: true})

// epsilon keeps the diagonal learners from dividing by 0.
const epsilon = 1e-8

// adagrad (Duchi, Hazan and Singer, 2011) gives each coordinate the adaptive
// step: r_i = √(2Σg_i²) + ε, h_i = r_i/(c·D_i), x ← Π_h(x − g/h). Its steps only
// shrink, so it is slow to follow a target that moves.
type adagrad struct {
	set           set.Set
	c, widest     float64
	widths        []float64 // D_i
	sumSq, metric []float64
}

func newAdaGrad(spec Spec, g *game.Game) Learner {
	l := &adagrad{set: g.Set, c: spec.Number(Scale), sumSq: make([]float64, g.Dim()), metric: make([]float64, g.Dim())}
	for j := range g.Dim() {
		l.widths = append(l.widths, g.Set.Width(j))
	}
	l.widest = slices.Max(l.widths)
	return l
}

// root is r_j.
func (l *adagrad) root(j int) float64 { return math.Sqrt(2*l.sumSq[j]) + epsilon }

func (l *adagrad) Update(r *Round) (Move, error) {
	x, next := r.Played(), r.Next()
	for j, g := range r.Grad() {
		l.sumSq[j] += g * g
		root := l.root(j)
		next[j] = x[j] - l.c*l.widths[j]*(g/root)
		l.metric[j] = root * (l.widest / l.widths[j]) // h_j but for a common factor
	}
	r.KeepRaw(next)
	return Move{Projected: l.set.ProjectIn(l.metric, next)}, nil
}

func (l *adagrad) Guarantee(int) Guarantee {
	if !set.IsBounded(l.set) {
		return Guarantee{Lapse: Unbounded}
	}
	sum := 0.0
	for j, width := range l.widths {
		sum += width * l.root(j)
	}
	return adagradBound.at(l.c).of((l.c + 1/l.c) / 2 * sum)
}

func (l *adagrad) Explain(r *Round, _ Move) Update {
	u := Update{
		Symbols: Symbols{"xᵢ", "ηᵢ", "gᵢ"}, Reason: "against the gradient, furthest where past gradients were small",
		From: r.Played(), Direction: r.Grad(),
	}
	for j, width := range l.widths {
		u.Rates = append(u.Rates, l.c*width/l.root(j))
	}
	return u
}

func (l *adagrad) Clone() Learner {
	return &adagrad{l.set, l.c, l.widest, l.widths, slices.Clone(l.sumSq), slices.Clone(l.metric)}
}

func (l *adagrad) Size() int { return 12 + 2*len(l.sumSq) }
