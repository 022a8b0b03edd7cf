package curves

import (
	"math"
	"slices"

	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/notation"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
)

// Chart returns the scene's chosen reading of the game.
func Chart(s *scene.Scene) *picture.Plot {
	r, timed := readings[s.Chart]
	if !timed {
		return errorChart(s)
	}
	d := newDrawing(s, r.title, r.axis, r.log)
	if ghost := s.Ghost; ghost != nil && s.Chart != view.Work {
		path := picture.Path{
			Role: picture.Rival, Points: d.curve(r, ghost.Track), Stroke: picture.Fine,
			Ink: picture.Muted, Label: "ghost: " + ghost.Label,
		}
		d.hold(path.Points)
		d.plot.Paths = append(d.plot.Paths, path)
	}
	switch s.Chart {
	case view.Total:
		d.addFixed(func(total float64) float64 { return total })
	case view.Wealth:
		d.addFixed(sim.Wealth)
	case view.Mistakes:
		d.addRivals(func(rival *scene.Rival, k int) float64 { return float64(rival.Mistakes[k]) })
	}
	for _, i := range s.Order() {
		d.add(d.learnerPath(i, d.curve(r, s.Line.Tracks[i])), d.now(r, i))
	}
	switch {
	case r.divisor != nil:
		d.addBounds(r)
	case s.Chart == view.Dynamic:
		d.addDriftBound()
	case s.Chart == view.Mistakes:
		d.plot.Y.Whole = true
	case s.Chart == view.Work:
		for _, spec := range s.Specs {
			if note := spec.Kind.WorkNote; note != "" && !slices.Contains(d.plot.Notes, note) {
				d.note(note)
			}
		}
	}
	if g := s.Game; g.Rounds > g.Horizon && s.Chart != view.Work {
		plot := d.finish()
		horizon := float64(g.Horizon)
		d.under(picture.Path{Role: picture.Level, Points: []picture.Point{{X: horizon, Y: plot.Y.Min},
			{X: horizon, Y: plot.Y.Max}}, Stroke: picture.Dotted, Ink: picture.Muted, Label: "T"})
	}
	return d.finish()
}

func (d *drawing) curve(r reading, track *sim.Track) []picture.Point {
	switch {
	case r.value != nil:
		return d.sample(track, r.value)
	case r.divisor == nil:
		return d.sample(track, func(s *sim.Stretch) float64 { return track.Spec.Evaluations(d.Game, s.Round) })
	}
	stretches := track.Window(d.first, d.last)
	points := make([]picture.Point, 0, 3*len(stretches))
	for k := range stretches {
		regrets(track, &stretches[k], func(round int, regret float64) {
			if t := float64(round); round > 1 || r.divisor(t) > 0 {
				points = append(points, picture.Point{X: t, Y: regret / r.divisor(t)})
			}
		})
	}
	return points
}

// now is a learner's value at the revealed round, or NaN.
func (d *drawing) now(r reading, i int) float64 {
	switch f := d.scored(i); {
	case f == nil:
	case r.value != nil:
		return r.value(stretchOf(f))
	case r.divisor == nil:
		return d.Specs[i].Evaluations(d.Game, f.Round)
	case f.Best.Known() && r.divisor(float64(f.Round)) > 0:
		return f.Regret() / r.divisor(float64(f.Round))
	}
	return math.NaN()
}

// addRivals draws the plain fixed strategies, given the value at each one's k-th round.
func (d *drawing) addRivals(value func(rival *scene.Rival, k int) float64) {
	if d.Analysis == nil {
		return
	}
	for rank, rival := range d.Analysis.Rivals {
		path := picture.Path{Role: picture.Rival, Stroke: picture.Fine, Ink: picture.Muted}
		if rank == 0 {
			path.Label = rival.Label
		}
		for k, round := range rival.Rounds {
			if round >= d.first && round <= d.last {
				path.Points = append(path.Points, picture.Point{X: float64(round), Y: value(&rival, k)})
			}
		}
		d.add(path, math.NaN())
	}
}

// addFixed draws the best fixed point's total, and those of the plain rivals.
func (d *drawing) addFixed(show func(total float64) float64) {
	d.addRivals(func(rival *scene.Rival, k int) float64 { return show(rival.Totals[k]) })
	path := picture.Path{
		Role: picture.BestPoint, Stroke: picture.Fine, Ink: picture.Best, Marker: picture.BestGlyph, Label: "best fixed",
	}
	now := math.NaN()
	stretches := d.Track().Window(d.first, d.last)
	for k := range stretches {
		regrets(d.Track(), &stretches[k], func(round int, regret float64) {
			if round == stretches[k].Round {
				path.Points = append(path.Points, picture.Point{X: float64(round), Y: show(stretches[k].Total - regret)})
			}
		})
	}
	if best, known := d.Best(); known {
		now = show(best.Loss)
	}
	d.add(path, now)
}

