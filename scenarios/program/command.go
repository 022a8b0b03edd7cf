// Package program runs a user's program as a learner. docs/programs.md gives the protocol.
package program

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"ogdlab/scenarios/host"
)

// Command is a program as the command line names it.
type Command struct {
	Line     string
	Patience time.Duration // how long it may take over one answer
	words    []string
}

// UsualPatience is long enough for a program to load a large library.
const UsualPatience = 10 * time.Second

var (
	word   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	quoted = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// Words splits a line at the spaces outside quotes. A backslash stays, for paths on Windows.
func Words(line string) (words []string) {
	for _, typed := range word.FindAllString(line, -1) {
		words = append(words, quoted.ReplaceAllString(typed, "$1$2"))
	}
	return words
}

// Parse reads a command.
func Parse(line string, patience time.Duration) (*Command, error) {
	c := &Command{Line: line, Patience: patience, words: Words(line)}
	for _, typed := range word.FindAllString(line, -1) {
		if slices.Contains([]string{"|", "||", "&&", ";", "<", ">", "2>"}, typed) {
			return nil, fmt.Errorf(`it is run with no shell, so %s has no meaning; write sh -c "…" for one`, typed)
		}
	}
	if strings.Join(c.words, "") == "" {
		return nil, errors.New("it needs a command, such as 'python3 mine.py'")
	}
	return c, nil
}

// Sources returns the command's words that name files.
func (c *Command) Sources(h host.Host) []string {
	return slices.DeleteFunc(slices.Clone(c.words), func(path string) bool {
		info, err := h.Stat(path)
		return err != nil || !info.Mode().IsRegular()
	})
}
