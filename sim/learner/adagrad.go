package learner

import (
	"math"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

var adagradKind = Kind{
	Name: "adagrad", Label: "AdaGrad", Hue: 1,
	Definition: "The adaptive rule in each coordinate, with that coordinate's width D_i",
	Bound:      adagradBound.general.Formula("D") + " †",
	Options:    []*Option{Scale, adagradEta, Epsilon},
	Sees:       Gradient,
	New:        newAdaGrad,
}

var adagradBound = newScaled("Σ{D}ᵢ√(2Σgᵢ²)", "½(c + 1/c)·Σ{D}ᵢ√(2Σgᵢ²)", Bound{Assumes: SmallSet, Random: true})

var adagradEta = &Option{
	Key: Eta.Key, Alias: Eta.Alias, Check: positive, Tag: Eta.Tag,
	Help: "PyTorch's form, with the step η/(√(Σgᵢ²) + ε). Its bound is Σ(Dᵢ²/(2η) + η)·√(Σgᵢ²) †",
}

var statedAdagradBound = &Bound{formula: "Σ({D}ᵢ²/(2η) + η)√(Σgᵢ²)", Assumes: SmallSet, Random: true}

// adagrad (Duchi, Hazan and Singer, 2011) gives each coordinate the adaptive
// step: r_i = √(2Σg_i²) + ε, h_i = r_i/(c·D_i), x ← Π_h(x − g/h). With a stated η,
// r_i = √(Σg_i²) + ε and h_i = r_i/(c·η). Its steps only shrink, so it is slow to follow a target that moves.
type adagrad struct {
	set           set.Set
	c, ε, widest  float64
	factor        float64 // of Σg_i², under the root
	stated        bool
	widths        []float64 // D_i, or else the stated η
	sumSq, metric []float64
}

func newAdaGrad(spec Spec, g *game.Game) Learner {
	l := &adagrad{set: g.Set, c: spec.Number(Scale), sumSq: make([]float64, g.Dim()), metric: make([]float64, g.Dim())}
	l.ε, l.factor = spec.Number(Epsilon), 2
	for j := range g.Dim() {
		l.widths = append(l.widths, g.Set.Width(j))
	}
	if spec.Given(Eta) {
		l.stated, l.factor = true, 1
		l.widths = vec.Filled(g.Dim(), spec.Number(Eta))
	}
	l.widest = slices.Max(l.widths)
	return l
}

// root is r_j.
func (l *adagrad) root(j int) float64 { return math.Sqrt(l.factor*l.sumSq[j]) + l.ε }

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
	if l.stated {
		η := l.c * l.widest
		for j, sumSq := range l.sumSq {
			width := l.set.Width(j)
			sum += width*width*l.root(j)/(2*η) + η*math.Sqrt(sumSq)
		}
		return statedAdagradBound.of(sum)
	}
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
	clone := *l
	clone.sumSq, clone.metric = slices.Clone(l.sumSq), slices.Clone(l.metric)
	return &clone
}

func (l *adagrad) Size() int { return 12 + 2*len(l.sumSq) }
