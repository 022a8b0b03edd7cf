package learner

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/set"
)

var (
	decay = &Option{
		Key: "decay", Help: "`sqrt` divides η by √t", Default: "none",
		Choices: []string{"sqrt", "none"}, Tag: prefixed("decay="),
	}
	adamBeta1 = &Option{
		Key: "beta1", Help: "The memory of gradients", Default: "0.9", Check: fraction, Tag: prefixed("β₁="),
	}
	adamBeta2    = beta2("0.999")
	rmspropBeta2 = beta2("0.99")
)

func beta2(usual string) *Option {
	return &Option{
		Key: "beta2", Help: "The memory of squared gradients", Default: usual, Check: fraction, Tag: prefixed("β₂="),
	}
}

var rmspropKind = Kind{
	Name: "rmsprop", Label: "RMSprop", Hue: 4, Bound: "None",
	Definition: "Divides g by the root of a moving mean of g², with η = c·D/√(dT)",
	Options:    []*Option{Scale, Eta, rmspropBeta2, decay, Epsilon},
	Sees:       Gradient,
	New:        newMoments(false, false),
}

var adamKind = Kind{
	Name: "adam", Label: "Adam", Hue: 3, Bound: "None",
	Definition: "As `rmsprop`, with a moving mean of g, and both means corrected for bias",
	Options:    []*Option{Scale, Eta, adamBeta1, adamBeta2, decay, Epsilon},
	Sees:       Gradient,
	New:        newMoments(true, false),
}

var amsgradKind = Kind{
	Name: "amsgrad", Label: "AMSGrad", Hue: 2, Bound: "None claimed",
	Definition: "As `adam`, with the greatest mean of g² so far",
	Options:    adamKind.Options,
	Sees:       Gradient,
	New:        newMoments(true, true),
}

// adam is the family that divides by a moving average of g²:
//
//	m ← β₁m + (1 − β₁)g,  v ← β₂v + (1 − β₂)g²,  h = (√v̂ + ε)/η,  x ← Π_h(x − m̂/h)
//
// Adam (Kingma and Ba, 2015) corrects the bias of both averages: m̂ = m/(1 − β₁ᵗ)
// and v̂ = v/(1 − β₂ᵗ). RMSprop has β₁ = 0 and no correction. AMSGrad (Reddi, Kale
// and Kumar, 2018) uses the greatest v so far. The first two forget large
// gradients, so a step can grow again and the regret can be linear.
type adam struct {
	set                   set.Set
	η, β1, β2, ε          float64
	decay, corrects, tops bool
	β1Power, β2Power      float64 // β₁ᵗ and β₂ᵗ; 0 with no correction
	m, v, top, metric     []float64
}

func newMoments(corrects, tops bool) func(Spec, *game.Game) Learner {
	return func(spec Spec, g *game.Game) Learner {
		d := g.Dim()
		l := &adam{
			set: g.Set, η: spec.constantStep(g.D() / math.Sqrt(float64(d)*float64(g.Horizon))),
			β2: spec.Number(rmspropBeta2), decay: spec.Word(decay) == "sqrt", corrects: corrects, tops: tops,
			ε: spec.Number(Epsilon),
			m: make([]float64, d), v: make([]float64, d), top: make([]float64, d), metric: make([]float64, d),
		}
		if corrects {
			l.β1, l.β2 = spec.Number(adamBeta1), spec.Number(adamBeta2)
			l.β1Power, l.β2Power = 1, 1
		}
		return l
	}
}

// fade flushes a decaying average to 0 before it turns subnormal, which is slow to compute with.
func fade(v float64) float64 {
	if math.Abs(v) < 1e-290 {
		return 0
	}
	return v
}

func (l *adam) Update(r *Round) (Move, error) {
	η := l.η
	if l.decay {
		η /= math.Sqrt(float64(r.T))
	}
	l.β1Power, l.β2Power = fade(l.β1Power*l.β1), fade(l.β2Power*l.β2)
	x := r.Played()
	next := r.Next()
	unbias1 := 1 / (1 - l.β1Power)
	unbias2 := 1 / (1 - l.β2Power)
	for j, g := range r.Grad() {
		l.m[j] = fade(l.β1*l.m[j] + (1-l.β1)*g)
		l.v[j] = fade(l.β2*l.v[j] + (1-l.β2)*g*g)
		v := l.v[j]
		if l.tops {
			v = max(v, l.top[j])
			l.top[j] = v
		}
		l.metric[j] = math.Sqrt(v*unbias2) + l.ε // h·η: a common factor leaves Π_h as it is
		next[j] = x[j] - η*(l.m[j]*unbias1/l.metric[j])
	}
	r.KeepRaw(next)
	return Move{Step: η, Projected: l.set.ProjectIn(l.metric, next)}, nil
}

func (*adam) Guarantee(int) Guarantee { return Guarantee{Lapse: Unproven} }

func (l *adam) Explain(r *Round, m Move) Update {
	u := Update{
		Symbols: Symbols{"xᵢ", "ηᵢ", "gᵢ"}, Reason: "against the gradient, divided by its recent size",
		From: r.Played(), Rates: game.Reciprocals(l.metric),
	}
	floats.Scale(m.Step, u.Rates)
	u.Direction = floats.ScaleTo(make([]float64, len(l.m)), 1/(1-l.β1Power), l.m)
	if l.corrects {
		u.Symbols.Direction = "mᵢ"
		u.Reason = "against m, the recent mean gradient, divided by its recent size"
	}
	if l.tops {
		u.Reason = "against m, the recent mean gradient, divided by its greatest size so far"
	}
	return u
}

func (l *adam) Clone() Learner {
	clone := *l
	clone.m = slices.Clone(l.m)
	clone.v = slices.Clone(l.v)
	clone.top = slices.Clone(l.top)
	clone.metric = slices.Clone(l.metric)
	return &clone
}

func (l *adam) Size() int { return 22 + 4*len(l.m) }
