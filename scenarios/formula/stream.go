package formula

import (
	"fmt"
	"maps"
	"math"

	"ogdlab/sim/chance"
)

// Stream makes each round's row from one formula a coordinate. It is safe for concurrent use.
type Stream struct {
	steps          []step // each after the coordinates it uses
	reacts, random bool
}

// step fills one coordinate of a row.
type step struct {
	index int
	tree  *node
	eval  valueFunc
}

type valueFunc func(t int, x, row []float64) float64

// ParseStream compiles the formulas of a row, for a learner whose point has dim coordinates.
// In each, i is the number of its coordinate.
func ParseStream(texts []string, dim int, constants map[string]float64, seed uint64) (*Stream, error) {
	if len(texts) == 0 || len(texts) > maxIndex {
		return nil, fmt.Errorf("a stream has %d formulas; give from 1 to %d, one for each coordinate of the row",
			len(texts), maxIndex)
	}
	trees := make([]*node, len(texts))
	for i, text := range texts {
		var err *Error
		known := map[string]float64{"i": float64(i + 1)}
		if _, taken := findName(constants, "i"); taken { // a dial of that name wins
			clear(known)
		}
		maps.Copy(known, constants)
		trees[i], err = (scope{dim: dim, width: len(texts), constants: known, stream: true}).parse(text)
		if err != nil {
			return nil, err.inFormula(i, len(texts))
		}
	}
	order, err := dependencyOrder(trees)
	if err != nil {
		return nil, err
	}
	s := &Stream{}
	for _, i := range order {
		draws := drawSites{source: chance.New(seed).Fork(uint64(i))}
		s.steps = append(s.steps, step{i, trees[i], compileValue(trees[i], &draws)})
		s.reacts = s.reacts || len(trees[i].mentions(xNode)) > 0
		s.random = s.random || draws.count > 0
	}
	return s, nil
}

func (e *Error) inFormula(index, count int) *Error {
	if count > 1 {
		e.Coordinate = index + 1
	}
	return e
}

// dependencyOrder lists the coordinates so that each follows those it uses.
func dependencyOrder(trees []*node) ([]int, *Error) {
	var order []int
	started, done := make([]bool, len(trees)), make([]bool, len(trees))
	var visit func(i int) *Error
	visit = func(i int) *Error {
		if done[i] {
			return nil
		}
		started[i] = true
		for _, used := range trees[i].mentions(zNode) {
			if started[used.index] && !done[used.index] {
				return errorAt(used.column, "z%d is defined in terms of itself; write it from t, x, draws or other coordinates",
					used.index+1).inFormula(i, len(trees))
			}
			if err := visit(used.index); err != nil {
				return err
			}
		}
		done[i], order = true, append(order, i)
		return nil
	}
	for i := range trees {
		if err := visit(i); err != nil {
			return nil, err
		}
	}
	return order, nil
}

// Width is the number of coordinates in a row.
func (s *Stream) Width() int { return len(s.steps) }

// Reacts reports whether a row depends on the learner's point.
func (s *Stream) Reacts() bool { return s.reacts }

// Random reports whether a row depends on the seed.
func (s *Stream) Random() bool { return s.random }

// Rows fills out with the rows of rounds first, first+1, …, counted from 1.
// A row depends only on the seed, its round and x, which may be nil unless the stream reacts.
func (s *Stream) Rows(first int, x, out []float64) {
	for t, width := first, s.Width(); len(out) >= width; t, out = t+1, out[width:] {
		for _, step := range s.steps {
			out[step.index] = step.eval(t, x, out)
		}
	}
}

// Range encloses the rows of rounds 1 to rounds for every x in a box. A bound
// is infinite where none is found, and both are where a value may be undefined.
func (s *Stream) Range(rounds int, xLower, xUpper []float64) (lower, upper []float64) {
	row := make([]interval, s.Width())
	var enclose func(n *node) interval
	enclose = func(n *node) interval {
		switch n.kind {
		case numberNode:
			return point(n.value)
		case xNode:
			return interval{lo: xLower[n.index], hi: xUpper[n.index]}
		case zNode:
			return row[n.index]
		case roundNode:
			return interval{lo: 1, hi: float64(max(1, rounds)), whole: true}
		}
		return n.op.enclose(enclose(n.a), enclose(n.b))
	}
	lower, upper = make([]float64, len(row)), make([]float64, len(row))
	for _, step := range s.steps {
		span := enclose(step.tree)
		row[step.index] = span
		if span.undefined() {
			span = interval{lo: math.Inf(-1), hi: math.Inf(1)}
		}
		lower[step.index], upper[step.index] = span.lo, span.hi
	}
	return lower, upper
}

// drawSites gives each draw written in a formula a source of its own.
type drawSites struct {
	source chance.Source
	count  uint64
}

func (d *drawSites) next() chance.Source {
	d.count++
	return d.source.Fork(d.count)
}

func compileValue(n *node, draws *drawSites) valueFunc {
	switch index, value := n.index, n.value; n.kind {
	case numberNode:
		return func(int, []float64, []float64) float64 { return value }
	case xNode:
		return func(_ int, x, _ []float64) float64 { return x[index] }
	case zNode:
		return func(_ int, _, row []float64) float64 { return row[index] }
	case roundNode:
		return func(t int, _, _ []float64) float64 { return float64(t) }
	}
	a, b := compileValue(n.a, draws), compileValue(n.b, draws)
	if n.isDraw() {
		draw, source := n.op.draw, draws.next()
		return func(t int, x, row []float64) float64 {
			u := max(source.Uniform(uint64(t)), 0x1p-53) // the normal quantile at 0 is infinite
			return draw(u, a(t, x, row), b(t, x, row))
		}
	}
	op := n.op.value
	if n.b.kind == numberNode {
		b := n.b.value
		return func(t int, x, row []float64) float64 { return op(a(t, x, row), b) }
	}
	return func(t int, x, row []float64) float64 { return op(a(t, x, row), b(t, x, row)) }
}
