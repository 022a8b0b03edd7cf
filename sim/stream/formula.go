package stream

import (
	"errors"
	"slices"
	"strconv"

	"ogdlab/sim/param"
)

var formulaKind = Kind{
	Name: "formula", Definition: "One [formula](formulas.md) a coordinate, of `t`, `T`, `x` and random draws",
	Keys:     []param.Key{Values},
	Compiled: true,
	Width:    func(v param.Values) int { return len(formulas(v)) },
	Build: func(v param.Values, c Context) (Stream, error) {
		if formulas(v) == nil {
			return nil, errors.New(`a formula stream needs stream.values, one formula a coordinate, such as ["sin(t/10)"]`)
		}
		return c.Compile(formulas(v))
	},
}

// formulas returns the stream's texts; plain numbers are formulas too.
func formulas(v param.Values) []string {
	values := v.Series(Values)
	texts := slices.Clone(values.Formulas)
	for _, number := range slices.Concat(values.Rows...) {
		texts = append(texts, strconv.FormatFloat(number, 'g', -1, 64))
	}
	return texts
}
