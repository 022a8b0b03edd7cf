package loss

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ogdlab/sim/search"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// UndefinedError reports a point of the set where a formula has no finite value.
type UndefinedError struct {
	X, Row []float64
	Round  int  // where the formula uses t
	Near   bool // the value grows without limit towards X
}

func (e *UndefinedError) Error() string {
	where := "is undefined at"
	if e.Near {
		where = "grows without limit near"
	}
	text := fmt.Sprintf("the loss %s x = %s", where, Tuple(e.X))
	if len(e.Row) > 0 {
		text += ", z = " + Tuple(e.Row)
	}
	if e.Round > 0 {
		text += fmt.Sprint(", t = ", e.Round)
	}
	return text + "; change the formula, or choose a set without that point"
}

// Tuple writes a point for a message.
func Tuple(values []float64) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = strconv.FormatFloat(v, 'g', 6, 64)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// Examine tries f on a grid over s with each of the sample rows. It reports a
// point where f is undefined and estimates G. With no proof that f is convex,
// it searches for a witness that it is not.
func Examine(f Function, text string, proof Proof, s set.Bounded, rows [][]float64) (*Custom, error) {
	e := examiner{
		Custom: &Custom{Function: f, Text: text, Proof: proof}, set: s, grad: make([]float64, s.Dim()), side: search.Side(s),
	}
	e.points, e.cell = search.Grid(s, e.side)
	e.values = make([]float64, len(e.points))
	var steepRow, steepPoint []float64
	for _, row := range rows {
		for k, x := range e.points {
			e.values[k] = f.Eval(x, row, e.grad)
			if !vec.Finite(e.values[k]) {
				return nil, &UndefinedError{X: x, Row: row}
			}
			if slope := e.slope(); slope > e.steepest || steepPoint == nil {
				e.steepest = slope
				steepRow = row
				steepPoint = x
			}
		}
		if proof == Unproved {
			e.seekWitness(row)
		}
	}
	for _, row := range rows {
		if proof == Unproved && e.Witness == nil {
			e.seekUnderTangents(row)
		}
	}
	if err := e.climb(slices.Clone(steepPoint), steepRow); err != nil {
		return nil, err
	}
	return e.Custom, nil
}

type examiner struct {
	*Custom
	set                set.Bounded
	side               int
	points             [][]float64
	cell, values, grad []float64
	bulge              float64 // how far the witness's graph rises above its chord
}

// slope is the length of the last gradient, +Inf where that is undefined.
func (e *examiner) slope() float64 {
	if !vec.Finite(e.grad...) {
		return math.Inf(1)
	}
	return vec.Norm(e.grad)
}

// seekWitness tries chords of every length between grid points, along the axes
// and slanted, and keeps the one that shows the failure most plainly.
func (e *examiner) seekWitness(row []float64) {
	directions := [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {2, 1}, {-2, 1}, {1, 2}, {-1, 2}}
	if e.set.Dim() == 1 {
		directions = directions[:1]
	}
	middle := make([]float64, e.set.Dim())
	// Rounding in f and in the midpoint must not pass for a bulge.
	low, high := slices.Min(e.values), slices.Max(e.values)
	rounding := 1e-10*max(-low, high) + 1e-13*(high-low)*vec.Norm(e.points[0])/max(vec.Norm(e.cell), 1e-300)
	for reach := 1; reach < e.side; reach *= 2 {
		stride := max(1, reach/4)
		for _, d := range directions {
			for a := 0; a < len(e.points); a += stride {
				column, b := a%e.side+d[0]*reach, a+(d[0]+d[1]*e.side)*reach
				if column < 0 || column >= e.side || b >= len(e.points) {
					continue
				}
				for i := range middle {
					middle[i] = (e.points[a][i] + e.points[b][i]) / 2
				}
				w := Witness{Row: row, A: e.points[a], B: e.points[b], AtA: e.values[a], AtB: e.values[b]}
				w.AtMiddle = e.Eval(middle, row, e.grad)
				if bulge := w.AtMiddle - w.Chord(); bulge > max(e.bulge, rounding) {
					found := w
					found.Middle = slices.Clone(middle)
					e.Witness, e.bulge = &found, bulge
				}
			}
		}
	}
}

// seekUnderTangents finds what chords between grid points miss: a valley narrower
// than the grid, or a downward bend in a narrow range of directions. Either takes
// the graph under some tangent, and then it is above a chord close to that tangent's point.
func (e *examiner) seekUnderTangents(row []float64) {
	const budget = 300
	for _, k := range []int{len(e.points) / 2, len(e.points) / 7, len(e.points) * 5 / 6} {
		x := e.points[k]
		u, found := e.UnderTangent(x, row, e.set, budget)
		for halvings := 0; found && halvings < 30; halvings++ {
			w := Witness{Row: row, A: x, B: u, Middle: make([]float64, len(x))}
			for i := range x {
				w.Middle[i] = (x[i] + u[i]) / 2
			}
			w.AtA = e.Eval(x, row, e.grad)
			w.AtB = e.Eval(u, row, e.grad)
			w.AtMiddle = e.Eval(w.Middle, row, e.grad)
			if w.AtMiddle-w.Chord() > 1e-10*(math.Abs(w.AtA)+math.Abs(w.AtB)) {
				e.Witness = &w
				return
			}
			u = w.Middle
		}
	}
}

// climb refines the estimate of G by a pattern search from the steepest grid
// point. A slope that keeps growing marks a pole or a cusp between grid points.
func (e *examiner) climb(x, row []float64) error {
	onGrid, trial := e.steepest, make([]float64, len(x))
	for stride, tries := 1.0, 0; stride > 1e-12 && tries < 500; tries++ {
		improved := false
		for k := range 2 * len(x) {
			copy(trial, x)
			trial[k/2] += float64(k%2*2-1) * stride * e.cell[k/2]
			e.set.Project(trial)
			if !vec.Finite(e.Eval(trial, row, e.grad)) {
				return &UndefinedError{X: trial, Row: row}
			}
			if slope := e.slope(); slope > e.steepest {
				e.steepest, improved = slope, true
				copy(x, trial)
			}
		}
		if !improved {
			stride /= 2
		}
	}
	switch {
	case e.steepest > 1e9*onGrid && onGrid > 0: // as fast as 1/distance: the value itself is unbounded
		return &UndefinedError{X: x, Row: row, Near: true}
	case e.steepest > 1e3*onGrid:
		e.steepest = math.Inf(1)
	case e.steepest > 0 && vec.Finite(e.steepest):
		// Three digits, rounded up, leave room for what the search missed.
		unit := math.Pow(10, math.Floor(math.Log10(e.steepest))-2)
		e.steepest, _ = strconv.ParseFloat(strconv.FormatFloat(math.Ceil(e.steepest/unit-1e-9)*unit, 'g', 4, 64), 64)
	}
	return nil
}
