package learner

import (
	"slices"

	"ogdlab/sim/game"
)

var ftrlKind = Kind{
	Name: "ftrl", Label: "FTRL", Hue: 2,
	Definition: "Follow-the-Regularised-Leader: x ← Π(x₁ − ηΣg), with η = c·D/(G√T)",
	Bound:      "B(η)",
	Options:    []*Option{Scale, Eta},
	Sees:       Gradient,
	TunedByG:   true,
	New: func(spec Spec, g *game.Game) Learner {
		η := spec.constantStep(tunedStep(g.D(), g.G, g.Horizon))
		return &ftrl{gradientCheck: newGradientCheck(g.G), game: g, η: η, sum: make([]float64, g.Dim())}
	},
}

// ftrl is Follow-the-Regularised-Leader on the linearised losses, with the
// regulariser ‖x − x₁‖²/(2η): x_{t+1} = Π(x₁ − ηΣg). It is OGD with lazy
// projection, and plays the same points until a projection bites.
type ftrl struct {
	gradientCheck
	game *game.Game
	η    float64
	sum  []float64 // Σg
}

func (l *ftrl) Update(r *Round) (Move, error) {
	l.observe(r.T, r.GradSq())
	next := r.Next()
	for j, g := range r.Grad() {
		l.sum[j] += g
		next[j] = l.game.Start[j] - l.η*l.sum[j]
	}
	r.KeepRaw(next)
	return Move{Step: l.η, Projected: l.game.Set.Project(next)}, nil
}

func (l *ftrl) Guarantee(t int) Guarantee {
	return l.checked(constantStepBound, constantStepValue(l.game.D(), l.G, l.η, t))
}

func (l *ftrl) Explain(*Round, Move) Update {
	return Update{
		Symbols: Symbols{"x₁", "η", "Σg"}, From: l.game.Start, Direction: l.sum,
		Reason: "from the start, against the sum of all gradients",
	}
}

func (l *ftrl) Clone() Learner { return &ftrl{l.gradientCheck, l.game, l.η, slices.Clone(l.sum)} }
func (l *ftrl) Size() int      { return 10 + len(l.sum) }
