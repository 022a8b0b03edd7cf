package learner

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/loss"
)

var egKind = Kind{
	Name: "eg", Alias: "hedge", Label: "EG", Hue: 1,
	Definition: "Exponentiated Gradient, on the simplex: x_i ← x_i·exp(−ηg_i), normalised, with η = c·√(2 ln d/T)/G∞",
	Bound:      egBound.Formula("D"),
	Options:    []*Option{Scale, Eta},
	Sees:       Gradient,
	TunedByG:   true,
	Suits:      suitsEG,
	New:        newEG,
}

var egBound = &Bound{formula: "ln(1/min x₁)/η + (η/2)Σ‖g‖∞²", Random: true}

// eg is Exponentiated Gradient (Kivinen and Warmuth, 1997), which is mirror
// descent with entropy: x_i ← x_i·exp(−ηg_i), normalised. By default
// η = c·√(2 ln d / T)/G∞, and the regret grows with √(ln d) rather than √d.
type eg struct {
	η, surprise float64   // surprise is ln(1/min x₁)
	sumSq       float64   // Σ‖g‖∞²
	logs        []float64 // ln x, up to a constant: a weight that underflows can still return
}

func suitsEG(_ Spec, g *game.Game) error {
	if !g.Set.Kind().SumsToOne {
		return errors.New("it multiplies weights that sum to 1, so it needs the simplex")
	}
	if slices.Min(g.Start) <= 0 {
		return errors.New("a weight of 0 can never grow, so every coordinate of start must be positive")
	}
	return nil
}

func newEG(spec Spec, g *game.Game) Learner {
	tuned := ratio(math.Sqrt(2*math.Log(float64(g.Dim()))/float64(g.Horizon)), g.Steepest(loss.Norm{Max: true}))
	l := &eg{η: spec.constantStep(tuned), surprise: -math.Log(slices.Min(g.Start))}
	for _, v := range g.Start {
		l.logs = append(l.logs, math.Log(v))
	}
	return l
}

func (l *eg) Update(r *Round) (Move, error) {
	x := r.Played()
	next := r.Next()
	top := math.Inf(-1)
	steepest := 0.0
	for j, g := range r.Grad() {
		l.logs[j] -= l.η * g
		top, steepest = max(top, l.logs[j]), max(steepest, math.Abs(g))
		if raw := r.Raw(); raw != nil {
			raw[j] = min(x[j]*math.Exp(min(-l.η*g, 700)), math.MaxFloat64)
		}
	}
	l.sumSq += steepest * steepest
	for j := range next {
		l.logs[j] -= top
		next[j] = math.Exp(l.logs[j])
	}
	floats.Scale(1/floats.Sum(next), next)
	return Move{Step: l.η}, nil
}

func (l *eg) Guarantee(int) Guarantee {
	if l.η == 0 && l.sumSq > 0 { // only a stated G of 0 leads here
		return Guarantee{Lapse: TooLarge}
	}
	return egBound.of(ratio(l.surprise, l.η) + l.η/2*l.sumSq)
}

func (*eg) Explain(r *Round, _ Move) Update {
	return Update{
		Style: Multiplicative, Symbols: Symbols{"x", "η", "g"},
		Reason: "by shrinking each weight by its own loss", From: r.Played(), Direction: r.Grad(),
	}
}

func (l *eg) Clone() Learner { return &eg{l.η, l.surprise, l.sumSq, slices.Clone(l.logs)} }
func (l *eg) Size() int      { return 6 + len(l.logs) }
