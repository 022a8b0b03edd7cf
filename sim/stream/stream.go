// Package stream supplies each round's row: the numbers that turn a family of
// losses into this round's loss.
package stream

// Stream is a pure function from a round to its row, safe for concurrent use.
type Stream interface {
	// Width is the length of a row.
	Width() int
	// Reacts reports whether the row depends on the learner's play.
	Reacts() bool
	// Random reports whether the row depends on the seed.
	Random() bool
	// Rows fills out with the rows of rounds first, first+1, … A stream that
	// reacts is asked for one row at a time, with the point x just played.
	Rows(first int, x, out []float64)
}

// Listed is a stream that names rows at least as steep as any that it plays.
type Listed interface {
	Stream
	// Listing returns those rows, end to end. Callers leave it unchanged.
	Listing() []float64
}

// Boxed is a stream that can play any row of a box, and no other.
type Boxed interface {
	Box() (lower, upper []float64)
}

// Stateful is a stream that reacts and remembers. Each learner meets its own Opponent, and Rows is not called.
type Stateful interface {
	// Begin returns the opponent of a learner, given the spec that would copy it.
	Begin(twin string) (Opponent, error)
}

// Opponent picks the rows of one learner's game. It is checkpointed with that learner, so its state must be explicit.
type Opponent interface {
	// Respond writes the row of round t, in which the learner has played x. Rounds come in order.
	Respond(t int, x, row []float64) error
	Clone() Opponent
	// Size is about the number of values that Clone copies.
	Size() int
}

// Player is a learner on the other side of a game.
type Player interface {
	// Point is what it plays next.
	Point() []float64
	// Learn gives it the row of round t's linear loss.
	Learn(t int, row []float64) error
	Clone() Player
	Size() int
}

// Contender is an opponent that plays a zero-sum game.
type Contender interface {
	// Contest reports on the t rounds played, given the learner's average point.
	Contest(t int, average []float64) *Contest
}

// Contest is how the other side of a zero-sum game stands.
type Contest struct {
	Played, Average []float64 // y_t and ȳ
	Regret          float64
	// Gap is max (Aᵀx̄) − min (Aȳ), which is 0 at an equilibrium. It is the two regrets added, over t.
	Gap float64
}

// Numbered is a stream with the round's number t appended to each row.
type Numbered struct{ Stream }

func (n Numbered) Width() int { return n.Stream.Width() + 1 }

func (n Numbered) Rows(first int, x, out []float64) {
	for width := n.Width(); len(out) > 0; out, first = out[width:], first+1 {
		n.Stream.Rows(first, x, out[:width-1])
		out[width-1] = float64(first)
	}
}
