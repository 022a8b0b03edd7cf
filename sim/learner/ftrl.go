package learner

import (
	"errors"
	"math"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/vec"
)

var ftrlStep = &Option{
	Key: Step.Key, Help: "`anytime` puts t + 1 for T, and has OGD's anytime bound, on a free set too",
	Default: "horizon", Choices: []string{"horizon", "anytime"}, Tag: Step.Tag, Always: true,
}

var ftrlKind = Kind{
	Name: "ftrl", Label: "FTRL", Hue: 2,
	Definition: "Follow-the-Regularised-Leader: x ← Π(x₁ − ηΣg), with η = c·D/(G√T)",
	Bound:      "B(η)",
	Options:    []*Option{ftrlStep, Scale, Eta},
	Sees:       Gradient,
	TunedByG:   true,
	New: func(spec Spec, g *game.Game) Learner {
		l := &ftrl{gradientCheck: newGradientCheck(g.G), game: g, c: spec.Number(Scale), sum: make([]float64, g.Dim())}
		l.η = spec.constantStep(tunedStep(g.D(), g.G, g.Horizon))
		if spec.Word(ftrlStep) != ftrlStep.Default {
			l.anytime, l.η = true, spec.constantStep(tunedStep(g.D(), g.G, 1))
		}
		return l
	},
	Proves: func(spec Spec) error {
		if spec.Word(ftrlStep) != ftrlStep.Default {
			return errors.New("its proof here is for a constant step")
		}
		return nil
	},
}

// ftrl is Follow-the-Regularised-Leader on the linearised losses, with the
// regulariser ‖x − x₁‖²/(2η): x_{t+1} = Π(x₁ − ηΣg). It is OGD with lazy
// projection, and plays the same points until a projection bites.
type ftrl struct {
	gradientCheck
	game    *game.Game
	c, η    float64
	anytime bool      // η is divided by √(t + 1)
	sum     []float64 // Σg
}

func (l *ftrl) Update(r *Round) (Move, error) {
	l.observe(r.T, r.GradSq())
	next, η := r.Next(), l.η
	if l.anytime {
		η /= math.Sqrt(float64(r.T + 1))
	}
	for j, g := range r.Grad() {
		l.sum[j] += g
		next[j] = l.game.Start[j] - η*l.sum[j]
	}
	r.KeepRaw(next)
	return Move{Step: η, Projected: l.game.Set.Project(next)}, nil
}

func (l *ftrl) Guarantee(t int) Guarantee {
	if l.anytime {
		return l.checked(anytimeBound.at(l.c), anytimeValue(l.c, l.game.D(), l.G, t))
	}
	return l.checked(constantStepBound, constantStepValue(l.game.D(), l.G, l.η, t))
}

func (l *ftrl) Explain(*Round, Move) Update {
	return Update{
		Symbols: Symbols{"x₁", "η", "Σg"}, From: l.game.Start, Direction: l.sum,
		Reason: "from the start, against the sum of all gradients",
	}
}

// Prove compares with a learner one round ahead, who plays x⁺ in place of x, and then pays for being behind.
// M = ‖x − x⁺‖²/(2η) is what the regulariser's curvature gains the one and spares the other.
func (l *ftrl) Prove(e *Evidence) *Proof {
	sums, price := e.Sums, e.squaredDistance(e.Sums.Origin, l.η)
	first := e.summed("sum", Sides)
	second := first.then("‖x₁ − u‖²/(2η) + (η/2)Σ‖g‖²", price+sums.StepsSq/2)
	leader := Line{
		Number: 2, Name: "leader",
		LeftText: "Σ(⟨g, x⁺ − u⟩ + M)", Left: first.Right - sums.Ahead + ratio(sums.MovesSq, 2*l.η),
		RightText: "‖x₁ − u‖²/(2η)", Right: price,
		rounding: float64(e.Round)*e.stepRounding() + 1e-9*(math.Abs(sums.Ahead)+math.Abs(sums.Inner)),
	}
	stability := Line{
		Number: 3, Name: "stability",
		LeftText:  "⟨g, x − x⁺⟩ − M",
		Left:      vec.Dot(e.Grad, e.Played) - vec.Dot(e.Grad, e.Next) - ratio(vec.SquaredDistance(e.Played, e.Next), 2*l.η),
		RightText: "η‖g‖²/2", Right: l.η * vec.Dot(e.Grad, e.Grad) / 2,
		rounding: e.stepRounding(),
	}
	chain := []Line{first, second}
	if bound := l.Guarantee(e.Round); bound.Holds() {
		chain = append(chain, second.then(bound.Formula("D"), bound.Value))
	}
	p := e.conclude([]Line{e.tangent(), leader, stability}, chain,
		"projections; x⁺ beat u", "x₁ is near u; short gradients")
	p.Legend = "M is ‖x − x⁺‖²/(2η). Add line 3 of every round to line 2, and it cancels."
	return p
}

func (l *ftrl) Clone() Learner {
	clone := *l
	clone.sum = slices.Clone(l.sum)
	return &clone
}

func (l *ftrl) Size() int { return 10 + len(l.sum) }