// addBounds draws the focused learner's own guarantee and, on the plain chart, the level D·G·√T.
func (d *drawing) addBounds(r reading) {
	g, measured := d.Game, max(d.high, -d.low)
	guarantee := d.sample(d.Track(), func(s *sim.Stretch) float64 {
		return d.Track().Guarantee(s) / r.divisor(float64(s.Round))
	})
	guarantee = slices.DeleteFunc(guarantee, func(p picture.Point) bool { return !vec.Finite(p.Y) })
	if len(guarantee) > 0 {
		end, looseness := guarantee[len(guarantee)-1].Y, 6.0
		if r.log {
			looseness = 1e4
		}
		d.admit(end, looseness)
		d.under(picture.Path{Role: picture.Guarantee, Points: guarantee, Stroke: picture.Dotted,
			Ink: picture.LearnerInk(d.Focus), Label: "guarantee"})
	}
	if level := d.Level(); d.Chart == view.Regret && level > 0 {
		if level <= 6*measured || !(measured > 0) {
			d.hold([]picture.Point{{Y: level}})
		}
		d.under(picture.Path{
			Role: picture.Level,
			Points: []picture.Point{
				{X: d.plot.X.Min, Y: level}, {X: min(d.plot.X.Max, max(d.plot.X.Min, float64(g.Horizon))), Y: level},
			},
			Stroke: picture.Dashed, Ink: picture.Plain, Label: d.Radius() + "·G·√T " + notation.Number(level),
		})
		d.plot.Footnote = d.Radius() + "·G·√T is tuned OGD's promise at T"
	}
	if r.log {
		d.plot.Footnote = "slope 1 is linear; slope ½ is √t"
	}
	for i := range d.Specs {
		f := d.scored(i)
		if f != nil && f.Negative() {
			d.plot.Footnote = "R < 0: moving beat " + d.Rivalled()
		}
		for j := range i {
			if other := d.scored(j); f != nil && other != nil && f.Round > 2 && f.Coincides(&other.Standing) && !d.plot.Y.Log {
				d.plot.Footnote = d.Labels[i] + " and " + d.Labels[j] + " coincide"
			}
		}
	}
}

// addDriftBound draws what the best fixed point pays beyond each round's own
// best, and the path-length bound where the focused learner has one.
func (d *drawing) addDriftBound() {
	track := d.Track()
	fixed := picture.Path{
		Role: picture.BestPoint, Stroke: picture.Fine, Ink: picture.Best, Marker: picture.BestGlyph, Label: "best fixed",
	}
	stretches := track.Window(d.first, d.last)
	for k := range stretches {
		regrets(track, &stretches[k], func(round int, regret float64) {
			if s := &stretches[k]; round == s.Round {
				fixed.Points = append(fixed.Points, picture.Point{X: float64(round), Y: s.Total - regret - s.Drift.Floor})
			}
		})
	}
	learners, now := d.plot.Paths, math.NaN()
	if best, known := d.Best(); known {
		now = best.Loss - d.Scored[d.Focus].Drift.Floor
	}
	d.plot.Paths = nil
	d.add(fixed, now)
	d.plot.Paths = append(d.plot.Paths, learners...)
	if f := d.scored(d.Focus); f != nil && f.DriftBound != nil {
		after := f.DriftBound.At
		bound := d.sample(track, func(s *sim.Stretch) float64 {
			if math.IsNaN(track.Guarantee(s)) {
				return math.NaN()
			}
			return after(s.Drift.Path, s.Round)
		})
		bound = slices.DeleteFunc(bound, func(p picture.Point) bool { return math.IsNaN(p.Y) })
		if len(bound) > 0 {
			d.admit(bound[len(bound)-1].Y, 3)
		}
		label := "path bound " + notation.Number(after(f.Drift.Path, f.Round))
		d.under(picture.Path{Role: picture.Guarantee, Points: d.soFar(bound, math.NaN()),
			Stroke: picture.Dotted, Ink: picture.LearnerInk(d.Focus), Label: label})
		d.plot.Footnote = "each round's best has moved P = " + notation.Number(f.Drift.Path)
	}
}
