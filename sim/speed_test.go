package sim_test

import (
	"fmt"
	"runtime"
	"testing"

	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// standard is a game on the unit ball, or for absolute loss the unit box, with uniform rows.
func standard(family string, d, rounds int) *game.Game {
	g := &game.Game{Loss: simtest.Loss(family), Start: make([]float64, d), Rounds: rounds, Horizon: rounds}
	g.Set, g.RowLower, g.RowUpper = &set.Ball{Center: g.Start, Radius: 1}, vec.Filled(d, -1), vec.Filled(d, 1)
	switch g.Loss.Kind().Name {
	case "absolute":
		g.Set, g.RowLower = &set.Box{Lower: g.Start, Upper: g.RowUpper}, g.Start
	case "portfolio":
		g.Set, g.Start, g.RowLower = &set.Simplex{N: d}, vec.Filled(d, 1/float64(d)), vec.Filled(d, 0.5)
	}
	if g.Stream = (&stream.Uniform{Lower: g.RowLower, Upper: g.RowUpper}); g.Predictive() != nil {
		g.Stream = &stream.Data{Table: simtest.New(1).Rows(g.Loss, d, min(rounds, 4e6/d)), Columns: d + 1, Order: stream.InFileOrder}
	}
	g.G = g.Derive(loss.Norm{})
	return g
}

type size struct {
	family    string
	d, rounds int
}

func eachSize(b *testing.B, sizes []size, measure func(b *testing.B, g *game.Game)) {
	for _, s := range sizes {
		b.Run(fmt.Sprintf("%s/d=%d/T=%d", s.family, s.d, s.rounds), func(b *testing.B) { measure(b, standard(s.family, s.d, s.rounds)) })
	}
}

var (
	longest = []size{{"absolute", 1, 1e7}, {"linear", 2, 1e7}, {"quadratic", 2, 1e7}}
	wide    = []size{
		{"squared", 20, 200_000}, {"formula", 1, 20_000}, {"formula", 2, 2000}, {"ridge", 64, 20_000},
		{"linear", 64, 100_000}, {"absolute", 64, 100_000}, {"squared", 64, 20_000}, {"logistic", 64, 20_000}, {"portfolio", 64, 20_000},
		{"linear", 1000, 10_000}, {"absolute", 1000, 10_000}, {"squared", 1000, 2000}, {"logistic", 1000, 2000}, {"portfolio", 1000, 2000},
	}
)

func BenchmarkRun(b *testing.B) {
	eachSize(b, append(longest, wide...), func(b *testing.B, g *game.Game) {
		for b.Loop() {
			if end, err := (sim.Run{Game: g, Specs: simtest.Specs("ogd")}).Final(b.Context()); err != nil || !end[0].Best.Certified {
				b.Fatal(end, err)
			}
		}
	})
}

func BenchmarkLearner(b *testing.B) {
	eachSize(b, []size{{"linear", 2, 1e6}, {"portfolio", 64, 10_000}, {"squared", 20, 2000}, {"logistic", 20, 500}}, func(b *testing.B, g *game.Game) {
		for _, spec := range simtest.Suited(g, everyLearner()...) {
			b.Run(spec.Text, func(b *testing.B) {
				for b.Loop() {
					_, _ = sim.Run{Game: g, Specs: simtest.Specs(spec.Text), Unjudged: true}.Final(b.Context())
				}
			})
		}
	})
}

func BenchmarkRetune(b *testing.B) {
	eachSize(b, []size{{"absolute", 1, 1e6}, {"linear", 2, 1e6}, {"quadratic", 2, 1e6}}, func(b *testing.B, g *game.Game) {
		before := play(b, sim.Plan{Game: g, Specs: simtest.Specs("ogd", "ftl")})
		for b.Loop() {
			play(b, sim.Plan{Game: g, Specs: simtest.Specs("ogd:scale=2", "ftl"), Reuse: before})
		}
	})
}

func BenchmarkTimeline(b *testing.B) {
	eachSize(b, append(longest, wide...), func(b *testing.B, g *game.Game) {
		var line *sim.Timeline
		for b.Loop() {
			line = play(b, sim.Plan{Game: g, Specs: simtest.Specs("ogd")})
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB-kept")
		runtime.KeepAlive(line)
	})
}

func BenchmarkFrame(b *testing.B) {
	eachSize(b, append(longest, wide...), func(b *testing.B, g *game.Game) {
		r, track := simtest.New(1), play(b, sim.Plan{Game: g, Specs: simtest.Specs("ogd"), Audit: true}).Tracks[0]
		for b.Loop() {
			track.Frame(1 + r.IntN(g.Rounds))
		}
	})
}
