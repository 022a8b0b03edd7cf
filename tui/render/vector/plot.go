package vector

import (
	"image"
	"math"

	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
	"ogdlab/tui/render/labels"
)

const laneDepth vg.Length = 24

func (pg page) plot(room vg.Rectangle, p *picture.Plot) {
	square := p.Square && !p.X.Log && !p.Y.Log
	bare := p.Bare || square && pg.inPane && !p.Measured
	if !bare {
		room.Min = room.Min.Add(vg.Point{X: pg.yAxisWidth(p.Y), Y: numbersDepth + pg.nameDepth()})
	}
	if min(room.Size().X, room.Size().Y) < 2*gap {
		return
	}
	whole := newFrame(room, p.X, p.Y)
	whole.margin = labelSize * 0.55 * vg.Length(labels.Margin(p, int(room.Size().X/(labelSize/2))))
	whole.Max.X -= whole.margin
	if square {
		whole = whole.squared()
	}
	f := whole
	if p.Rail != nil {
		f.Min.Y += min(laneDepth*vg.Length(p.Rail.Lanes), room.Size().Y*2/3)
		rail := newFrame(box(f.Min.X, room.Min.Y, f.Max.X, f.Min.Y), p.X, p.Rail.Axis())
		pg.regions(rail, p.Rail.Regions)
		rail.lanes = p.Rail.Lanes
		defer pg.layer(rail, p.Rail.Layer, "", vg.Rectangle{})
	}
	pg.regions(f, p.Regions)
	axisName := ""
	if !bare {
		pg.yAxis(f)
		pg.xAxis(whole)
		pg.rule(pg.Colour(picture.Faint), 1.2, f.Min.X, f.Min.Y, f.Min.X, f.Max.Y) // over both grids
		if pg.inPane && p.Rail == nil {
			axisName = p.X.Label
		}
	}
	if p.Inset == nil {
		pg.layer(f, p.Layer, axisName, vg.Rectangle{})
		return
	}
	corner := f.cornerFor(p.Inset)
	pg.layer(f, p.Layer, axisName, corner)
	pg.inset(corner, p.Inset)
}

// squared gives both axes one scale, by widening one of them.
func (f frame) squared() frame {
	shape, aspect := float64(f.Size().X/f.Size().Y), f.x.Extent()/f.y.Extent()
	return newFrame(f.Rectangle, f.x.Widen(shape/aspect), f.y.Widen(aspect/shape))
}

func (f frame) cornerFor(inset *picture.Inset) vg.Rectangle {
	side := 0.45 * min(f.Size().X, f.Size().Y)
	low := f.Min
	if inset.Right {
		low.X = f.Max.X - side
	}
	if inset.Top {
		low.Y = f.Max.Y - side
	}
	return box(low.X, low.Y, low.X+side, low.Y+side)
}

func (pg page) inset(room vg.Rectangle, inset *picture.Inset) {
	pg.fill(pg.Blank(), room.Path())
	title := pg.face.fit(inset.Title, tickSize, room.Size().X-gap, tickSize*leading*1.01)
	inside := room
	inside.Max.Y -= pg.paragraph(title, vg.Point{X: centre(room).X, Y: room.Max.Y}, middle, picture.Muted)
	pg.plot(inside, inset.Plot)
	pg.stroke(pg.Colour(picture.Muted), pen{width: 1.2}, room.Path())
}

// layer draws paths, markers and labels. Labels keep off the reserved part of the page.
func (pg page) layer(f frame, layer picture.Layer, axisName string, reserved vg.Rectangle) {
	for _, path := range layer.Paths {
		pg.path(f, path)
	}
	for _, path := range layer.Paths {
		if path.Marker != 0 && path.Stroke != picture.Scatter && len(path.Points) > 0 {
			pg.mark(f, picture.Mark{At: path.Points[len(path.Points)-1], Glyph: path.Marker, Ink: path.Ink})
		}
	}
	for _, mark := range layer.Marks {
		pg.mark(f, mark)
	}
	pg.labels(f, layer, axisName, reserved)
}

func (pg page) labels(f frame, layer picture.Layer, axisName string, reserved vg.Rectangle) {
	width := f.Size().X + f.margin
	columns := max(1, int(width/(labelSize/2)))
	rows, line := f.lanes, 1 // a label keeps to one lane
	if f.lanes == 0 {
		line = 3
		rows = max(1, int(f.Size().Y/(labelSize*1.15/3)))
	}
	cell := vg.Point{X: width / vg.Length(columns), Y: f.Size().Y / vg.Length(rows)}
	onSheet := func(at vg.Point) picture.Point {
		return picture.Point{X: float64((at.X - f.Min.X) / cell.X), Y: float64((f.Max.Y - at.Y) / cell.Y)}
	}
	set := func(text string) block { return pg.face.fit(text, labelSize, width, labelSize*leading*1.01) }
	sheet := labels.Sheet{
		Width: columns, Height: rows, Line: line, Lanes: f.lanes > 0, Reach: image.Pt(1, line/2),
		Measure: func(text string) int { return int(math.Ceil(float64(set(text).width / cell.X))) },
		Place: func(p picture.Point) picture.Point {
			at, _ := f.place(p)
			return onSheet(at)
		},
	}
	if reserved != (vg.Rectangle{}) {
		low, high := onSheet(reserved.Min), onSheet(reserved.Max)
		sheet.Block(image.Rect(int(low.X), int(high.Y), int(high.X)+1, int(low.Y)+1))
	}
	for _, label := range sheet.Arrange(layer, axisName) {
		twice := label.Box.Min.Add(label.Box.Max)
		at := vg.Point{X: f.Min.X + cell.X*vg.Length(twice.X)/2, Y: f.Max.Y - cell.Y*vg.Length(twice.Y)/2}
		if half := cell.Scale(0.5); label.Hides && f.lanes > 0 { // a lane has no way round its arrow
			half.X *= vg.Length(label.Box.Dx() + 1)
			half.Y *= 0.7
			pg.fill(pg.Wash(picture.Ground), vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}.Path())
		}
		pg.label(set(label.Text), at, middle, label.Ink)
	}
}
