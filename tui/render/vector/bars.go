package vector

import (
	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

const (
	maxRows    = 25
	barOpacity = 0.75

	maxNameWidth, maxRowHeight vg.Length = 220, 64
)

func (pg page) bars(room vg.Rectangle, b *picture.Bars, rows []int) {
	var entries []entry
	for i, s := range b.Series {
		entries = append(entries, markEntry(s.Label, s.Ink, s.Marker))
		if i == 0 {
			entries[0] = entry{label: s.Label, ink: s.Ink, opacity: barOpacity}
		}
	}
	key := pg.newLegend(entries, room.Size().Y)
	axis, base := b.Axis(rows)
	area := box(room.Min.X, room.Min.Y+numbersDepth, room.Max.X-key.width, room.Max.Y)
	if axis.Label != "" {
		area.Min.Y += labelDepth
	}
	pitch := area.Size().Y / vg.Length(max(1, len(rows)))
	size := min(labelSize, pitch*0.85)
	names := make([]block, len(rows))
	for i, row := range rows {
		names[i] = pg.face.fit(b.Names[row], size, maxNameWidth, size*leading*1.01)
		area.Min.X = max(area.Min.X, room.Min.X+names[i].width+gap)
	}
	f := newFrame(area, axis, picture.Axis{})
	pg.xAxis(f, room.Min.Y)
	for i, row := range rows {
		y, half := f.Max.Y-pitch*(vg.Length(i)+0.5), 0.35*min(pitch, maxRowHeight)
		pg.label(names[i], vg.Point{X: f.Min.X - gap, Y: y}, right, picture.Plain)
		for j, s := range b.Series {
			switch v, ok := b.Value(s, row); {
			case ok && j == 0:
				pg.fill(tint(s.Ink, barOpacity), box(f.across(base), y-half, f.across(v), y+half).Path())
			case ok:
				pg.marker(s.Marker, s.Ink, vg.Point{X: f.across(v), Y: y}, min(markSize, pitch*0.65))
			}
		}
	}
	pg.legend(key, f.Max)
}
