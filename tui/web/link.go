package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/tui/cli"
)

// A link is a command line, written after the # of an address. Its first words have
// slashes between them, and its flags are a query: learn/proof?step=3&projector.

// switches are the flags that a command line gives with no value.
var switches = []string{"full", "details", "no-bounds", "projector", "linear", "prices", "ratios"}

// readable undoes the escapes that an address does not need, and that chat programs do not trip on.
var readable = strings.NewReplacer("%3A", ":", "%3D", "=", "%2C", ",", "%2F", "/")

// linkOf writes a command line's words as a link.
func linkOf(words []string) string {
	var path, query []string
	for i := 0; i < len(words); i++ {
		flag, isFlag := strings.CutPrefix(words[i], "--")
		switch {
		case !isFlag:
			path = append(path, url.PathEscape(words[i]))
		case slices.Contains(switches, flag) || i+1 == len(words):
			query = append(query, flag)
		default:
			i++
			query = append(query, flag+"="+readable.Replace(strings.ReplaceAll(url.QueryEscape(words[i]), "+", "%20")))
		}
	}
	return strings.TrimSuffix(strings.Join(path, "/")+"?"+strings.Join(query, "&"), "?")
}

// wordsOf reads a link. A + stays one, since formulas have them.
func wordsOf(link string) (words []string, err error) {
	if len(link) > scenarios.MaxFileBytes || strings.Count(link, "&") > scenarios.MaxKeys {
		return nil, fmt.Errorf("it is over the limit of %d MB or %d keys", scenarios.MaxFileBytes>>20, scenarios.MaxKeys)
	}
	add := func(prefix, text, separator string) {
		for _, part := range strings.FieldsFunc(text, func(r rune) bool { return string(r) == separator }) {
			word, fault := url.PathUnescape(part)
			words, err = append(words, prefix+word), cmp.Or(err, fault)
		}
	}
	path, query, _ := strings.Cut(link, "?")
	add("", path, "/")
	add("--", query, "&")
	return words, err
}

// Root returns the program's commands for a world.
type Root func(cli.World) *cobra.Command

var errNoScreen = errors.New("it is a command for a terminal; here a link opens a scenario, a sweep, a lesson or practice")

// ask returns what a command line would show. It runs no command that only prints.
func (root Root) ask(h host.Host, words []string) (asked cli.Showing, err error) {
	shown := false
	command := root(cli.World{Host: h, ScreenOnly: true, Display: func(_ host.Host, s cli.Showing) error {
		asked, shown = s, true
		return nil
	}})
	printing := func(word string) bool {
		flag, _, _ := strings.Cut(word, "=")
		return slices.Contains([]string{"--list", "--check", "--summary", "--print", "--program"}, flag)
	}
	found, _, _ := command.Find(words)
	if found != command && !slices.Contains([]string{"learn", "practice", "sweep"}, found.Name()) ||
		slices.ContainsFunc(words, printing) {
		return asked, errNoScreen
	}
	command.SetArgs(append([]string{}, words...)) // nil would stand for the program's own
	command.SetOut(io.Discard)
	command.SetErr(io.Discard)
	err = command.Execute()
	if err == nil && !shown {
		err = errNoScreen
	}
	return asked, err
}
