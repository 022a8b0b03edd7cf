package vector

import (
	"image"

	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

// Painter draws pictures as the pixels of a pane. It is not safe for concurrent use.
type Painter struct{ surface raster }

// LineHeight is the height of a line of text at a scale of 1, in pixels.
const LineHeight = 22

// Paint draws a picture, without its caption, in an image that lasts until the next call.
// scale is the pixels to a point.
func (p *Painter) Paint(size image.Point, pic picture.Picture, palette picture.Palette, scale float64) *image.RGBA {
	p.surface.coarse = true
	p.surface.start(size, scale, palette.Blank())
	p.draw(&p.surface, vg.Point{X: vg.Length(float64(size.X) / scale), Y: vg.Length(float64(size.Y) / scale)}, pic, palette)
	return p.surface.image
}

func (p *Painter) draw(on surface, size vg.Point, pic picture.Picture, palette picture.Palette) {
	if p.surface.face == nil {
		p.surface.face, _ = loadTypeface() // the font is built in
	}
	pg := page{surface: on, Palette: palette, face: p.surface.face, inPane: true}
	pg.picture(box(gap, gap, size.X-1.5*gap, size.Y-gap), pic)
}
