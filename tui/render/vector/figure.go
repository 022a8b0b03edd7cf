// Package vector draws a picture with smooth lines: as a figure in
// SVG, PNG, PDF or GIF, or as the pixels of a pane.
//
// It uses gonum/plot's canvases but not its root package, which loads twelve
// fonts whenever the program starts.
package vector

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

// Formats lists the formats of a single picture.
var Formats = []string{"svg", "png", "pdf"}

// Lengths are in the points of a slide, from the bottom left corner of the page.
const (
	margin, gap vg.Length = 28, 10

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

// Figure is how pictures are to be written.
type Figure struct {
	Format string // one of Formats, or "gif"
	Title  string // may be empty
	Size   Size   // by default a slide
	// Delay is how long a GIF shows each picture.
	Delay time.Duration
}

// Write draws each picture under the title, with its own title as the subtitle and its notes beneath.
// Only a PDF or a GIF holds more than one. The same arguments always give the same bytes.
func (f Figure) Write(w io.Writer, pictures ...picture.Picture) error {
	face, err := loadTypeface()
	if err != nil {
		return err
	}
	sheet := f.Size.sheetFor(f.Format)
	pg := page{Palette: slide, face: face}
	pg.surface, err = f.newSurface(sheet, cmp.Or(f.Title, pictures[0].Heading().Title), face, len(pictures))
	if err != nil {
		return err
	}
	// All have the room that the wordiest leaves, so that the axes hold still.
	room := box(0, 0, sheet.X, sheet.Y)
	for _, p := range pictures {
		if plot, ok := p.(*picture.Plot); ok && (!drawable(plot.X) || !drawable(plot.Y)) {
			return fmt.Errorf("cannot draw %q: an axis has no finite range", plot.Title)
		}
		free := pg.layOut(sheet, f.Title, p.Heading()).room
		room = box(free.Min.X, max(room.Min.Y, free.Min.Y), free.Max.X, min(room.Max.Y, free.Max.Y))
	}
	for _, p := range pictures {
		if book, ok := pg.surface.(paged); ok {
			book.turn()
		}
		pg.fill(pg.Blank(), box(0, 0, sheet.X, sheet.Y).Path())
		pg.caption(pg.layOut(sheet, f.Title, p.Heading()))
		pg.picture(room, p)
	}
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

// layout is a figure's words, and the room that they leave.
type layout struct {
	title, subtitle, notes block
	inside, room           vg.Rectangle
}

// layOut fits the words to a sheet. One too narrow for a slide has slim margins and smaller titles.
func (pg page) layOut(s sheet, title string, c *picture.Caption) layout {
	l := layout{inside: box(margin, 2*gap, s.X-margin, s.Y-2*gap)}
	large, small := titleSize, subtitleSize
	if s.X < slideWidth*3/4 {
		l.inside = box(gap/2, gap/2, s.X-1.5*gap, s.Y-gap/2)
		large, small = subtitleSize, labelSize
	}
	width := l.inside.Size().X
	l.title = pg.face.fit(title, large, width, 54)
	l.subtitle = pg.face.fit(c.Title, small, width, 44)
	l.notes = pg.face.fit(strings.Join(c.Remarks(), "\n"), noteSize, width, min(84, s.Y/4))
	l.room = l.inside
	l.room.Max.Y -= l.title.height() + l.subtitle.height() + l.inside.Min.Y
	if len(l.notes.lines) > 0 {
		l.room.Min.Y += l.notes.height() + gap
	}
	return l
}

func (pg page) caption(l layout) {
	top := vg.Point{X: l.inside.Min.X, Y: l.inside.Max.Y}
	top.Y -= pg.paragraph(l.title, top, left, picture.Plain)
	pg.paragraph(l.subtitle, top, left, picture.Muted)
	pg.paragraph(l.notes, l.inside.Min.Add(vg.Point{Y: l.notes.height()}), left, picture.Muted)
}

func box(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}
}

func centre(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }
