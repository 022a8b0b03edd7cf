package sim

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/vec"
)

// block is a run of consecutive rounds of one learner. Playing in blocks keeps all
// that does not depend on x out of the round loop.
type block struct {
	learner.Columns
	first, len int       // the first round's number, and how many there are
	totals     []float64 // the loss of all rounds so far
	moves      []learner.Move
	window     learner.Round
}

// newBlock returns a block for up to the given rounds, small enough to stay in cache.
func newBlock(g *game.Game, rounds int) *block {
	dim, width := g.Dim(), g.Stream.Width()
	rounds = max(1, min(rounds, 512, 4096/dim))
	b := &block{totals: make([]float64, rounds), moves: make([]learner.Move, rounds)}
	b.Columns = learner.Columns{
		Dim:    dim,
		Width:  width,
		Points: make([]float64, (rounds+1)*dim),
		Losses: make([]float64, rounds),
		GradSq: make([]float64, rounds),
		Rows:   make([]float64, rounds*width),
	}
	b.Grads = b.Rows
	if g.Row() != loss.Gradient {
		b.Grads = make([]float64, rounds*dim)
	}
	return b
}

// room is how many rounds the block can hold.
func (b *block) room() int { return len(b.Losses) }

// point returns the x played at place i; point(len) is the next to play.
func (b *block) point(i int) []float64 { return b.Points[i*b.Dim:][:b.Dim] }
func (b *block) grad(i int) []float64  { return b.Grads[i*b.Dim:][:b.Dim] }
func (b *block) row(i int) []float64   { return b.Rows[i*b.Width:][:b.Width] }

// points and rows return those of all the block's rounds, end to end.
func (b *block) points() []float64 { return b.Points[:b.len*b.Dim] }
func (b *block) rows() []float64   { return b.Rows[:b.len*b.Width] }

// tameLimit bounds a coordinate that can be added up over any number of rounds.
const tameLimit = 1e299

// firstOverflow returns the place of the first round whose loss, gradient or step left the range of numbers, or −1.
func (b *block) firstOverflow() int {
	reached := b.Points[b.Dim : (b.len+1)*b.Dim]
	if vec.Finite(b.totals[b.len-1] + floats.Sum(b.GradSq[:b.len]) + floats.Dot(reached, reached)) {
		return -1
	}
	wild := func(v float64) bool { return !(math.Abs(v) < tameLimit) }
	for i := range b.len {
		if !vec.Finite(b.totals[i]+b.GradSq[i]) || slices.ContainsFunc(b.point(i+1), wild) {
			return i
		}
	}
	return -1
}
