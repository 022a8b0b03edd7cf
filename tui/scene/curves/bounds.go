package curves

import (
	"math"
	"slices"

	"ogdlab/sim"
	"ogdlab/sim/notation"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
)

// peak is a curve's greatest height.
func peak(curve []picture.Point) float64 {
	high := math.Inf(-1)
	for _, p := range curve {
		if p.Y > high {
			high = p.Y
		}
	}
	return high
}

// root returns the curve factor·√t across an axis, with points close together where it bends.
func root(across picture.Axis, factor float64) []picture.Point {
	const pieces = 48
	points := make([]picture.Point, pieces+1)
	for k := range points {
		share := float64(k) / pieces
		t := across.At(share * share)
		if across.Log {
			t = across.Min * math.Pow(across.Max/across.Min, share)
		}
		points[k] = picture.Point{X: t, Y: factor * math.Sqrt(t)}
	}
	return points
}

// addLevel draws a curve such as D·G·√t and, on linear axes, shades what lies under it.
func addLevel(plot *picture.Plot, curve []picture.Point, label string) {
	path := picture.Path{Role: picture.Level, Points: curve, Stroke: picture.Dashed, Label: label}
	plot.Paths = append([]picture.Path{path}, plot.Paths...)
	if !plot.Y.Log {
		floor := []picture.Point{{X: curve[0].X}, {X: curve[len(curve)-1].X}}
		plot.Regions = append(plot.Regions, picture.Region{Role: picture.Level, Points: picture.Between(floor, curve)})
	}
}

// loosest is how many times the measured regret a bound may be, and still share its axis.
const loosest = 6

// addBounds draws D·G·√t and the focused learner's guarantee. A curve that runs far above
// both them and the lowest curve, whose peak is given, leaves through the top.
func (d *drawing) addBounds(r reading, leastPeak float64) {
	fits := func(bound float64) bool {
		measured := max(d.high, -d.low)
		return bound <= loosest*measured || r.log && bound <= 1e4*measured || !(measured > 0)
	}
	level := root(d.plot.X, d.Level()/math.Sqrt(float64(d.Game.Horizon)))
	for k, p := range level {
		level[k].Y /= r.divisor(p.X)
	}
	level = slices.DeleteFunc(level, func(p picture.Point) bool { return !vec.Finite(p.Y) })
	guarantee := d.guarantee(r)
	scale, name := 0.0, d.Radius()+"·G·√t"
	switch {
	case d.Level() == 0 || d.NoBounds || level == nil:
	case fits(level[len(level)-1].Y):
		scale = level[len(level)-1].Y
		addLevel(d.plot, level, name+r.over)
		d.plot.Footnote = name + " is what a step tuned for t promises"
	default:
		d.plot.Footnote = d.Radius() + "·G·√T = " + notation.Number(d.Level()) + " lies far above"
	}
	if scale > 0 && !d.Details && d.echoes(guarantee.Points, r) {
		guarantee.Points = nil
	}
	if n := len(guarantee.Points); n > 0 && !d.NoBounds && (scale > 0 || fits(guarantee.Points[n-1].Y)) {
		d.plot.Paths = slices.Insert(d.plot.Paths, min(1, len(d.plot.Paths)), guarantee)
		d.addTouch(r)
		if scale == 0 {
			scale = guarantee.Points[n-1].Y
		}
	}
	const headroom, runaway, farApart = 1.5, 2.2, 25
	switch ordinary := max(scale, leastPeak); {
	case r.log || d.Zoom > 0:
		d.high = max(d.high, scale)
	case scale > 0 && d.high > runaway*ordinary:
		d.high = headroom * ordinary
	case scale > 0:
		d.high = max(d.high, scale*1.05)
		if g := d.Frame().Guarantee; guarantee.Points != nil && !d.NoBounds && g.Holds() && g.Telling {
			d.high = max(d.high, min(loosest*scale, peak(guarantee.Points)))
		}
		if guarantee.Points != nil && d.Level() > 0 && !d.straight() {
			d.high = max(d.high, min(headroom*scale, guarantee.Points[len(guarantee.Points)-1].Y))
		}
	case leastPeak > 0 && d.high > farApart*farApart*leastPeak:
		d.high = farApart * leastPeak
	}
}

