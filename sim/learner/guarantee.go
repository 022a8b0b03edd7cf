package learner

import (
	"fmt"
	"math"

	"ogdlab/sim/vec"
)

// Guarantee is a bound on regret, or the reason that there is none.
type Guarantee struct {
	Value   float64
	Formula string
	Lapse   Lapse
	Round   int // for TooSteep and AboveTheLoss, the first round at fault
}

// Lapse is the assumption that a guarantee lacks.
type Lapse uint8

// The lapses.
const (
	None Lapse = iota // the guarantee holds
	Unproven
	NotConvex
	AboveTheLoss // a tangent was: the loss is not convex there, or has no subgradient
	TooSteep
	Unbounded
	NotStronglyConvex
	StepTooSmall
	TooLarge
	Diverged
)

// Holds reports whether Value bounds the regret.
func (g Guarantee) Holds() bool { return g.Lapse == None }

// Reason says why a guarantee does not hold.
func (g Guarantee) Reason() string {
	if g.Lapse == TooSteep {
		return fmt.Sprintf("‖g‖ exceeded G in round %d", g.Round)
	}
	if g.Lapse == AboveTheLoss {
		return fmt.Sprintf("convexity failed in round %d", g.Round)
	}
	return [...]string{
		Unproven:          "none is claimed for this learner",
		NotConvex:         "the loss is not convex",
		Unbounded:         "the set is not bounded",
		NotStronglyConvex: "the loss is not strongly convex",
		StepTooSmall:      "the step is below 1/(σt)",
		TooLarge:          "the bound overflows",
		Diverged:          "the run diverged",
	}[g.Lapse]
}

func promise(value float64, formula string) Guarantee {
	if !vec.Finite(value) {
		return Guarantee{Lapse: TooLarge}
	}
	return Guarantee{Value: value, Formula: formula}
}

// gauge watches for the first gradient longer than G.
type gauge struct {
	G, limit float64
	brokenAt int
}

func newGauge(bound float64) gauge { return gauge{G: bound, limit: SquareLimit(bound)} }

// SquareLimit is the greatest ‖g‖² that a bound G allows, with room for rounding.
func SquareLimit(bound float64) float64 {
	bound *= 1 + 1e-9
	return bound * bound
}

func (g *gauge) observe(t int, gradSq float64) {
	if gradSq > g.limit && g.brokenAt == 0 {
		g.brokenAt = t
	}
}

// promise is for a guarantee that names G.
func (g *gauge) promise(value float64, formula string) Guarantee {
	if g.brokenAt > 0 {
		return Guarantee{Lapse: TooSteep, Round: g.brokenAt}
	}
	return promise(value, formula)
}

// constantStep is B(η) = D²/(2η) + ηG²t/2. The tuned η is 0 only where D or G
// is, and then so is the regret; any other η of 0 has underflowed.
func (g *gauge) constantStep(diameter, η float64, t int) Guarantee {
	value := 0.0
	if η > 0 || diameter > 0 && g.G > 0 {
		value = diameter*(diameter/(2*η)) + η*g.G*g.G*float64(t)/2
	}
	return g.promise(value, "D²/(2η) + ηG²t/2")
}

// logarithmic is c·G²(1 + ln t)/(2σ).
func (g *gauge) logarithmic(c, σ float64, t int) Guarantee {
	formula := "G²(1 + ln t)/(2σ)"
	if c != 1 {
		formula = "c·" + formula
	}
	return g.promise(c*g.G*g.G*(1+math.Log(float64(t)))/(2*σ), formula)
}

// ratio is a/b, and 0 where b is: with no gradient there is no step to take.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
