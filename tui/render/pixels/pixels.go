// Package pixels shows the pictures of a grid as images, in a terminal that has them.
package pixels

import (
	"bytes"
	"hash/maphash"
	"image"
	"image/draw"
	"reflect"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"ogdlab/sim/parallel"
	"ogdlab/tui/picture"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/render/vector"
)

// Screen remembers each window's last picture, so that one that has not changed costs nothing.
type Screen struct {
	windows []*window
	// ballast is never touched. Encoding makes a megabyte of garbage a tile, and a larger heap is collected less often.
	ballast []byte
}

// Terminal is what the images must suit.
type Terminal struct {
	Cell  image.Point // in pixels
	Sixel bool
}

// look is all that a window's pixels depend on, but for its picture.
type look struct {
	Terminal
	cells image.Point // the window's size
	theme theme.Theme
}

type window struct {
	look
	picture picture.Picture
	painter vector.Painter
	tiles   []tile
}

// tile is part of a window. Encoding an image takes far longer than drawing it, and a
// tile is sent again only when its key changes.
type tile struct {
	cells image.Rectangle // within the window
	image *image.RGBA
	key   string
	blank bool // it is all the terminal's own background, and need not be sent
}

// Images paints the windows of a grid.
func (s *Screen) Images(grid cells.Area, terminal Terminal) (images []tea.Image) {
	wanted := grid.Windows()
	if s.ballast == nil && wanted != nil {
		s.ballast = make([]byte, 32<<20)
	}
	for len(s.windows) < len(wanted) {
		s.windows = append(s.windows, new(window))
	}
	parallel.Each(len(wanted), parallel.Cores(), func(i int) {
		w := wanted[i]
		s.windows[i].show(look{terminal, image.Pt(w.Width, w.Height), grid.Theme}, w.Picture)
	})
	for i, w := range wanted {
		for _, t := range s.windows[i].tiles {
			if !t.blank {
				images = t.place(images, w)
			}
		}
	}
	return images
}

func (w *window) show(l look, p picture.Picture) {
	if l == w.look && reflect.DeepEqual(p, w.picture) {
		return
	}
	if l != w.look {
		w.tiles = nil
	}
	w.look, w.picture = l, p
	size := image.Pt(l.cells.X*l.Cell.X, l.cells.Y*l.Cell.Y)
	w.cut(w.painter.Paint(size, p, l.theme.Palette, Scale(l.cells, float64(l.Cell.Y), l.theme)))
}

// Scale is the pixels to a point in a window of some cells, given a cell's height.
// Text is the terminal's own size in a small pane, and grows with a large one.
func Scale(cells image.Point, cellHeight float64, t theme.Theme) float64 {
	const usualRows, mostGrowth = 20, 1.5
	growth := min(max(float64(min(cells.Y, cells.X/2))/usualRows, 1), mostGrowth)
	if t.Projector {
		growth *= 1.2
	}
	return growth * cellHeight / vector.LineHeight
}

// tileSize is the cells of a tile. Small tiles hug a moving line, but each PNG has a cost of its own.
// Sixel has none, but drops the pixels of a last band of under six rows.
func (t Terminal) tileSize() image.Point {
	if !t.Sixel {
		return image.Pt(5, 2)
	}
	rows := 1
	for rows*t.Cell.Y%6 != 0 {
		rows++
	}
	return image.Pt(max(3, 8/rows), rows)
}

var seed = maphash.MakeSeed()

// cut divides new pixels into tiles, and keeps each old tile whose pixels are the same.
func (w *window) cut(whole *image.RGBA) {
	size, old := w.tileSize(), w.tiles
	w.tiles = make([]tile, 0, len(old))
	for y := 0; y < w.cells.Y; y += size.Y {
		for x := 0; x < w.cells.X; x += size.X {
			cells := image.Rect(x, y, min(x+size.X, w.cells.X), min(y+size.Y, w.cells.Y))
			box := image.Rect(x*w.Cell.X, y*w.Cell.Y, cells.Max.X*w.Cell.X, cells.Max.Y*w.Cell.Y)
			if i := len(w.tiles); i < len(old) && samePixels(old[i].image, whole) {
				w.tiles = append(w.tiles, old[i])
			} else {
				w.tiles = append(w.tiles, w.newTile(cells, box, whole))
			}
		}
	}
}

// samePixels reports whether an image holds a tile's pixels at the tile's place.
func samePixels(tile, whole *image.RGBA) bool {
	box := tile.Rect
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if !bytes.Equal(tile.Pix[tile.PixOffset(box.Min.X, y):][:tile.Stride],
			whole.Pix[whole.PixOffset(box.Min.X, y):][:tile.Stride]) {
			return false
		}
	}
	return true
}

// newTile copies its pixels, since Bubble Tea reads them on another goroutine while the next frame is painted.
func (w *window) newTile(cells, box image.Rectangle, whole *image.RGBA) tile {
	t := tile{cells: cells, image: image.NewRGBA(box)}
	draw.Draw(t.image, box, whole, box.Min, draw.Src)
	t.key = strconv.FormatUint(maphash.Bytes(seed, t.image.Pix), 36)
	pixels := t.image.Pix
	t.blank = t.image.RGBAAt(box.Min.X, box.Min.Y) == w.theme.Background && bytes.Equal(pixels[4:], pixels[:len(pixels)-4])
	return t
}

// place appends a tile to the images. Where a form or a message covers part of it, it goes row by row around that.
func (t tile) place(images []tea.Image, w cells.Window) []tea.Image {
	corner := image.Pt(w.Left, w.Top)
	box := t.cells.Add(corner)
	whole := tea.Image{
		Image: t.image, Key: t.key, X: box.Min.X, Y: box.Min.Y, Width: box.Dx(), Height: box.Dy(), Fit: tea.FitStretch,
	}
	for _, part := range w.Uncovered(t.cells) {
		if part != t.cells {
			whole.Clip = new(part.Add(corner))
		}
		images = append(images, whole)
	}
	return images
}
