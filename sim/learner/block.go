package learner

import (
	"ogdlab/sim/game"
	"ogdlab/sim/loss"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// Block is a stretch of consecutive rounds, one array a quantity. Handing rounds
// over in blocks keeps all that does not depend on x out of the learner's loop.
type Block struct {
	First, Len int // the first round's number, and how many there are
	Dim, Width int // the lengths of a point and of a row

	Rows      []float64
	Points    []float64 // x_t, and one more: the point after the last round
	Grads     []float64
	GradSq    []float64 // ‖g_t‖²
	Losses    []float64
	Totals    []float64 // the loss of all rounds so far; the caller adds them up
	Steps     []float64 // η_t; 0 where there is no single step size
	Projected []bool
	Raw       []float64 // if not nil, receives x′, the latest point before projection

	loss   loss.Loss
	stream stream.Stream
	reacts bool
	blind  bool // no gradient depends on x: the loss is linear and the stream does not react
}

// NewBlock returns a block with room for the given number of rounds of a game.
func NewBlock(g *game.Game, rounds int) *Block {
	column := func(n int) []float64 { return make([]float64, n) }
	dim, width := g.Dim(), g.Stream.Width()
	b := &Block{
		Dim: dim, Width: width, Rows: column(rounds * width), Points: column((rounds + 1) * dim),
		GradSq: column(rounds), Losses: column(rounds), Totals: column(rounds), Steps: column(rounds), Projected: make([]bool, rounds),
		loss: g.Loss, stream: g.Stream, reacts: g.Stream.Reacts(),
	}
	if _, linear := g.Loss.(*loss.Linear); linear && !b.reacts {
		b.blind, b.Grads = true, b.Rows
	} else {
		b.Grads = column(rounds * dim)
	}
	return b
}

// Play has l play n rounds, of which the first has the given number and starts from x.
func (b *Block) Play(l Learner, first, n int, x []float64) {
	b.First, b.Len = first, n
	copy(b.Points, x)
	if !b.reacts {
		b.stream.Rows(first, nil, b.Rows[:n*b.Width])
	}
	if b.blind {
		vec.Dots(b.GradSq[:n], b.Grads, b.Grads, b.Dim)
	}
	if l.Play(b); b.blind {
		vec.Dots(b.Losses[:n], b.Rows, b.Points, b.Dim)
	}
}

// reveal makes round i's gradient known, once its point has been played.
func (b *Block) reveal(i int) {
	if !b.blind {
		b.evaluate(i)
	}
}

func (b *Block) evaluate(i int) {
	from, to := i*b.Dim, (i+1)*b.Dim // slices with one pair of bounds share their checks
	x, grad, row := b.Points[from:to:to], b.Grads[from:to:to], b.Row(i)
	if b.reacts {
		b.stream.Rows(b.First+i, x, row)
	}
	b.Losses[i] = b.loss.Eval(x, row, grad)
	gradSq := 0.0
	for _, g := range grad {
		gradSq += g * g
	}
	b.GradSq[i] = gradSq
}

// each reveals the rounds in turn, and takes a step after each.
func (b *Block) each(step func(b *Block, i int)) {
	for i := range b.Len {
		b.reveal(i)
		step(b, i)
	}
}

// Point returns the x played in round i of the block; Point(Len) is the next to play.
func (b *Block) Point(i int) []float64 { return b.Points[i*b.Dim:][:b.Dim] }

// Grad returns the subgradient of round i.
func (b *Block) Grad(i int) []float64 { return b.Grads[i*b.Dim:][:b.Dim] }

// Row returns the row of round i.
func (b *Block) Row(i int) []float64 { return b.Rows[i*b.Width:][:b.Width] }

// keepRaw notes x′ for a caller that asked for it.
func (b *Block) keepRaw(raw []float64) {
	if b.Raw != nil {
		copy(b.Raw, raw)
	}
}
