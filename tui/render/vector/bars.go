package vector

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

const (
	maxRows = 25

	maxNameWidth, minRowHeight, maxRowHeight vg.Length = 220, 15, 64
)

func (pg page) bars(room vg.Rectangle, b *picture.Bars) {
	barred := 1 // how many series are bars
	if b.Paired {
		barred = 2
	}
	fitting := (room.Size().Y - labelDepth - numbersDepth) / (minRowHeight + 12*vg.Length(barred-1))
	rows := b.Largest(min(maxRows, int(fitting)))
	var key []keyEntry
	for i, s := range b.Series {
		key = append(key, keyEntry{s.Label, s.Ink, s.Marker})
		if i < barred {
			key[i].marker = '■'
		}
	}
	if len(rows) < len(b.Names) {
		key = append(key, keyEntry{label: fmt.Sprintf("largest %d of %d", len(rows), len(b.Names)), ink: picture.Muted})
	}
	axis, base := b.Axis(rows)
	area := box(room.Min.X, room.Min.Y+numbersDepth, room.Max.X, room.Max.Y-pg.key(room, key))
	if axis.Label != "" {
		area.Min.Y += pg.nameDepth()
	}
	pitch := area.Size().Y / vg.Length(max(1, len(rows)))
	size := max(1, min(labelSize, pitch*0.85))
	names := make([]block, len(rows))
	for i, row := range rows {
		names[i] = pg.face.fit(b.Names[row], size, min(maxNameWidth, room.Size().X*0.4), size*leading*1.01)
		area.Min.X = max(area.Min.X, room.Min.X+names[i].width+gap)
	}
	f := newFrame(area, axis, picture.Axis{})
	pg.xAxis(f)
	pg.rule(pg.Colour(picture.Faint), 1.2, f.across(base), f.Min.Y, f.across(base), f.Max.Y)
	for i, row := range rows {
		y, half := f.Max.Y-pitch*(vg.Length(i)+0.5), 0.35*min(pitch, maxRowHeight)
		pg.label(names[i], vg.Point{X: f.Min.X - gap, Y: y}, right, picture.Plain)
		for j, s := range b.Series {
			switch v, ok := b.Value(s, row); {
			case ok && j < barred:
				thickness := 2 * half / vg.Length(barred)
				top := y + half - vg.Length(j)*thickness
				pg.fill(pg.Colour(s.Ink), box(f.across(base), top-thickness+1, f.across(v), top).Path())
			case ok:
				pg.marker(s.Marker, s.Ink, vg.Point{X: f.across(v), Y: y}, min(markSize, pitch*0.65))
			}
		}
	}
}

// keyEntry says what one colour or marker stands for.
type keyEntry struct {
	label  string
	ink    picture.Ink
	marker rune // 0 for none
}

// key writes entries in rows across the top of the room, and returns the height that they take.
func (pg page) key(room vg.Rectangle, entries []keyEntry) vg.Length {
	at := vg.Point{X: room.Min.X, Y: room.Max.Y - labelDepth/2 + 4}
	for _, e := range entries {
		if e.label == "" {
			continue
		}
		label := pg.face.fit(e.label, labelSize, room.Size().X-markSize-gap, labelSize*leading*1.01)
		if at.X > room.Min.X && at.X+markSize+gap+label.width > room.Max.X {
			at = vg.Point{X: room.Min.X, Y: at.Y - labelSize*leading}
		}
		if e.marker != 0 {
			pg.marker(e.marker, e.ink, at.Add(vg.Point{X: markSize / 2}), markSize)
			at.X += markSize + gap/2
		}
		pg.label(label, at, left, e.ink)
		at.X += label.width + 1.5*gap
	}
	return room.Max.Y - at.Y + labelDepth/2
}
