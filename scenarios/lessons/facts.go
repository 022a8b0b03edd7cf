package lessons

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"ogdlab/sim"
	"ogdlab/sim/learner"
	"ogdlab/sim/sweep"
)

// function is something that an expression may call.
type function = func(args ...any) (any, error)

// readings are the facts that one round of one learner gives as they are.
var readings = map[string]func(f *sim.Frame) any{
	"x":         func(f *sim.Frame) any { return value(f.Played) },
	"raw":       func(f *sim.Frame) any { return value(f.Raw) },
	"next":      func(f *sim.Frame) any { return value(f.Next) },
	"average":   func(f *sim.Frame) any { return value(f.Average) },
	"best":      func(f *sim.Frame) any { return value(f.Best.Point) },
	"g":         func(f *sim.Frame) any { return value(f.Grad) },
	"z":         func(f *sim.Frame) any { return value(f.Row) },
	"rates":     func(f *sim.Frame) any { return value(f.Update.Rates) },
	"eta":       func(f *sim.Frame) any { return f.Step },
	"loss":      func(f *sim.Frame) any { return f.Loss },
	"total":     func(f *sim.Frame) any { return f.Total },
	"best_loss": func(f *sim.Frame) any { return f.Best.Loss },
	"regret":    func(f *sim.Frame) any { return f.Regret() },
	"dynamic":   func(f *sim.Frame) any { return f.DynamicRegret() },
	"path":      func(f *sim.Frame) any { return f.Drift.Path },
	"mistakes":  func(f *sim.Frame) any { return f.Mistakes },
	"mistake_bound": func(f *sim.Frame) any {
		if bound, known := f.MostMistakes(); known {
			return bound
		}
		return math.NaN()
	},
	"gap": func(f *sim.Frame) any {
		if f.Contest == nil {
			return math.NaN()
		}
		return f.Contest.Gap
	},
	"inside": func(f *sim.Frame) any {
		switch inside := f.Update.Inside.(type) {
		case learner.Guess:
			return value(inside.Gradient)
		case learner.Bet:
			return inside.Wealth
		case learner.Draw:
			return value(inside.Estimate)
		case learner.Probe:
			return value(inside.Estimate)
		}
		return math.NaN()
	},
	"guaranteed": func(f *sim.Frame) any { return f.Guarantee.Holds() },
}

// call is one use of a fact: its own argument, if it takes one, and whom and when it is about.
type call struct {
	given []float64
	spec  learner.Spec
	round int
}

// fact makes a function that takes a number or a point first, or not, and then a subject.
func (e *engine) fact(takesOne bool, answer func(call) (any, error)) function {
	return func(args ...any) (_ any, err error) {
		var c call
		if takesOne {
			if len(args) == 0 {
				return nil, errors.New("it needs an argument")
			}
			c.given, err = vector(args[0])
			if err != nil {
				return nil, err
			}
			args = args[1:]
		}
		c.spec, c.round, err = e.subject(args)
		if err != nil {
			return nil, err
		}
		return answer(c)
	}
}

// ofFrame is fact for an answer that needs the round played.
func (e *engine) ofFrame(takesOne bool, answer func(call, *sim.Frame) (any, error)) function {
	return e.fact(takesOne, func(c call) (any, error) {
		f, err := e.frame(c.spec, c.round)
		if err != nil {
			return nil, err
		}
		return answer(c, f)
	})
}

func (e *engine) ofLink(read func(learner.Line) float64) function {
	return e.ofFrame(true, func(c call, f *sim.Frame) (any, error) {
		if err := c.spec.Proves(); err != nil {
			return nil, err
		}
		proof := f.Proof()
		if proof == nil {
			return nil, errors.New("the proof's sums are not kept for this game")
		}
		links, row := proof.Lines, int(c.given[0])
		if row < 1 || row > len(links) {
			return nil, fmt.Errorf("the proof has rows 1 to %d", len(links))
		}
		return read(links[row-1]), nil
	})
}

