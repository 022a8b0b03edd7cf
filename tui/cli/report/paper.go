package report

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/practice"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/styled"
)

// paper is plain text for a printer, 80 columns wide.
type paper struct {
	strings.Builder
	ruler cells.Area
}

const paperWidth, margin = 80, 4

func newPaper(t theme.Theme) *paper { return &paper{ruler: cells.NewGrid(t, paperWidth-margin, 1)} }

// rows writes lines in a column, with a head in the margin of the first.
func (p *paper) rows(head string, rows []styled.Line) {
	for _, row := range rows {
		grid := cells.NewGrid(p.ruler.Theme, 2*paperWidth, 1)
		grid.Text(0, 0, head, styled.Plain)
		grid.Write(margin, 0, row)
		p.WriteString(strings.TrimRight(ansi.Strip(grid.String()), " ") + "\n")
		head = ""
	}
}

func (p *paper) heading(text string) { p.rows(text, []styled.Line{nil}) }

func (p *paper) prose(head string, text lessons.Text) {
	for _, paragraph := range text.Paragraphs() {
		p.rows(head, p.ruler.Wrap(words.Prose(paragraph, styled.Plain)))
		head = ""
	}
}

func (p *paper) table(s *lessons.Slide, blank styled.Line) {
	p.rows("", words.Table(s.Table, blank, p.ruler.Span, p.ruler.Width))
}

// Summary prints what to remember of each lesson.
func Summary(ctx context.Context, w io.Writer, course []*lessons.Lesson, t theme.Theme) error {
	p := newPaper(t)
	for _, l := range course {
		summary, err := l.Summarise(ctx)
		if err != nil {
			return err
		}
		head := ""
		if l.Number() > 0 {
			head = fmt.Sprintf("%2d", l.Number())
		}
		p.prose(head, append(lessons.Text{{Words: strings.ToUpper(l.Title) + "  "}}, summary...))
	}
	_, err := io.WriteString(w, p.String())
	return err
}

// Sheet prints some problems under a title and then, if asked, a worked answer to each.
func Sheet(ctx context.Context, w io.Writer, title string, problems []*practice.Problem, key bool, t theme.Theme) error {
	p := newPaper(t)
	p.heading(title)
	for n, problem := range problems {
		s, err := problem.Paper.Slide(ctx, 0)
		if err != nil {
			return err
		}
		p.heading("")
		p.prose(fmt.Sprintf("%d.", n+1), s.Text)
		if s.Table != nil {
			p.heading("")
			p.table(s, styled.Say(styled.Plain, "______"))
		}
		for k := range s.Step.Choices {
			p.rows("", p.ruler.Wrap(append(styled.Say(styled.Plain, choiceName(k)), words.Prose(s.Options[k].Label, styled.Plain)...)))
		}
	}
	if key {
		p.WriteString("\n\f") // on a page of its own
		p.heading("Answers to " + title)
		for n, problem := range problems {
			if err := p.answers(ctx, n+1, problem); err != nil {
				return err
			}
		}
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func choiceName(k int) string { return "(" + strings.ToLower(lessons.Letter(k+1)) + ") " }

func (p *paper) answers(ctx context.Context, number int, problem *practice.Problem) error {
	p.heading("")
	head := fmt.Sprintf("%d.", number)
	for i, step := range problem.Steps {
		s, err := problem.Slide(ctx, i)
		if err != nil {
			return err
		}
		answer := words.Solution(s).Spaced() + ". "
		switch {
		case len(problem.Steps) > 1:
			answer = step.Title + ". "
		case step.Choices != nil:
			answer = choiceName(s.Right) + answer
		}
		p.prose(head, append(lessons.Text{{Words: answer}}, s.Explain...))
		head = ""
		if i > 0 && i+1 == len(problem.Steps) {
			p.heading("")
			p.table(s, words.Solution(s))
		}
	}
	return nil
}
