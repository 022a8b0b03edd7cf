package report

import (
	"context"
	"fmt"
	"io"
	"strings"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/tui/chart"
	"ogdlab/tui/curves"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
	"ogdlab/tui/theme"
	"ogdlab/tui/words"
)

// pageWidth is fixed, so that the same call gives the same bytes on any terminal.
const pageWidth = 80

// page gathers styled text for a command's output.
type page struct {
	theme theme.Theme
	text  strings.Builder
}

func (p *page) lines(lines ...chart.Line) {
	rows := chart.NewGrid(p.theme, pageWidth, 1).Wrap(lines...)
	p.rows(rows, pageWidth)
}

// rows writes lines as they are, without wrapping.
func (p *page) rows(rows []chart.Line, width int) {
	grid := chart.NewGrid(p.theme, width, len(rows))
	grid.WriteAll(rows)
	p.text.WriteString(grid.String() + "\n")
}

func (p *page) picture(pic picture.Picture) {
	p.lines(nil, chart.Say(theme.Strong, pic.Heading().Title))
	grid := chart.NewGrid(p.theme, pageWidth, 18)
	grid.Draw(pic)
	p.text.WriteString(grid.String() + "\n\n")
}

// table writes a first column of names, and the other columns to the right.
func (p *page) table(names []chart.Line, cells [][]string) {
	ruler := chart.NewGrid(p.theme, 0, 0)
	nameWidth, widths := 0, make([]int, len(cells[0]))
	for i, row := range cells {
		nameWidth = max(nameWidth, ruler.Span(names[i]))
		for j, text := range row {
			widths[j] = max(widths[j], ruler.Measure(text))
		}
	}
	rows := make([]chart.Line, len(cells))
	for i, row := range cells {
		text := strings.Repeat(" ", nameWidth-ruler.Span(names[i]))
		for j, cell := range row {
			text += strings.Repeat(" ", 3+widths[j]-ruler.Measure(cell)) + cell
		}
		if rows[i] = names[i].And(theme.Plain, text); i == 0 {
			rows[i] = names[i].And(theme.Muted, text)
		}
	}
	p.rows(rows, 400)
}

// Table writes the regret chart and the final scoreboard.
func Table(ctx context.Context, w io.Writer, s *scenarios.Scenario, t theme.Theme, o Options) error {
	sc, err := scene.Complete(ctx, s, view.State{Chart: view.Regret}, o.Progress)
	if err != nil {
		return err
	}
	p := &page{theme: t}
	p.lines(chart.Say(theme.Strong, s.Title()), chart.Say(theme.Muted, fmt.Sprintf("%s rounds  seed %d  ", theme.Count(s.Game.Rounds), s.Seed())).And(theme.Plain, words.Constants(sc).String()))
	p.picture(curves.Chart(sc))
	names, cells := []chart.Line{nil}, [][]string{{"total loss", "regret", "guarantee", "dynamic regret"}}
	var remarks []chart.Line
	for i := range s.Specs {
		score := words.ScoreOf(sc, i)
		names, cells = append(names, score.Name), append(cells, []string{score.Total, score.Regret, score.Guarantee, score.Dynamic})
		switch at := sc.Frames[i]; {
		case at.DivergedAt > 0:
			remarks = append(remarks, chart.Say(theme.Alert, words.Diverged(s.Labels[i], at.DivergedAt)))
		case !score.Holds:
			remarks = append(remarks, chart.Say(theme.Muted, s.Labels[i]+" has no guarantee: "+score.Remark+"."))
		}
		if own := words.OwnConstants(sc, i); own != "" {
			remarks = append(remarks, chart.Say(theme.Muted, own))
		}
		if at := sc.Frames[i]; at.DivergedAt == 0 && s.Game.Classifies() {
			remarks = append(remarks, chart.Say(theme.Plain, fmt.Sprintf("%s made %s mistakes.", s.Labels[i], theme.Count(at.Mistakes))))
		}
	}
	p.table(names, cells)
	p.lines(words.BestLine(sc, chart.NewGrid(t, pageWidth, 1)))
	if best, known := sc.Best(); known && !best.Certified {
		remarks = append(remarks, chart.Say(theme.Muted, "≈ marks a regret whose best fixed point is not certified."))
	}
	if edge, _ := sc.Edge(); edge != "" {
		remarks = append(remarks, chart.Say(theme.Muted, edge))
	}
	if s.Game.Stream.Reacts() {
		remarks = append(remarks, chart.Say(theme.Muted, words.Reacts))
	}
	for _, rival := range sc.Extras.Rivals {
		last, mistakes := len(rival.Totals)-1, ""
		if s.Game.Classifies() {
			mistakes = fmt.Sprintf(" and makes %s mistakes", theme.Count(rival.Mistakes[last]))
		}
		remarks = append(remarks, chart.Say(theme.Muted, fmt.Sprintf("To compare, %q has total loss %s%s.", rival.Label, theme.Number(rival.Totals[last]), mistakes)))
	}
	if remarks != nil {
		p.lines(remarks...)
	}
	if sc.Extras.Study != nil {
		lines := []chart.Line{nil, words.Optimum(sc)}
		for i := range s.Specs {
			lines = append(lines, words.Progress(sc, i)...)
		}
		p.rows(append(lines, words.Needs(sc, o.Epsilon)...), 400)
	}
	_, err = io.WriteString(w, p.text.String())
	return err
}
