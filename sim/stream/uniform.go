package stream

import (
	"ogdlab/sim/chance"
	"ogdlab/sim/param"
)

var uniformKind = Kind{
	Name: "uniform", Definition: "Drawn uniformly between them",
	Keys:  []param.Key{param.Lower, param.Upper},
	Width: func(v param.Values) int { return len(v.Vector(param.Lower)) },
	Build: func(v param.Values, c Context) (Stream, error) {
		lower, upper, err := v.Corners("stream")
		return &Uniform{Lower: lower, Upper: upper, Source: c.Chance}, err
	},
}

// Uniform draws each coordinate independently between Lower and Upper.
type Uniform struct {
	Lower, Upper []float64
	Source       chance.Source
}

func (u *Uniform) Width() int { return len(u.Lower) }
func (*Uniform) Reacts() bool { return false }
func (*Uniform) Random() bool { return true }

func (u *Uniform) Rows(first int, _, out []float64) {
	lower := u.Lower
	upper := u.Upper[:len(u.Lower)]
	source := u.Source
	before, j := uint64(first-1)*uint64(len(lower)), 0
	for i := range out {
		out[i] = lower[j] + (upper[j]-lower[j])*source.Uniform(before+uint64(i))
		j++
		if j == len(lower) {
			j = 0
		}
	}
}

func (u *Uniform) Box() (lower, upper []float64) { return u.Lower, u.Upper }
