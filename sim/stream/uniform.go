package stream

import "ogdlab/sim/chance"

// Uniform draws each coordinate independently between Lower and Upper.
type Uniform struct {
	Lower, Upper []float64
	Source       chance.Source
}

func (u *Uniform) Width() int { return len(u.Lower) }
func (*Uniform) Reacts() bool { return false }
func (*Uniform) Random() bool { return true }

func (u *Uniform) Rows(first int, _, out []float64) {
	width, source := u.Width(), u.Source
	before := uint64(first-1) * uint64(width)
	for j, low := range u.Lower {
		span := u.Upper[j] - low
		for i := j; i < len(out); i += width {
			out[i] = low + span*source.Uniform(before+uint64(i))
		}
	}
}
