package practice

import (
	"slices"

	"ogdlab/scenarios/lessons"
)

// worksheet is a statement over a table, whose blanks are filled one at a time.
type worksheet struct {
	game      lessons.Setting
	statement string
	task      string // what paper asks for, in place of each blank's own question
	table     [][]string
	blanks    []blank
	claims    []string
}

// blank is a cell of the table, and the step that asks for it.
type blank struct {
	row, column int
	step        lessons.Step
}

// ask adds a blank. The step needs only its view of the game; with none, it has no picture.
func (w *worksheet) ask(row, column int, look *lessons.Setting, step lessons.Step) {
	step.Setting = w.game
	if look != nil {
		step.Setting = seen(w.game, look)
	}
	w.blanks = append(w.blanks, blank{row, column, step})
}

// filled returns the table with its first few blanks worked out, the next marked, and the rest as given.
func (w *worksheet) filled(done int, next, rest string) (table [][]string) {
	for _, row := range w.table {
		table = append(table, slices.Clone(row))
	}
	for k, b := range w.blanks {
		switch cell := &table[b.row][b.column]; {
		case k < done:
			*cell = "{" + b.step.Answer + "}"
		case k == done:
			*cell = next
		default:
			*cell = rest
		}
	}
	return table
}

func (w *worksheet) draft() (d draft) {
	for k, b := range w.blanks {
		step := b.step
		step.Text = w.statement + "\n\n" + step.Text
		step.Table, step.Brisk = w.filled(k, "?", "·"), true
		d.steps = append(d.steps, step)
	}
	d.steps[len(d.steps)-1].Claims = w.claims
	d.paper = lessons.Step{Text: w.statement + " " + w.task, Setting: w.game, Table: w.filled(0, "?", "?")}
	return d
}

// emptyTable returns a table with a name for each row, and room for some columns more.
func emptyTable(columns int, names ...string) (table [][]string) {
	for _, name := range names {
		row := make([]string, 1+columns)
		row[0] = "**" + name + "**"
		table = append(table, row)
	}
	return table
}
