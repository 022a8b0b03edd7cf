package curves

import (
	"math"
	"slices"

	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/notation"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
)

// Chart returns the scene's chosen reading of the game.
func Chart(s *scene.Scene) *picture.Plot {
	if s.Chart == view.Seeds {
		return seedsChart(s)
	}
	r, timed := readings[s.Chart]
	if !timed {
		return errorChart(s)
	}
	d := newDrawing(s, r.title, r.axis, r.log)
	d.plot.Y.Log = r.log || r.growth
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
	leastPeak := math.Inf(1)
	for _, i := range s.Order() {
		curve := d.curve(r, s.Line.Tracks[i])
		leastPeak = min(leastPeak, peak(curve))
		d.add(d.learnerPath(i, curve), d.now(r, i))
	}
	switch {
	case r.divisor != nil:
		d.addBounds(r, leastPeak)
		d.remark(r)
	case s.Chart == view.Total:
		d.addGap()
	case s.Chart == view.Dynamic:
		d.addDriftBound()
	case s.Chart == view.Mistakes:
		d.plot.Y.Whole = true
		d.addMistakeBound()
	case s.Chart == view.Work:
		for _, spec := range s.Specs {
			if note := spec.Kind.WorkNote; note != "" && !slices.Contains(d.plot.Notes, note) {
				d.note(note)
			}
		}
	}
	plot := d.finish()
	if g := s.Game; g.Rounds > g.Horizon && s.Chart != view.Work {
		horizon := float64(g.Horizon)
		d.under(picture.Path{Role: picture.Level, Points: []picture.Point{{X: horizon, Y: plot.Y.Min},
			{X: horizon, Y: plot.Y.Max}}, Stroke: picture.Dotted, Ink: picture.Muted, Label: "T"})
	}
	return plot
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
		path := picture.Path{Role: picture.Rival, Stroke: picture.Fine, Ink: picture.Muted, Faded: rank > 0}
		if rank == 0 {
			path.Label = rival.Label
		}
		if rank == 0 && len(d.Analysis.Rivals) > 1 {
			path.Label = "best single stock"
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
	path := picture.Path{Role: picture.BestPoint, Ink: picture.Best, Marker: picture.BestGlyph, Label: "best fixed"}
	if d.Chart != view.Total {
		path.Stroke, path.Label = picture.Fine, "best fixed mix"
	}
	d.plot.Ends = append(d.plot.Ends, path.Label)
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

// addGap shades the gap between the focused learner's total loss and the best fixed point's, which is its regret.
func (d *drawing) addGap() {
	f, paths := d.scored(d.Focus), d.plot.Paths
	fixed := slices.IndexFunc(paths, func(p picture.Path) bool { return p.Role == picture.BestPoint })
	if f == nil || fixed < 0 || !f.Best.Known() {
		return
	}
	outline := picture.Between(paths[fixed].Points, paths[len(paths)-1].Points)
	d.plot.Regions = []picture.Region{{Role: picture.Regret, Points: outline, Ink: d.Ink(d.Focus)}}
	t := float64(f.Round)
	d.plot.Paths = append(paths, picture.Path{
		Role: picture.Regret, Points: []picture.Point{{X: t, Y: f.Best.Loss}, {X: t, Y: f.Total}}, Stroke: picture.Pointer,
		Label: "regret " + notation.Beside(f.Regret(), f.Total),
	})
	d.plot.Footnote = "regret is the gap between the two totals"
	if len(d.Specs) > 1 {
		d.plot.Footnote = "regret is the gap to the best fixed point"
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
	if f := d.scored(d.Focus); f != nil && f.DriftBound != nil && !d.NoBounds {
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
			Stroke: picture.Dotted, Ink: d.Ink(d.Focus), Label: label})
		d.plot.Footnote = "each round's best has moved P = " + notation.Number(f.Drift.Path)
	}
}

// addMistakeBound draws the focused learner's bound on its mistakes, for the best fixed point of each round.
func (d *drawing) addMistakeBound() {
	track := d.Track()
	if d.Frame().MistakeBound == nil || d.NoBounds {
		return
	}
	bound := track.Latest(track.Last(), 1)[0].MistakeBound // the last round's r serves for all
	points := d.sample(track, func(s *sim.Stretch) float64 {
		if best := track.Solved(s.Round); best.Known() {
			return bound.At(best.Point, best.Loss)
		}
		return math.NaN()
	})
	points = slices.DeleteFunc(points, func(p picture.Point) bool { return math.IsNaN(p.Y) })
	if len(points) == 0 {
		return
	}
	if peak(points) > 3*loosest*max(d.high, 1) {
		d.plot.Footnote = "its bound, " + notation.Number(points[len(points)-1].Y) + ", lies far above"
		return
	}
	d.add(picture.Path{Role: picture.Guarantee, Points: points, Stroke: picture.Dashed, Label: "bound"}, math.NaN())
	d.plot.Footnote = "a wider margin lowers the bound"
}
