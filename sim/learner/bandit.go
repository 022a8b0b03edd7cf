package learner

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"ogdlab/sim/game"
	"ogdlab/sim/notation"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

var banditKind = Kind{
	Name: "bandit", Label: "Bandit", Hue: 3,
	Definition: "On a ball of radius r: plays y + δu for a random unit u, and sees the value f alone. y ← Π(y − η(d/δ)f·u), " +
		"within r − δ. With C a bound on |f|, δ = min(r/2, √(DdC/(3G))/T^¼) and η = c·Dδ/(dC√T)",
	Bound:   banditBound.Formula("D") + " ‡",
	Options: []*Option{Scale, Eta},
	Sees:    Value,
	Random:  true, HasInside: true,
	Suits: func(_ Spec, g *game.Game) error {
		switch _, round := g.Set.(set.Round); {
		case !round || g.D() == 0:
			return errors.New("it probes all round its point, so it needs a ball")
		case g.GOrigin == game.Unknown:
			return errNoG
		case !vec.Finite(highestLoss(g)):
			return errors.New("it needs a bound on the losses, and none follows from this stream")
		}
		return nil
	},
	New: newBandit,
}

var banditBound = &Bound{
	formula: "{D}²/(2η) + η(dC/δ)²t/2 + 3Gδt", Assumes: ShortGradients | SmallSet | SmallLosses,
	InExpectation: true, Telling: true,
}

// bandit (Flaxman, Kalai and McMahan, 2005) is OGD on (d/δ)·f·u, whose mean is the gradient of the loss
// smoothed over a ball of radius δ. A small δ is noisy and a large one biased, which leaves regret of T^¾.
type bandit struct {
	game                *game.Game
	inner               *set.Ball // where y stays, so that every probe is in the set
	δ, η, highest       float64
	tooHigh             bool
	y, before, estimate []float64 // the last two are of the latest round
}

func highestLoss(g *game.Game) float64 {
	return g.Greatest(func(lower, upper []float64) float64 { return g.Loss.Highest(g.Set.Comparator(), lower, upper) })
}

func newBandit(spec Spec, g *game.Game) Learner {
	center, radius := g.Set.(set.Round).Sphere()
	d, horizon := float64(g.Dim()), float64(g.Horizon)
	l := &bandit{game: g, highest: cmp.Or(highestLoss(g), 1), y: slices.Clone(g.Start)}
	l.δ = min(radius/2, math.Sqrt(g.D()*d*l.highest/(3*g.G))/math.Pow(horizon, 0.25))
	l.η = spec.constantStep(tunedStep(g.D(), d*l.highest/l.δ, g.Horizon))
	l.inner = &set.Ball{Center: center, Radius: radius - l.δ}
	l.inner.Project(l.y)
	l.before, l.estimate = make([]float64, g.Dim()), make([]float64, g.Dim())
	return l
}

// probe writes the point of round t. Normal coordinates point in a uniform direction.
func (l *bandit) probe(t int, x []float64) {
	for j := range x {
		x[j] = distuv.UnitNormal.Quantile(max(l.game.Chance.Uniform(uint64(t*len(x)+j)), 0x1p-53))
	}
	floats.AddScaledTo(x, l.y, ratio(l.δ, vec.Norm(x)), x)
}

func (l *bandit) Open(x []float64) { l.probe(1, x) }

func (l *bandit) Update(r *Round) (Move, error) {
	l.tooHigh = l.tooHigh || math.Abs(r.Loss()) > l.highest*(1+1e-9)
	copy(l.before, l.y)
	floats.SubTo(l.estimate, r.Played(), l.y) // δu
	floats.Scale(float64(len(l.y))*r.Loss()/l.δ/l.δ, l.estimate)
	floats.AddScaled(l.y, -l.η, l.estimate)
	l.inner.Project(l.y)
	l.probe(r.T+1, r.Next())
	r.KeepRaw(r.Next())
	return Move{Step: l.η}, nil
}

func (l *bandit) Guarantee(t int) Guarantee {
	g := l.game
	switch {
	case g.Stream.Reacts():
		return Guarantee{Lapse: Reacting}
	case l.tooHigh:
		return Guarantee{Lapse: TooHigh}
	}
	return banditBound.of(constantStepValue(g.D(), float64(g.Dim())*l.highest/l.δ, l.η, t) + 3*g.G*l.δ*float64(t))
}

func (l *bandit) Explain(*Round, Move) Update {
	return Update{
		Style: Chosen, Reason: "its centre y against an estimate of the gradient, and probes again",
		Inside: Probe{Centre: l.before, Estimate: l.estimate, Radius: l.δ},
		Working: func(w notation.Writer) (string, string) {
			return "estimate: (d/δ)·f·u = " + w.Vector(l.estimate), "y ← Π(y − η·estimate) = " + w.Point(l.y)
		},
	}
}

func (l *bandit) Clone() Learner {
	clone := *l
	clone.y, clone.before = slices.Clone(l.y), slices.Clone(l.before)
	clone.estimate = slices.Clone(l.estimate)
	return &clone
}

func (l *bandit) Size() int { return 16 + 3*len(l.y) }
