package report

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"ogdlab/scenarios"
	"ogdlab/scenarios/homework"
	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/shell"
)

// gameName describes a game of a check.
func gameName(s *scenarios.Scenario) string {
	g := s.Game
	return fmt.Sprintf("%s loss on a %d-D %s, %s stream, %d rounds",
		g.Loss.Kind().Name, g.Dim(), g.Set.Kind().Label, cmp.Or(s.File.Stream.Kind, "no"), g.Rounds)
}

// working returns the arithmetic of the round whose update the program got wrong.
func working(ctx context.Context, r homework.Result) (lines []string, err error) {
	if r.Difference == nil || r.Difference.Round == 1 {
		return nil, nil
	}
	s := *r.Scenario
	s.Specs = s.Specs[:1]
	line, err := sim.Plan{Game: s.Game, Specs: s.Specs}.Play(ctx)
	if err != nil {
		return nil, err
	}
	round := scene.New(&s, line, view.State{Round: r.Difference.Round - 1}, nil)
	lines = []string{words.Constants(round).Spaced()}
	for _, row := range words.Arithmetic(round, cells.NewGrid(theme.Theme{}, 110, 1)) {
		lines = append(lines, row.Spaced())
	}
	return lines, nil
}

func point(x []float64) string { return strings.ReplaceAll(fmt.Sprintf("%.8g", x), " ", ", ") }

// Check writes a line for each game that passed, and all that is known of one that did not.
func Check(ctx context.Context, w io.Writer, results []homework.Result) error {
	var text strings.Builder
	for _, r := range results {
		if r.Passed() {
			fmt.Fprintf(&text, "ok    %s\n", gameName(r.Scenario))
			continue
		}
		fmt.Fprintf(&text, "FAIL  %s\n\n", gameName(r.Scenario))
		if r.Fault != nil {
			fmt.Fprintf(&text, "Here %v\n", r.Fault)
			continue
		}
		d := r.Difference
		fmt.Fprintf(&text, "For round %d the program played %s, and %s plays %s.\n",
			d.Round, point(d.Got), r.Scenario.Labels[0], point(d.Expected))
		lines, err := working(ctx, r)
		if err != nil {
			return err
		}
		if lines != nil {
			fmt.Fprintf(&text, "\nRound %d goes like this:\n  %s\n", d.Round-1, strings.Join(lines, "\n  "))
		}
		if r.Slip.Name != "" {
			fmt.Fprintf(&text, "\nLikely slip: %s. %s\n", r.Slip.Name, r.Slip.Advice)
		}
		watch := append(r.Scenario.Arguments(), "--at", fmt.Sprint(max(1, d.Round-1)), "--details")
		fmt.Fprintf(&text, "\nTo watch it:\n  %s\n", shell.Line(append([]string{"ogdlab"}, watch...)...))
	}
	if last := results[len(results)-1]; last.Passed() {
		fmt.Fprintf(&text, "The program plays as %s does.\n", last.Scenario.Specs[0].Text)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

type checkJSON struct {
	Program  string    `json:"program"`
	Against  string    `json:"against"`
	Passed   bool      `json:"passed"`
	Games    int       `json:"games_passed"`
	Game     string    `json:"game,omitempty"`
	Round    int       `json:"round,omitempty"`
	Got      []float64 `json:"got,omitempty"`
	Expected []float64 `json:"expected,omitempty"`
	Working  []string  `json:"working,omitempty"`
	Slip     string    `json:"slip,omitempty"`
	Error    string    `json:"error,omitempty"`
}

// CheckJSON is Check as one object on one line, so that a class's results make a file of lines.
func CheckJSON(ctx context.Context, w io.Writer, results []homework.Result) (err error) {
	last := results[len(results)-1]
	out := checkJSON{
		Program: last.Scenario.Program.Line, Against: last.Scenario.Specs[0].Text,
		Passed: last.Passed(), Games: len(results), Slip: last.Slip.Name,
	}
	if !out.Passed {
		out.Games--
		out.Game = gameName(last.Scenario)
	}
	if last.Fault != nil {
		out.Round, out.Error = last.Fault.Round, last.Fault.Error()
	}
	if d := last.Difference; d != nil {
		out.Round, out.Got = d.Round, d.Got
		out.Expected = d.Expected
	}
	out.Working, err = working(ctx, last)
	if err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(out)
}
