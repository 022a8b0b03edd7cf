package lab

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/store"
	"ogdlab/tui/chart"
	"ogdlab/tui/figure"
	"ogdlab/tui/job"
	"ogdlab/tui/picture"
	"ogdlab/tui/report"
	"ogdlab/tui/scene"
	"ogdlab/tui/shell"
	"ogdlab/tui/theme"
)

func (m *Model) save() tea.Cmd {
	path, err := m.scene.Save(m.Dir, m.scene.State)
	if err != nil {
		return m.fail(fmt.Errorf("nothing was saved: %w", err))
	}
	return m.say("Saved. Open it with: " + shell.Line("ogdlab", path))
}

// exportedRounds is the most rounds that the screen exports; longer games are thinned evenly.
const exportedRounds = 100_000

// export writes the stage, the chart and the iterates in every format, and the rounds as CSV.
func (m *Model) export() tea.Cmd {
	shown, dir := *m.scene, m.Dir
	if m.writing.Busy() {
		return nil
	}
	return job.Start(&m.writing, 0, func(ctx context.Context, progress func(float64)) (string, error) {
		const solving = 0.2 // about its share of the time
		s, err := scene.Finish(ctx, &shown, func(share float64) { progress(solving * share) })
		if err != nil {
			return "", err
		}
		pictures := map[string]picture.Picture{}
		for _, pane := range s.Panes() {
			if p := Picture(s, pane, figure.Detail); p != nil {
				pictures[string(pane)] = p
			}
		}
		every := (s.Game.Rounds + exportedRounds - 1) / exportedRounds
		return writeFolder(ctx, dir, s.Scenario, pictures, "rounds", func(w io.Writer) error {
			return report.CSV(ctx, w, s.Scenario, report.Options{
				Every: every, Diverged: func(int, int) {}, Progress: func(share float64) { progress(solving + (1-solving)*share) },
			})
		})
	}, func(folder string, err error) tea.Cmd {
		if err != nil {
			return m.fail(err)
		}
		return m.say(exported(folder))
	})
}

// exporting is the line that stays at the foot of the screen while an export is under way, or nil.
func exporting(writing *job.Slot) chart.Line {
	if !writing.Busy() {
		return nil
	}
	return chart.Say(theme.Best, fmt.Sprintf("Exporting… %.0f%%. esc cancels, and nothing is written until it ends.", 100*writing.Share()))
}

func exported(folder string) string {
	return "Exported SVG, PNG, PDF and CSV to " + folder + string(filepath.Separator)
}

// writeFolder makes a new folder with each picture in every format, and one CSV file.
func writeFolder(ctx context.Context, dir string, s *scenarios.Scenario, pictures map[string]picture.Picture, table string, csv func(io.Writer) error) (string, error) {
	folder, err := store.CreateFolder(dir, s.Name+"-export", func(folder string) error {
		for name, p := range pictures {
			for _, format := range figure.Formats {
				if ctx.Err() != nil {
					return ctx.Err()
				}
				if _, err := store.Create(folder, name, format, func(w io.Writer) error { return figure.Write(w, format, s.Title(), p) }); err != nil {
					return err
				}
			}
		}
		_, err := store.Create(folder, table, "csv", csv)
		return err
	})
	if err != nil {
		return "", fmt.Errorf("nothing was exported: %w", err)
	}
	return folder, nil
}
