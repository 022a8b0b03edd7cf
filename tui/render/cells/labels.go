package cells

import (
	"cmp"
	"slices"

	"ogdlab/tui/picture"
	"ogdlab/tui/styled"
)

// tag is a label and the cell that it belongs to.
type tag struct {
	x, y   int
	height float64 // y before rounding, to keep close curves in order
	text   string
	style  styled.Style
	glyph  rune // at the cell; 0 for none
}

// spot is a place for a label, and the cost of putting it there.
type spot struct {
	x, y, cost int
	text       string
}

// forbidden is the cost of a spot that is off the plot, or on a marker or another label.
const forbidden = 10_000

// intrusive is the cost from which a dotted line goes unlabelled, rather than hide a measured curve.
const intrusive = 60

// drawLabels draws the markers and labels everything directly: curves at their
// ends, points beside them, and reference lines wherever along them there is room.
func (p *plotter) drawLabels(plot *picture.Plot) {
	var ends, points []tag
	var references []picture.Path
	for _, path := range plot.Paths {
		if path.Stroke == picture.Scatter || len(path.Points) == 0 || path.Label == "" && path.Marker == 0 {
			continue
		}
		end, inside := p.tagAt(path.Points[len(path.Points)-1], path.Label, path.Ink, path.Marker)
		switch {
		case inside && path.Stroke == picture.Arrow:
			points = append(points, end)
		case inside && (path.Marker != 0 || path.Stroke == picture.Fine && plot.X.Whole):
			ends = append(ends, end)
		case path.Label != "":
			references = append(references, path)
		}
	}
	for _, mark := range plot.Marks {
		if t, inside := p.tagAt(mark.At, mark.Label, mark.Ink, mark.Glyph); inside {
			points = append(points, t)
		}
	}
	for _, t := range slices.Concat(ends, points) {
		if t.glyph != 0 {
			p.Put(t.x, t.y, t.glyph, t.style.Bold())
			p.taken[t.y*p.Width+t.x] = true
		}
	}
	p.stack(slices.DeleteFunc(ends, func(t tag) bool { return t.text == "" }))
	for _, t := range slices.Backward(points) { // what is drawn later matters more
		if t.text != "" && !p.hidden(t) {
			p.write(cheapest(p.beside(t, 0), p.beside(t, -1), p.beside(t, 1)), t.style)
		}
	}
	for _, path := range references {
		if at := p.along(path); path.Stroke != picture.Dotted || at.cost < intrusive {
			p.write(at, styled.Of(path.Ink))
		}
	}
}

func (p *plotter) tagAt(at picture.Point, text string, ink picture.Ink, glyph rune) (tag, bool) {
	x, y, inside := p.nearest(at)
	return tag{x, y, p.cellOf(at).Y, text, styled.Of(ink), glyph}, inside
}

// hidden reports whether a later marker covers the tag's.
func (p *plotter) hidden(t tag) bool {
	return t.glyph != 0 && (p.at(t.x, t.y).glyph != p.Theme.Glyph(t.glyph) || p.at(t.x, t.y).style != t.style.Bold())
}

func cheapest(spots ...spot) spot {
	return slices.MinFunc(spots, func(a, b spot) int { return cmp.Compare(a.cost, b.cost) })
}

// beside returns the best spot for a label dy rows from its cell.
func (p *plotter) beside(t tag, dy int) spot {
	text := t.text
	if t.glyph != 0 && (dy < -1 || dy > 1 || p.hidden(t)) {
		text = string(t.glyph) + " " + text
	}
	width := min(p.Measure(text), p.Width)
	best := spot{cost: forbidden}
	for rank, start := range []int{t.x + 2, t.x - width - 1, t.x - width + 1, t.x - width/2} {
		x := min(max(start, 0), p.Width-width)
		cost := p.cover(x, t.y+dy, width) + 6*dy*dy + 2*rank
		// beside another's marker, it would be read as that one's
		for _, side := range []int{x - 2, x - 1, x + width, x + width + 1} {
			if p.at(side, t.y+dy) != nil && p.taken[(t.y+dy)*p.Width+side] && (side != t.x || dy != 0) {
				cost += 40
			}
		}
		best = cheapest(best, spot{x, t.y + dy, cost, text})
	}
	return best
}

