package stage

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/notation"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
)

// recent is how many rounds a picture of the past goes back.
const recent = 500

// inside shows what the focused learner keeps beside its point.
func (s stage) inside() picture.Picture {
	switch inside := s.frame.Update.Inside.(type) {
	case learner.Guess:
		return s.guess(inside)
	case learner.Shape:
		return s.shape(inside)
	case learner.Bet:
		return s.bet()
	case learner.Draw:
		return s.draw(inside)
	case learner.Probe:
		return s.probe(inside)
	case learner.Dual:
		return s.dual(inside)
	}
	return picture.Empty("Inside", "This learner has no picture of its own.")
}

func arrow(role picture.Role, from, to picture.Point, ink picture.Ink, label string) picture.Path {
	return picture.Path{Role: role, Points: []picture.Point{from, to}, Stroke: picture.Arrow, Ink: ink, Label: label}
}

// guess sets the guessed gradient beside the true one.
func (s stage) guess(g learner.Guess) picture.Picture {
	truth, revealed := s.frame.Grad, s.Phase.Shows(view.Reveal)
	caption := picture.Caption{Title: "The guess, and the truth"}
	if revealed {
		caption.Footnote = "it pays only for the miss: " +
			notation.Beside(floats.Distance(truth, g.Gradient, 2), vec.Norm(truth))
	}
	if len(truth) != 2 {
		bars := &picture.Bars{Caption: caption, Names: s.Names, Paired: revealed}
		bars.Series = []picture.BarSeries{{Label: "guess", Values: g.Gradient, Ink: s.ink()}}
		if revealed {
			bars.Series = append(bars.Series,
				picture.BarSeries{Label: "gradient", Values: truth, Ink: picture.Loss, Marker: '+'})
		}
		return bars
	}
	across, up := []float64{0}, []float64{0} // with the rounds to come, so that the view holds still
	if s.Game.Row() == loss.Gradient {
		rows := s.Track().RecentRows(min(s.Round+recent, s.Track().Last()), 2*recent)
		for row := range slices.Chunk(rows, s.Game.Stream.Width()) {
			across, up = append(across, row[0]), append(up, row[1])
		}
	}
	plot := &picture.Plot{Caption: caption, Square: true, Bare: true}
	plot.X = picture.Span("", append(across, truth[0], g.Gradient[0])...).Widen(1.15)
	plot.Y = picture.Span("", append(up, truth[1], g.Gradient[1])...).Widen(1.15)
	var origin picture.Point
	plot.Paths = []picture.Path{arrow(picture.Learner, origin, inPlane(g.Gradient), s.ink(), "guess")}
	if revealed {
		miss := arrow(picture.Aid, inPlane(g.Gradient), inPlane(truth), picture.Alert, "miss")
		miss.Stroke = picture.Heavy
		plot.Paths = append(plot.Paths, arrow(picture.Gradient, origin, inPlane(truth), picture.Loss, "gradient"), miss)
	}
	return plot
}

// ellipse returns the points v with (v − centre)ᵀA(v − centre) equal to that of a given one.
func ellipse(a, centre, through []float64) (points []picture.Point) {
	length := func(x, y float64) float64 { return math.Sqrt(a[0]*x*x + 2*a[1]*x*y + a[3]*y*y) }
	size := length(through[0]-centre[0], through[1]-centre[1])
	// With A = UᵀU, it is U⁻¹ of a circle.
	u11 := math.Sqrt(a[0])
	u12 := a[1] / u11
	u22 := math.Sqrt(a[3] - u12*u12)
	const sides = 96
	for k := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / sides)
		y := size * sin / u22
		points = append(points, picture.Point{X: centre[0] + (size*cos-u12*y)/u11, Y: centre[1] + y})
	}
	return points
}

