package report

import (
	"context"
	"fmt"
	"io"
	"strings"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/notation"
	"ogdlab/tui/picture"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/curves"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/styled"
)

// pageWidth is fixed, so that the same call gives the same bytes on any terminal.
const pageWidth = 80

// page gathers styled text for a command's output.
type page struct {
	theme theme.Theme
	text  strings.Builder
}

func (p *page) lines(lines ...styled.Line) {
	rows := cells.NewGrid(p.theme, pageWidth, 1).Wrap(lines...)
	p.rows(rows, pageWidth)
}

// rows writes lines as they are, without wrapping.
func (p *page) rows(rows []styled.Line, width int) {
	grid := cells.NewGrid(p.theme, width, len(rows))
	grid.WriteAll(rows)
	p.text.WriteString(grid.String() + "\n")
}

func (p *page) picture(pic picture.Picture) {
	p.lines(nil, styled.Say(styled.Strong, pic.Heading().Title))
	grid := cells.NewGrid(p.theme, pageWidth, 18)
	grid.Draw(pic)
	p.text.WriteString(grid.String() + "\n\n")
}

// table writes a first column of names, and the other columns to the right.
func (p *page) table(names []styled.Line, entries [][]string) {
	ruler := cells.NewGrid(p.theme, 0, 0)
	nameWidth, widths := 0, make([]int, len(entries[0]))
	for i, row := range entries {
		nameWidth = max(nameWidth, ruler.Span(names[i]))
		for j, text := range row {
			widths[j] = max(widths[j], ruler.Measure(text))
		}
	}
	rows := make([]styled.Line, len(entries))
	for i, row := range entries {
		text := strings.Repeat(" ", nameWidth-ruler.Span(names[i]))
		for j, cell := range row {
			text += strings.Repeat(" ", 3+widths[j]-ruler.Measure(cell)) + cell
		}
		rows[i] = names[i].And(styled.Plain, text)
		if i == 0 {
			rows[i] = names[i].And(styled.Muted, text)
		}
	}
	p.rows(rows, 400)
}

// outcome says how a classifier or a player of a zero-sum game did, after its name.
func outcome(f *sim.Frame, classifies bool) string {
	bound, bounded := f.MostMistakes()
	switch made := " made " + notation.Count(f.Mistakes) + " mistakes"; {
	case f.DivergedAt > 0:
	case bounded:
		return made + ", under its bound of " + notation.Number(bound) + "."
	case classifies:
		return made + "."
	case f.Contest != nil:
		return "'s average and its opponent's have a gap of " + notation.Number(f.Contest.Gap) + "."
	}
	return ""
}

// Table writes the regret chart and the final scoreboard.
func Table(ctx context.Context, w io.Writer, s *scenarios.Scenario, t theme.Theme, o Options) error {
	sc, err := scene.Complete(ctx, s, view.State{Pane: view.ChartPane, Chart: view.Regret}, o.Progress)
	if err != nil {
		return err
	}
	p := &page{theme: t}
	p.lines(styled.Say(styled.Strong, s.Title()),
		styled.Say(styled.Muted, fmt.Sprintf("%s rounds  seed %d  ", notation.Count(s.Game.Rounds),
			s.Seed())).And(styled.Plain, words.Constants(sc).String()))
	p.picture(curves.Chart(sc))
	names := []styled.Line{nil}
	entries := [][]string{{"total loss", "regret", "guarantee", "dynamic regret"}}
	var remarks []styled.Line
	for i := range s.Specs {
		score := words.ScoreOf(sc, i)
		names = append(names, score.Name)
		entries = append(entries, []string{score.Total, score.Regret, score.Guarantee, score.Dynamic})
		switch at := sc.Frames[i]; {
		case at.DivergedAt > 0:
			remarks = append(remarks, styled.Say(styled.Alert, words.Diverged(s.Labels[i], at.DivergedAt)))
		case score.OfMean:
			remarks = append(remarks,
				styled.Say(styled.Muted, s.Labels[i]+"'s guarantee is on its mean over seeds; one run may cross it."))
		case !score.Holds:
			remarks = append(remarks, styled.Say(styled.Muted, s.Labels[i]+" has no guarantee: "+score.Remark+"."))
		}
		if own := words.OwnConstants(sc, i); own != "" {
			remarks = append(remarks, styled.Say(styled.Muted, own))
		}
		if fact := outcome(sc.Frames[i], s.Game.Classifies()); fact != "" {
			remarks = append(remarks, styled.Say(styled.Plain, s.Labels[i]+fact))
		}
	}
	p.table(names, entries)
	p.lines(words.BestLine(sc, cells.NewGrid(t, pageWidth, 1)))
	if best, known := sc.Best(); known && !best.Certified {
		remarks = append(remarks, styled.Say(styled.Muted, "≈ marks a regret whose best fixed point is not certified."))
	}
	if edge, _ := sc.Edge(); edge != "" {
		remarks = append(remarks, styled.Say(styled.Muted, edge))
	}
	if s.Game.Stream.Reacts() {
		remarks = append(remarks, styled.Say(styled.Muted, words.Reacts))
	}
	for _, rival := range sc.Analysis.Rivals {
		last, mistakes := len(rival.Totals)-1, ""
		if s.Game.Classifies() {
			mistakes = fmt.Sprintf(" and makes %s mistakes", notation.Count(rival.Mistakes[last]))
		}
		remarks = append(remarks,
			styled.Say(styled.Muted, fmt.Sprintf("To compare, %q has total loss %s%s.",
				rival.Label, notation.Number(rival.Totals[last]), mistakes)))
	}
	if remarks != nil {
		p.lines(remarks...)
	}
	if sc.Analysis.Study != nil {
		lines := []styled.Line{nil, words.Optimum(sc)}
		for i := range s.Specs {
			lines = append(lines, words.Progress(sc, i)...)
		}
		p.rows(append(lines, words.Needs(sc, o.Epsilon)...), 400)
	}
	_, err = io.WriteString(w, p.text.String())
	return err
}
