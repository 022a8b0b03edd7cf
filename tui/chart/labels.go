package chart

import (
	"slices"

	"ogdlab/tui/picture"
	"ogdlab/tui/theme"
)

// tag is a label and the cell that it belongs to.
type tag struct {
	x, y  int
	text  string
	style theme.Style
	glyph rune // at the cell; 0 for none
	roams bool // it names a line, and may stand anywhere along the row
}

// drawLabels draws markers, then labels each curve directly. What comes later
// in the plot matters more, so it covers other markers and picks its place first.
func (p *plotter) drawLabels(plot *picture.Plot) {
	var tags []tag
	for _, path := range plot.Paths {
		if t, ok := p.tagOf(path); ok {
			tags = append(tags, t)
		}
	}
	for _, mark := range plot.Marks {
		if x, y, inside := p.nearest(mark.At); inside {
			tags = append(tags, tag{x: x, y: y, text: mark.Label, style: theme.Of(mark.Ink), glyph: mark.Glyph})
		}
	}
	for _, t := range tags {
		if t.glyph != 0 {
			p.Put(t.x, t.y, t.glyph, t.style.Bold())
			p.taken[t.y*p.Width+t.x] = true
		}
	}
	for _, t := range slices.Backward(tags) {
		if t.text != "" {
			p.place(t)
		}
	}
}

// tagOf anchors a path's label at its last visible point. A path that ends
// above or below the plot says so with an arrow.
func (p *plotter) tagOf(path picture.Path) (t tag, ok bool) {
	t = tag{text: path.Label, style: theme.Of(path.Ink), roams: isLevel(path) && path.Marker == 0}
	if path.Label == "" && path.Marker == 0 || path.Stroke == picture.Scatter || len(path.Points) == 0 {
		return t, false
	}
	x, y, inside := p.nearest(path.Points[len(path.Points)-1])
	switch {
	case inside:
		t.x, t.y, t.glyph = x, y, path.Marker
		return t, true
	case path.Stroke != picture.Fine && path.Stroke != picture.Arrow && (y < 0 || y >= p.Height):
		arrow := map[bool]string{true: "↑ ", false: "↓ "}[y < 0]
		t.x, t.y, t.text, t.roams = min(max(x, 0), p.Width-1), min(max(y, 0), p.Height-1), arrow+t.text, true
		return t, path.Label != ""
	}
	for _, at := range slices.Backward(path.Points) {
		if t.x, t.y, inside = p.nearest(at); inside {
			return t, true
		}
	}
	return t, false
}

// place writes a label where it is close to its anchor and covers least.
func (p *plotter) place(t tag) {
	bestX, bestY, bestText, least := 0, 0, "", 1<<30
	for _, dy := range []int{0, -1, 1, -2, 2, -3, 3} {
		text := t.text
		if t.glyph != 0 && (dy < -1 || dy > 1 || p.at(t.x, t.y).style != t.style.Bold()) {
			text = string(t.glyph) + " " + text // far from its marker, or that is hidden
		}
		width := min(p.Measure(text), p.Width)
		starts := []int{t.x + 2, t.x - width - 1, t.x - width/2, t.x - width + 1, t.x}
		if t.roams {
			starts = append(starts, 0, (p.Width-width)/2)
		}
		for rank, start := range starts {
			x := min(max(start, 0), p.Width-width)
			if cost := p.cover(x, t.y+dy, width) + 5*dy*dy + rank; cost < least {
				bestX, bestY, bestText, least = x, t.y+dy, text, cost
			}
		}
	}
	if least >= forbidden {
		return
	}
	end := p.Text(bestX, bestY, bestText, t.style)
	for x := max(0, bestX-1); x <= min(end, p.Width-1); x++ {
		if (x < bestX || x == end) && p.at(x, bestY).style == theme.Faint {
			p.Put(x, bestY, 0, t.style)
		}
		p.taken[bestY*p.Width+x] = true
	}
}

const forbidden = 10_000

// cover is the cost of hiding a run of cells.
func (p *plotter) cover(x, y, width int) (cost int) {
	for i := x; i < x+width; i++ {
		switch c := p.at(i, y); {
		case c == nil || p.taken[y*p.Width+i]:
			return forbidden
		case c.glyph == 0 || c.style == theme.Faint:
		case c.style == theme.Muted || c.glyph == '░':
			cost++
		default:
			cost += 6
		}
	}
	return cost
}