// shape shows A as the ellipse of points that it counts as equally far from x′.
func (s stage) shape(a learner.Shape) picture.Picture {
	f, d := s.frame, s.Game.Dim()
	if d != 2 {
		diagonal := make([]float64, d)
		for j := range diagonal {
			diagonal[j] = a.Matrix[j*d+j]
		}
		return &picture.Bars{
			Caption: picture.Caption{Title: "The diagonal of A, log scale", Footnote: "the larger it is, the shorter the step"},
			Names:   s.Names, Log: true, Series: []picture.BarSeries{{Label: "A", Values: diagonal, Ink: s.ink()}},
		}
	}
	plot := &picture.Plot{Caption: picture.Caption{Title: "Close up: nearest, by A"}, Square: true, Bare: !s.Details}
	s.addSet(plot, inPlane)
	x, raw := inPlane(f.Played), inPlane(f.Raw)
	reach := cmp.Or(1.25*max(x.Distance(raw), raw.Distance(inPlane(f.Next))), s.Game.D())
	middle := raw.Towards(x, 0.35)
	plot.X = picture.Span(s.Names[0], middle.X-reach, middle.X+reach)
	plot.Y = picture.Span(s.Names[1], middle.Y-reach, middle.Y+reach)
	through := f.Played
	if s.projects() {
		through = f.Next
		nearest := slices.Clone(f.Raw)
		s.Game.Set.Project(nearest)
		plot.Paths = append(plot.Paths, picture.Path{Points: []picture.Point{raw, inPlane(nearest)}, Stroke: picture.Dotted})
		plot.Marks = append(plot.Marks, picture.Mark{At: inPlane(nearest), Glyph: '+', Label: "nearest by ruler"})
	}
	if s.steps() {
		plot.Footnote = "Newton's ruler is the ellipse"
		plot.Paths = append(plot.Paths,
			picture.Path{Points: ellipse(a.Matrix, f.Raw, through), Stroke: picture.Fine, Ink: picture.Loss})
	}
	s.move(&plot.Layer, x, raw, raw, inPlane(f.Next), true)
	plot.Marks = append(plot.Marks, s.learnerAt(s.Focus, x))
	return plot
}

// againstRounds returns an empty plot whose axis holds the recent rounds, and those of them that are revealed.
func (s stage) againstRounds(title string) (plot *picture.Plot, revealed []*sim.Frame) {
	first := max(0, s.Revealed()-recent)
	plot = &picture.Plot{Caption: picture.Caption{Title: title}}
	plot.X = picture.Span("round t", float64(first), float64(min(first+recent, s.Game.Rounds)))
	plot.X.Whole = true
	return plot, s.Track().Latest(s.Revealed(), recent)
}

// bet charts a bettor's wealth.
func (s stage) bet() *picture.Plot {
	plot, frames := s.againstRounds("The bettor's wealth")
	wealth := trace(frames, s.ink(), func(f *sim.Frame) picture.Point {
		return picture.Point{X: float64(f.Round), Y: f.Update.Inside.(learner.Bet).Wealth}
	})
	heights := []float64{1}
	for _, p := range wealth.Points {
		heights = append(heights, p.Y/1.5, p.Y*1.5)
		wealth.Label = "wealth: " + notation.Number(p.Y)
	}
	wealth.Role, wealth.Stroke = picture.Learner, picture.Bold
	wealth.Marker = s.ink().Marker()
	plot.Y = picture.Axis{Label: "wealth", Log: true}.Around(heights...)
	plot.Paths, plot.Footnote = []picture.Path{wealth}, "it bets a share of this as x"
	return plot
}

// draw charts the mean estimate of each corner's loss beside the true mean, which the learner never sees.
func (s stage) draw(now learner.Draw) *picture.Plot {
	const most = 4
	plot, frames := s.againstRounds("Estimates (bold) and the truth")
	plot.Y = picture.Span("mean loss", 0, 1.2)
	var seen []string
	for k := range min(s.Game.Dim(), most) {
		mean := func(value func(*sim.Frame) float64) picture.Path {
			sum := 0.0
			return trace(frames, picture.LearnerInk(s.Hues[s.Focus]+k+1), func(f *sim.Frame) picture.Point {
				sum += value(f)
				return picture.Point{X: float64(f.Round), Y: sum / float64(f.Round-frames[0].Round+1)}
			})
		}
		truth := mean(func(f *sim.Frame) float64 { return f.Row[k] })
		estimate := mean(func(f *sim.Frame) float64 { return f.Update.Inside.(learner.Draw).Estimate[k] })
		truth.Role, truth.Stroke = picture.TheLoss, picture.Dotted
		estimate.Role, estimate.Stroke = picture.Learner, picture.Bold
		estimate.Marker, estimate.Label = estimate.Ink.Marker(), s.Names[k]
		plot.Paths = append(plot.Paths, truth, estimate)
		seen = append(seen, s.Names[k]+" ?")
		if k == now.Corner && s.Phase.Shows(view.Reveal) {
			seen[k] = s.Names[k] + " " + notation.Number(s.frame.Loss)
		}
	}
	plot.Footnote = "this round it sees " + strings.Join(seen, ", ")
	return plot
}

