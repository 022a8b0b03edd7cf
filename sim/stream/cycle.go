package stream

// Cycle plays its opening rows once, then the others again and again.
type Cycle struct {
	rows           []float64
	width, opening int
}

// NewCycle takes rows end to end, of which the first opening are played once.
func NewCycle(rows []float64, width, opening int) *Cycle { return &Cycle{rows, width, opening} }

func (c *Cycle) Width() int         { return c.width }
func (*Cycle) Reacts() bool         { return false }
func (*Cycle) Random() bool         { return false }
func (c *Cycle) Listing() []float64 { return c.rows }

func (c *Cycle) Rows(first int, _, out []float64) {
	row, repeated := first-1, c.rows[c.opening*c.width:]
	if row >= c.opening {
		row = c.opening + (row-c.opening)%(len(repeated)/c.width)
	}
	out = out[copy(out, c.rows[row*c.width:]):]
	// Whole periods are doubled in place, so a short cycle costs few copies.
	for filled := copy(out, repeated); filled < len(out); {
		filled += copy(out[filled:], out[:filled])
	}
}
