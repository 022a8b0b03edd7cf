package hindsight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// Hinge is the method for f(x) = max(0, 1 − y⟨a, x⟩) + (ridge/2)‖x‖².
func Hinge(s set.Bounded, ridge float64, source Source) Method {
	method := fromHistory(source, s.Dim(), func() Tracker {
		return &hinge{history: &history{source: source}, set: s, ridge: ridge}
	})
	method.Peak += 130 * float64(source.Distinct)
	return method
}

type hinge struct {
	*history
	set     set.Bounded
	ridge   float64
	atLeast float64 // a lower bound on the best loss. No loss is negative, so it stands as rows are added

	last []float64 // the latest best point, or nil
	paid float64   // its total loss
}

// problem is the total loss of some rows.
func (h *hinge) problem(rows [][]float64, counts []float64) hingeProblem {
	return hingeProblem{
		rows: rows, counts: counts, set: h.set, ridge: h.ridge * floats.Sum(counts), pull: make([]float64, h.set.Dim()),
	}
}

func (h *hinge) Add(rows []float64) {
	h.history.Add(rows)
	if h.last != nil {
		h.paid += h.problem(h.source.each(rows)).total(h.last)
	}
}

// Best keeps the last best point for as long as new rows clear its margin.
func (h *hinge) Best(near, point []float64) (float64, bool) {
	if h.last == nil || h.paid-h.atLeast > tolerance(h.paid)/2 {
		h.last = slices.Clone(near)
		h.set.Project(h.last)
		h.paid = h.improve(h.last)
	}
	copy(point, h.last)
	return h.paid, h.paid-h.atLeast <= tolerance(h.paid)
}

// improve moves point to the best. Where many lose nothing, that is the shortest, which has the widest margin.
func (h *hinge) improve(point []float64) float64 {
	whole := h.problem(h.rows, h.counts)
	value := whole.total(point)
	if value <= tolerance(0)/2 || h.set.Diameter(nil) == 0 {
		h.atLeast = max(0, value-tolerance(0)/2)
		return value
	}
	value, h.atLeast = whole.solve(point, value, h.atLeast)
	if value <= tolerance(0) && h.ridge == 0 {
		// So light a ridge never pays for a shortfall, since the rows' weights then sum to at most ¼.
		widest, shortest := whole, slices.Clone(point)
		widest.ridge = 1 / (4 * vec.Dot(point, point))
		widest.solve(shortest, widest.total(shortest), 0)
		if total := whole.total(shortest); total <= tolerance(0)/2 {
			value = total
			copy(point, shortest)
		}
	}
	return value
}

// solve improves on a point that loses value, and on a lower bound. It minimises over the rows
// that are nearest their kink, and takes more of them until that settles the whole.
func (p hingeProblem) solve(point []float64, value, atLeast float64) (least, bound float64) {
	for size, all := 8*len(point), false; !all && value-atLeast > tolerance(value)/5; size *= 3 {
		part, x := p.about(point, size), slices.Clone(point)
		all = len(part.rows) == len(p.rows)
		atLeast = max(atLeast, part.minimise(x))
		if total := p.total(x); total < value {
			value = total
			copy(point, x)
		}
	}
	return value, atLeast
}

func (h *hinge) Clone() Tracker { return &hinge{history: h.clone(), set: h.set, ridge: h.ridge} }

// about keeps roughly the given number of rows, those nearest their kink at x. Each other row keeps only
// the straight piece that x is on. So the result is never above the whole, and equals it around x.
func (p hingeProblem) about(x []float64, size int) hingeProblem {
	if 2*size >= len(p.rows) {
		return p
	}
	shortfalls := make([]float64, len(p.rows))
	var sample []float64
	stride := max(1, size/16)
	for i := range p.rows {
		shortfalls[i] = 1 - p.margin(i, x)
		if i%stride == 0 {
			sample = append(sample, math.Abs(shortfalls[i]))
		}
	}
	slices.Sort(sample)
	reach := max(sample[size/stride], 1e-6) // rows that stand on their kink are all kept

	part := hingeProblem{set: p.set, ridge: p.ridge, pull: make([]float64, len(x))}
	for i, shortfall := range shortfalls {
		if shortfall > reach {
			part.owed += p.counts[i]
			floats.AddScaled(part.pull, p.counts[i]*p.label(i), p.rows[i][:len(x)])
		} else if shortfall >= -reach {
			part.rows, part.counts = append(part.rows, p.rows[i]), append(part.counts, p.counts[i])
		}
	}
	return part
}
