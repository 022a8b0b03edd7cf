package stage

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
)

// current is the focused learner's point: the one played, or once the round is through its phases, the next.
func (s stage) current() []float64 {
	if s.Phase == view.Project {
		return s.frame.Next
	}
	if s.Phase == view.Step {
		return s.frame.Raw
	}
	return s.frame.Played
}

// weights is the stage in many dimensions: a bar for each coordinate.
func (s stage) weights() *picture.Bars {
	bars := &picture.Bars{Caption: picture.Caption{Title: "Weight of each feature"}, Names: s.Names}
	if s.Game.Set.Kind().SumsToOne {
		bars.Title = "Share of the weight"
	}
	if s.Phase == view.Gradient {
		bars.Title = "The gradient"
		bars.Series = []picture.BarSeries{{Label: "g", Values: s.frame.Grad, Ink: picture.Loss}}
		return bars
	}
	label := map[view.Phase]string{view.Step: " x′", view.Project: " next"}[s.Phase]
	bars.Series = []picture.BarSeries{{Label: s.Labels[s.Focus] + label, Values: s.current(), Ink: s.ink()}}
	if other := (s.Focus + 1) % len(s.Specs); other != s.Focus && s.Frames[other].DivergedAt == 0 {
		ink := s.Ink(other)
		bars.Series = append(bars.Series,
			picture.BarSeries{Label: s.Labels[other], Values: s.Frames[other].Played, Ink: ink, Marker: ink.Marker()})
		bars.Paired = true
	}
	if s.Game.Data() != nil && s.Details {
		bars.Series = append(bars.Series,
			picture.BarSeries{Label: "x̄", Values: s.frame.Average, Ink: picture.Plain, Marker: picture.AverageGlyph})
	}
	if best, known := s.Best(); known {
		bars.Series = append(bars.Series,
			picture.BarSeries{Label: "best", Values: best.Point, Ink: picture.Best, Marker: picture.BestGlyph})
	}
	if s.Game.Set.Kind().SumsToOne && len(s.Names) > 2*namedShares {
		lumpSmallShares(bars)
		return bars
	}
	if last := len(s.Names) - 1; s.Names[last] == "intercept" { // it is often far larger, and would flatten the bars
		bars.Names = s.Names[:last]
		bars.Footnote = "intercept " + notation.Number(s.current()[last])
		if best, known := s.Best(); known {
			bars.Footnote += ", best " + notation.Number(best.Point[last])
		}
	}
	if s.Analysis != nil && s.Analysis.Study != nil {
		optimum := s.Analysis.Study.Optimum.Point[:len(bars.Names)]
		bars.Guide = optimum
	}
	return bars
}

// namedShares is how many coordinates of a large simplex have a row of their own.
const namedShares = 3

// lumpSmallShares keeps the largest rows of weights that sum to 1, and adds up the rest in one.
func lumpSmallShares(bars *picture.Bars) {
	rows, names := bars.Largest(namedShares), bars.Names
	bars.Names = nil
	for _, row := range rows {
		bars.Names = append(bars.Names, names[row])
	}
	bars.Names = append(bars.Names, fmt.Sprint("the other ", len(names)-namedShares))
	bars.Guide = vec.Filled(len(bars.Names), 1)
	for k, series := range bars.Series {
		var kept []float64
		for _, row := range rows {
			kept = append(kept, series.Values[row])
		}
		kept = append(kept, floats.Sum(series.Values)-floats.Sum(kept))
		for i, share := range kept {
			kept[i] = math.Round(1e3*share) / 1e3
			if kept[i] == 0 && series.Ink == picture.Best { // a star on every row would call each the best
				kept[i] = math.NaN()
			}
		}
		bars.Series[k].Values = kept
	}
}

// stepSizes compares the learners' steps coordinate by coordinate.
func (s stage) stepSizes() picture.Picture {
	bars := &picture.Bars{Caption: picture.Caption{Title: "Step sizes, log scale"}, Names: s.Names, Log: true}
	unseen := false
	for _, i := range append([]int{s.Focus}, s.Order()[:len(s.Specs)-1]...) {
		f := s.Frames[i]
		if f.DivergedAt > 0 || f.Update.Style == learner.Chosen {
			continue
		}
		rates := slices.Clone(f.Update.Rates)
		if rates == nil {
			rates = vec.Filled(s.Game.Dim(), f.Step)
		}
		for j, rate := range rates {
			if f.Update.Rates != nil && f.Update.Direction[j] == 0 && rate > 1e5*slices.Min(f.Update.Rates) {
				rates[j], unseen = math.NaN(), true // only ε is in the divisor, and there is nothing to multiply
			}
		}
		bars.Series = append(bars.Series, picture.BarSeries{Label: s.Labels[i], Values: rates,
			Ink: s.Ink(i), Marker: s.Ink(i).Marker()})
	}
	if bars.Series == nil {
		return picture.Empty("Step sizes", "None of these learners takes steps.")
	}
	bars.Paired = len(bars.Series) == 2
	if unseen {
		bars.Footnote = "none: no gradient there yet"
	}
	return bars
}

// images shows the incoming row, the weights and the best weights as pictures.
func (s stage) images() *picture.Images {
	columns := *s.File.View.ImageWidth
	pixels := s.Game.Dim() / columns * columns
	input := slices.Clone(s.frame.Row[:min(pixels, len(s.frame.Row))])
	for j := range input {
		if s.Data != nil && j < len(s.Data.Mean) {
			input[j] = s.Data.Mean[j] + s.Data.Deviation[j]*input[j]
		}
	}
	tile := func(label string, values []float64, signed bool) picture.Tile {
		scaled, size := make([]float64, pixels), 1e-300
		for _, v := range values[:min(pixels, len(values))] {
			size = max(size, math.Abs(v))
		}
		for j, v := range values[:min(pixels, len(values))] {
			scaled[j] = v / size
		}
		return picture.Tile{Label: label, Pixels: scaled, Signed: signed}
	}
	images := &picture.Images{Caption: picture.Caption{Title: "Input and weights"}, Columns: columns,
		Tiles: []picture.Tile{tile("input", input, false), tile("weights now", s.current(), true)}}
	if s.Full && s.detail >= 150 { // there is room for where they came from
		images.Tiles = slices.Insert(images.Tiles, 1, tile("weights at first", s.Game.Start, true))
	}
	if best, known := s.Best(); known {
		images.Tiles = append(images.Tiles, tile("best weights", best.Point, true))
	} else {
		images.Tiles = append(images.Tiles, tile("best weights", nil, true))
	}
	if s.Game.Classifies() {
		images.Notes, images.Footnote = s.verdict(), s.MistakesSoFar()
	}
	return images
}

// verdict says what the classifier predicted, and whether it was right.
func (s stage) verdict() []string {
	f := s.frame
	guess, label := sim.Class(vec.Dot(f.Played, f.Row)), f.Row[s.Game.Dim()]
	outcome := ": wrong ✗"
	if !s.Phase.Shows(view.Reveal) {
		outcome = "."
	} else if guess == label {
		outcome = ": right ✓"
	}
	return []string{"Predicts " + s.ClassName(guess) + outcome}
}
