package labels

import (
	"image"
	"math"
	"slices"
	"unicode/utf8"

	"ogdlab/tui/picture"
)

// Label is some text and the cells that it takes.
type Label struct {
	Text  string
	Ink   picture.Ink
	Box   image.Rectangle
	Hides bool // it lies across a line
}

// side is where a label likes to stand from its anchor.
type side uint8

const (
	toTheRight side = iota
	above
	below
	onTop
)

// wish is a label, and the points that it may stand by, the most apt first.
type wish struct {
	text    string
	ink     picture.Ink
	glyph   rune // goes before the text if that ends up far from its point
	anchors []picture.Point
	side    side
	// twins are other points that look the same, and would seem to own a label that is nearer to them.
	twins []picture.Point
	// within, if not nil, says which cells the label may take.
	within func(image.Rectangle) bool
	// worth is the cost above which the label is left out.
	worth float64
}

// Arrange places the labels of a layer, and last the name of its X axis, unless that is empty.
func (s *Sheet) Arrange(layer picture.Layer, axis string) (placed []Label) {
	if s.Width < 1 || s.Height < s.Line {
		return nil
	}
	var points, lines []wish
	for _, region := range layer.Regions {
		if region.Edged && !s.Lanes {
			s.trace(picture.Path{Points: region.Edge().Points, Stroke: picture.Beads})
		}
	}
	for _, path := range layer.Paths {
		course := s.trace(path)
		switch {
		case len(path.Points) == 0:
		case path.Marker != 0 && path.Stroke != picture.Scatter:
			points = append(points, s.atEnd(path, course))
		case course == nil && path.Role == picture.Guarantee: // it is out of sight, but worth knowing of
			lines = append(lines, s.atEnd(path, nil))
		default:
			lines = append(lines, along(path, course))
		}
	}
	for _, mark := range layer.Marks {
		w := wish{text: mark.Label, ink: mark.Ink, glyph: mark.Glyph, side: onTop, worth: forbidden}
		if at := s.Place(mark.At); s.holds(at) {
			w.anchors = []picture.Point{at}
		}
		if mark.Glyph != 0 {
			s.blockMarker(s.Place(mark.At))
			w.side, w.twins = toTheRight, s.twins(mark, layer.Marks)
		}
		points = append(points, w)
	}
	slices.Reverse(points) // what is drawn later matters more
	slices.Reverse(lines)
	for _, region := range layer.Regions {
		lines = append(lines, s.inside(region))
	}
	if axis != "" {
		name := wish{text: axis + " →", ink: picture.Muted, side: above, worth: 22}
		for _, share := range []float64{1, 0.5} {
			name.anchors = append(name.anchors, picture.Point{X: share * float64(s.Width), Y: float64(s.Height)})
		}
		lines = append(lines, name)
	}
	for _, w := range slices.Concat(points, lines) {
		if label, found := s.grant(w); found {
			s.Block(image.Rect(label.Box.Min.X-2, label.Box.Min.Y, label.Box.Max.X+2, label.Box.Max.Y))
			placed = append(placed, label)
		}
	}
	return placed
}

// Margin returns how many letters to leave to the right of a chart that is the given letters wide,
// for the labels at the ends of its curves. A narrow one keeps them inside. It does not change as the values do.
func Margin(plot *picture.Plot, width int) (margin int) {
	const wide, value = 64, 10
	if width < wide || !plot.X.Whole {
		return 0
	}
	for _, name := range plot.Ends {
		margin = max(margin, utf8.RuneCountInString(name)+value)
	}
	return min(margin, width*2/5)
}

// atEnd labels a curve by its marker or, if it has left the plot, where it left.
func (s *Sheet) atEnd(path picture.Path, course []picture.Point) wish {
	w := wish{text: path.Label, ink: path.Ink, glyph: path.Marker, worth: forbidden}
	end := s.Place(path.Points[len(path.Points)-1])
	s.blockMarker(end)
	if !s.holds(end) && w.text != "" {
		w.glyph = 0
		if end.Y < 0 {
			w.text = "↑ " + w.text
		} else if end.Y > float64(s.Height) {
			w.text = "↓ " + w.text
		}
		if course != nil {
			end = course[len(course)-1]
		}
		end = s.clamp(end)
	}
	if s.holds(end) {
		w.anchors = []picture.Point{end}
	}
	for k := 1; k <= 3 && w.glyph != 0 && len(course) > 0; k++ { // or else a little way back along it
		w.anchors = append(w.anchors, course[max(0, len(course)-1-3*k*s.Line)])
	}
	return w
}

// along labels a line anywhere along it. A guarantee is labelled above and early,
// and a reference below and late, since the one touches the other from above.
func along(path picture.Path, course []picture.Point) wish {
	w := wish{text: path.Label, ink: path.Ink, side: above, worth: 120}
	shares := []float64{0.5, 0.65, 0.35, 0.8, 0.2, 1}
	switch path.Stroke {
	case picture.Dotted:
		shares = []float64{0.3, 0.45, 0.15, 0.6, 0.75, 0.9, 0.05}
	case picture.Dashed:
		shares, w.side = []float64{0.7, 0.85, 0.55, 0.95, 0.4, 0.25}, below
	case picture.Pointer:
		w.side = toTheRight
	}
	if path.Role == picture.Gradient && path.Stroke == picture.Fine { // a tangent lies under its curve
		w.side = below
	}
	for _, share := range shares[:min(len(shares), len(course))] {
		w.anchors = append(w.anchors, course[int(share*float64(len(course)-1))])
	}
	return w
}

