package sim

import "sort"

// checkpointBudget is the number of values that one list of checkpoints may hold.
const checkpointBudget = 1 << 20

// checkpoints are copies of some state at increasing rounds, starting with round 0.
// Small states are kept at every chance and large ones as often as the budget allows.
type checkpoints[State any] struct {
	rounds          []int
	states          []State
	income, savings int
}

func newCheckpoints[State any](start State, chances int) checkpoints[State] {
	return checkpoints[State]{rounds: []int{0}, states: []State{start}, income: checkpointBudget / chances}
}

func (c *checkpoints[State]) offer(round, size int, clone func() State) {
	c.savings += c.income
	if c.savings >= size {
		c.savings -= size
		c.rounds, c.states = append(c.rounds, round), append(c.states, clone())
	}
}

// before returns the latest checkpoint at or before a round. The caller clones it.
func (c *checkpoints[State]) before(round int) (int, State) {
	i := sort.SearchInts(c.rounds, round+1) - 1
	return c.rounds[i], c.states[i]
}
