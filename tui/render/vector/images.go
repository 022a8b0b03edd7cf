package vector

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
)

func (pg page) images(room vg.Rectangle, im *picture.Images) {
	if len(im.Tiles) == 0 || im.Columns < 1 {
		return
	}
	blue, vermilion := picture.LearnerInk(0), picture.LearnerInk(1)
	if slices.ContainsFunc(im.Tiles, func(t picture.Tile) bool { return t.Signed }) {
		room.Max.Y -= pg.key(room, []keyEntry{{"positive", blue, '■'}, {"negative", vermilion, '■'}})
	}
	lines := 1
	for _, tile := range im.Tiles {
		lines = max(lines, (len(tile.Pixels)+im.Columns-1)/im.Columns)
	}
	shape := vg.Point{X: vg.Length(im.Columns), Y: vg.Length(lines)}
	padding := vg.Point{X: 2 * gap, Y: labelDepth + gap}

	// Choose the number of tiles in a row that makes the pixels largest.
	var grid vg.Point
	pixel := vg.Length(math.Inf(-1))
	for n := 1; n <= len(im.Tiles); n++ {
		try := vg.Point{X: vg.Length(n), Y: vg.Length((len(im.Tiles) + n - 1) / n)}
		if side := min((room.Size().X/try.X-padding.X)/shape.X, (room.Size().Y/try.Y-padding.Y)/shape.Y); side > pixel {
			grid, pixel = try, side
		}
	}
	if pixel <= 0 {
		return
	}
	size := shape.Scale(pixel)
	cell := size.Add(padding)
	corner := centre(room).Add(vg.Point{X: gap - grid.X*cell.X/2, Y: grid.Y * cell.Y / 2})
	for i, tile := range im.Tiles {
		x := corner.X + vg.Length(i%int(grid.X))*cell.X
		top := corner.Y - vg.Length(i/int(grid.X))*cell.Y
		edge := box(x, top-size.Y, x+size.X, top)
		for j, v := range tile.Pixels {
			ink := picture.Plain
			switch {
			case !vec.Finite(v):
				v = 0
			case tile.Signed && v < 0:
				ink, v = vermilion, math.Sqrt(-v) // so that small weights show
			case tile.Signed:
				ink, v = blue, math.Sqrt(v)
			}
			// Each pixel runs a little under the next, so that no seam shows.
			x0, y1 := x+vg.Length(j%im.Columns)*pixel, top-vg.Length(j/im.Columns)*pixel
			pg.fill(pg.Tint(ink, clamp(v, 0, 1)), box(x0, max(y1-pixel-1, edge.Min.Y), min(x0+pixel+1, edge.Max.X), y1).Path())
		}
		pg.stroke(pg.Colour(picture.Faint), pen{width: 1}, edge.Path())
		label := pg.face.fit(tile.Label, labelSize, size.X+gap, labelDepth+gap)
		pg.paragraph(label, vg.Point{X: centre(edge).X, Y: edge.Min.Y - 4}, middle, picture.Plain)
	}
}
