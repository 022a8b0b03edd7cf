package learner

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/loss"
	"ogdlab/sim/notation"
)

var exp3Kind = Kind{
	Name: "exp3", Label: "Exp3", Hue: 3,
	Definition: "On the simplex, for linear losses in [0, 1]: plays corner i with chance p_i, and sees z_i alone. " +
		"p_i ← p_i·exp(−ηz_i/p_i), normalised, with η = c·√(2 ln d/(dT))",
	Bound:   exp3Bound.Formula("D") + " ‡",
	Options: []*Option{Scale, Eta},
	Sees:    Value,
	Random:  true, HasInside: true,
	Suits: func(spec Spec, g *game.Game) error {
		beyond := g.Greatest(func(lower, upper []float64) float64 { return max(-floats.Min(lower), floats.Max(upper)-1) })
		if g.Row() != loss.Gradient || beyond > 0 || g.Stream.Reacts() && g.RowLower == nil {
			return errors.New("it needs linear losses whose rows lie between 0 and 1 (--loss linear, on a file of losses)")
		}
		return suitsEG(spec, g)
	},
	New: func(spec Spec, g *game.Game) Learner {
		d := float64(g.Dim())
		l := &exp3{game: g, η: spec.constantStep(math.Sqrt(2 * math.Log(d) / (d * float64(g.Horizon))))}
		l.chances, l.before = slices.Clone(g.Start), make([]float64, g.Dim())
		for _, p := range g.Start {
			l.logs = append(l.logs, math.Log(p))
		}
		return l
	},
}

var exp3Bound = &Bound{formula: "ln(1/min p₁)/η + ηdt/2", Assumes: SmallLosses, InExpectation: true, Telling: true}

// exp3 (Auer and others, 2002) is EG on an estimate of the row: z_i/p_i for the corner drawn, and 0
// for the rest. That is right on average, but its variance makes √(ln d) into √(d ln d).
type exp3 struct {
	game                  *game.Game
	η                     float64
	logs, chances, before []float64 // ln p up to a constant; p; and p as it was in the last round
}

// draw writes the corner of round t.
func (l *exp3) draw(t int, x []float64) {
	corner, left := 0, l.game.Chance.Uniform(uint64(t))
	for i, p := range l.chances {
		if p > 0 && left >= 0 {
			corner = i
		}
		left -= p
	}
	clear(x)
	x[corner] = 1
}

func (l *exp3) Open(x []float64) { l.draw(1, x) }

func (l *exp3) Update(r *Round) (Move, error) {
	i := floats.MaxIdx(r.Played())
	copy(l.before, l.chances)
	l.logs[i] = max(l.logs[i]-l.η*r.Loss()/l.chances[i], -math.MaxFloat64/2)
	fromLogs(l.logs, l.chances)
	l.draw(r.T+1, r.Next())
	r.KeepRaw(r.Next())
	return Move{Step: l.η}, nil
}

func (l *exp3) Guarantee(t int) Guarantee {
	if l.game.Stream.Reacts() {
		return Guarantee{Lapse: Reacting}
	}
	return exp3Bound.of(ratio(-math.Log(slices.Min(l.game.Start)), l.η) + l.η*float64(l.game.Dim())*float64(t)/2)
}

func (l *exp3) Explain(r *Round, _ Move) Update {
	i := floats.MaxIdx(r.Played())
	estimate := make([]float64, len(l.before))
	estimate[i] = r.Loss() / l.before[i]
	return Update{
		Style: Chosen, Reason: "by shrinking the chance of what it played, and drawing again",
		Inside: Draw{Estimate: estimate, Corner: i},
		Working: func(w notation.Writer) (string, string) {
			n := notation.Number
			return fmt.Sprintf("estimate: loss/chance = %s/%s = %s", n(r.Loss()), n(l.before[i]), n(estimate[i])),
				"it draws with chances " + w.Vector(l.chances)
		},
	}
}

func (l *exp3) Clone() Learner {
	return &exp3{l.game, l.η, slices.Clone(l.logs), slices.Clone(l.chances), slices.Clone(l.before)}
}

func (l *exp3) Size() int { return 10 + 3*len(l.logs) }
