package set

import "ogdlab/sim/vec"

// Box is the set Lower ≤ x ≤ Upper.
type Box struct{ Lower, Upper []float64 }

func (*Box) Kind() string                       { return "box" }
func (b *Box) Dim() int                         { return len(b.Lower) }
func (b *Box) Width(i int) float64              { return b.Upper[i] - b.Lower[i] }
func (b *Box) Comparator() Bounded              { return b }
func (b *Box) Bounds() (lower, upper []float64) { return b.Lower, b.Upper }

func (b *Box) Diameter(weights []float64) float64 {
	diagonal := make([]float64, b.Dim())
	for i, w := range orOnes(weights, b.Dim()) {
		diagonal[i] = w * b.Width(i)
	}
	return vec.Norm(diagonal)
}

func (b *Box) Project(x []float64) bool {
	lower, upper := b.Lower[:len(x)], b.Upper[:len(x)]
	moved := false
	for i, v := range x {
		if v < lower[i] {
			x[i], moved = lower[i], true
		} else if v > upper[i] {
			x[i], moved = upper[i], true
		}
	}
	return moved
}

// ProjectIn ignores h: on a box the coordinates are independent.
func (b *Box) ProjectIn(_, x []float64) bool { return b.Project(x) }

func (b *Box) Range(z []float64) (low, high float64) {
	for i, v := range z {
		low += min(v*b.Lower[i], v*b.Upper[i])
		high += max(v*b.Lower[i], v*b.Upper[i])
	}
	return low, high
}

func (b *Box) MinLinear(z, near, out []float64) float64 {
	least := 0.0
	for i, v := range z {
		switch {
		case v > 0:
			out[i] = b.Lower[i]
		case v < 0:
			out[i] = b.Upper[i]
		default:
			out[i] = vec.Clamp(near[i], b.Lower[i], b.Upper[i])
		}
		least += v * out[i]
	}
	return least
}

func (b *Box) Farthest(x, out []float64) {
	for i, v := range x {
		if v < (b.Lower[i]+b.Upper[i])/2 {
			out[i] = b.Upper[i]
		} else {
			out[i] = b.Lower[i]
		}
	}
}

func (b *Box) Reach(lower, upper []float64) float64 {
	gap := make([]float64, b.Dim())
	for i := range gap {
		gap[i] = max(upper[i]-b.Lower[i], b.Upper[i]-lower[i])
	}
	return vec.Norm(gap)
}
