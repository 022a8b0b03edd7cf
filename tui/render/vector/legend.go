package vector

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

const (
	sampleWidth, legendIndent, maxLegendText, minLegendSize vg.Length = 40, 30, 200, 7

	maxEntries = 18
)

// entry is one row of a legend: a patch, or a line with a marker on it.
type entry struct {
	label   string
	ink     picture.Ink
	opacity float64        // of the patch; 0 for none
	stroke  picture.Stroke // Scatter for no line
	marker  rune
	small   bool // the marker is a scattered point
}

func markEntry(label string, ink picture.Ink, marker rune) entry {
	return entry{label: label, ink: ink, stroke: picture.Scatter, marker: cmp.Or(marker, dot)}
}

func plotEntries(p *picture.Plot) (entries []entry) {
	for _, path := range p.Paths {
		entries = append(entries, entry{label: path.Label, ink: path.Ink, stroke: path.Stroke,
			marker: path.Marker, small: path.Stroke == picture.Scatter})
	}
	for _, band := range p.Bands {
		entries = append(entries, entry{label: band.Label, ink: band.Ink, opacity: bandOpacity})
	}
	marks := p.Marks
	if p.Rail != nil {
		marks = slices.Concat(marks, p.Rail.Marks)
	}
	for _, mark := range marks {
		if mark.Glyph != 0 {
			entries = append(entries, markEntry(mark.Label, mark.Ink, mark.Glyph))
		}
	}
	return entries
}

// legend is a column of entries that stands beside the data, never on it.
type legend struct {
	entries        []entry
	labels         []block
	width, spacing vg.Length
}

// newLegend lays out the labelled entries, each once, within a height.
func (pg page) newLegend(entries []entry, height vg.Length) legend {
	var l legend
	for _, e := range entries {
		if e.label != "" && !slices.Contains(l.entries, e) {
			l.entries = append(l.entries, e)
		}
	}
	if extra := len(l.entries) - (maxEntries - 1); extra > 1 {
		l.entries = append(l.entries[:maxEntries-1], entry{label: fmt.Sprintf("and %d more", extra), stroke: picture.Scatter})
	}
	for size := tickSize; ; size-- { // one size for all: the largest that fits
		l.labels = nil
		l.width = gap
		l.spacing = size - 6
		var used vg.Length
		for _, e := range l.entries {
			label := pg.face.fit(e.label, size, maxLegendText, 3*size*leading)
			l.labels = append(l.labels, label)
			l.width = max(l.width, legendIndent+sampleWidth+gap+label.width)
			used += label.height() + l.spacing
		}
		if used <= height || size == minLegendSize {
			return l
		}
	}
}

// legend draws l from its top left corner.
func (pg page) legend(l legend, corner vg.Point) {
	x, top := corner.X+legendIndent, corner.Y
	for i, e := range l.entries {
		size := l.labels[i].size
		y := top - size*leading/2
		from, to := vg.Point{X: x, Y: y}, vg.Point{X: x + sampleWidth, Y: y}
		switch {
		case e.opacity > 0:
			pg.fill(translucent(e.ink, e.opacity), box(from.X, y-size/2, to.X, y+size/2).Path())
		case e.stroke == picture.Arrow:
			pg.arrow(e.ink, from, to)
		case e.stroke != picture.Scatter:
			pg.stroke(colour(e.ink), pens[e.stroke], polyline(from, to))
		}
		if e.small {
			pg.marker(e.marker, e.ink, from.Add(to).Scale(0.5), scatterSize)
		} else if e.marker != 0 {
			pg.marker(e.marker, e.ink, from.Add(to).Scale(0.5), min(markSize, size))
		}
		top -= pg.paragraph(l.labels[i], vg.Point{X: to.X + gap, Y: top}, left, picture.Plain) + l.spacing
	}
}
