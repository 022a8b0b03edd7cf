package vector

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"strconv"

	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

// Shape is one call on a browser's canvas, in points from the top left corner. It
// is a line of text if it has one, else a stroke if it has a width, and else a fill.
type Shape struct {
	Colour  string    `json:"colour"`
	Path    string    `json:"path,omitempty"` // as SVG writes it
	Width   float32   `json:"width,omitempty"`
	Dashes  []float32 `json:"dashes,omitempty"`
	Text    string    `json:"text,omitempty"`
	X       float32   `json:"x,omitempty"`
	Y       float32   `json:"y,omitempty"`
	Size    float32   `json:"size,omitempty"`
	Degrees float32   `json:"degrees,omitempty"`
}

// Trace is Paint for a canvas of a size in points, which the browser then draws at its own density.
func (p *Painter) Trace(width, height float64, pic picture.Picture, palette picture.Palette) []Shape {
	c := &canvas{height: vg.Length(height)}
	p.draw(c, vg.Point{X: vg.Length(width), Y: c.height}, pic, palette)
	return c.shapes
}

// canvas is a surface that lists its shapes.
type canvas struct {
	height vg.Length
	shapes []Shape
}

func hex(c color.Color) string {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	return fmt.Sprintf("#%02x%02x%02x", n.R, n.G, n.B)
}

func (c *canvas) fill(ink color.Color, path vg.Path) {
	c.shapes = append(c.shapes, Shape{Colour: hex(ink), Path: c.written(path)})
}

func (c *canvas) stroke(ink color.Color, p pen, path vg.Path) {
	s := Shape{Colour: hex(ink), Path: c.written(path), Width: float32(p.width)}
	for _, dash := range p.dashes {
		s.Dashes = append(s.Dashes, float32(dash))
	}
	c.shapes = append(c.shapes, s)
}

func (c *canvas) letter(ink color.Color, l lettering) {
	c.shapes = append(c.shapes, Shape{
		Colour: hex(ink), Text: l.text, X: float32(l.at.X), Y: float32(c.height - l.at.Y),
		Size: float32(l.size), Degrees: float32(l.degrees),
	})
}

func (*canvas) WriteTo(io.Writer) (int64, error) { return 0, errors.ErrUnsupported }

// written gives a path in tenths of a point, since whole numbers are quick to write.
func (c *canvas) written(path vg.Path) string {
	var text []byte
	add := func(before byte, p vg.Point) {
		text = append(strconv.AppendInt(append(text, before), int64(10*p.X), 10), "e-1 "...)
		text = append(strconv.AppendInt(text, int64(10*(c.height-p.Y)), 10), "e-1"...)
	}
	for _, step := range path {
		switch step.Type {
		case vg.MoveComp:
			add('M', step.Pos)
		case vg.LineComp:
			add('L', step.Pos)
		case vg.CurveComp: // a glyph's quadratic curve
			add('Q', step.Control[0])
			add(' ', step.Pos)
		case vg.CloseComp:
			text = append(text, 'Z')
		}
	}
	return string(text)
}
