package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"

	"ogdlab/scenarios"
	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/program"
)

// failure is an error that is not the caller's mistake.
type failure struct{ error }

// Failed marks an error as none of the caller's making, such as a full disk. It passes nil on.
func Failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

// exit prints an error and returns the exit status: 0 for none, 1 for a
// failure, and 2 for a wrong call or a bad file.
func exit(w io.Writer, err error) int {
	if err == nil {
		return 0
	}
	fmt.Fprintln(w, "ogdlab:", plain.Lines(err.Error()))
	_, failed := errors.AsType[failure](err)
	if _, broke := errors.AsType[*program.Fault](err); failed || broke {
		return 1
	}
	return 2
}

// Execute runs the command line and returns the exit status.
func Execute(root *cobra.Command) int {
	debug.SetMemoryLimit(scenarios.MaxMemory) // near it, garbage is collected at once
	cobra.MousetrapHelpText = ""              // on Windows, a double-click opens the menu
	lipgloss.EnableLegacyWindowsANSI(os.Stdout)
	lipgloss.EnableLegacyWindowsANSI(os.Stderr)
	out := &watchedWriter{Writer: os.Stdout}
	root.SetOut(out)
	refuseUnknownTopics(root)
	err := root.Execute()
	if out.err != nil { // cobra ignores a failed write of its help, and takes that of a script for a wrong call
		err = Failed(out.err)
	}
	return exit(os.Stderr, err)
}

// watchedWriter remembers its first error.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(text []byte) (int, error) {
	n, err := w.Writer.Write(text)
	w.err = cmp.Or(w.err, err)
	return n, err
}

// refuseUnknownTopics makes an unknown shell or help topic a wrong call, where cobra would print help and succeed.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Args = cobra.ArbitraryArgs
	completion.RunE = func(*cobra.Command, []string) error {
		return errors.New("name a shell: `ogdlab completion bash`, or zsh, fish or powershell")
	}
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, args []string) error {
		if _, rest, _ := root.Find(args); len(rest) > 0 {
			return fmt.Errorf("%q is not a command; `ogdlab --help` lists them", rest[0])
		}
		return nil
	}
}
