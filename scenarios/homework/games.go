// Package homework checks a user's program against a learner, and names the likely slip where they differ.
package homework

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/program"
	"ogdlab/sim/chance"
	"ogdlab/sim/learner"
)

// draws gives numbers in tenths, so that a report's arithmetic can be followed by hand.
type draws struct {
	source chance.Source
	count  uint64
}

func (d *draws) between(low, high float64) float64 {
	d.count++
	return math.Round(10*(low+(high-low)*d.source.Uniform(d.count))) / 10
}

func (d *draws) vector(dim int, low, high float64) []float64 {
	v := make([]float64, dim)
	for i := range v {
		v[i] = d.between(low, high)
	}
	return v
}

// plan is one of the varied games.
type plan struct {
	set, loss string
	dim       int
	adversary bool
}

// plans go from the simplest game up. A later group is for a learner that suits none before.
var plans = [][]plan{
	{
		{"box", "linear", 1, false}, {"box", "absolute", 1, false}, {"box", "quadratic", 2, false},
		{"ball", "linear", 2, false}, {"ball", "quadratic", 3, false}, {"box", "absolute", 1, true},
		{"box", "linear", 5, false}, {"ball", "squared", 4, false},
	},
	{{"simplex", "linear", 2, false}, {"simplex", "linear", 5, false}, {"simplex", "quadratic", 3, false}},
	{{"free", "linear", 1, false}, {"free", "absolute", 1, false}, {"free", "linear", 3, false}},
	{{"free", "hinge", 2, false}, {"free", "hinge", 5, false}},
}

// edits turn any built-in with a box and a cycle into the plan's game. Its rows
// lean to one side, so that steps leave the set.
func (p plan) edits(d *draws) []scenarios.Edit {
	edits := scenarios.Without("set", "stream", "view", "start")
	add := func(key string, value any) { edits = append(edits, scenarios.Set(key, value)) }
	add("rounds", int(d.between(60, 300)))
	add("dimension", p.dim)
	add("loss.family", p.loss)
	add("set.kind", p.set)
	switch p.set {
	case "box":
		add("set.lower", d.vector(p.dim, -2, -0.5))
		add("set.upper", d.vector(p.dim, 0.6, 2))
		add("start", d.vector(p.dim, -0.4, 0.4))
	case "ball":
		add("set.center", d.vector(p.dim, -0.4, 0.4))
		add("set.radius", d.between(1.2, 1.9))
	case "free":
		add("set.radius", d.between(1.2, 1.9))
	}
	if p.adversary {
		add("stream.kind", "adversary")
		return edits
	}
	width := p.dim
	if p.loss == "squared" {
		width++
	}
	var rows [][]float64
	for range 7 {
		rows = append(rows, d.vector(width, 1.5, 4))
	}
	rows = append(rows, d.vector(width, -3, -1), d.vector(width, -3, 3))
	for i := 0; p.loss == "hinge" && i < len(rows); i++ {
		rows[i] = append(rows[i], math.Copysign(1, d.between(-1, 1)))
	}
	add("stream.kind", "cycle")
	add("stream.values", rows)
	return edits
}

// Games returns varied games for a program and a learner, the same for the same seed.
func Games(p *program.Command, h host.Host, against learner.Spec,
	seed uint64) (games []*scenarios.Scenario, err error) {
	for _, group := range plans {
		for k, plan := range group {
			edits := plan.edits(&draws{source: chance.New(seed).Fork(uint64(k))})
			s, refusal := scenarios.OpenFor(p, h, "alternating", append(edits, scenarios.Learners([]string{against.Text}))...)
			if refusal == nil {
				games = append(games, s)
			}
			err = cmp.Or(err, errors.Unwrap(refusal))
		}
		if games != nil {
			return games, nil
		}
	}
	return nil, fmt.Errorf("%w. None of the usual games suits it, so name a scenario", err)
}
