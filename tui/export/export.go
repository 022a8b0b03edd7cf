// Package export writes what is on screen to a new folder, in the background.
package export

import (
	"context"
	"fmt"
	"io"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/view"
	"ogdlab/sim/sweep"
	"ogdlab/tui/cli/report"
	"ogdlab/tui/job"
	"ogdlab/tui/picture"
	"ogdlab/tui/render/vector"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/curves"
	"ogdlab/tui/scene/panes"
	"ogdlab/tui/styled"
)

// Job is a screen's export, of which it has one at a time.
type Job struct{ slot job.Slot }

// Busy reports whether one is under way.
func (j *Job) Busy() bool { return j.slot.Busy() }

// Stop cancels it, and waits until it has left nothing behind.
func (j *Job) Stop() { j.slot.Stop() }

// Progress is the line that stays on screen while it is under way, or nil.
func (j *Job) Progress() styled.Line {
	if !j.Busy() {
		return nil
	}
	return styled.Say(styled.Best,
		fmt.Sprintf("Exporting… %.0f%%. esc cancels, and nothing is written until it ends.", 100*j.slot.Share()))
}

// mostRounds is the most rounds that are exported; longer games are thinned evenly.
const mostRounds = 100_000

// Scene writes each picture of a scene in every format, and its rounds as CSV. done gets the outcome in words.
func (j *Job) Scene(h host.Host, shown scene.Scene, done func(styled.Line)) tea.Cmd {
	return j.start(h, shown.Name, done, func(ctx context.Context, progress func(float64)) ([]host.File, error) {
		const solving = 0.2 // about its share of the time
		s, err := scene.Finish(ctx, &shown, func(share float64) { progress(solving * share) })
		if err != nil {
			return nil, err
		}
		var files []host.File
		for _, pane := range s.Panes() {
			if pane == view.ProofPane { // it has a figure for each line
				continue
			}
			if p := panes.Picture(s, pane, vector.Detail); p != nil {
				files = append(files, figures(ctx, string(pane), s.Title(), p)...)
			}
		}
		if argument, _ := s.Argument(); argument != nil && s.Pane == view.ProofPane {
			for line := 1; line <= view.ProofLines; line++ {
				s.State.Line = line
				p := panes.Picture(s, view.ProofPane, vector.Detail)
				files = append(files, figures(ctx, fmt.Sprint("proof-", line), s.Title(), p)...)
			}
		}
		options := report.Options{
			Every:    (s.Game.Rounds + mostRounds - 1) / mostRounds,
			Diverged: func(int, int) {},
			Progress: func(share float64) { progress(solving + (1-solving)*share) },
		}
		rounds := func(w io.Writer) error { return report.CSV(ctx, w, s.Scenario, options) }
		return append(files, host.File{Stem: "rounds", Ext: "csv", Content: rounds}), nil
	})
}

// Sweep is Scene for a finished sweep.
func (j *Job) Sweep(h host.Host, s *scenarios.Scenario, result *sweep.Result, linear bool,
	done func(styled.Line)) tea.Cmd {
	return j.start(h, s.Name, done, func(ctx context.Context, _ func(float64)) ([]host.File, error) {
		name := "sweep-" + string(result.Over)
		table := host.File{Stem: name, Ext: "csv", Content: func(w io.Writer) error { return report.SweepCSV(w, result) }}
		return append(figures(ctx, name, s.Title(), curves.Sweep(s, result, linear)), table), nil
	})
}

func figures(ctx context.Context, name, title string, p picture.Picture) (files []host.File) {
	for _, format := range vector.Formats {
		files = append(files, host.File{Stem: name, Ext: format, Content: func(w io.Writer) error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return vector.Figure{Format: format, Title: title}.Write(w, p)
		}})
	}
	return files
}

func (j *Job) start(h host.Host, name string, done func(styled.Line), list job.Work[[]host.File]) tea.Cmd {
	if j.Busy() {
		return nil
	}
	return job.Start(&j.slot, 0, func(ctx context.Context, progress func(float64)) (string, error) {
		files, err := list(ctx, progress)
		if err != nil {
			return "", err
		}
		return h.CreateFolder(name+"-export", files)
	}, func(folder string, err error) tea.Cmd {
		if err != nil {
			done(styled.Say(styled.Alert, "nothing was exported: "+err.Error()))
		} else {
			done(styled.Say(styled.Strong, "Exported SVG, PNG, PDF and CSV to "+folder))
		}
		return nil
	})
}
