package learner

import (
	"errors"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/parallel"
	"ogdlab/sim/vec"
)

var pace = &Option{
	Key: "pace", Default: "step", Choices: []string{"step", "row"}, Tag: prefixed("pace="),
	Help: "What one round is. With `row` it is one row's gradient, as for SGD: a step takes n rounds, and T/n replaces T in η",
}

var gdKind = Kind{
	Name: "gd", Label: "GD", Hue: 1,
	Definition: "Full-batch descent on data: x ← Π(x − η∇F), with F the mean loss of all n rows, G_F a bound on ∇F, and η = c·D/(G_F√T)",
	Bound:      "None on regret. F(x̄) − F* ≤ D²/(2ηt) + ηG_F²/2",
	Options:    []*Option{Scale, Eta, Precondition, pace},
	Tuned:      true,
	TunedByG:   true,
	FullBatch:  true,
	Suits: func(spec Spec, g *game.Game) error {
		if g.Data() == nil {
			return errors.New("it needs a data set, since each step takes the mean gradient of all rows")
		}
		return suitsOGD(spec, g)
	},
	New: func(spec Spec, g *game.Game) Learner {
		steps, period := *g, roundsPerStep(spec, g)
		steps.Horizon = (g.Horizon + period - 1) / period
		return &gd{descent: *newOGD(spec, &steps, g.MeanSteepest), game: g, period: period, full: make([]float64, g.Dim())}
	},
	Evaluations: func(spec Spec, g *game.Game, t float64) float64 {
		return t * float64(g.Data().Len()/roundsPerStep(spec, g))
	},
}

func roundsPerStep(spec Spec, g *game.Game) int {
	if spec.Word(pace) == "row" {
		return g.Data().Len()
	}
	return 1
}

// gd is full-batch gradient descent. It ignores the round's own loss, so it has
// no guarantee on regret, and each step costs it n gradients.
type gd struct {
	descent ogd
	game    *game.Game
	period  int       // the rounds that a step takes
	full    []float64 // ∇F(x)
}

func (l *gd) Update(r *Round) (Move, error) {
	if r.T%l.period != 0 {
		copy(r.Next(), r.Played())
		r.KeepRaw(r.Played())
		return Move{}, nil
	}
	parallel.Yield()
	l.game.MeanLoss(r.Played(), l.full)
	return l.descent.descend(r, l.full, vec.Dot(l.full, l.full))
}

func (*gd) Guarantee(int) Guarantee { return Guarantee{Lapse: Unproven} }

var errorBound = &Bound{formula: "{D}²/(2ηt) + ηG²/2", Assumes: ShortGradients | SmallSet}

// ErrorBound is OGD's guarantee on F itself, over t, by Jensen's inequality. Each
// point counts for up to a period of rounds, and none has F below F*.
func (l *gd) ErrorBound(t int) Guarantee {
	regret := l.descent.Guarantee((t + l.period - 1) / l.period)
	if !regret.Holds() {
		return regret
	}
	return errorBound.of(regret.Value * float64(l.period) / float64(t))
}
func (l *gd) Explain(r *Round, m Move) Update {
	return l.descent.explain(r, m, l.full, "∇F", "the mean gradient of all rows")
}

func (l *gd) Constants() (d, g float64) { return l.descent.Constants() }
func (l *gd) Clone() Learner            { return &gd{l.descent, l.game, l.period, slices.Clone(l.full)} }
func (l *gd) Size() int                 { return l.descent.Size() + len(l.full) }
