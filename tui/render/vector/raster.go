package vector

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	"golang.org/x/image/vector"
	"gonum.org/v1/plot/vg"
)

// raster is the surface of a PNG, and of a pane. The rasteriser visits every pixel of a
// shape's bounding box, so a line goes to it in short pieces, and a letter only once.
type raster struct {
	image   *image.RGBA
	scale   vg.Length // pixels to a point
	face    *typeface
	coarse  bool // edges have only four shades, which are quicker to encode and look no different
	shape   vector.Rasterizer
	mask    []uint8
	letters map[sizedRune]*image.Alpha
}

type sizedRune struct {
	r       rune
	size    vg.Length // in pixels
	degrees float64
}

// start gives the surface an image of one colour.
func (r *raster) start(size image.Point, scale float64, blank color.RGBA) {
	if r.image == nil || r.image.Rect.Max != size {
		r.image = image.NewRGBA(image.Rectangle{Max: size})
	}
	r.scale = vg.Length(scale)
	for filled := copy(r.image.Pix, []byte{blank.R, blank.G, blank.B, blank.A}); filled < len(r.image.Pix); filled *= 2 {
		copy(r.image.Pix[filled:], r.image.Pix[:filled])
	}
}

func (r *raster) WriteTo(w io.Writer) (int64, error) { return 0, png.Encode(w, r.image) }

// pixelOf turns a point of the page, whose Y runs up, into one of the image.
func (r *raster) pixelOf(p vg.Point) vg.Point {
	return vg.Point{X: p.X * r.scale, Y: vg.Length(r.image.Rect.Dy()) - p.Y*r.scale}
}

// flatten returns a path's polylines, with each point placed.
func flatten(path vg.Path, place func(vg.Point) vg.Point) (lines [][]vg.Point) {
	for _, step := range path {
		if step.Type == vg.MoveComp {
			lines = append(lines, nil)
		}
		line, to := &lines[len(lines)-1], place(step.Pos)
		switch step.Type {
		case vg.CloseComp:
			to = (*line)[0]
		case vg.CurveComp: // a glyph's quadratic curve
			from, control := (*line)[len(*line)-1], place(step.Control[0])
			for _, t := range [...]vg.Length{0.25, 0.5, 0.75} {
				*line = append(*line, from.Scale((1-t)*(1-t)).Add(control.Scale(2*t*(1-t))).Add(to.Scale(t*t)))
			}
		}
		*line = append(*line, to)
	}
	return lines
}

