package learner

import (
	"fmt"
	"math"
	"strings"

	"ogdlab/sim/vec"
)

// Guarantee is a bound on regret, or the reason that there is none.
type Guarantee struct {
	Value float64
	*Bound
	Lapse Lapse
	Round int // for TooSteep and AboveTheLoss, the first round at fault
}

// Bound is the form of a guarantee.
type Bound struct {
	// formula has {D} for the size of the set.
	formula string
	Assumes Assumptions
	// Straight says that it is B(η), a line in t that touches D·G·√t at t = (D/(ηG))².
	Straight bool
	// Telling says that its shape says what D·G·√t does not, so that a chart makes room for it.
	Telling bool
	// Random says that the value depends on the gradients met, so that over seeds only its mean is a bound.
	Random bool
	// InExpectation says that it bounds the mean regret over the learner's draws, and one run may cross it.
	InExpectation bool
}

// Formula writes the bound, with the given letter for the size of the set.
func (b *Bound) Formula(letter string) string { return strings.ReplaceAll(b.formula, "{D}", letter) }

// Assumptions is a set of things that a bound rests on, beside convexity.
type Assumptions uint8

// The assumptions.
const (
	StrongConvexity Assumptions = 1 << iota // every loss is σ-strongly convex
	ShortGradients                          // no ‖g‖ exceeds G
	SmallSet                                // the comparator is within D
	ExpConcavity                            // every exp(−α·f) is concave
	SmallLosses                             // no |f| exceeds its bound, and the losses are fixed before play
)

// scaled is a bound as it is written for the scale c = 1, and for any other.
type scaled struct{ plain, general Bound }

func newScaled(plain, general string, form Bound) *scaled {
	s := &scaled{plain: form, general: form}
	s.plain.formula, s.general.formula = plain, general
	return s
}

func (s *scaled) at(c float64) *Bound {
	if c == 1 {
		return &s.plain
	}
	return &s.general
}

// Lapse is the assumption that a guarantee lacks.
type Lapse uint8

// The lapses.
const (
	None Lapse = iota // the guarantee holds
	Unproven
	OnMistakes
	NotConvex
	AboveTheLoss // a tangent was: the loss is not convex there, or has no subgradient
	TooSteep
	NoG
	NotExpConcave
	GammaTooLarge
	Reacting
	TooHigh
	Unbounded
	NotStronglyConvex
	NoKnownσ
	StepTooSmall
	TooLarge
	Diverged
)

// Holds reports whether Value bounds the regret.
func (g Guarantee) Holds() bool { return g.Lapse == None }

// Claimed reports whether the learner has a bound on its regret in any game.
func (g Guarantee) Claimed() bool { return g.Lapse != Unproven && g.Lapse != OnMistakes }

// Reason says why a guarantee does not hold.
func (g Guarantee) Reason() string {
	if g.Lapse == TooSteep {
		return fmt.Sprintf("‖g‖ exceeded G in round %d", g.Round)
	}
	if g.Lapse == AboveTheLoss {
		return fmt.Sprintf("convexity failed in round %d", g.Round)
	}
	return [...]string{
		OnMistakes:        "its bound is on mistakes, not regret",
		Unproven:          "none is claimed for this learner",
		NotConvex:         "the loss is not convex",
		NotExpConcave:     "the loss is not known to be exp-concave enough",
		GammaTooLarge:     "γ is above ½·min(1/(GD), α)",
		Reacting:          "the stream reacts to its draws",
		TooHigh:           "a loss exceeded its bound C",
		NoG:               "the gradients have no bound G",
		Unbounded:         "the set is not bounded",
		NotStronglyConvex: "the loss is not strongly convex",
		NoKnownσ:          "the loss is not known to be strongly convex",
		StepTooSmall:      "the step is below 1/(σt)",
		TooLarge:          "the bound overflows",
		Diverged:          "the run diverged",
	}[g.Lapse]
}

// of returns the guarantee that the regret is at most value.
func (b *Bound) of(value float64) Guarantee {
	if !vec.Finite(value) {
		return Guarantee{Lapse: TooLarge}
	}
	return Guarantee{Value: value, Bound: b}
}

// gradientCheck watches for the first gradient longer than G.
type gradientCheck struct {
	G, limit float64
	brokenAt int
}

func newGradientCheck(bound float64) gradientCheck {
	return gradientCheck{G: bound, limit: SquareLimit(bound)}
}

// SquareLimit is the greatest ‖g‖² that a bound G allows, with room for rounding.
func SquareLimit(bound float64) float64 {
	bound *= 1 + 1e-9
	return bound * bound
}

func (c *gradientCheck) observe(t int, gradSq float64) {
	if gradSq > c.limit && c.brokenAt == 0 {
		c.brokenAt = t
	}
}

// checked is b.of(value), unless the bound assumes a G that has been broken.
func (c *gradientCheck) checked(b *Bound, value float64) Guarantee {
	if b.Assumes&ShortGradients != 0 && c.brokenAt > 0 {
		return Guarantee{Lapse: TooSteep, Round: c.brokenAt}
	}
	if b.Assumes&ShortGradients != 0 && math.IsInf(c.G, 1) {
		return Guarantee{Lapse: NoG}
	}
	return b.of(value)
}

var constantStepBound = &Bound{formula: "{D}²/(2η) + ηG²t/2", Assumes: ShortGradients | SmallSet, Straight: true}

// constantStepValue is B(η). The tuned η is 0 only where D or G is, and then so is
// the regret; any other η of 0 has underflowed.
func constantStepValue(d, g, η float64, t int) float64 {
	if η == 0 && (d == 0 || g == 0) {
		return 0
	}
	return d*(d/(2*η)) + η*g*g*float64(t)/2
}

var logarithmicBound = newScaled("G²(1 + ln t)/(2σ)", "c·G²(1 + ln t)/(2σ)",
	Bound{Assumes: StrongConvexity | ShortGradients})

func logarithmicValue(c, g, σ float64, t int) float64 {
	return c * g * g * (1 + math.Log(float64(t))) / (2 * σ)
}

// ratio is a/b, and 0 where b is: with no gradient there is no step to take.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
