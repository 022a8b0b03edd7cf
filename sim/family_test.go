package sim_test

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/chance"
	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// Each row is changed in every way that leaves the loss at the point played alone, so a learner that
// sees only that loss must play the same game.
func TestBanditsCannotReadWhatTheyAreNotShown(t *testing.T) {
	const d, rounds = 3, 60
	for text, kind := range map[string]string{"exp3": "simplex", "bandit": "ball"} {
		r, specs := simtest.New(4), simtest.Specs(text)
		g, rows := r.Game("linear", kind, "data", d, rounds), r.Vector(d*rounds, 0, 1)
		g.Chance, g.Stream = chance.New(5), hidden{stream.NewCycle(rows, d, 0), stream.NewCycle(rows, d, 0)}
		seen := history(t, g, specs)[0]

		other := r.Vector(d*rounds, 0, 1)
		for i, round := range seen {
			row, x := other[d*i:d*i+d], round.Played
			floats.AddScaled(row, (round.Loss-vec.Dot(row, x))/vec.Dot(x, x), x)
		}
		g.Stream = hidden{stream.NewCycle(rows, d, 0), stream.NewCycle(other, d, 0)}
		for i, round := range history(t, g, specs)[0] {
			if !floats.EqualApprox(round.Next, seen[i].Next, 1e-9) {
				t.Fatalf("%s, round %d: it moves to %v, and with other hidden losses to %v", text, i+1, seen[i].Next, round.Next)
			}
		}
	}
}

// hidden announces the rows of one stream, so that the constants agree, and plays those of another.
type hidden struct {
	*stream.Cycle
	played *stream.Cycle
}

func (h hidden) Rows(first int, x, out []float64) { h.played.Rows(first, x, out) }
