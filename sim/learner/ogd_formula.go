package learner

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"ogdlab/sim/game"
)

// EtaFormula is Eta for a learner whose step may also be a formula.
var EtaFormula = &Option{
	Key: Eta.Key, Alias: Eta.Alias, Tag: Eta.Tag, Cased: true,
	Help: "States the step, as a number or as a [formula](formulas.md#steps) such as `1/sqrt(t)`",
	Check: func(value string) (must string) {
		if isFormula(value) { // it is compiled for each game
			return ""
		}
		return positive(value)
	},
}

func isFormula(value string) bool {
	number, err := strconv.ParseFloat(value, 64)
	return err != nil && value != "" && number == 0
}

// StepFormula returns the step as it was written, if that is not a plain number.
func (s Spec) StepFormula() string {
	if !isFormula(s.Word(Eta)) {
		return ""
	}
	return s.Word(Eta)
}

// writtenStep is a step formula in play.
type writtenStep struct {
	*game.Schedule
	variables [game.StepVariables]float64
	inverse   float64 // 1/η of the latest round
	rises     float64 // Σ max(0, 1/η_s − 1/η_{s−1})
	fees      float64 // Σ η‖g‖²
}

// anyStepsBound holds for any positive steps. Each rise of 1/η is paid for by a distance, which is at most D.
var anyStepsBound = &Bound{formula: "{D}²Σ(rise of 1/η)/2 + Ση‖g‖²/2", Assumes: SmallSet, Random: true}

var formulaRule = &Rule{
	Varies: true,
	step: func(o *ogd, t int, gradSq float64) (float64, error) {
		w := &o.written
		if w.UsesS && o.sumSq == 0 {
			return 0, nil
		}
		w.variables[game.AtS] = o.sumSq
		η := o.c * w.At(t, &w.variables)
		w.rises += max(0, 1/η-w.inverse)
		w.inverse = 1 / η
		w.fees += η * gradSq
		return η, checkStep(η)
	},
	bound: func(o *ogd, _ int) (*Bound, float64) {
		return anyStepsBound, o.d*o.d*o.written.rises/2 + o.written.fees/2
	},
}

func checkStep(η float64) error {
	switch {
	case η > 0 && η <= math.MaxFloat64:
		return nil
	case η <= 0:
		return fmt.Errorf("the step is %.4g, and it must be positive", η+0)
	}
	return errors.New("the step is undefined or infinite, as after dividing by 0")
}

// suitsStep returns what is wrong with OGD's step in a game, as far as that is known before play.
func suitsStep(spec Spec, g *game.Game) error {
	usesG := !spec.Given(Eta) && spec.Rule().UsesG
	if text := spec.StepFormula(); text != "" {
		schedule, err := g.ParseStep(text)
		if err != nil {
			return fmt.Errorf("eta, %w", err)
		}
		usesG = schedule.UsesG
	}
	if usesG && g.GOrigin == game.Unknown {
		return errNoG
	}
	return nil
}

// takeFormula gives OGD the step of a spec that suits the game. One with neither t nor S is a constant step.
func (o *ogd) takeFormula(spec Spec, g *game.Game) {
	w := &o.written
	w.Schedule, _ = g.ParseStep(spec.StepFormula())
	w.variables = [...]float64{
		game.AtHorizon: float64(o.horizon), game.AtD: o.d, game.AtG: o.G, game.AtSigma: o.σ, game.AtS: 0,
	}
	o.base = o.c * w.At(1, &w.variables)
	if w.UsesRound || w.UsesS || checkStep(o.base) != nil { // a bad constant then fails in round 1
		o.rule = formulaRule
	}
}
