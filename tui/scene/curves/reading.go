// Package curves makes the pictures that run against time: regret in its
// several readings, the iterates, the error of F, and sweeps.
package curves

import (
	"math"

	"ogdlab/scenarios/view"
	"ogdlab/sim"
)

// reading is one way to chart a game.
type reading struct {
	title, axis string
	over        string // the divisor, in a label
	log         bool   // on both axes
	growth      bool   // a log axis for the value alone
	// divisor, for a reading of regret, is what R_t and its guarantee are divided by.
	divisor func(t float64) float64
	// value, for any other reading, is the quantity at the end of a stretch.
	value func(s *sim.Stretch) float64
}

func one(float64) float64 { return 1 }

var readings = map[view.Chart]reading{
	view.Regret:   {title: "Regret", axis: "regret R", divisor: one},
	view.PerRound: {title: "Regret / t", axis: "R / t", over: " / t", divisor: func(t float64) float64 { return t }},
	view.PerRoot:  {title: "Regret / √t", axis: "R / √t", over: " / √t", divisor: math.Sqrt},
	view.PerLog:   {title: "Regret / ln t", axis: "R / ln t", over: " / ln t", divisor: math.Log},
	view.LogLog:   {title: "Regret, log-log", axis: "regret R", log: true, divisor: one},
	view.Total:    {title: "Total loss", axis: "total loss", value: func(s *sim.Stretch) float64 { return s.Total }},
	view.Dynamic: {title: "Dynamic regret", axis: "dynamic regret",
		value: func(s *sim.Stretch) float64 { return s.Total - s.Drift.Floor }},
	view.Work: {title: "Work done", axis: "evaluations", log: true},
	view.Wealth: {title: "Wealth from 1", axis: "wealth", growth: true,
		value: func(s *sim.Stretch) float64 { return sim.Wealth(s.Total) }},
	view.Mistakes: {title: "Mistakes", axis: "mistakes",
		value: func(s *sim.Stretch) float64 { return float64(s.Mistakes) }},
}

// stretchOf returns a frame as a stretch of one round, to end a curve with.
func stretchOf(f *sim.Frame) *sim.Stretch {
	return &sim.Stretch{
		Round: f.Round, Total: f.Total, Step: f.Step, Mistakes: f.Mistakes, Comparators: &sim.Comparators{Drift: f.Drift},
	}
}

// regrets shows visit the regret at each round that a stretch knows, in order.
func regrets(track *sim.Track, s *sim.Stretch, visit func(round int, regret float64)) {
	if track.Solves() {
		if best := track.Solved(s.Round); best.Known() {
			visit(s.Round, s.Total-best.Loss)
		}
		return
	}
	first, second := s.Low, s.High
	if first.Round > second.Round {
		first, second = second, first
	}
	for _, e := range [...]sim.Extreme{first, second} {
		if e.Round != s.Round {
			visit(e.Round, e.Regret)
		}
	}
	visit(s.Round, s.Last.Regret)
}
