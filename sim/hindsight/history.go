package hindsight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/loss"
	"ogdlab/sim/search"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// history serves losses that no running statistic sums up. It keeps each
// distinct row once with its count, so a repeating stream costs one period.
type history struct {
	source Source
	rows   [][]float64
	counts []float64
	index  map[uint64]int // from a row's hash; a clone builds its own on first use
	solver solver
}

// solver minimises Σ counts[i]·f(x; row i), starting from point.
type solver interface {
	minimise(h *history, point []float64) (value, gap float64)
}

func (h *history) Add(rows []float64) {
	if h.index == nil {
		h.index = make(map[uint64]int, len(h.counts))
		for i := range h.counts {
			h.index[vec.Hash(h.rows[i])] = i
		}
	}
	for row := range slices.Chunk(rows, h.source.Width) {
		key := vec.Hash(row)
		if i, seen := h.index[key]; seen && slices.Equal(h.rows[i], row) {
			h.counts[i]++
			continue
		}
		h.index[key] = len(h.counts)
		h.rows, h.counts = append(h.rows, h.source.keep(row)), append(h.counts, 1)
	}
}

func (h *history) Best(near, point []float64) (float64, bool) {
	copy(point, near)
	value, gap := h.solver.minimise(h, point)
	return value, gap <= tolerance(value)
}

func (h *history) Clone() Tracker {
	return &history{source: h.source, rows: slices.Clip(h.rows), counts: slices.Clone(h.counts), solver: h.solver}
}

func (h *history) Size() int { return len(h.counts) }

type predictiveSolver struct {
	loss *loss.Predictive
	set  set.Bounded
}

func (p predictiveSolver) minimise(h *history, point []float64) (value, gap float64) {
	floor := math.Inf(-1)
	if p.loss.Labelled {
		floor = 0
	}
	return newton{predictions{h, p.loss}, p.set, floor, 1}.minimise(point)
}

// predictions is the total of a predictive loss over a history.
type predictions struct {
	*history
	loss *loss.Predictive
}

func (p predictions) evaluate(x, grad, hessian []float64) float64 {
	ridge := p.loss.Ridge * floats.Sum(p.counts)
	total := ridge / 2 * vec.Dot(x, x)
	floats.ScaleTo(grad, ridge, x)
	clear(hessian)
	curvature := vec.NewOuterSum(hessian, len(x))
	for i, count := range p.counts {
		a, y := p.loss.Split(p.rows[i])
		value, slope, curve := p.loss.Link(vec.Dot(a, x), y)
		total += count * value
		floats.AddScaled(grad, count*slope, a)
		if hessian != nil {
			curvature.Add(a, count*curve)
		}
	}
	curvature.Flush()
	for i := 0; i < len(hessian); i += len(x) + 1 {
		hessian[i] += ridge
	}
	return total
}

// steady asks that no prediction move by more than ½. Each φ′ + φ″·⟨a, w⟩ is then
// the slope of some tangent to φ, which passes within φ″·⟨a, w⟩² of this point of it.
func (p predictions) steady(w []float64) bool {
	for i := range p.counts {
		if !(math.Abs(vec.Dot(w, p.rows[i])) <= 0.5) {
			return false
		}
	}
	return true
}

type customSolver struct {
	loss *loss.Custom
	set  set.Bounded
}

func (c customSolver) minimise(h *history, point []float64) (value, gap float64) {
	// Each part of the set that branch and bound looks at costs a pass over the rows.
	budget := min(max(4_000_000/len(h.counts), 1500), 20_000)
	return c.loss.Minimise(c.total(h), c.set, budget, point)
}

// total is the loss of all the rows of a history.
func (c customSolver) total(h *history) search.Objective {
	one := make([]float64, c.set.Dim())
	at := func(x, grad []float64) float64 {
		total := 0.0
		clear(grad)
		for i, count := range h.counts {
			total += count * c.loss.Eval(x, h.rows[i], one)
			for j := range grad {
				grad[j] += count * one[j]
			}
		}
		return total
	}
	over := func(lower, upper []float64) (total search.Enclosure) {
		for i, count := range h.counts {
			total.Add(count, c.loss.Enclose(lower, upper, h.rows[i]))
		}
		return total
	}
	return search.Objective{At: at, Over: over}
}

// searched is the history of a formula that is not proved convex.
type searched struct{ *history }

func (s searched) Clone() Tracker { return searched{s.history.Clone().(*history)} }

func (s searched) Challenge(rivals [][]float64, loss float64, point []float64) float64 {
	solver := s.solver.(customSolver)
	inside := slices.DeleteFunc(rivals, func(x []float64) bool { return !set.Holds(solver.set, x) })
	loss, better := search.Among(solver.total(s.history), inside, loss)
	copy(point, better)
	return loss
}