// probe shows the circle of probes in the set and, beside it, the noisy estimates with their mean.
func (s stage) probe(p learner.Probe) picture.Picture {
	frames, d := s.Track().Latest(s.Revealed(), recent), s.Game.Dim()
	mean, truth, reach := make([]float64, d), make([]float64, d), 0.0
	for _, f := range frames {
		floats.AddScaled(mean, 1/float64(len(frames)), f.Update.Inside.(learner.Probe).Estimate)
		floats.AddScaled(truth, 1/float64(len(frames)), f.Grad)
	}
	footnote := fmt.Sprintf("%d noisy estimates, and their mean", len(frames))
	if d != 2 {
		return &picture.Bars{
			Caption: picture.Caption{Title: "The estimates' mean", Footnote: footnote}, Names: s.Names, Paired: true,
			Series: []picture.BarSeries{
				{Label: "estimated", Values: mean, Ink: s.ink()}, {Label: "true", Values: truth, Ink: picture.Loss, Marker: '+'},
			},
		}
	}
	plot := &picture.Plot{Caption: picture.Caption{Title: "One probe, and what it estimates"}}
	plot.Square, plot.Bare = true, true
	plot.X, plot.Y = picture.Span("", -2.4, 2.4), picture.Span("", -1.05, 1.05)
	plot.Footnote = footnote
	middle, radius := set.Middle(s.Game.Set.Comparator()), s.Game.D()/2
	inSet := func(x []float64) picture.Point {
		return picture.Point{X: (x[0]-middle[0])/radius - 1.3, Y: (x[1] - middle[1]) / radius}
	}
	s.addSet(plot, inSet)
	circle := picture.Path{Stroke: picture.Fine, Ink: s.ink()}
	for _, at := range ellipse([]float64{1, 0, 0, 1}, p.Centre, s.frame.Played) {
		circle.Points = append(circle.Points, inSet([]float64{at.X, at.Y}))
	}
	probe := s.learnerAt(s.Focus, inSet(s.frame.Played))
	probe.Label = "probe"
	plot.Marks = []picture.Mark{{At: inSet(p.Centre), Glyph: '+', Ink: s.ink(), Label: "y"}, probe}

	const shown = 24
	noisy := frames[max(0, len(frames)-shown):]
	for _, f := range noisy {
		reach = max(reach, vec.Norm(f.Update.Inside.(learner.Probe).Estimate))
	}
	reach = cmp.Or(max(min(reach, 1.6*vec.Norm(truth)), vec.Norm(mean)), reach, 1)
	origin := picture.Point{X: 1.3}
	asArrow := func(v []float64) picture.Point { return picture.Point{X: origin.X + v[0]/reach, Y: v[1] / reach} }
	rays := picture.Path{Role: picture.Trail, Stroke: picture.Segments, Ink: picture.Faint}
	for _, f := range noisy {
		tip := asArrow(f.Update.Inside.(learner.Probe).Estimate)
		rays.Points = append(rays.Points, origin, origin.Towards(tip, min(1, 1/origin.Distance(tip))))
	}
	plot.Paths = append(plot.Paths, circle, rays,
		arrow(picture.Gradient, origin, asArrow(truth), picture.Loss, "gradient"),
		arrow(picture.Learner, origin, asArrow(mean), s.ink(), "their mean"))
	return plot
}
