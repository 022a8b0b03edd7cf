package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/plain"
	"ogdlab/tui/cli/report"
	"ogdlab/tui/scene"
)

// Learn opens the list of lessons, or the lesson that args names.
func (o *Options) Learn(args []string, step int) (err error) {
	var l *lessons.Lesson
	if len(args) > 0 {
		l, err = lessons.Open(o.Host, args[0])
	}
	switch {
	case err != nil:
		return err
	case step > 0 && l == nil:
		return errors.New("--step needs a lesson, as in `ogdlab learn proof --step 3`")
	case step > 0 && step > len(l.Steps):
		return fmt.Errorf("--step is %d, and the lesson has %d", step, len(l.Steps))
	}
	err = o.show(Showing{Course: true, Lesson: l, Step: step})
	if errors.Is(err, ErrNoTerminal) {
		return errors.New("a lesson needs a terminal; `ogdlab learn --list`, `--summary` and `--check` work without one")
	}
	return err
}

// ListLessons prints the course with the student's progress, or the steps of the lesson that args names.
func ListLessons(w, messages io.Writer, args []string) error {
	var text strings.Builder
	if len(args) > 0 {
		l, err := lessons.Open(system, args[0])
		if err != nil {
			return err
		}
		for i, step := range l.Steps {
			fmt.Fprintf(&text, "%2d  %s\n", i+1, step.Title)
		}
	} else {
		progress := lessons.LoadProgress(system)
		if err := progress.Fault(); err != nil {
			fmt.Fprintln(messages, "Progress is not shown:", plain.Line(err.Error()))
		}
		for i, l := range lessons.Course(system) {
			line := fmt.Sprintf("%2d  %-12s %-32s %s", i+1, l.Source, l.Title, progress.Score(l))
			fmt.Fprintln(&text, strings.TrimRight(line, " "))
		}
		for _, l := range lessons.Builtins(system, lessons.Lectures) {
			fmt.Fprintf(&text, "    %-12s %s\n", l.Source, l.Title)
		}
	}
	_, err := io.WriteString(w, text.String())
	return Failed(err)
}

// SummariseLessons prints the course on one page, or the summary of the lesson that args names.
func (o *Options) SummariseLessons(ctx context.Context, w io.Writer, args []string) error {
	if len(args) == 0 {
		return Failed(report.Summary(ctx, w, lessons.Course(system), o.Theme()))
	}
	l, err := lessons.Open(system, args[0])
	if err != nil {
		return err
	}
	return report.Summary(ctx, w, []*lessons.Lesson{l}, o.Theme())
}

// CheckLessons verifies the lesson that args names, or else the whole course.
func CheckLessons(ctx context.Context, w io.Writer, args []string) error {
	if len(args) == 0 {
		args = lessons.All()
	}
	var faults []error
	for _, source := range args {
		l, err := lessons.Open(system, source)
		if err != nil {
			return err
		}
		found := l.Check(ctx, func(setup lessons.Setup) error { return scene.Unsuited(setup.Scenario, setup.State) })
		verdict, name := "ok", plain.Line(l.Source)
		for _, fault := range found {
			verdict = "FAIL"
			faults = append(faults, fmt.Errorf("%s: %s", name, plain.Line(fault.Error())))
		}
		if _, err := fmt.Fprintf(w, "%-4s  %-12s steps: %d, conditions: %d\n",
			verdict, name, len(l.Steps), l.Conditions()); err != nil {
			return Failed(err)
		}
	}
	return Failed(errors.Join(faults...))
}

// CompleteLesson completes a built-in lesson's name, or else a file's.
func CompleteLesson(_ *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, l := range lessons.Builtins(system, lessons.All()) {
		if strings.HasPrefix(l.Source, typed) {
			names = append(names, cobra.CompletionWithDesc(l.Source, l.Title))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
