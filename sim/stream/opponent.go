package stream

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/loss"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

var (
	payoff       = param.Key{Name: "payoff", Type: param.Rows}
	rivalLearner = param.Key{Name: "learner", Type: param.Text}
	rivalStart   = param.Key{Name: "start", Type: param.Vector}
)

var opponentKind = Kind{
	Name: "opponent",
	Definition: "A·y_t, in the zero-sum game A = `payoff` with linear loss on the simplex. The opponent y meets −Aᵀx_t. " +
		"It plays `learner`, by default a copy of each learner, from `start`, by default uniform",
	Keys:  []param.Key{payoff, rivalLearner, rivalStart},
	Width: func(v param.Values) int { return len(v.Rows(payoff)) },
	Build: buildZeroSum,
}

// zeroSum is a stream whose rows come from another learner.
type zeroSum struct {
	*Cycle // of A's columns, as a listing
	a      [][]float64
	seat   func(twin string) (Player, error)
}

func buildZeroSum(v param.Values, c Context) (Stream, error) {
	const mostColumns = 1024
	a := v.Rows(payoff)
	switch {
	case c.Row != loss.Gradient || !c.Set.Kind().SumsToOne:
		return nil, errors.New(`an opponent needs loss.family = "linear" and set.kind = "simplex"`)
	case a == nil || len(a[0]) > mostColumns ||
		slices.ContainsFunc(a, func(row []float64) bool { return len(row) != len(a[0]) }):
		return nil, fmt.Errorf("an opponent needs stream.payoff: what you lose, in a row for each of your moves, "+
			"all of one length up to %d", mostColumns)
	}
	n := len(a[0])
	start := slices.Clone(v.Vector(rivalStart))
	if start == nil {
		start = vec.Filled(n, 1/float64(n))
	}
	if len(start) != n || floats.Min(start) < 0 || !(math.Abs(floats.Sum(start)-1) < 2e-3) {
		return nil, fmt.Errorf("stream.start must be %d weights that add up to 1, one for each column of stream.payoff", n)
	}
	(&set.Simplex{N: n}).Project(start)
	var columns []float64
	for j := range n {
		for _, row := range a {
			columns = append(columns, row[j])
		}
	}
	against := slices.Concat(a...)
	floats.Scale(-1, against)
	return &zeroSum{NewCycle(columns, len(a), 0), a, func(twin string) (Player, error) {
		return c.Seat(cmp.Or(v.Text(rivalLearner), twin), start, NewCycle(against, n, 0))
	}}, nil
}

func (*zeroSum) Reacts() bool { return true }

func (z *zeroSum) Begin(twin string) (Opponent, error) {
	player, err := z.seat(twin)
	if err != nil {
		return nil, fmt.Errorf("its opponent: %w", err)
	}
	n := len(z.a[0])
	return &contender{a: z.a, player: player, state: make([]float64, 3*n)}, nil
}

// contender is the other learner, and the record of its play.
type contender struct {
	a      [][]float64
	player Player
	total  float64
	state  []float64 // y_t, Σy, and room for its row
}

func (c *contender) parts() (played, sum, row []float64) {
	n := len(c.state) / 3
	return c.state[:n], c.state[n : 2*n], c.state[2*n:]
}

// against writes −Aᵀx.
func (c *contender) against(x, out []float64) []float64 {
	clear(out)
	for i, row := range c.a {
		floats.AddScaled(out, -x[i], row)
	}
	return out
}

func (c *contender) Respond(t int, x, row []float64) error {
	played, sum, own := c.parts()
	copy(played, c.player.Point())
	floats.Add(sum, played)
	for i := range row {
		row[i] = vec.Dot(c.a[i], played)
	}
	c.total -= vec.Dot(row, x)
	return c.player.Learn(t, c.against(x, own))
}

func (c *contender) Contest(t int, average []float64) *Contest {
	played, sum, _ := c.parts()
	contest := &Contest{
		Played: slices.Clone(played), Average: floats.ScaleTo(make([]float64, len(sum)), 1/float64(t), sum),
	}
	itsBest, yourBest := floats.Min(c.against(average, make([]float64, len(sum)))), math.Inf(1)
	for _, row := range c.a {
		yourBest = min(yourBest, vec.Dot(row, contest.Average))
	}
	contest.Regret, contest.Gap = c.total-float64(t)*itsBest, -itsBest-yourBest
	return contest
}

func (c *contender) Clone() Opponent {
	return &contender{c.a, c.player.Clone(), c.total, slices.Clone(c.state)}
}
func (c *contender) Size() int { return 8 + 2*len(c.state) + c.player.Size() }
