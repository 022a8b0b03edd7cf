package hindsight

import "slices"

// middle finds the two central values of a growing collection. They lie in a
// short sorted window between two heaps, so that most insertions are one push
// and the heaps are popped only when the centre drifts out of the window.
type middle struct {
	window []float64
	sides  [2]heap // the values below the window, negated, and those above it
}

const windowSize = 128

func newMiddle(capacity int) *middle {
	return &middle{sides: [2]heap{make(heap, 0, capacity/2+1), make(heap, 0, capacity/2+1)}}
}

func (m *middle) insert(v float64) {
	if len(m.window) < windowSize {
		m.admit(v)
		return
	}
	first, last := m.window[0], m.window[windowSize-1]
	side, inside := 0, 0
	if v >= last {
		side = 1
	}
	if v > first {
		inside = 1
	}
	if inside > side { // taken as one rare branch, since the side is a coin toss
		m.admit(v)
		return
	}
	m.sides[side].push(v * float64(2*side-1))
}

// admit sorts v into the window, and evicts the end farther from the centre.
func (m *middle) admit(v float64) {
	at, _ := slices.BinarySearch(m.window, v)
	m.window = slices.Insert(m.window, at, v)
	if len(m.window) <= windowSize {
		return
	}
	if len(m.sides[0]) < len(m.sides[1]) {
		m.sides[0].push(-m.window[0])
		m.window = slices.Delete(m.window, 0, 1)
	} else {
		m.sides[1].push(m.window[windowSize])
		m.window = m.window[:windowSize]
	}
}

// pair returns the two central values of an even number of values.
func (m *middle) pair() []float64 {
	for {
		upper := (len(m.sides[1]) + len(m.window) - len(m.sides[0])) / 2
		switch {
		case upper < 1:
			m.admit(-m.sides[0].pop())
		case upper >= len(m.window):
			m.admit(m.sides[1].pop())
		default:
			return m.window[upper-1 : upper+1]
		}
	}
}

// heap is a min-heap with eight children a node, which keeps pushes short.
// container/heap would box each value and call through an interface.
type heap []float64

const fanOut = 8

func (h *heap) push(v float64) {
	*h = append(*h, v)
	values, at := *h, uint(len(*h)-1)
	for at > 0 {
		parent := (at - 1) / fanOut
		if !(v < values[parent]) {
			break
		}
		values[at], at = values[parent], parent
	}
	values[at] = v
}

func (h *heap) pop() float64 {
	values, last := *h, len(*h)-1
	top := values[0]
	v := values[last]
	at := 0
	for first := 1; first < last; first = at*fanOut + 1 {
		least := first
		for child := first + 1; child < min(first+fanOut, last); child++ {
			if values[child] < values[least] {
				least = child
			}
		}
		if !(values[least] < v) {
			break
		}
		values[at], at = values[least], least
	}
	values[at], *h = v, values[:last]
	return top
}