func (e *engine) ofCurve(over sweep.Over, read func(*sweep.Curve) float64) function {
	return e.fact(false, func(c call) (any, error) {
		curve, err := e.curve(c.spec, over)
		if err != nil {
			return nil, err
		}
		return read(curve), nil
	})
}

func (e *engine) constants() map[string]any {
	g, rows := e.Scenario.Game, 0
	if g.Data() != nil {
		rows = g.Data().Len()
	}
	return map[string]any{
		"D": g.D(), "G": g.G, "T": g.Rounds, "t": e.State.Round, "d": g.Dim(),
		"n": rows, "sigma": g.Loss.Sigma(), "convex": g.Convex(),
	}
}

// facts returns every function that asks the engine.
func (e *engine) facts() map[string]function {
	g := e.Scenario.Game
	facts := map[string]function{
		"f": e.ofFrame(true, func(c call, f *sim.Frame) (any, error) {
			if len(c.given) != g.Dim() {
				return nil, wrongDimension(c.given, g.Dim())
			}
			return g.Loss.Eval(c.given, f.Row, make([]float64, g.Dim())), nil
		}),
		"project": e.fact(true, func(c call) (any, error) {
			if len(c.given) != g.Dim() {
				return nil, wrongDimension(c.given, g.Dim())
			}
			x := slices.Clone(c.given)
			g.Set.Project(x)
			return value(x), nil
		}),
		"guarantee": e.ofFrame(false, func(c call, f *sim.Frame) (any, error) {
			if !f.Guarantee.Holds() {
				return nil, fmt.Errorf("%s has none: %s", c.spec.Text, f.Guarantee.Reason())
			}
			return f.Guarantee.Value, nil
		}),
		"left":       e.ofLink(func(l learner.Line) float64 { return l.Left }),
		"right":      e.ofLink(func(l learner.Line) float64 { return l.Right }),
		"error":      e.ofFrame(false, func(_ call, f *sim.Frame) (any, error) { return e.errorAt(f.Average) }),
		"last_error": e.ofFrame(false, func(_ call, f *sim.Frame) (any, error) { return e.errorAt(f.Next) }),
		"mean_error": e.fact(false, func(c call) (any, error) {
			study, err := e.batch()
			total := 0.0
			for round := 1; round <= c.round && err == nil; round++ {
				var f *sim.Frame
				f, err = e.frame(c.spec, round)
				if err == nil {
					total += g.MeanLoss(f.Played, nil) - study.Optimum.Loss
				}
			}
			return total / float64(c.round), err
		}),
		"mean_G": e.fact(false, func(call) (any, error) {
			study, err := e.batch()
			if err != nil {
				return nil, err
			}
			return study.MeanBound, nil
		}),
		"condition": e.fact(false, func(c call) (any, error) {
			if g.Data() == nil || g.Predictive() == nil {
				return nil, errors.New("it needs a data set with squared or logistic loss")
			}
			return g.Condition(c.spec.Preconditioner(g)), nil
		}),
		"work":        e.fact(false, func(c call) (any, error) { return c.spec.Evaluations(g, c.round), nil }),
		"scale":       e.fact(false, func(c call) (any, error) { return c.spec.Number(learner.Scale), nil }),
		"slope":       e.ofCurve(sweep.Rounds, func(c *sweep.Curve) float64 { return c.Slope }),
		"mean_regret": e.ofCurve(sweep.Seed, func(c *sweep.Curve) float64 { return c.Points[len(c.Points)-1].Mean }),
		"best_scale": e.ofCurve(sweep.Scale, func(c *sweep.Curve) float64 {
			if least, found := c.Least(func(p sweep.Point) float64 { return p.Mean }); found {
				return least.At
			}
			return math.NaN()
		}),
	}
	for name, read := range readings {
		facts[name] = e.ofFrame(false, func(_ call, f *sim.Frame) (any, error) { return read(f), nil })
	}
	return facts
}

func wrongDimension(x []float64, dim int) error {
	return fmt.Errorf("the point has %d coordinates, and the game %d", len(x), dim)
}