// cover returns how much of each pixel within limit some polygons cover. The mask lasts until the next call.
func (r *raster) cover(polygons [][]vg.Point, limit image.Rectangle) *image.Alpha {
	far := vg.Length(math.Inf(1))
	low, high := vg.Point{X: far, Y: far}, vg.Point{X: -far, Y: -far}
	for _, polygon := range polygons {
		for _, p := range polygon {
			low = vg.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
			high = vg.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	if !(low.X <= high.X && low.Y <= high.Y) {
		return new(image.Alpha)
	}
	bounds := image.Rect(int(low.X-1), int(low.Y-1), int(high.X+1), int(high.Y+1)).Intersect(limit)
	if bounds.Empty() {
		return new(image.Alpha)
	}
	r.shape.Reset(bounds.Dx(), bounds.Dy())
	r.shape.DrawOp = draw.Src
	x0, y0 := float32(bounds.Min.X), float32(bounds.Min.Y)
	for _, polygon := range polygons {
		r.shape.MoveTo(float32(polygon[0].X)-x0, float32(polygon[0].Y)-y0)
		for _, p := range polygon[1:] {
			r.shape.LineTo(float32(p.X)-x0, float32(p.Y)-y0)
		}
		r.shape.ClosePath()
	}
	r.mask = slices.Grow(r.mask[:0], bounds.Dx()*bounds.Dy())[:bounds.Dx()*bounds.Dy()]
	mask := &image.Alpha{Pix: r.mask, Stride: bounds.Dx(), Rect: r.shape.Bounds()}
	r.shape.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = bounds
	return mask
}

// paint lays an opaque colour through a mask, moved by an offset. Unlike
// draw.DrawMask, it does no arithmetic where the mask is full, as most of a region's is.
func (r *raster) paint(c color.Color, mask *image.Alpha, offset image.Point) {
	ink := color.RGBAModel.Convert(c).(color.RGBA)
	whole := binary.LittleEndian.Uint32([]byte{ink.R, ink.G, ink.B, ink.A})
	bounds := mask.Rect.Add(offset).Intersect(r.image.Rect)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		row := r.image.Pix[r.image.PixOffset(bounds.Min.X, y):]
		for x, share := range mask.Pix[mask.PixOffset(bounds.Min.X-offset.X, y-offset.Y):][:bounds.Dx()] {
			if share == 0 {
				continue
			}
			pixel := row[4*x : 4*x+4 : 4*x+4]
			if share == 255 {
				binary.LittleEndian.PutUint32(pixel, whole)
				continue
			}
			if r.coarse {
				share = uint8((int(share) + 25) / 51 * 51)
			}
			for i, v := range [3]uint8{ink.R, ink.G, ink.B} {
				pixel[i] = uint8((int(v)*int(share) + int(pixel[i])*int(255-share) + 127) / 255)
			}
		}
	}
}

func (r *raster) fill(c color.Color, path vg.Path) {
	r.paint(c, r.cover(flatten(path, r.pixelOf), r.image.Rect), image.Point{})
}

// stroke draws each piece of a line as a bar with blunt points for ends, which round its joints.
func (r *raster) stroke(c color.Color, p pen, path vg.Path) {
	const longestPiece = 40 // pixels
	half := max(p.width*r.scale, 1) / 2
	for _, line := range flatten(path, r.pixelOf) {
		dash, left := 0, vg.Length(0) // the number of dashes and gaps begun, and what is left of this one
		for i, to := range line[1:] {
			from, length := line[i], distance(line[i], to)
			along := to.Sub(from).Scale(1 / length)
			for length > 1e-3 {
				if left <= 0 {
					left = longestPiece
					if p.dashes != nil {
						left = max(p.dashes[dash%2]*r.scale, 1)
					}
					dash++
				}
				piece := min(left, length)
				end := from.Add(along.Scale(piece))
				if p.dashes == nil || dash%2 == 1 {
					r.bar(c, from, end, along.Scale(half))
				}
				from = end
				left -= piece
				length -= piece
			}
		}
	}
}

// bar draws one piece of a line. ahead runs along it, and is half as long as the line is wide.
func (r *raster) bar(c color.Color, from, to, ahead vg.Point) {
	side, tip := vg.Point{X: -ahead.Y, Y: ahead.X}, ahead.Scale(0.85)
	narrow := side.Scale(0.5)
	outline := [...]vg.Point{
		from.Add(side), to.Add(side), to.Add(tip).Add(narrow), to.Add(tip).Sub(narrow),
		to.Sub(side), from.Sub(side), from.Sub(tip).Sub(narrow), from.Sub(tip).Add(narrow),
	}
	r.paint(c, r.cover([][]vg.Point{outline[:]}, r.image.Rect), image.Point{})
}

func (r *raster) letter(c color.Color, l lettering) {
	const mostKept = 4096
	if r.letters == nil || len(r.letters) > mostKept {
		r.letters = map[sizedRune]*image.Alpha{}
	}
	sin, cos := math.Sincos(l.degrees * math.Pi / 180)
	size := l.size * r.scale
	along := vg.Point{X: vg.Length(cos), Y: vg.Length(-sin)}.Scale(size)
	up := vg.Point{X: along.Y, Y: -along.X}
	at := r.pixelOf(l.at)
	for _, letter := range l.text {
		key := sizedRune{letter, size, l.degrees}
		if r.letters[key] == nil {
			outline := r.face.outline(string(letter), func(p vg.Point) vg.Point { return p })
			polygons := flatten(outline, func(p vg.Point) vg.Point { return along.Scale(p.X).Add(up.Scale(p.Y)) })
			mask := r.cover(polygons, image.Rect(-1000, -1000, 1000, 1000))
			mask.Pix = slices.Clone(mask.Pix)
			r.letters[key] = mask
		}
		r.paint(c, r.letters[key], image.Pt(int(math.Round(at.X.Points())), int(math.Round(at.Y.Points()))))
		at = at.Add(along.Scale(r.face.glyph(letter).advance))
	}
}
