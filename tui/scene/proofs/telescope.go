package proofs

import (
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/tui/picture"
)

// telescope is line 4, with a column for each point. Round s adds ‖x_s − u‖²/(2η), above the
// axis, and round s − 1 took it away, below. What is not cancelled is solid.
func (f figure) telescope() *picture.Plot {
	const shown = 3 // how many points are drawn at each end of a long game
	t := f.proof.Frame.Round
	plot := &picture.Plot{Caption: picture.Caption{Title: "Summed, the distances cancel"}, Bare: true}
	plot.Footnote = "each " + f.proof.PotentialText + " comes with + and −"
	plot.Rail = &picture.Rail{Lanes: 1}
	var column, high, low float64
	bar := func(from, to float64, ink picture.Ink) {
		if from == to {
			return
		}
		outline, solid := picture.Rectangle(column-0.3, from, column+0.3, to), ink != picture.Muted
		plot.Regions = append(plot.Regions, picture.Region{Points: outline, Ink: ink, Solid: solid, Edged: !solid})
		high, low = max(high, to), min(low, to)
	}
	name := func(text string) {
		plot.Rail.Marks = append(plot.Rail.Marks, picture.Mark{At: picture.Point{X: column}, Ink: picture.Muted, Label: text})
		column++
	}
	var first, last float64
	for s := 1; s <= t+1; s++ {
		if s == shown+1 && t > 2*shown {
			s = t + 2 - shown
			name("…")
		}
		var added, taken float64
		if s <= t {
			added, _ = f.potentials(s)
		}
		if s > 1 {
			_, taken = f.potentials(s - 1)
		}
		cancelled := min(added, taken)
		bar(0, cancelled, picture.Muted)
		bar(0, -cancelled, picture.Muted)
		bar(cancelled, added, f.ink)
		bar(-cancelled, -taken, picture.Good)
		if s == 1 {
			first = added
		}
		last = -taken
		name(notation.Number(float64(s)))
	}
	plot.X, plot.Y = picture.Span("", -0.6, max(column, 4)-0.4), picture.Span("", low, high).Widen(1.3)
	beyond := (plot.Y.Max - plot.Y.Min) / 14
	plot.Marks = []picture.Mark{
		{At: picture.Point{Y: first + beyond}, Ink: f.ink, Label: "first: " + notation.Number(first)},
		{At: picture.Point{X: column - 1, Y: last - beyond}, Ink: picture.Good,
			Label: "last: " + notation.Beside(last, first)},
	}
	plot.Paths = []picture.Path{
		segment(picture.Point{X: -0.5}, picture.Point{X: column - 0.5}, picture.Fine, picture.Plain, ""),
	}
	return plot
}

// potentials returns what a round adds to the sum, and what it takes away.
func (f figure) potentials(t int) (before, after float64) {
	round := f.Track().Latest(t, 1)[0]
	from, to := round.Played, round.Next
	if guess, ok := round.Update.Inside.(learner.Guess); ok {
		from, to = guess.Before, guess.After
	}
	return f.proof.Potential(from, round.Step), f.proof.Potential(to, round.Step)
}
