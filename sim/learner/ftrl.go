package learner

import (
	"math"
	"slices"

	"ogdlab/sim/game"
)

// ftrl is Follow-the-Regularised-Leader on the linearised losses, with the
// regulariser ‖x − x₁‖²/(2η): x_{t+1} = Π(x₁ − ηΣg). It is OGD with lazy
// projection, and plays the same points until a projection bites.
type ftrl struct {
	gauge
	game *game.Game
	η    float64
	sum  []float64 // Σg
}

func newFTRL(spec Spec, g *game.Game) Learner {
	η := spec.constantStep(ratio(g.D(), g.G*math.Sqrt(float64(g.Horizon))))
	return &ftrl{newGauge(g.G), g, η, make([]float64, g.Dim())}
}

func (l *ftrl) Play(b *Block) { b.each(l.step) }

func (l *ftrl) step(b *Block, i int) {
	l.observe(b.First+i, b.GradSq[i])
	next := b.Point(i + 1)
	for j, g := range b.Grad(i) {
		l.sum[j] += g
		next[j] = l.game.Start[j] - l.η*l.sum[j]
	}
	b.keepRaw(next)
	b.Steps[i], b.Projected[i] = l.η, l.game.Set.Project(next)
}

func (l *ftrl) Guarantee(t int) Guarantee { return l.constantStep(l.game.D(), l.η, t) }

func (l *ftrl) Explain(*Block, int) Update {
	return Update{Rule: "x₁ − η·Σg", Reason: "from the start, against the sum of all gradients", From: l.game.Start, Direction: l.sum}
}

func (l *ftrl) Clone() Learner { return &ftrl{l.gauge, l.game, l.η, slices.Clone(l.sum)} }
func (l *ftrl) Size() int      { return 10 + len(l.sum) }
