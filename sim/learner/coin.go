package learner

import (
	"math"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/notation"
)

var wealth = &Option{
	Key: "wealth", Help: "W₀, the wealth that it starts with", Default: "1", Check: positive, Tag: prefixed("W₀="),
}

var coinKind = Kind{
	Name: "coin", Label: "Bettor", Hue: 2,
	Definition: "On a free set: W ← W − ⟨g, x − x₁⟩/G, and x ← x₁ − W·Σg/(G(t + 1))",
	Bound:      coinBound.Formula("D"),
	Options:    []*Option{wealth},
	Sees:       Gradient,
	TunedByG:   true, Unconstrained: true, HasInside: true,
	New: func(spec Spec, g *game.Game) Learner {
		w := spec.Number(wealth)
		return &coin{gradientCheck: newGradientCheck(g.G), game: g, first: w, wealth: w, sum: make([]float64, g.Dim())}
	},
}

var coinBound = &Bound{formula: "G({D}√(t·ln(1 + 24t²{D}²/W₀²)) + W₀)", Assumes: ShortGradients | SmallSet}

// coin is the Krichevsky–Trofimov bettor (Orabona and Pál, 2016). It stakes a share of its wealth on the
// gradients going on as they have. Wealth compounds, so it reaches a distant optimum with no D and no step.
type coin struct {
	gradientCheck
	game          *game.Game
	first, wealth float64
	sum           []float64 // Σg
}

func (l *coin) Update(r *Round) (Move, error) {
	x, next, start := r.Played(), r.Next(), l.game.Start
	l.observe(r.T, r.GradSq())
	for j, g := range r.Grad() {
		l.wealth -= ratio(g*(x[j]-start[j]), l.G)
		l.sum[j] += g
	}
	for j, sum := range l.sum {
		next[j] = start[j] - l.wealth*ratio(sum, l.G*float64(r.T+1))
	}
	r.KeepRaw(next)
	return Move{}, nil
}

func (l *coin) Guarantee(round int) Guarantee {
	t, d := float64(round), l.game.D()
	reach := t * d / l.first
	return l.checked(coinBound, l.G*(d*math.Sqrt(t*math.Log1p(24*reach*reach))+l.first))
}

func (l *coin) Explain(r *Round, _ Move) Update {
	return Update{
		Style: Chosen, Reason: "by betting a share of its wealth W on the mean gradient", Inside: Bet{l.wealth},
		Working: func(w notation.Writer) (string, string) {
			return "W ← W − ⟨g, x − x₁⟩/G = " + notation.Number(l.wealth), "x⁺ = x₁ − W·Σg/(G(t + 1)) = " + w.Point(r.Next())
		},
	}
}

func (l *coin) Clone() Learner {
	clone := *l
	clone.sum = slices.Clone(l.sum)
	return &clone
}

func (l *coin) Size() int { return 10 + len(l.sum) }
