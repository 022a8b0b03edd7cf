// Package vec holds the few vector operations of the round loop. Short vectors
// take a plain loop, which beats a call into gonum's assembly.
package vec

import (
	"math"

	"ogdlab/sim/chance"

	"gonum.org/v1/gonum/floats"
)

// long is the length from which gonum's kernels are the faster.
const long = 12

// Dot returns ⟨a, b⟩ over the length of a.
func Dot(a, b []float64) float64 {
	b = b[:len(a)]
	if len(a) >= long {
		return floats.Dot(a, b)
	}
	sum := 0.0
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}

// Dots writes the inner product of each pair of vectors of length d, which lie end to end in a and b.
func Dots(out, a, b []float64, d int) {
	if d >= long {
		for i := range out {
			out[i] = floats.Dot(a[i*d:][:d], b[i*d:][:d])
		}
		return
	}
	clear(out)
	b = b[:len(a)]
	for j := range d { // a coordinate at a time, so that the inner loop is long
		at := j
		for i := range out {
			out[i] += a[at] * b[at]
			at += d
		}
	}
}

// AddAll adds to sum each of the vectors that lie end to end in rows, in order.
func AddAll(sum, rows []float64) {
	if len(sum) >= long {
		for ; len(rows) > 0; rows = rows[len(sum):] {
			floats.Add(sum, rows[:len(sum)])
		}
		return
	}
	for j, total := range sum {
		for i := j; i < len(rows); i += len(sum) {
			total += rows[i]
		}
		sum[j] = total
	}
}

// Norm returns ‖a‖₂, also where the squares overflow or underflow.
func Norm(a []float64) float64 {
	if square := Dot(a, a); square > 1e-280 && square < 1e280 {
		return math.Sqrt(square)
	}
	return floats.Norm(a, 2)
}

// SquaredDistance returns ‖a − b‖².
func SquaredDistance(a, b []float64) float64 {
	b = b[:len(a)]
	sum := 0.0
	for i, v := range a {
		sum += (v - b[i]) * (v - b[i])
	}
	return sum
}

// Clamp returns the point of [low, high] nearest v.
func Clamp(v, low, high float64) float64 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}

// Finite reports whether no value is infinite or NaN.
func Finite(values ...float64) bool {
	for _, v := range values {
		// Not v − v ≠ 0: on arm64 that fuses with the product that made v, and leaves its rounding error.
		if !(math.Abs(v) <= math.MaxFloat64) {
			return false
		}
	}
	return true
}

// Filled returns n copies of v.
func Filled(n int, v float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = v
	}
	return out
}

// Hash mixes the bits of a vector into one number.
func Hash(v []float64) uint64 {
	sum := uint64(0)
	for i, value := range v {
		sum += chance.Source(math.Float64bits(value)).Bits(uint64(i))
	}
	return sum
}