// echoes reports whether a guarantee is only a multiple of D·G·√t, under which the
// focused learner stays anyway. It would be a second ceiling with nothing to add.
func (d *drawing) echoes(guarantee []picture.Point, r reading) bool {
	if len(guarantee) < 2 {
		return false
	}
	factor := d.Level() / math.Sqrt(float64(d.Game.Horizon))
	multiple := func(p picture.Point) float64 { return p.Y * r.divisor(p.X) / (factor * math.Sqrt(p.X)) }
	crosses := slices.ContainsFunc(d.curve(r, d.Track()), func(p picture.Point) bool { return multiple(p) > 1 })
	return !crosses && math.Abs(multiple(guarantee[0])-multiple(guarantee[len(guarantee)-1])) < 1e-9
}

// straight reports whether the focused learner's guarantee is a line that touches D·G·√t.
func (d *drawing) straight() bool {
	f := d.Frame()
	return f.Guarantee.Holds() && f.Guarantee.Straight && f.Step > 0
}

func (d *drawing) guarantee(r reading) picture.Path {
	points := d.sample(d.Track(), func(s *sim.Stretch) float64 {
		return d.Track().Guarantee(s) / r.divisor(float64(s.Round))
	})
	path := picture.Path{Role: picture.Guarantee, Stroke: picture.Dotted, Ink: d.Ink(d.Focus), Label: "its guarantee"}
	points = slices.DeleteFunc(points, func(p picture.Point) bool { return !vec.Finite(p.Y) })
	if len(points) > 0 {
		path.Points = points
	}
	if name := d.Labels[d.Focus]; len(d.Specs) > 1 && len(name) <= len("AdaGrad") {
		path.Label = name + "'s guarantee"
	} else if len(d.Specs) > 1 {
		path.Label = "guarantee"
	}
	if g := d.Frame().Guarantee; g.Holds() && g.InExpectation {
		path.Label = "bound on the mean"
	}
	return path
}

// addTouch marks where a fixed step's guarantee touches D·G·√t, unless that is the horizon.
func (d *drawing) addTouch(r reading) {
	if !d.straight() || d.Level() == 0 {
		return
	}
	f := d.Frame()
	rootOfT := f.D / (f.Step * f.G)
	t := rootOfT * rootOfT
	if math.Abs(t/float64(d.Game.Horizon)-1) < 1e-6 {
		return
	}
	d.plot.Marks = append(d.plot.Marks, picture.Mark{
		Role: picture.Guarantee, At: picture.Point{X: t, Y: f.D * f.G * rootOfT / r.divisor(t)},
		Glyph: picture.AverageGlyph, Ink: d.Ink(d.Focus),
	})
	d.plot.Footnote = "η = " + notation.Number(f.Step) + " is tuned for t = " + notation.Number(t)
	if d.plot.X.Min <= t && t <= d.plot.X.Max {
		d.plot.Footnote += ", at ◇"
	}
}

// remark gives the footnote to whatever the curves cannot say for themselves.
func (d *drawing) remark(r reading) {
	if r.log {
		d.plot.Footnote = "slope 1 is linear; slope ½ is √t"
	}
	if g := d.Frame().Guarantee; g.Holds() && g.InExpectation && !d.NoBounds {
		d.plot.Footnote = "one run may cross a bound on the mean"
	}
	for i := range d.Specs {
		f := d.scored(i)
		if f != nil && f.Negative() {
			d.plot.Footnote = "R < 0: moving beat " + d.Rivalled()
		}
		for j := range i {
			if other := d.scored(j); f != nil && other != nil && f.Round > 2 && f.Coincides(&other.Standing) && !r.log {
				d.plot.Footnote = d.Labels[i] + " and " + d.Labels[j] + " coincide"
			}
		}
	}
}
