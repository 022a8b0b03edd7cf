package vector

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"
	"time"
)

// mostPixels limits the pixels of all a GIF's frames, each of which is held until the end.
const mostPixels = 1e9

// animation is the surface of a GIF. After the first, a frame holds only the box in which it differs.
type animation struct {
	raster
	delay time.Duration
	begun bool
	shown []uint8 // the pixels of the last frame
	file  gif.GIF
}

func (a *animation) turn() {
	if a.begun {
		a.file.Image = append(a.file.Image, paletted(a.image, a.changed()))
		a.file.Delay = append(a.file.Delay, int(a.delay/(10*time.Millisecond)))
		a.shown = append(a.shown[:0], a.image.Pix...)
	}
	a.begun = true
}

// changed returns a box, never empty, that holds every pixel unlike the last frame's.
func (a *animation) changed() image.Rectangle {
	if a.shown == nil {
		return a.image.Rect
	}
	var changed image.Rectangle
	for i, v := range a.image.Pix {
		if v != a.shown[i] {
			x, y := i%a.image.Stride/4, i/a.image.Stride
			changed = changed.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return cmp.Or(changed, image.Rect(0, 0, 1, 1))
}

// paletted returns part of an image in its 256 commonest colours.
func paletted(m *image.RGBA, part image.Rectangle) *image.Paletted {
	// runs visits each stretch of one colour in a row.
	runs := func(visit func(c color.RGBA, x, y, length int)) {
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for x, end := part.Min.X, part.Min.X; x < part.Max.X; x = end {
				c := m.RGBAAt(x, y)
				for end < part.Max.X && m.RGBAAt(end, y) == c {
					end++
				}
				visit(c, x, y, end-x)
			}
		}
	}
	counts := map[color.RGBA]int{}
	runs(func(c color.RGBA, _, _, length int) { counts[c] += length })
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	frame := image.NewPaletted(part, nil)
	for _, c := range colours[:min(len(colours), 256)] {
		frame.Palette = append(frame.Palette, c)
	}
	nearest := map[color.RGBA]uint8{}
	for _, c := range colours {
		nearest[c] = uint8(frame.Palette.Index(c))
	}
	runs(func(c color.RGBA, x, y, length int) {
		index, run := nearest[c], frame.Pix[frame.PixOffset(x, y):][:length]
		for i := range run {
			run[i] = index
		}
	})
	return frame
}

func (a *animation) WriteTo(w io.Writer) (int64, error) {
	const rest = 200 // hundredths of a second on the last frame, before it starts again
	a.turn()
	a.file.Delay[len(a.file.Delay)-1] += rest
	return 0, gif.EncodeAll(w, &a.file)
}
