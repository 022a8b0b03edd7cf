package cli

import (
	"errors"
	"fmt"
	"strings"

	"ogdlab/scenarios/practice"
	"ogdlab/tui/cli/report"
	"ogdlab/tui/shell"
)

// Drill is the values of the flags of practice.
type Drill struct {
	Seed           uint64
	Count          int
	Print, Answers bool
}

// MaxProblems is the most problems on a sheet.
const MaxProblems = 200

// Practise opens problems on screen, or prints a sheet of them. args may name a topic.
func (o *Options) Practise(d Drill, args []string) (err error) {
	sheet, asked := practice.Sheet{Seed: d.Seed}, Showing{Practice: true}
	if len(args) > 0 {
		asked.Topic = strings.ToLower(args[0])
	}
	if len(args) > 0 && asked.Topic != practice.Missed {
		sheet.Topic, err = practice.Find(args[0])
	}
	switch flags := o.command.Flags(); {
	case err != nil:
		return err
	case d.Print && asked.Topic == practice.Missed:
		return errors.New("the missed questions need their pictures, so they cannot be printed")
	case d.Print:
		return o.printSheet(sheet, d)
	case d.Answers || flags.Changed("count"):
		return errors.New("--answers and --count are for a sheet; add --print")
	case flags.Changed("seed"):
		asked.Seed = &d.Seed
	}
	err = o.show(asked)
	if errors.Is(err, ErrNoTerminal) {
		return errors.New("practice needs a terminal; `ogdlab practice --print` works without one")
	}
	return err
}

func (o *Options) printSheet(sheet practice.Sheet, d Drill) error {
	if d.Count > MaxProblems {
		return fmt.Errorf("--count must be from 1 to %d, not %d", MaxProblems, d.Count)
	}
	ctx, problems := o.command.Context(), make([]*practice.Problem, d.Count)
	for n := range problems {
		var err error
		problems[n], err = sheet.Problem(ctx, system, n)
		if err != nil {
			return Failed(err)
		}
	}
	title := shell.Line(append([]string{"ogdlab"}, sheet.Command(true)...)...)
	return Failed(report.Sheet(ctx, o.command.OutOrStdout(), title, problems, d.Answers, o.Theme()))
}
