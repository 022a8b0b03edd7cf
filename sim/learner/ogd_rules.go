package learner

import (
	"math"
	"math/bits"
	"slices"
)

// Rule is a way for OGD's step to change with the rounds.
type Rule struct {
	Name    string
	Formula string // of η, for c = 1
	Bound   string // for the manual
	// Curved says that it needs strong convexity.
	Curved bool
	// Varies says that η is not constant, and UsesG that it is made from G.
	Varies, UsesG bool

	base  func(o *ogd) float64
	step  func(o *ogd, t int, gradSq float64) (float64, error) // where it varies
	bound func(o *ogd, t int) (*Bound, float64)
}

var (
	anytimeBound  = newScaled("1.5·{D}·G·√t", "(c + 1/(2c))·{D}·G·√t", Bound{Assumes: ShortGradients | SmallSet})
	doublingBound = &Bound{
		formula: "Σ over epochs of {D}²/(2η) + ηG²t/2", Assumes: ShortGradients | SmallSet, Telling: true,
	}
	adaptiveBound = newScaled("{D}·√(2Σ‖g‖²)", "½(c + 1/c)·{D}·√(2Σ‖g‖²)", Bound{Assumes: SmallSet, Random: true})
)

func anytimeValue(c, d, g float64, t int) float64 {
	return (c + 1/(2*c)) * d * g * math.Sqrt(float64(t))
}

// Rules lists the step rules. The first is the default.
var Rules = []*Rule{
	{
		Name: "horizon", Formula: "D/(G√T)", Bound: "B(η), which is D·G·√T at t = T for c = 1", UsesG: true,
		base: func(o *ogd) float64 { return tunedStep(o.d, o.G, o.horizon) },
		bound: func(o *ogd, t int) (*Bound, float64) {
			return constantStepBound, constantStepValue(o.d, o.G, o.base, t)
		},
	},
	{
		Name: "anytime", Formula: "D/(G√t)", Bound: anytimeBound.general.Formula("D") + " †",
		base:   func(o *ogd) float64 { return ratio(o.d, o.G) },
		Varies: true, UsesG: true,
		step: func(o *ogd, t int, _ float64) (float64, error) { return o.base / math.Sqrt(float64(t)), nil },
		bound: func(o *ogd, t int) (*Bound, float64) {
			return anytimeBound.at(o.c), anytimeValue(o.c, o.d, o.G, t)
		},
	},
	{
		Name: "strong", Formula: "1/(σt)", Bound: logarithmicBound.general.Formula("D") +
			", for c ≥ 1; it needs quadratic loss or a ridge", Curved: true,
		base:   func(o *ogd) float64 { return 1 / o.σ },
		Varies: true,
		step:   func(o *ogd, t int, _ float64) (float64, error) { return o.base / float64(t), nil },
		bound: func(o *ogd, t int) (*Bound, float64) {
			return logarithmicBound.at(o.c), logarithmicValue(o.c, o.G, o.σ, t)
		},
	},
	{
		Name: "adaptive", Formula: "D/√(2Σ‖g‖²)", Bound: adaptiveBound.general.Formula("D") + " †",
		base:   func(o *ogd) float64 { return o.d },
		Varies: true,
		step:   func(o *ogd, _ int, _ float64) (float64, error) { return ratio(o.base, math.Sqrt(2*o.sumSq)), nil },
		bound: func(o *ogd, _ int) (*Bound, float64) {
			return adaptiveBound.at(o.c), (o.c + 1/o.c) / 2 * o.d * math.Sqrt(2*o.sumSq)
		},
	},
	{
		Name: "doubling", Formula: "D/(G√2ᵏ)", Varies: true, UsesG: true,
		Bound: "Rounds 2ᵏ to 2ᵏ⁺¹ − 1 are an epoch. The sum of B(η) over the epochs, each for its rounds so far †",
		base:  func(o *ogd) float64 { return ratio(o.d, o.G) },
		step: func(o *ogd, t int, _ float64) (float64, error) {
			epoch := 1 << (bits.Len(uint(t)) - 1)
			return o.base / math.Sqrt(float64(epoch)), nil
		},
		bound: func(o *ogd, t int) (_ *Bound, sum float64) {
			for epoch := 1; epoch <= t; epoch *= 2 {
				sum += constantStepValue(o.d, o.G, o.base/math.Sqrt(float64(epoch)), min(epoch, t-epoch+1))
			}
			return doublingBound, sum
		},
	},
}

// Step is the option that names a rule.
var Step = &Option{
	Key: "step", Help: "The step rule; it cannot go with `eta`", Default: Rules[0].Name, Choices: ruleNames(),
	Tag: prefixed(""), Always: true,
}

func ruleNames() (names []string) {
	for _, rule := range Rules {
		names = append(names, rule.Name)
	}
	return names
}

// Rule is the spec's step rule, or the default.
func (s Spec) Rule() *Rule { return Rules[slices.Index(Step.Choices, s.Word(Step))] }
