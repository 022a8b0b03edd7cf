package curves

import (
	"cmp"
	"math"
	"slices"

	"ogdlab/sim"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
)

// Iterates returns x_t and x*_t against t: every learner's in one dimension,
// and otherwise the focused learner's largest coordinates.
func Iterates(s *scene.Scene) *picture.Plot {
	d := newDrawing(s, "Iterates", "x", false)
	if s.Game.Dim() == 1 {
		for _, i := range s.Order() {
			if i == s.Focus {
				d.addBest(0, "x*")
			}
			d.addIterate(d.learnerPath(i, nil), i, 0)
		}
		lower, upper := s.Game.Set.Comparator().Bounds()
		d.hold([]picture.Point{{Y: lower[0]}, {Y: upper[0]}})
		return d.finish()
	}
	d.plot.Title += " of " + s.Labels[s.Focus]
	coordinates := largest(s.Track().Window(1, s.Game.Rounds))
	label := "x*"
	for _, j := range coordinates {
		d.addBest(j, label)
		label = ""
	}
	for k, j := range coordinates {
		d.addIterate(picture.Path{Role: picture.Learner, Ink: picture.LearnerInk(s.Focus + k),
			Marker: picture.LearnerMarker(s.Focus + k), Label: s.Names[j]}, s.Focus, j)
	}
	return d.finish()
}

// largest returns up to three of the charted coordinates: those that end farthest from 0.
func largest(stretches []sim.Stretch) []int {
	if len(stretches) == 0 {
		return nil
	}
	end := stretches[len(stretches)-1].Points
	order := make([]int, len(end))
	for j := range order {
		order[j] = j
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(math.Abs(end[b].High), math.Abs(end[a].High)) })
	return slices.Sorted(slices.Values(order[:min(len(order), 3)]))
}

// zigzag returns a curve through both ends of each stretch's span.
func zigzag(stretches []sim.Stretch, span func(*sim.Stretch) (sim.Span, bool)) []picture.Point {
	points := make([]picture.Point, 0, 2*len(stretches)+1)
	for k := range stretches {
		if s, ok := span(&stretches[k]); ok {
			t := float64(stretches[k].Round)
			points = append(points, picture.Point{X: t, Y: s.Low})
			if s.High > s.Low {
				points = append(points, picture.Point{X: t, Y: s.High})
			}
		}
	}
	return points
}

func (d *drawing) addIterate(path picture.Path, i, j int) {
	path.Stroke = picture.Fine
	path.Points = zigzag(d.Line.Tracks[i].Window(d.first, d.last), func(s *sim.Stretch) (sim.Span, bool) {
		return s.Points[j], true
	})
	d.hold(path.Points)
	path.Points = d.soFar(path.Points, math.NaN())
	if d.Frames[i].DivergedAt == 0 {
		path.Points = append(path.Points, picture.Point{X: float64(d.Round), Y: d.Frames[i].Played[j]})
	}
	d.plot.Paths = append(d.plot.Paths, path)
}

func (d *drawing) addBest(j int, label string) {
	track := d.Track()
	points := zigzag(track.Window(d.first, d.last), func(s *sim.Stretch) (sim.Span, bool) {
		if !track.Solves() {
			return s.BestPoints[j], true
		}
		if best := track.Solved(s.Round); best.Known() {
			return sim.Span{Low: best.Point[j], High: best.Point[j]}, true
		}
		return sim.Span{}, false
	})
	d.hold(points)
	points = d.soFar(points, math.NaN())
	if best, known := d.Best(); known {
		points = append(points, picture.Point{X: float64(d.Revealed()), Y: best.Point[j]})
	}
	d.plot.Paths = append(d.plot.Paths, picture.Path{Role: picture.BestPoint, Points: points,
		Stroke: picture.Dotted, Ink: picture.Best, Marker: picture.BestGlyph, Label: label})
}

// Distance returns ‖x_s − u‖ against s, for u the best fixed point at the revealed round.
// A stretch of several rounds gives the least and the greatest that its spans allow.
func Distance(s *scene.Scene) *picture.Plot {
	d := newDrawing(s, "Distance to u", "‖x − u‖", false)
	best, known := s.Best()
	if !known || s.Game.Dim() > sim.ChartedCoordinates {
		return &picture.Plot{X: picture.Span(""), Y: picture.Span(""), Bare: true}
	}
	points := zigzag(s.Track().Window(d.first, d.last), func(stretch *sim.Stretch) (sim.Span, bool) {
		near, far := 0.0, 0.0
		for j, span := range stretch.Points {
			below, above := span.Low-best.Point[j], best.Point[j]-span.High
			near = near + math.Pow(max(0, below, above), 2)
			far = far + math.Pow(min(below, above), 2)
		}
		return sim.Span{Low: math.Sqrt(near), High: math.Sqrt(far)}, true
	})
	d.hold(append(points, picture.Point{Y: s.Game.D()}))
	d.plot.Paths = []picture.Path{
		{Points: d.soFar(points, math.NaN()), Stroke: picture.Fine, Ink: picture.LearnerInk(s.Focus), Label: "‖x − u‖"},
	}
	return d.finish()
}
