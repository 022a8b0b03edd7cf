package curves

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ogdlab/sim"
	"ogdlab/sim/learner"
	"ogdlab/sim/set"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
)

// Iterates returns x_t and x*_t against t: every learner's in one dimension,
// and otherwise the focused learner's largest coordinates.
func Iterates(s *scene.Scene) *picture.Plot {
	d := newDrawing(s, "The point played", "x", false)
	if s.Game.Dim() == 1 {
		d.offZero = set.IsBounded(s.Game.Set)
		for _, i := range s.Order() {
			if i == s.Focus && !slices.ContainsFunc(s.Specs, func(spec learner.Spec) bool { return spec.Kind.Leads }) {
				d.addBest(0, "x*")
			}
			d.addIterate(d.learnerPath(i, nil), i, 0)
		}
		d.plot.Footnote = together(s)
		lower, upper := s.Game.Set.Comparator().Bounds()
		if set.IsBounded(s.Game.Set) {
			d.hold([]picture.Point{{Y: lower[0]}, {Y: upper[0]}})
			band := picture.Rectangle(d.plot.X.Min, lower[0], d.plot.X.Max, upper[0])
			d.plot.Regions = []picture.Region{{Role: picture.TheSet, Points: band, Ink: picture.Ground}}
		}
		return d.finish()
	}
	d.plot.Title += " by " + s.Labels[s.Focus]
	d.plot.Ends = nil
	coordinates := largest(s.Track().Window(1, s.Game.Rounds))
	label := "x*"
	for _, j := range coordinates {
		d.addBest(j, label)
		label = ""
	}
	for k, j := range coordinates {
		ink := picture.LearnerInk(s.Hues[s.Focus] + k)
		d.addIterate(picture.Path{Role: picture.Learner, Ink: ink, Marker: ink.Marker(), Label: s.Names[j]}, s.Focus, j)
	}
	return d.finish()
}

// together says for how long another learner has played the focused one's points, and so lies hidden under it.
func together(s *scene.Scene) string {
	own := s.Track().Window(1, s.Game.Rounds)
	for i, track := range s.Line.Tracks {
		same := 0
		for k, other := range track.Window(1, s.Game.Rounds) {
			if i == s.Focus || k == len(own) || other.Round > s.Round ||
				math.Abs(other.Points[0].High-own[k].Points[0].High) > 1e-9*s.Game.D() {
				break
			}
			same = other.Round
		}
		if same > 3 {
			return fmt.Sprintf("%s and %s coincide up to round %d", s.Labels[s.Focus], s.Labels[i], same)
		}
	}
	return ""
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
	if i == d.Focus && d.Game.Dim() == 1 {
		path.Stroke = picture.Heavy
	}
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
