package hindsight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/chance"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// history serves losses that no running statistic sums up. It keeps each
// distinct row once with its count, so a repeating stream costs one period.
type history struct {
	width        int
	rows, counts []float64
	index        map[uint64]int // from a row's hash; a clone builds its own on first use
	solver       solver
}

// solver minimises Σ counts[i]·f(x; row i), starting from point.
type solver interface {
	minimise(h *history, point []float64) (value, gap float64)
}

func hash(row []float64) uint64 {
	sum := uint64(0)
	for i, v := range row {
		sum += chance.Source(math.Float64bits(v)).Bits(uint64(i))
	}
	return sum
}

func (h *history) row(i int) []float64 { return h.rows[i*h.width : (i+1)*h.width] }

func (h *history) Add(rows []float64) {
	if h.index == nil {
		h.index = make(map[uint64]int, len(h.counts))
		for i := range h.counts {
			h.index[hash(h.row(i))] = i
		}
	}
	for row := range slices.Chunk(rows, h.width) {
		key := hash(row)
		if i, seen := h.index[key]; seen && slices.Equal(h.row(i), row) {
			h.counts[i]++
			continue
		}
		h.index[key] = len(h.counts)
		h.rows, h.counts = append(h.rows, row...), append(h.counts, 1)
	}
}

func (h *history) Best(near, point []float64) (float64, bool) {
	copy(point, near)
	value, gap := h.solver.minimise(h, point)
	return value, gap <= tolerance(value)
}

func (h *history) Clone() Tracker {
	return &history{width: h.width, rows: slices.Clip(h.rows), counts: slices.Clone(h.counts), solver: h.solver}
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
		a, y := p.loss.Split(p.row(i))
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
		if !(math.Abs(vec.Dot(w, p.row(i))) <= 0.5) {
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
	one := make([]float64, len(point))
	return c.loss.Minimise(func(x, grad []float64) float64 {
		total := 0.0
		clear(grad)
		for i, count := range h.counts {
			total += count * c.loss.Eval(x, h.row(i), one)
			for j := range grad {
				grad[j] += count * one[j]
			}
		}
		return total
	}, c.set, point)
}
