package lessons

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/view"
)

// The limits of what a step may draw.
const (
	MaxFigures   = 40
	MaxPoints    = 500
	curveSamples = 80
)

// Sketch is a pair of empty axes for a step's figures, in place of the game.
type Sketch struct {
	X, Y string // the axes' names; with neither, no axes are drawn
	Even bool   // a unit is as long up as across
}

// Figure is something that a step adds to its picture. One of the shapes holds an expression.
type Figure struct {
	Point, Note, Segment, Arrow, Area string // coordinates: x, y, x, y, …
	Curve, Bars                       string // a height in terms of s; for a curve, or a point

	Over   string // the first and last s
	Label  string
	Ink    Ink
	Dashed bool
	On     view.Pane // by default, the step's pane
}

// Shape is a kind of figure.
type Shape string

// The shapes.
const (
	Point   Shape = "point"
	Note    Shape = "note"
	Segment Shape = "segment"
	Arrow   Shape = "arrow"
	Area    Shape = "area"
	Curve   Shape = "curve"
	Bars    Shape = "bars"
)

// Ink names a colour by what it stands for.
type Ink string

// Inks lists them.
var Inks = []Ink{"plain", "muted", "learner", "rival", "loss", "best", "good", "alert", "set"}

// Drawing is a figure worked out.
type Drawing struct {
	Shape  Shape
	Points [][2]float64
	Label  Text
	Ink    Ink
	Dashed bool
	On     view.Pane
}

// shape returns the figure's shape and its expression, or nothing unless it has exactly one.
func (f Figure) shape() (shape Shape, source string) {
	for kind, text := range map[Shape]string{
		Point: f.Point, Note: f.Note, Segment: f.Segment, Arrow: f.Arrow, Area: f.Area, Curve: f.Curve, Bars: f.Bars,
	} {
		if text != "" && shape != "" {
			return "", ""
		}
		if text != "" {
			shape, source = kind, text
		}
	}
	return shape, source
}

func (f Figure) check() error {
	switch shape, _ := f.shape(); {
	case shape == "":
		return errors.New("a figure has exactly one of point, note, segment, arrow, area, curve and bars")
	case (shape == Curve || shape == Bars) != (f.Over != ""):
		return errors.New(`a curve or bars need over, as in over = "[0, 1]", and no other figure takes it`)
	}
	return cmp.Or(view.OneOf("ink", f.Ink, Inks...), view.OneOf("on", f.On, view.Panes...))
}

// figures returns all that a setting draws.
func (s *Setting) figures() []Figure {
	if s.Line == "" {
		return s.Draw
	}
	return append(slices.Clip(s.Draw), Figure{Segment: s.Line, Ink: "learner", On: view.StagePane})
}

// samePicture reports whether a step's second setting leaves its picture in place.
func (s *Setting) samePicture() bool {
	return s.Scenario == "" && s.With == nil && s.Learners == nil && s.Round == 0 &&
		s.Pane == "" && s.Chart == "" && s.Stage == "" && s.Sweep == "" && s.Sketch == nil
}

func (s *Sketch) cleaned() *Sketch {
	if s == nil {
		return nil
	}
	return &Sketch{X: plain.Line(s.X), Y: plain.Line(s.Y), Even: s.Even}
}

func (e *engine) draw(figures []Figure) (drawings []Drawing, err error) {
	for _, f := range figures {
		shape, source := f.shape()
		d := Drawing{Shape: shape, Ink: f.Ink, Dashed: f.Dashed, On: f.On}
		if f.Over != "" {
			d.Points, err = e.sample(source, f.Over, shape == Bars)
		} else {
			d.Points, err = evaluate(e, source, shape.points)
		}
		if err != nil {
			return nil, err
		}
		d.Label, err = e.fill(f.Label)
		if err != nil {
			return nil, err
		}
		drawings = append(drawings, d)
	}
	return drawings, nil
}

// points reads a shape's coordinates.
func (shape Shape) points(v any) (points [][2]float64, err error) {
	fewest, most := 2, MaxPoints
	if shape == Point || shape == Note {
		fewest, most = 1, 1
	}
	all, _ := vector(v)
	if len(all)%2 != 0 || len(all) < 2*fewest || len(all) > 2*most {
		return nil, fmt.Errorf("a point or a note takes [x, y], and other shapes from 2 to %d such points", MaxPoints)
	}
	for pair := range slices.Chunk(all, 2) {
		points = append(points, [2]float64(pair))
	}
	return points, nil
}

// sample works out an expression across a range of s: evenly, or else at each whole number.
func (e *engine) sample(source, over string, whole bool) ([][2]float64, error) {
	ends, err := evaluate(e, over, vector)
	if err != nil {
		return nil, err
	}
	if len(ends) != 2 || ends[0] >= ends[1] || whole && ends[1]-ends[0] >= MaxPoints {
		return nil, fmt.Errorf("over takes [first, last] in rising order, for at most %d bars", MaxPoints)
	}
	var at []any
	for k := 0; k <= curveSamples && !whole; k++ {
		at = append(at, ends[0]+(ends[1]-ends[0])*float64(k)/curveSamples)
	}
	for k := 0; whole && math.Ceil(ends[0])+float64(k) <= ends[1] && k < MaxPoints; k++ {
		at = append(at, int(math.Ceil(ends[0]))+k)
	}
	names := e.constants()
	names["samples"] = at
	values, err := run("map(samples, let s = #; ("+source+"))", names, e.functions())
	all, _ := vector(values)
	points := make([][2]float64, len(at))
	switch {
	case err != nil:
		return nil, fmt.Errorf("in %.200q: %w", source, err)
	case len(all) == len(at) && len(at) > 0:
		across, _ := vector(at)
		for k := range points {
			points[k] = [2]float64{across[k], all[k]}
		}
		return points, nil
	case len(all) == 2*len(at) && !whole:
		return Curve.points(all)
	}
	return nil, fmt.Errorf("in %.200q: it must be a finite height for every s, or for a curve a point", source)
}
