package hindsight

import (
	"slices"

	"ogdlab/sim/search"
	"ogdlab/sim/set"
)

// Function is a loss of one or two variables that is known through its values, its subgradients and bounds on both.
type Function interface {
	Eval(x, row, grad []float64) float64
	Enclose(lower, upper, row []float64) search.Enclosure
	// Minimise searches s for the minimum of f, a sum of such losses, in about budget steps. The gap bounds its error.
	Minimise(f search.Objective, s set.Bounded, budget int, point []float64) (value, gap float64)
}

// mostSearchedRounds limits a game whose dynamic regret takes a search in every round.
const mostSearchedRounds = 1_000_000

// Search is the method for any Function. Its trackers are Fallible.
func Search(s set.Bounded, f Function, source Source) Method {
	method := fromHistory(source, s.Dim(), func() Tracker {
		return searched{&history{source: source}, f, s}
	})
	method.MostRounds = mostSearchedRounds
	return method
}

// searched is the history of a Function.
type searched struct {
	*history
	loss Function
	set  set.Bounded
}

func (s searched) Best(near, point []float64) (float64, bool) {
	copy(point, near)
	// Each part of the set that branch and bound looks at costs a pass over the rows.
	budget := min(max(4_000_000/len(s.counts), 1500), 20_000)
	value, gap := s.loss.Minimise(s.total(), s.set, budget, point)
	return value, gap <= tolerance(value)
}

// total is the loss of all the rows.
func (s searched) total() search.Objective {
	one := make([]float64, s.set.Dim())
	at := func(x, grad []float64) float64 {
		total := 0.0
		clear(grad)
		for i, count := range s.counts {
			total += count * s.loss.Eval(x, s.rows[i], one)
			for j := range grad {
				grad[j] += count * one[j]
			}
		}
		return total
	}
	over := func(lower, upper []float64) (total search.Enclosure) {
		for i, count := range s.counts {
			total.Add(count, s.loss.Enclose(lower, upper, s.rows[i]))
		}
		return total
	}
	return search.Objective{At: at, Over: over}
}

func (s searched) Clone() Tracker { return searched{s.clone(), s.loss, s.set} }

func (s searched) Challenge(rivals [][]float64, loss float64, point []float64) float64 {
	inside := slices.DeleteFunc(rivals, func(x []float64) bool { return !s.set.Holds(x) })
	loss, better := search.Among(s.total(), inside, loss)
	copy(point, better)
	return loss
}
