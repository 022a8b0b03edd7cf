package learner

import (
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/set"
)

var friction = &Option{
	Key: "beta1", Help: "The share of m that is kept", Default: "0.9", Check: fraction, Tag: prefixed("β₁="),
}

var momentumKind = Kind{
	Name: "momentum", Label: "Momentum", Hue: 3, Bound: "None",
	Definition: "m ← β₁m + g and x ← Π(x − ηm), with η = c·D/(G√T)",
	Options:    []*Option{Scale, Eta, friction},
	Sees:       Gradient,
	TunedByG:   true,
	New: func(spec Spec, g *game.Game) Learner {
		η := spec.constantStep(tunedStep(g.D(), g.G, g.Horizon))
		return &momentum{set: g.Set, η: η, β: spec.Number(friction), m: make([]float64, g.Dim())}
	},
}

// momentum is Polyak's heavy ball (1964), as PyTorch writes it: m ← βm + g, x ← Π(x − ηm).
// On a steady slope its steps grow to η/(1 − β), so it is quick down a valley and slow to turn.
type momentum struct {
	set  set.Set
	η, β float64
	m    []float64
}

func (l *momentum) Update(r *Round) (Move, error) {
	x, next := r.Played(), r.Next()
	for j, g := range r.Grad() {
		l.m[j] = fade(l.β*l.m[j] + g)
		next[j] = x[j] - l.η*l.m[j]
	}
	r.KeepRaw(next)
	return Move{Step: l.η, Projected: l.set.Project(next)}, nil
}

func (*momentum) Guarantee(int) Guarantee { return Guarantee{Lapse: Unproven} }

func (l *momentum) Explain(r *Round, _ Move) Update {
	return Update{
		Symbols: Symbols{"x", "η", "m"}, From: r.Played(), Direction: l.m,
		Reason: "against m, the gradient plus most of the last m",
	}
}

func (l *momentum) Clone() Learner {
	clone := *l
	clone.m = slices.Clone(l.m)
	return &clone
}

func (l *momentum) Size() int { return 8 + len(l.m) }
