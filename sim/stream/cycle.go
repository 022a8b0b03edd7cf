package stream

import (
	"errors"
	"fmt"
	"slices"

	"ogdlab/sim/param"
)

var first = param.Key{Name: "first", Type: param.Rows}

var cycleKind = Kind{
	Name: "cycle", Definition: "The rows of `first` once, then those of `values` again and again",
	Keys: []param.Key{first, Values},
	Width: func(v param.Values) int {
		if rows := v.Series(Values).Rows; rows != nil {
			return len(rows[0])
		}
		return 0
	},
	Build: buildCycle,
}

func buildCycle(v param.Values, _ Context) (Stream, error) {
	opening, repeated := v.Rows(first), v.Series(Values).Rows
	if repeated == nil {
		return nil, errors.New(`a cycle needs stream.values, rows of numbers such as [[1], [-1]]; for formulas, set stream.kind = "formula"`)
	}
	rows, width := slices.Concat(opening, repeated), len(repeated[0])
	if at := slices.IndexFunc(rows, func(row []float64) bool { return len(row) != width }); at >= 0 {
		key := "stream.first"
		if at >= len(opening) {
			key, at = "stream.values", at-len(opening)
		}
		return nil, fmt.Errorf("row %d of %s is not as long as the first row of stream.values, which has %d",
			at+1, key, width)
	}
	return NewCycle(slices.Concat(rows...), width, len(opening)), nil
}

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
