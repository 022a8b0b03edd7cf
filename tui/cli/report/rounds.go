// Package report writes runs and sweeps as tables, JSON and CSV.
package report

import (
	"bufio"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"ogdlab/scenarios"
	"ogdlab/sim"
	"ogdlab/sim/vec"
)

// Options are the choices that the formats share.
type Options struct {
	Every    int     // CSV rows are for rounds Every, 2·Every, … and the last
	Trace    bool    // CSV has each round's row and gradient
	Epsilon  float64 // the error to count rounds for; 0 picks one
	Progress func(share float64)
	// Diverged is told of each learner whose run overflows.
	Diverged func(learner, round int)
}

// CSV writes one row a learner and round. Its only text is the learners' specs,
// which start with a letter, so no cell reads as a formula in a spreadsheet.
func CSV(ctx context.Context, w io.Writer, s *scenarios.Scenario, o Options) error {
	out := bufio.NewWriterSize(w, 1<<16)
	row := []byte("t,learner,loss,total_loss,best_loss,regret,guarantee,step,note")
	vectors := 0 // the cells that they take
	name := func(letter string, length int) {
		for j := range length {
			row = fmt.Appendf(row, ",%s%d", letter, j+1)
		}
		vectors += length
	}
	name("x", s.Game.Dim())
	if o.Trace {
		name("z", s.Game.RowWidth())
		name("g", s.Game.Dim())
	}
	_, _ = out.Write(append(row, '\n')) // a failed write fails every later one
	names, ended := make([]string, len(s.Specs)), make([]bool, len(s.Specs))
	for i, spec := range s.Specs {
		names[i] = "," + cell(spec.Text)
	}
	run := sim.Run{Game: s.Game, Specs: s.Specs, After: sim.Every(o.Every), Trace: o.Trace, Progress: o.Progress}
	err := run.Play(ctx, func(_ int, standings []sim.Standing) error {
		row = row[:0]
		for i := range standings {
			at := &standings[i]
			if ended[i] {
				continue
			}
			row = append(strconv.AppendInt(row, int64(at.Round), 10), names[i]...)
			ended[i] = at.DivergedAt > 0
			if ended[i] {
				row = fmt.Appendf(row, ",,,,,,,diverged at round %d%s\n", at.DivergedAt, strings.Repeat(",", vectors))
				o.Diverged(i, at.DivergedAt)
			} else {
				row = appendStanding(row, at)
			}
		}
		_, err := out.Write(row)
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

func appendStanding(row []byte, at *sim.Standing) []byte {
	row = appendCells(row, at.Loss, at.Total, at.Best.Loss, at.Regret())
	row = append(row, ',')
	if at.Guarantee.Holds() {
		row = appendNumber(row, at.Guarantee.Value)
	}
	row = append(row, ',')
	if at.Step > 0 {
		row = appendNumber(row, at.Step)
	}
	row = append(row, ',')
	if !at.Best.Certified {
		row = append(row, "best loss not certified"...)
	}
	row = appendCells(row, at.Played...)
	row = appendCells(row, at.Row...)
	return append(appendCells(row, at.Grad...), '\n')
}

func appendCells(row []byte, values ...float64) []byte {
	for _, v := range values {
		row = appendNumber(append(row, ','), v)
	}
	return row
}

// appendNumber writes the shortest text that reads back as v, and nothing for what is not a number.
func appendNumber(row []byte, v float64) []byte {
	if !vec.Finite(v) {
		return row
	}
	return strconv.AppendFloat(row, v+0, 'g', -1, 64) // −0 + 0 is 0
}

func cell(text string) string {
	var quoted strings.Builder
	_ = csv.NewWriter(&quoted).WriteAll([][]string{{text}}) // a Builder cannot fail
	return strings.TrimSuffix(quoted.String(), "\n")
}
