package sim

import "ogdlab/sim/hindsight"

// Landscape returns the total loss of rounds 1…round as a function of a fixed
// point, in one or two dimensions. It is exact where running statistics give it,
// or where it takes at most the given number of distinct rows; otherwise it is
// scaled up from that many rounds, spread over the game.
func (t *Track) Landscape(round, most int) (total func(u []float64) float64, exact bool) {
	g := t.sequence.game
	if _, summed := t.sequence.trackers.states[0].(hindsight.Summed); summed {
		return t.sequence.trackerAt(round).(hindsight.Summed).Total, true
	}
	type term struct {
		row    []float64
		weight float64
	}
	var terms []term
	seen := map[rowKey]int{}
	done := 0
	stretches := t.Window(1, round)
	for _, s := range stretches {
		weight := float64(s.Round-done) * float64(round) / float64(stretches[len(stretches)-1].Round)
		if at, ok := seen[keyOf(s.Row)]; ok && len(s.Row) <= maxKeyWidth {
			terms[at].weight += weight
		} else {
			seen[keyOf(s.Row)], terms = len(terms), append(terms, term{s.Row, weight})
		}
		done = s.Round
	}
	exact = len(stretches) == round && len(terms) <= most
	for len(terms) > most { // each pair of neighbours becomes one term
		for i := range len(terms) / 2 {
			terms[i] = term{terms[2*i+i%2].row, terms[2*i].weight + terms[2*i+1].weight}
		}
		if len(terms)%2 == 1 {
			terms[len(terms)/2] = terms[len(terms)-1]
		}
		terms = terms[:(len(terms)+1)/2]
	}
	grad := make([]float64, g.Dim())
	return func(u []float64) float64 {
		sum := 0.0
		for _, term := range terms {
			sum += term.weight * g.Loss.Eval(u, term.row, grad)
		}
		return sum
	}, exact
}

// RecentRows returns the rows of up to n rounds that end with the given one.
func (t *Track) RecentRows(round, n int) (rows []float64) {
	t.sequence.replay(max(0, round-n), round, func(more []float64) { rows = append(rows, more...) })
	return rows
}
