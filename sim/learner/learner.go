// Package learner holds the algorithms: one file each, with its update, its
// guarantee and its explanation. The table in kinds.go makes one known everywhere.
package learner

// Learner chooses the next point. All of its state is explicit, so that a clone replays exactly.
type Learner interface {
	// Step reads round i of the block and writes its Steps, Projected and next point.
	Step(b *Block, i int)
	// Guarantee bounds the regret after t rounds, all of which Step has seen.
	Guarantee(t int) Guarantee
	// Explain describes round i, which must be the last that Step has seen.
	Explain(b *Block, i int) Update
	Clone() Learner
	// Size is about the number of values that Clone copies.
	Size() int
}

// Block is a stretch of consecutive rounds, one array a quantity.
type Block struct {
	First, Len int // the first round's number, and how many there are
	Dim, Width int // the lengths of a point and of a row

	Rows      []float64
	Points    []float64 // x_t, and one more: the point after the last round
	Grads     []float64
	GradSq    []float64 // ‖g_t‖²
	Losses    []float64
	Totals    []float64 // the loss of all rounds so far
	Steps     []float64 // η_t; 0 where there is no single step size
	Projected []bool
	Raw       []float64 // if not nil, receives x′, the latest point before projection
}

// NewBlock returns a block with room for the given number of rounds.
func NewBlock(rounds, dim, width int) *Block {
	column := func(n int) []float64 { return make([]float64, n) }
	return &Block{
		Dim: dim, Width: width, Rows: column(rounds * width), Points: column((rounds + 1) * dim),
		Grads: column(rounds * dim), GradSq: column(rounds), Losses: column(rounds), Totals: column(rounds),
		Steps: column(rounds), Projected: make([]bool, rounds),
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

// Style is the shape of an update.
type Style uint8

// The styles.
const (
	Additive       Style = iota // x′ = From − step·Direction
	Multiplicative              // x′ = From·exp(−step·Direction), then rescaled to sum to 1
	Chosen                      // no step: the next point is simply picked
)

// Update is one round's update, for a reader.
type Update struct {
	Style           Style
	Rule            string // in symbols, such as "x − η·g"
	Reason          string // what the rule is for, as a clause
	From, Direction []float64
	Rates           []float64 // each coordinate's step size, where they differ
}
