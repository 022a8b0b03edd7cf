package curves

import (
	"math"
	"slices"
	"sort"

	"ogdlab/sim"
	"ogdlab/sim/notation"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
)

// drawing is a plot against time in the making. Its vertical range takes in
// whole curves, also beyond the present round, so the axes hold still in play.
type drawing struct {
	*scene.Scene
	plot        *picture.Plot
	first, last int
	low, high   float64
	offZero     bool // the y axis need not reach 0
}

func newDrawing(s *scene.Scene, title, axis string, log bool) *drawing {
	d := &drawing{Scene: s, low: math.Inf(1), high: math.Inf(-1)}
	d.first, d.last = s.Window()
	d.plot = &picture.Plot{
		Caption: picture.Caption{Title: title}, Y: picture.Axis{Label: axis, Log: log},
		X: picture.Axis{Label: "round t", Whole: true, Log: log},
	}
	d.plot.Ends = slices.Clone(s.Labels)
	d.plot.X = d.plot.X.Around(float64(d.first), float64(max(d.last, 2)))
	if !log && d.first == 1 {
		d.plot.X.Min = 0
	}
	return d
}

func (d *drawing) hold(points []picture.Point) {
	for _, p := range points {
		if (p.Y < d.low || p.Y > d.high) && vec.Finite(p.Y) && (p.Y > 0 || !d.plot.Y.Log) {
			d.low, d.high = min(d.low, p.Y), max(d.high, p.Y)
		}
	}
}

// soFar cuts a whole curve at the revealed round, and ends it with the value there unless that is NaN.
func (d *drawing) soFar(points []picture.Point, now float64) []picture.Point {
	at := float64(d.Revealed())
	n := sort.Search(len(points), func(i int) bool { return points[i].X > at })
	points = points[:n:n]
	if !math.IsNaN(now) && (n == 0 || points[n-1].X < at) {
		points = append(points, picture.Point{X: at, Y: now})
	}
	return points
}

// add draws a curve so far, labelled with its latest value.
func (d *drawing) add(path picture.Path, now float64) {
	d.hold(path.Points)
	path.Points = d.soFar(path.Points, now)
	if len(path.Points) == 0 {
		return
	}
	if end := path.Points[len(path.Points)-1].Y; path.Label != "" && !math.IsNaN(end) {
		path.Label += ": " + notation.Beside(end, max(d.high, -d.low))
	}
	d.plot.Paths = append(d.plot.Paths, path)
}

// sample returns a value at the end of each of a track's stretches in the window.
func (d *drawing) sample(track *sim.Track, value func(*sim.Stretch) float64) []picture.Point {
	stretches := track.Window(d.first, d.last)
	points := make([]picture.Point, len(stretches))
	for k := range stretches {
		points[k] = picture.Point{X: float64(stretches[k].Round), Y: value(&stretches[k])}
	}
	return points
}

// scored returns a learner's revealed round, or nil if there is none or it has diverged.
func (d *drawing) scored(i int) *sim.Frame {
	if d.Scored == nil || d.Scored[i].DivergedAt > 0 {
		return nil
	}
	return d.Scored[i]
}

func (d *drawing) learnerPath(i int, points []picture.Point) picture.Path {
	return picture.Path{
		Role: picture.Learner, Points: points, Ink: d.Ink(i),
		Marker: d.Ink(i).Marker(), Label: d.Labels[i],
	}
}

// under adds a reference beneath the curves.
func (d *drawing) under(path picture.Path) {
	d.plot.Paths = append([]picture.Path{path}, d.plot.Paths...)
}

// admit makes room for a bound unless it is so loose that it would flatten the curves.
func (d *drawing) admit(bound, looseness float64) {
	if bound <= looseness*max(d.high, -d.low) || !(max(d.high, -d.low) > 0) {
		d.hold([]picture.Point{{Y: bound}})
	}
}

func (d *drawing) note(text string) { d.plot.Notes = append(d.plot.Notes, text) }

func (d *drawing) finish() *picture.Plot {
	values := []float64{d.low, d.high}
	if d.plot.Y.Log {
		values[0] = max(d.low, d.high*1e-9)
	} else if d.Zoom == 0 && !d.offZero {
		values = append(values, 0)
	}
	d.plot.Y = d.plot.Y.Around(values...)
	const headroom = 0.08 // for the labels of curves that end at the extremes
	if y := &d.plot.Y; y.Log {
		room := math.Pow(10, min(headroom*y.Extent(), 1))
		y.Min, y.Max = y.Min/room, y.Max*room
	} else if wider := y.Widen(1 + 2*headroom); y.Min < 0 && -y.Min > headroom*y.Max {
		*y = wider
	} else {
		y.Max = wider.Max
	}
	return d.plot
}
