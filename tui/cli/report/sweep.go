package report

import (
	"fmt"
	"io"

	"ogdlab/scenarios"
	"ogdlab/sim/notation"
	"ogdlab/sim/sweep"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/scene/curves"
	"ogdlab/tui/styled"
)

// SweepCSV writes one row a learner and point of the sweep.
func SweepCSV(w io.Writer, r *sweep.Result) error {
	rows := fmt.Appendf(nil, "%s,learner,mean_regret,deviation,guarantee,seeds\n", across(r))
	for _, c := range r.Curves {
		for _, p := range c.Points {
			rows = append(append(appendNumber(rows, p.At), ','), cell(c.Spec.Text)...)
			rows = append(appendCells(rows, p.Mean, p.Deviation, p.Guarantee, float64(r.Seeds)), '\n')
		}
	}
	_, err := w.Write(rows)
	return err
}

// across names the quantity along a sweep.
func across(r *sweep.Result) string {
	if r.Over == sweep.Seed {
		return "t"
	}
	return string(r.Over)
}

// SweepJSON writes a sweep, with null for what does not hold.
func SweepJSON(w io.Writer, s *scenarios.Scenario, r *sweep.Result) error {
	type point struct {
		At        float64  `json:"at"`
		Mean      *float64 `json:"mean_regret"`
		Deviation *float64 `json:"deviation"`
		Guarantee *float64 `json:"guarantee"`
		Certified bool     `json:"certified"`
	}
	type curve struct {
		Learner string   `json:"learner"`
		Slope   *float64 `json:"slope"`
		Points  []point  `json:"points"`
	}
	out := struct {
		gameJSON
		Over     sweep.Over `json:"over"`
		Seeds    int        `json:"seeds"`
		Learners []curve    `json:"learners"`
	}{gameJSON: describe(s), Over: r.Over, Seeds: r.Seeds}
	for _, c := range r.Curves {
		one := curve{Learner: c.Spec.Text, Slope: maybe(c.Slope)}
		for _, p := range c.Points {
			one.Points = append(one.Points, point{p.At, maybe(p.Mean), maybe(p.Deviation), maybe(p.Guarantee), p.Certified})
		}
		out.Learners = append(out.Learners, one)
	}
	return encode(w, out)
}

// SweepTable writes a sweep's chart and about ten of its points.
func SweepTable(w io.Writer, s *scenarios.Scenario, r *sweep.Result, linear bool, t theme.Theme) error {
	p := &page{theme: t}
	p.lines(styled.Say(styled.Strong, s.Title()))
	p.picture(curves.Sweep(s, r, linear))
	names := []styled.Line{styled.Say(styled.Muted, across(r))}
	entries := [][]string{nil}
	for _, c := range r.Curves {
		_, label := curves.SweepLabel(s, r, c)
		entries[0] = append(entries[0], label, "guarantee")
	}
	points := r.Curves[0].Points
	for k, point := range points {
		if (len(points)-1-k)%((len(points)+9)/10) != 0 {
			continue
		}
		var row []string
		for _, c := range r.Curves {
			row = append(row, notation.Number(c.Points[k].Mean), notation.Number(c.Points[k].Guarantee))
		}
		names = append(names, styled.Say(styled.Plain, notation.Number(point.At)))
		entries = append(entries, row)
	}
	p.table(names, entries)
	_, err := io.WriteString(w, p.text.String())
	return err
}
