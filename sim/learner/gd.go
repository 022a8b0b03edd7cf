package learner

import (
	"errors"
	"slices"
	"strings"

	"ogdlab/sim/game"
)

// gd is full-batch gradient descent: x ← Π(x − η∇F(x)), with η = c·D/(G_F√T)
// and F the mean loss of all n rows. It ignores the round's own loss, so it has
// no guarantee on regret, and each round costs it n gradients.
type gd struct {
	ogd
	game *game.Game
	full []float64 // ∇F(x)
}

// Batch is a learner that descends F itself.
type Batch interface {
	// ErrorBound bounds F(x̄) − F* after t rounds.
	ErrorBound(t int) Guarantee
}

func suitsGD(spec Spec, g *game.Game) error {
	if g.Data() == nil {
		return errors.New("it needs a data set, since each step takes the mean gradient of all rows")
	}
	return suitsOGD(spec, g)
}

func newGD(spec Spec, g *game.Game) Learner {
	return &gd{*newDescent(spec, g, g.MeanSteepest), g, make([]float64, g.Dim())}
}

func (l *gd) Play(b *Block) {
	l.descend(b, func(x []float64) []float64 {
		l.game.MeanLoss(x, l.full)
		return l.full
	})
}

func (*gd) Guarantee(int) Guarantee { return Guarantee{Lapse: Unproven} }

func (l *gd) ErrorBound(t int) Guarantee {
	bound := l.ogd.Guarantee(t)
	bound.Value, bound.Formula = bound.Value/float64(t), "D²/(2ηt) + ηG²/2"
	return bound
}

func (l *gd) Explain(b *Block, i int) Update {
	u := l.ogd.Explain(b, i)
	u.Rule, u.Direction = strings.Replace(u.Rule, "g", "∇F", 1), l.full
	u.Reason = strings.Replace(u.Reason, "the gradient", "the mean gradient of all rows", 1)
	return u
}

func (l *gd) Clone() Learner { return &gd{l.ogd, l.game, slices.Clone(l.full)} }
func (l *gd) Size() int      { return l.ogd.Size() + len(l.full) }