// stack labels the ends of curves on separate rows, in the order of the curves
// themselves, at the least total cost.
func (p *plotter) stack(tags []tag) {
	slices.SortStableFunc(tags, func(a, b tag) int { return cmp.Compare(a.height, b.height) })
	// least[i][y] is the cost of placing tags i and after on rows y and below.
	least := make([][]int, len(tags)+1)
	least[len(tags)] = make([]int, p.Height+1)
	spots := make([][]spot, len(tags))
	for i, t := range slices.Backward(tags) {
		least[i], spots[i] = make([]int, p.Height+1), make([]spot, p.Height)
		least[i][p.Height] = forbidden * (len(tags) - i)
		for y := p.Height - 1; y >= 0; y-- {
			spots[i][y].cost = forbidden
			if max(y-t.y, t.y-y) <= len(tags) {
				spots[i][y] = p.beside(t, y-t.y)
			}
			least[i][y] = min(least[i][y+1], spots[i][y].cost+least[i+1][y+1])
		}
	}
	for i, y := 0, 0; i < len(tags) && y < p.Height; y++ {
		if least[i][y] == spots[i][y].cost+least[i+1][y+1] {
			p.write(spots[i][y], tags[i].style)
			i++
		}
	}
}

// along returns the best spot next to a line, or where it is out of sight, at the edge with an arrow.
func (p *plotter) along(path picture.Path) spot {
	best, n := spot{cost: forbidden}, len(path.Points)
	_, zeroRow, _ := p.nearest(picture.Point{X: p.x.Max})
	if !p.x.Whole || p.y.Log {
		zeroRow = -1
	}
	const tries = 12
	for k := range tries + 1 {
		at := path.Points[(n-1)*(tries-k)/tries]
		if n == 2 {
			share := float64(k) / tries
			at = picture.Point{
				X: path.Points[1].X*(1-share) + path.Points[0].X*share, Y: path.Points[1].Y*(1-share) + path.Points[0].Y*share,
			}
		}
		t, inside := p.tagAt(at, path.Label, path.Ink, 0)
		offsets := []int{-1, 1, 0}
		if !inside {
			if t.y >= 0 && t.y < p.Height {
				continue
			}
			t.text, offsets = "↓ "+t.text, []int{0, -1, -2}
			if t.y < 0 {
				t.text, offsets = "↑ "+path.Label, []int{0, 1, 2}
			}
			t.x, t.y = min(max(t.x, 0), p.Width-1), min(max(t.y, 0), p.Height-1)
		}
		for _, dy := range offsets {
			candidate := p.beside(t, dy)
			candidate.cost += k
			if candidate.y != zeroRow || !inside { // on the zero line, it would seem to name that
				best = cheapest(best, candidate)
			}
		}
	}
	return best
}

func (p *plotter) write(at spot, style styled.Style) {
	if at.cost >= forbidden {
		return
	}
	end := p.Text(at.x, at.y, at.text, style)
	for x := max(0, at.x-1); x <= min(end, p.Width-1); x++ {
		if edge := x < at.x || x == end; edge && !p.taken[at.y*p.Width+x] {
			p.Put(x, at.y, 0, style)
		}
		p.taken[at.y*p.Width+x] = true
	}
}

// cover is the cost of hiding a run of cells.
func (p *plotter) cover(x, y, width int) (cost int) {
	for i := x; i < x+width; i++ {
		switch c := p.at(i, y); {
		case c == nil || p.taken[y*p.Width+i]:
			return forbidden
		case c.glyph == 0 || c.style == styled.Faint:
		case c.style == styled.Muted || c.glyph == '░':
			cost++
		case c.glyph >= 0x2800 && c.glyph <= 0x28FF:
			cost += 3
		default:
			cost += 14
		}
	}
	return cost
}
