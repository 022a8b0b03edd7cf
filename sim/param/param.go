// Package param lets a kind of set, loss or stream declare its keys in a scenario file, and read their values.
package param

import (
	"fmt"
	"maps"
)

// Type is what a key holds.
type Type uint8

// The types, with the Go type of their values.
const (
	Number Type = iota // float64
	Vector             // []float64
	Rows               // [][]float64
	Text               // string
	Either             // Series
)

// Series is some rows of numbers, or else some formulas.
type Series struct {
	Rows     [][]float64
	Formulas []string
}

// Key is one key of a table. Kinds that share a name share its type.
type Key struct {
	Name    string
	Type    Type
	Default float64 // of a Number
}

// Values holds what a file gives for its keys, by name. It is never changed: With returns another.
type Values map[string]any

// Has reports whether the key is given.
func (v Values) Has(key Key) bool { return v[key.Name] != nil }

// Number returns a number, or the key's default.
func (v Values) Number(key Key) float64 {
	if !v.Has(key) {
		return key.Default
	}
	return get[float64](v, key)
}

// Vector returns a list of numbers, or nil.
func (v Values) Vector(key Key) []float64 { return get[[]float64](v, key) }

// Rows returns a list of rows, or nil.
func (v Values) Rows(key Key) [][]float64 { return get[[][]float64](v, key) }

// Text returns a text, or "".
func (v Values) Text(key Key) string { return get[string](v, key) }

// Series returns rows or formulas, or neither.
func (v Values) Series(key Key) Series { return get[Series](v, key) }

func get[T any](v Values, key Key) T {
	value, _ := v[key.Name].(T)
	return value
}

// With returns the values with one replaced or, for nil, removed.
func (v Values) With(key Key, value any) Values {
	changed := Values{}
	maps.Copy(changed, v)
	changed[key.Name] = value
	if value == nil {
		delete(changed, key.Name)
	}
	if len(changed) == 0 {
		return nil
	}
	return changed
}

// The two corners of a box, for any table that has one.
var (
	Lower = Key{Name: "lower", Type: Vector}
	Upper = Key{Name: "upper", Type: Vector}
)

// Corners returns the values of Lower and Upper in the named table, if they make a box.
func (v Values) Corners(table string) (lower, upper []float64, err error) {
	lower, upper = v.Vector(Lower), v.Vector(Upper)
	if lower == nil || len(lower) != len(upper) {
		return nil, nil, fmt.Errorf("%[1]s.lower and %[1]s.upper are both needed, as lists of the same length", table)
	}
	for i := range lower {
		if lower[i] > upper[i] {
			return nil, nil, fmt.Errorf("%[1]s.lower is above %[1]s.upper in coordinate %d: %g > %g",
				table, i+1, lower[i], upper[i])
		}
	}
	return lower, upper, nil
}
