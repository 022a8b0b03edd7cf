package learner

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/loss"
	"ogdlab/sim/vec"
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
	Proves:     func(Spec) error { return nil },
	HasInside:  true,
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
		return errors.New("it multiplies weights that sum to 1, so it needs the simplex (set.kind = \"simplex\")")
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
	steepest := 0.0
	for j, g := range r.Grad() {
		l.logs[j] -= l.η * g
		steepest = max(steepest, math.Abs(g))
		if raw := r.Raw(); raw != nil {
			raw[j] = min(x[j]*math.Exp(min(-l.η*g, 700)), math.MaxFloat64)
		}
	}
	l.sumSq += steepest * steepest
	fromLogs(l.logs, next)
	return Move{Step: l.η}, nil
}

// fromLogs writes weights that sum to 1, and shifts their logarithms so that the greatest is 0.
func fromLogs(logs, weights []float64) {
	top := floats.Max(logs)
	for j := range weights {
		logs[j] -= top
		weights[j] = math.Exp(logs[j])
	}
	floats.Scale(1/floats.Sum(weights), weights)
}

func (l *eg) Guarantee(int) Guarantee {
	if l.η == 0 && l.sumSq > 0 { // only a stated G of 0 leads here
		return Guarantee{Lapse: TooLarge}
	}
	return egBound.of(ratio(l.surprise, l.η) + l.η/2*l.sumSq)
}

func (l *eg) Explain(r *Round, _ Move) Update {
	return Update{
		Style: Multiplicative, Symbols: Symbols{"x", "η", "g"},
		Reason: "by shrinking each weight by its own loss", From: r.Played(), Direction: r.Grad(),
		Inside: Dual{l.logs},
	}
}

// Prove is OGD's proof with the relative entropy KL(u, x) = Σ u ln(u/x) in place of ‖x − u‖²/2.
func (l *eg) Prove(e *Evidence) *Proof {
	potential := func(x []float64, η float64) (sum float64) {
		for j, share := range e.U {
			if share > 0 {
				sum += share * math.Log(share/max(x[j], 1e-300))
			}
		}
		return ratio(sum, η)
	}
	// Z = Σ x·exp(−ηg) is what the weights are divided by. It is found from the logarithms, which do not underflow.
	before := floats.AddScaledTo(make([]float64, len(l.logs)), l.logs, l.η, e.Grad)
	logZ, steepest := floats.LogSumExp(l.logs)-floats.LogSumExp(before), floats.Norm(e.Grad, math.Inf(1))
	fee, rounding := l.η*steepest*steepest/2, 1e-9*steepest+ratio(1e-13*(1-floats.Min(l.logs)), l.η)
	mixed := -ratio(logZ, l.η)
	if l.η == 0 {
		mixed = vec.Dot(e.Grad, e.Played) // its limit
	}
	spread := Line{
		Number: 2, Name: "Hoeffding",
		LeftText: "⟨g, x⟩ + ln(Σx·exp(−ηg))/η", Left: vec.Dot(e.Grad, e.Played) - mixed,
		RightText: "η‖g‖∞²/2", Right: fee, rounding: rounding,
	}
	entropy := Line{
		Number: 3, Name: "entropy", LeftText: "⟨g, x − u⟩", Left: e.inner(),
		RightText: "(KL(u, x) − KL(u, x⁺))/η + η‖g‖∞²/2", Right: fee - vec.Dot(e.Grad, e.U) + mixed,
		rounding: rounding,
	}
	first := e.summed("telescope", Telescope)
	second := first.then("KL(u, x₁)/η + (η/2)Σ‖g‖∞²", potential(e.Sums.Origin, l.η)+l.η/2*l.sumSq)
	third := second.then(egBound.Formula("D"), ratio(l.surprise, l.η)+l.η/2*l.sumSq)
	second.Needs.Lapse = l.Guarantee(e.Round).Lapse
	p := e.conclude([]Line{e.tangent(), spread, entropy}, []Line{first, second, third},
		"line 2, and KL left over", "u is not all on one corner")
	p.Potential, p.PotentialText = potential, "KL(u, x)/η"
	p.Legend = "KL(u, x) = Σ u ln(u/x) is the relative entropy. Summed, it telescopes."
	return p
}

func (l *eg) Clone() Learner { return &eg{l.η, l.surprise, l.sumSq, slices.Clone(l.logs)} }
func (l *eg) Size() int      { return 6 + len(l.logs) }
