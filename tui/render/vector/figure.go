// Package vector draws a picture as a 16:9 lecture slide in SVG, PNG or PDF.
//
// It uses gonum/plot's canvases but not its root package, which loads twelve
// fonts whenever the program starts.
package vector

import (
	"cmp"
	"fmt"
	"image/color"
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

	titleSize, subtitleSize, labelSize, tickSize, noteSize vg.Length = 28, 20, 18, 16, 13
)

// page is a figure being drawn.
type page struct {
	surface
	face *typeface
}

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
	pg := page{newSurface(format, cmp.Or(title, caption.Title), face), face}
	pg.fill(color.White, box(0, 0, pageWidth, pageHeight).Path())
	switch p := p.(type) {
	case *picture.Plot:
		if !drawable(p.X) || !drawable(p.Y) {
			return fmt.Errorf("cannot draw %q: an axis has no finite range", caption.Title)
		}
		pg.plot(pg.caption(title, caption), p)
	case *picture.Bars:
		rows := p.Largest(maxRows)
		if len(rows) < len(p.Names) {
			caption.Notes = append([]string{fmt.Sprintf("The largest %d of %d are shown.", len(rows), len(p.Names))},
				caption.Notes...)
		}
		pg.bars(pg.caption(title, caption), p, rows)
	case *picture.Images:
		pg.images(pg.caption(title, caption), p)
	}
	_, err = pg.WriteTo(w)
	return err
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
