package set

import (
	"math"
	"slices"

	"ogdlab/sim/param"
	"ogdlab/sim/vec"
)

var boxKind = Kind{
	Name: "box", Label: "box", Definition: "lower ≤ x ≤ upper", Diameter: "‖upper − lower‖",
	Keys:      []param.Key{param.Lower, param.Upper},
	Separable: true,
	Symmetric: true,
	Build: func(v param.Values, _ []float64) (Set, error) {
		lower, upper, err := v.Corners("set")
		return &Box{Lower: lower, Upper: upper}, err
	},
	Sample: func(near []float64, size func() float64) param.Values {
		upper := slices.Clone(near)
		for i := range upper {
			upper[i] += size()
		}
		return param.Values{param.Lower.Name: near, param.Upper.Name: upper}
	},
}

// Box is the set Lower ≤ x ≤ Upper.
type Box struct{ Lower, Upper []float64 }

func (*Box) Kind() *Kind                        { return &boxKind }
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

func (b *Box) Holds(x []float64) bool {
	room := rounding(b.Diameter(nil), x)
	for i, v := range x {
		if !(v >= b.Lower[i]-room && v <= b.Upper[i]+room) {
			return false
		}
	}
	return true
}

func (b *Box) Outline() [][]float64 {
	return [][]float64{b.Lower, {b.Upper[0], b.Lower[1]}, b.Upper, {b.Lower[0], b.Upper[1]}}
}

func (b *Box) Resized(diameter float64) param.Values {
	lower := Middle(b)
	upper := Middle(b)
	old := b.Diameter(nil)
	for i := range lower {
		share := 1 / math.Sqrt(float64(len(lower))) // a box that is one point grows into a cube
		if old > 0 {
			share = b.Width(i) / old
		}
		lower[i] -= share * diameter / 2
		upper[i] += share * diameter / 2
	}
	return param.Values{param.Lower.Name: lower, param.Upper.Name: upper}
}
