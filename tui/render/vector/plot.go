package vector

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
)

const (
	railDepth, laneDepth vg.Length = 34, 11
	maxLanes                       = 4
)

func (pg page) plot(room vg.Rectangle, p *picture.Plot) {
	key := pg.newLegend(plotEntries(p), room.Size().Y)
	area := room
	area.Max.X -= key.width
	if p.Rail != nil {
		area.Min.Y += railDepth + laneDepth*vg.Length(min(len(p.Rail.Moves), maxLanes))
	}
	railTop := area.Min.Y
	if !p.Bare {
		area.Min = area.Min.Add(vg.Point{X: pg.yAxisWidth(p.Y), Y: numbersDepth + labelDepth})
		railTop += labelDepth
	}
	f := newFrame(area, p.X, p.Y)
	if p.Square && !p.X.Log && !p.Y.Log {
		f = f.squared()
	}
	if !p.Bare {
		pg.yAxis(f)
		pg.xAxis(f, room.Min.Y)
		pg.rule(colour(picture.Muted), 1.5, f.Min.X, f.Min.Y, f.Min.X, f.Max.Y) // over both grids
	}
	for _, band := range p.Bands {
		pg.band(f, band)
	}
	for _, path := range p.Paths {
		pg.path(f, path)
	}
	for _, path := range p.Paths {
		if path.Marker != 0 && path.Stroke != picture.Scatter && len(path.Points) > 0 {
			pg.mark(f, picture.Mark{At: path.Points[len(path.Points)-1], Glyph: path.Marker, Ink: path.Ink})
		}
	}
	for _, mark := range p.Marks {
		pg.mark(f, mark)
	}
	if p.Rail != nil {
		pg.rail(f, p.Rail, railTop)
	}
	pg.legend(key, vg.Point{X: f.Max.X, Y: room.Max.Y})
}

// squared gives both axes one scale. The frame narrows towards the shape of
// the data, though not past a square, and an axis widens to fill the rest.
func (f frame) squared() frame {
	size, aspect := f.Size(), f.x.Extent()/f.y.Extent()
	shape := min(max(aspect, 1), float64(size.X/size.Y))
	spare := (size.X - size.Y*vg.Length(shape)) / 2
	return newFrame(box(f.Min.X+spare, f.Min.Y, f.Max.X-spare, f.Max.Y), f.x.Widen(shape/aspect), f.y.Widen(aspect/shape))
}

func (pg page) band(f frame, b picture.Band) {
	n := min(len(b.Low), len(b.High))
	var low, high []vg.Point
	for i := 0; i <= n; i++ {
		if i < n {
			floor := b.Low[i]
			if f.y.Log { // a band that reaches zero runs off the foot of a log axis
				floor.Y = max(floor.Y, math.SmallestNonzeroFloat64)
			}
			below, okBelow := f.place(floor)
			above, okAbove := f.place(b.High[i])
			if okBelow && okAbove {
				low, high = append(low, below), append(high, above)
				continue
			}
		}
		slices.Reverse(high)
		if shape := f.ClipPolygonXY(append(thin(low), thin(high)...)); len(shape) > 2 {
			pg.fill(translucent(b.Ink, bandOpacity), polyline(shape...))
		}
		low, high = nil, nil
	}
}

func (pg page) path(f frame, p picture.Path) {
	var runs [][]vg.Point
	switch p.Stroke {
	case picture.Scatter:
		pg.scatter(f, p)
	case picture.Segments:
		for pair := range slices.Chunk(p.Points, 2) {
			runs = append(runs, f.runs(pair)...)
		}
	default:
		runs = f.runs(p.Points)
	}
	var lines vg.Path
	for i, run := range runs {
		if len(run) == 1 && p.Stroke == picture.Bold && f.Contains(run[0]) {
			pg.marker(dot, p.Ink, run[0], 1.5*pens[picture.Bold].width)
		}
		pieces := f.ClipLinesXY(thin(run))
		for j, piece := range pieces {
			if p.Stroke == picture.Arrow && i == len(runs)-1 && j == len(pieces)-1 {
				pg.arrow(p.Ink, piece...) // the head stays in sight when the tip does not
			} else {
				lines = append(lines, polyline(piece...)...)
			}
		}
	}
	// A tangled line rasterises in quadratic time, so it goes in overlapping parts.
	const part = 500
	for ; len(lines) > part+2 && pens[p.Stroke].dashes == nil; lines = lines[part:] {
		pg.stroke(colour(p.Ink), pens[p.Stroke], lines[:part+2])
		lines[part].Type = vg.MoveComp
	}
	if len(lines) > 0 {
		pg.stroke(colour(p.Ink), pens[p.Stroke], lines)
	}
}

// scatter leaves out a point that an earlier one all but hides.
func (pg page) scatter(f frame, p picture.Path) {
	const cellSize = scatterSize / 4
	taken := map[[2]int]bool{}
	for _, point := range p.Points {
		at, ok := f.place(point)
		if cell := [2]int{int(at.X / cellSize), int(at.Y / cellSize)}; ok && f.Contains(at) && !taken[cell] {
			taken[cell] = true
			pg.marker(p.Marker, p.Ink, at, scatterSize)
		}
	}
}

func (pg page) mark(f frame, m picture.Mark) {
	switch at, ok := f.place(m.At); {
	case !ok || !f.Contains(at):
	case m.Glyph == 0:
		pg.label(pg.face.fit(m.Label, tickSize, maxLegendText, tickSize*leading), at, middle, m.Ink)
	default:
		pg.marker(m.Glyph, m.Ink, at, markSize)
	}
}

// rail draws the number line below top. Each move has a lane under it, so that
// a step and the projection that undoes part of it can both be seen.
func (pg page) rail(f frame, r *picture.Rail, top vg.Length) {
	y := top - railDepth/2
	pg.rule(colour(picture.Faint), 1, f.Min.X, y, f.Max.X, y)
	style := pens[picture.Bold]
	if r.Open {
		style = pens[picture.Dashed]
	}
	if low, high := f.across(r.Low), f.across(r.High); low < high {
		pg.stroke(colour(picture.Plain), style, polyline(vg.Point{X: low, Y: y}, vg.Point{X: high, Y: y}))
	}
	for _, end := range []float64{r.Low, r.High} {
		if x := f.across(end); f.x.Min <= end && end <= f.x.Max {
			pg.rule(colour(picture.Plain), style.width, x, y-gap, x, y+gap)
		}
	}
	for i, move := range r.Moves {
		lane := y - 7 - laneDepth*vg.Length(i%maxLanes+1)
		if from, to := f.across(move.From), f.across(move.To); vec.Finite(float64(from + to)) {
			pg.arrow(move.Ink, vg.Point{X: from, Y: lane}, vg.Point{X: to, Y: lane})
		}
	}
	for _, m := range r.Marks {
		if f.x.Min <= m.At.X && m.At.X <= f.x.Max {
			pg.marker(m.Glyph, m.Ink, vg.Point{X: f.across(m.At.X), Y: y}, markSize)
		}
	}
}
