// Package vector draws a picture with smooth lines: as a 16:9 lecture slide in
// SVG, PNG or PDF, or as the pixels of a pane.
//
// It uses gonum/plot's canvases but not its root package, which loads twelve
// fonts whenever the program starts.
package vector

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

// Formats lists the formats that Write accepts.
var Formats = []string{"svg", "png", "pdf"}

// Lengths are in points, from the bottom left corner of the page.
const (
	pageWidth, pageHeight vg.Length = 960, 540
	margin, gap           vg.Length = 28, 10

	titleSize, subtitleSize, labelSize, tickSize, noteSize vg.Length = 28, 20, 17, 14, 14
)

// page is a figure being drawn.
type page struct {
	surface
	picture.Palette
	face *typeface
	// inPane says that room is short and the heading is elsewhere, so axes have no grid and no names beside them.
	inPane bool
}

var slide = picture.Palette{Paper: picture.LightPaper}

// Detail is how many samples across make a curve smooth on a slide.
const Detail = 400

// Write draws p under a title, with its own title as the subtitle and its
// notes beneath. The same arguments always give the same bytes.
func Write(w io.Writer, format string, title string, p picture.Picture) error {
	if !slices.Contains(Formats, format) {
		return fmt.Errorf("cannot draw a figure as %q: use one of %s", format, strings.Join(Formats, ", "))
	}
	face, err := loadTypeface()
	if err != nil {
		return err
	}
	caption := p.Heading()
	pg := page{surface: newSurface(format, cmp.Or(title, caption.Title), face), Palette: slide, face: face}
	pg.fill(pg.Blank(), box(0, 0, pageWidth, pageHeight).Path())
	if plot, ok := p.(*picture.Plot); ok && (!drawable(plot.X) || !drawable(plot.Y)) {
		return fmt.Errorf("cannot draw %q: an axis has no finite range", caption.Title)
	}
	pg.picture(pg.caption(title, caption), p)
	_, err = pg.WriteTo(w)
	return err
}

func (pg page) picture(room vg.Rectangle, p picture.Picture) {
	switch p := p.(type) {
	case *picture.Plot:
		pg.plot(room, p)
	case *picture.Bars:
		pg.bars(room, p)
	case *picture.Images:
		pg.images(room, p)
	}
}

// caption writes the titles and the notes, and returns the room between them.
func (pg page) caption(title string, c picture.Caption) vg.Rectangle {
	const width = pageWidth - 2*margin
	room := box(margin, 2*gap, pageWidth-margin, pageHeight-2*gap)
	heading := pg.face.fit(title, titleSize, width, 54)
	room.Max.Y -= pg.paragraph(heading, vg.Point{X: margin, Y: room.Max.Y}, left, picture.Plain)
	heading = pg.face.fit(c.Title, subtitleSize, width, 40)
	room.Max.Y -= pg.paragraph(heading, vg.Point{X: margin, Y: room.Max.Y}, left, picture.Muted) + 2*gap

	if notes := pg.face.fit(strings.Join(c.Remarks(), "\n"), noteSize, width, 84); len(notes.lines) > 0 {
		room.Min.Y += pg.paragraph(notes, vg.Point{X: margin, Y: room.Min.Y + notes.height()}, left, picture.Muted) + gap
	}
	return room
}

func box(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}
}

func centre(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }
