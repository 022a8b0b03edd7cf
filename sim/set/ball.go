package set

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/param"
	"ogdlab/sim/vec"
)

var ballKind = Kind{
	Name: "ball", Label: "ball", Definition: "‖x − center‖ ≤ radius; the centre is by default the origin",
	Diameter:  "2·radius",
	Keys:      []param.Key{Radius, Center},
	Symmetric: true,
	Build: func(v param.Values, start []float64) (Set, error) {
		center, radius, err := sphereOf("ball", v, len(start))
		return &Ball{Center: center, Radius: radius}, err
	},
	Sample: sampleSphere,
}

// Ball is the set ‖x − Center‖ ≤ Radius.
type Ball struct {
	Center []float64
	Radius float64
}

func (*Ball) Kind() *Kind           { return &ballKind }
func (b *Ball) Dim() int            { return len(b.Center) }
func (b *Ball) Width(int) float64   { return 2 * b.Radius }
func (b *Ball) Comparator() Bounded { return b }

func (b *Ball) Diameter(weights []float64) float64 {
	return 2 * b.Radius * slices.Max(orOnes(weights, b.Dim()))
}

func (b *Ball) Bounds() (lower, upper []float64) {
	lower, upper = slices.Clone(b.Center), slices.Clone(b.Center)
	floats.AddConst(-b.Radius, lower)
	floats.AddConst(b.Radius, upper)
	return lower, upper
}

func (b *Ball) Project(x []float64) bool {
	square := vec.SquaredDistance(x, b.Center)
	if square <= b.Radius*b.Radius {
		return false
	}
	distance := math.Sqrt(square)
	if square > math.MaxFloat64 {
		distance = floats.Distance(x, b.Center, 2)
	}
	shrink := b.Radius / distance
	for i, c := range b.Center {
		x[i] = c + (x[i]-c)*shrink
	}
	return true
}

// ProjectIn solves u_i = v_i·h_i/(h_i + λ) with ‖u‖ = Radius, where v = x − Center.
// 1/‖u‖ is concave in λ, so Newton's method climbs to the root from below.
func (b *Ball) ProjectIn(h, x []float64) bool {
	if vec.SquaredDistance(x, b.Center) <= b.Radius*b.Radius {
		return false
	}
	if b.Radius == 0 {
		return b.Project(x)
	}
	// At this λ no |u_i| exceeds the radius, and the root is not below it.
	λ := 0.0
	for i, c := range b.Center {
		λ = max(λ, math.Abs(x[i]-c)*h[i]/b.Radius-h[i])
	}
	for range 100 {
		square, slope := 0.0, 0.0
		for i, c := range b.Center {
			inverse := 1 / (h[i] + λ)
			u := (x[i] - c) * h[i] * inverse / b.Radius
			square += u * u
			slope += u * u * inverse
		}
		excess := math.Sqrt(square) - 1
		if !(excess > 1e-14) {
			break
		}
		λ += excess * square / slope
	}
	for i, c := range b.Center {
		x[i] = c + (x[i]-c)*h[i]/(h[i]+λ)
	}
	b.Project(x)
	return true
}

func (b *Ball) Range(z []float64) (low, high float64) {
	middle, spread := vec.Dot(z, b.Center), b.Radius*vec.Norm(z)
	return middle - spread, middle + spread
}

func (b *Ball) MinLinear(z, near, out []float64) float64 {
	length := vec.Norm(z)
	if length == 0 {
		copy(out, near)
		b.Project(out)
		return 0
	}
	atCenter := 0.0
	for i, c := range b.Center {
		out[i] = c - b.Radius*(z[i]/length)
		atCenter += c * z[i]
	}
	return atCenter - b.Radius*length
}

// Farthest breaks the tie at the centre along the first coordinate, downwards.
func (b *Ball) Farthest(x, out []float64) {
	floats.SubTo(out, x, b.Center)
	if vec.Norm(out) == 0 {
		out[0] = 1
	}
	b.MinLinear(out, x, out)
}

func (b *Ball) Reach(lower, upper []float64) float64 {
	gap := make([]float64, b.Dim())
	for i, c := range b.Center {
		gap[i] = farSide(c, lower[i], upper[i])
	}
	return vec.Norm(gap) + b.Radius
}

func (b *Ball) Sphere() (center []float64, radius float64) { return b.Center, b.Radius }

func (b *Ball) Holds(x []float64) bool {
	return floats.Distance(x, b.Center, 2) <= b.Radius+rounding(b.Radius, x)
}

func (b *Ball) Outline() (corners [][]float64) {
	const sides = 96
	for k := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / sides)
		corners = append(corners, []float64{b.Center[0] + b.Radius*cos, b.Center[1] + b.Radius*sin})
	}
	return corners
}

func (*Ball) Resized(diameter float64) param.Values { return param.Values{Radius.Name: diameter / 2} }