// inside labels a region from within.
func (s *Sheet) inside(region picture.Region) wish {
	w := wish{text: region.Label, ink: region.Ink, side: onTop, worth: 40}
	if w.text == "" {
		return w
	}
	var outline []picture.Point
	for _, corner := range region.Points {
		outline = append(outline, s.Place(corner))
	}
	held := make([]bool, s.Width*s.Height)
	var middles []picture.Point
	picture.Scan(outline, s.Width, s.Height, func(y, from, to int) {
		for x := from; x <= to; x++ {
			held[y*s.Width+x] = true
		}
		middles = append(middles, picture.Point{X: float64(from+to+1) / 2, Y: float64(y) + 0.5})
	})
	for _, share := range []float64{0.8, 0.2, 0.65, 0.35, 0.5, 0.03}[:min(6, len(middles))] {
		w.anchors = append(w.anchors, middles[int(share*float64(len(middles)))])
	}
	w.within = func(r image.Rectangle) bool {
		top, bottom := held[r.Min.Y*s.Width:], held[(r.Max.Y-1)*s.Width:]
		apart := s.cover(r.Min.X-2, r.Min.Y-s.Line, r.Max.X+2, r.Max.Y+s.Line) < 40 // or it would seem to name something else
		return apart && top[r.Min.X] && top[r.Max.X-1] && bottom[r.Min.X] && bottom[r.Max.X-1]
	}
	return w
}

// grant finds the cheapest place for a label.
func (s *Sheet) grant(w wish) (label Label, found bool) {
	if w.text == "" {
		return label, false
	}
	const far = 3.5 // letters
	box, gap, found := s.cheapest(w)
	if found && gap > far && w.glyph != 0 && s.NoColour {
		w.text = string(w.glyph) + " " + w.text
		box, _, found = s.cheapest(w)
	}
	return Label{Text: w.text, Ink: w.ink, Box: box, Hides: s.cover(box.Min.X, box.Min.Y, box.Max.X, box.Max.Y) > 0}, found
}

func (s *Sheet) cheapest(w wish) (best image.Rectangle, gap float64, found bool) {
	const acrossReach, linesReach, mistakable = 8, 3, 200
	width, least := min(s.Measure(w.text), s.Width), w.worth
	lines := float64(s.Line)
	for rank, at := range w.anchors {
		c := s.cell(at)
		for y := max(0, c.Y-(linesReach+1)*s.Line); y <= min(s.Height-s.Line, c.Y+linesReach*s.Line); y++ {
			rise := (at.Y - float64(y) - lines/2) / lines // in lines, from the anchor to the label's middle
			for x := max(0, c.X-width-acrossReach); x <= min(s.Width-width, c.X+acrossReach); x++ {
				run := float64(x) + float64(width)/2 - at.X
				distance := s.distance(at, x, y, width)
				cost := 1.5*float64(rank) + 3*distance + w.side.dislike(run, rise)
				if cost >= least || s.Lanes && y != c.Y {
					continue
				}
				box := image.Rect(x, y, x+width, y+s.Line)
				hidden := s.cover(x, y, x+width, y+s.Line)
				crowded := math.Mod(s.cover(x-1, y, x+width+1, y+s.Line)-hidden, forbidden) // markers keep their own distance
				cost += hidden + crowded/lines/3
				if slices.ContainsFunc(w.twins,
					func(twin picture.Point) bool { return s.distance(twin, x, y, width) <= distance }) {
					cost += mistakable
				}
				if cost < least && (w.within == nil || w.within(box)) {
					best, gap = box, distance
					least, found = cost, true
				}
			}
		}
	}
	return best, gap, found
}

// distance is how many letters lie between a point and a label whose corner is at x, y.
func (s *Sheet) distance(at picture.Point, x, y, width int) float64 {
	half, lines := float64(width)/2, float64(s.Line)
	dx := max(0, math.Abs(float64(x)+half-at.X)-half-float64(s.Reach.X))
	dy := 2 * max(0, math.Abs(at.Y-float64(y)-lines/2)/lines-0.5)
	return math.Sqrt(dx*dx + dy*dy)
}

func (s *Sheet) twins(mark picture.Mark, all []picture.Mark) (twins []picture.Point) {
	for i := 0; i < len(all) && mark.Label != ""; i++ {
		other := all[i]
		if other.Glyph == mark.Glyph && other.Ink == mark.Ink && s.cell(s.Place(other.At)) != s.cell(s.Place(mark.At)) {
			twins = append(twins, s.Place(other.At))
		}
	}
	return twins
}

// dislike is the cost of a label whose middle is run letters to the right of its anchor, and rise lines above it.
func (s side) dislike(run, rise float64) float64 {
	switch {
	case s == onTop:
		return math.Abs(run) + 3*math.Abs(rise)
	case s == toTheRight && run < 0:
		return 2 + 4*math.Abs(rise)
	case s == toTheRight:
		return 4 * math.Abs(rise)
	case s == above && rise < 0.5, s == below && rise > -0.5:
		return 9
	}
	return 0.1 * math.Abs(run)
}
