package learner

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/vec"
)

var optimisticKind = Kind{
	Name: "optimistic", Label: "Optimistic", Hue: 2,
	Definition: "y ← Π(y − ηg), and then x ← Π(y − ηg) on the guess that g comes again, with η = c·D/(G√T)",
	Bound:      optimisticBound.Formula("D") + ", where the guess m is the last gradient, and at first 0",
	Options:    []*Option{Scale, Eta},
	Sees:       Gradient,
	TunedByG:   true,
	HasInside:  true,
	Proves:     func(Spec) error { return nil },
	New: func(spec Spec, g *game.Game) Learner {
		l := &optimistic{game: g, η: spec.constantStep(tunedStep(g.D(), g.G, g.Horizon))}
		l.state = slices.Concat(g.Start, make([]float64, 3*g.Dim()))
		return l
	},
}

var optimisticBound = &Bound{formula: "{D}²/(2η) + (η/2)Σ‖g − m‖²", Assumes: SmallSet, Random: true, Telling: true}

// optimistic is optimistic OGD (Chiang and others, 2012; Rakhlin and Sridharan, 2013). It pays for
// the error of its guess in place of the whole gradient, so it can afford long steps while gradients change slowly.
type optimistic struct {
	game   *game.Game
	η      float64
	misses float64   // Σ‖g − m‖²
	state  []float64 // y and the next guess, and then both as they were before the round
}

func (l *optimistic) parts() (base, guess []float64, round Guess) {
	d := l.game.Dim()
	return l.state[:d], l.state[d : 2*d], Guess{Gradient: l.state[3*d:], Before: l.state[2*d : 3*d], After: l.state[:d]}
}

func (l *optimistic) Update(r *Round) (Move, error) {
	base, guess, _ := l.parts()
	grad, next := r.Grad(), r.Next()
	copy(l.state[2*len(base):], l.state[:2*len(base)])
	l.misses += vec.SquaredDistance(grad, guess)
	copy(guess, grad)
	floats.AddScaled(base, -l.η, grad)
	l.game.Set.Project(base)
	r.KeepRaw(floats.AddScaledTo(next, base, -l.η, grad))
	return Move{Step: l.η, Projected: l.game.Set.Project(next)}, nil
}

func (l *optimistic) Guarantee(int) Guarantee {
	if l.η == 0 && l.misses == 0 { // with no gradient, nothing is paid
		return optimisticBound.of(0)
	}
	return optimisticBound.of(constantStepValue(l.game.D(), 1, l.η, 0) + l.η/2*l.misses)
}

func (l *optimistic) Explain(r *Round, _ Move) Update {
	base, _, round := l.parts()
	return Update{
		Symbols: Symbols{"y", "η", "g"}, From: base, Direction: r.Grad(), Inside: round,
		Reason: "its base y against g, and then once more, guessing that g comes again",
	}
}

func (l *optimistic) Prove(e *Evidence) *Proof {
	_, _, round := l.parts()
	miss := floats.SubTo(make([]float64, len(e.Grad)), e.Grad, round.Gradient)
	fee := l.η * vec.Dot(miss, miss) / 2
	guess := Line{
		Number: 2, Name: "guess", LeftText: "⟨g − m, x − y⁺⟩", Left: vec.Dot(miss, e.Played) - vec.Dot(miss, round.After),
		RightText: "‖x − y⁺‖²/(2η) + η‖g − m‖²/2", Right: ratio(vec.SquaredDistance(e.Played, round.After), 2*l.η) + fee,
		rounding: e.stepRounding() + 1e-9*vec.Norm(miss)*e.size(),
	}
	square := Line{
		Number: 3, Name: "square", LeftText: "⟨g, x − u⟩", Left: e.inner(),
		RightText: "(‖y − u‖² − ‖y⁺ − u‖²)/(2η) + η‖g − m‖²/2",
		Right:     e.squaredDistance(round.Before, l.η) - e.squaredDistance(round.After, l.η) + fee,
		rounding:  guess.rounding,
	}
	first := e.summed("telescope", Telescope)
	second := first.then("‖x₁ − u‖²/(2η) + (η/2)Σ‖g − m‖²", e.squaredDistance(e.Sums.Origin, l.η)+l.η/2*l.misses)
	third := second.then(optimisticBound.Formula("D"), l.Guarantee(e.Round).Value)
	p := e.conclude([]Line{e.tangent(), guess, square}, []Line{first, second, third},
		"good guesses; distance left", "x₁ is less than D from u")
	p.Potential, p.PotentialText = e.squaredDistance, "‖y − u‖²/(2η)"
	p.Legend = "y is the base point and m the guess. Only its miss, g − m, is paid for."
	return p
}

func (l *optimistic) Clone() Learner {
	return &optimistic{l.game, l.η, l.misses, slices.Clone(l.state)}
}
func (l *optimistic) Size() int { return 6 + len(l.state) }
