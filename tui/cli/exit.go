package cli

import (
	"errors"
	"fmt"
	"io"

	"ogdlab/scenarios/plain"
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

// Exit prints an error and returns the exit status: 0 for none, 1 for a
// failure, and 2 for a wrong call or a bad file.
func Exit(w io.Writer, err error) int {
	if err == nil {
		return 0
	}
	fmt.Fprintln(w, "ogdlab:", plain.Lines(err.Error()))
	if _, failed := errors.AsType[failure](err); failed {
		return 1
	}
	return 2
}
