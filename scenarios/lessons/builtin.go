package lessons

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/plain"
)

// format1 holds the built-in scenarios as lessons of format 1 knew them.
//
//go:embed builtin/*.toml format1/*.toml
var shipped embed.FS

// Names lists the built-in lessons in teaching order.
var Names = []string{
	"convexity", "regret", "comparator", "leader", "step", "proof", "tuning", "curvature",
	"lower-bound", "sgd", "adaptive", "mirror", "beyond",
	"corners", "doubling", "coin", "optimistic", "game", "newton", "perceptron", "exp3", "bandit",
}

// Tour is the name of the built-in lesson that introduces the screen. It comes before the course.
const Tour = "tour"

// Lectures lists the built-in lessons that are for a room, with a clicker.
var Lectures = []string{"lecture-ogd", "lecture-sgd"}

// All lists every built-in lesson.
func All() []string { return slices.Concat([]string{Tour}, Names, Lectures) }

// BuiltinText returns the file of a built-in lesson.
func BuiltinText(name string) (string, bool) {
	text, err := shipped.ReadFile("builtin/" + strings.ToLower(name) + ".toml")
	return string(text), err == nil
}

// Core is how many of the built-in lessons make up the core of the course, and Main how many come before OGD's family.
const Core, Main = 8, 13

// Open loads a built-in lesson, by name or by number, or a lesson file.
func Open(h host.Host, source string) (*Lesson, error) {
	name := strings.ToLower(source)
	if number, err := strconv.Atoi(source); err == nil && number >= 1 && number <= len(Names) {
		name = Names[number-1]
	}
	var file io.ReadCloser
	var err error
	text, builtin := BuiltinText(name)
	if builtin {
		source = name
		file = io.NopCloser(strings.NewReader(text))
	} else {
		file, err = h.Open(source)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("no such file or lesson%s; `ogdlab learn --list` names the lessons",
			scenarios.Suggest(source, All()))
	}
	var l *Lesson
	if err == nil {
		defer file.Close()
		l, err = Parse(h, file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", plain.Line(source), err)
	}
	l.Source, l.Builtin = source, builtin
	return l, nil
}

// Course loads the lessons of the course.
func Course(h host.Host) []*Lesson { return Builtins(h, Names) }

// Builtins loads some built-in lessons.
func Builtins(h host.Host, names []string) (course []*Lesson) {
	for _, name := range names {
		if l, err := Open(h, name); err == nil { // a test opens every one
			course = append(course, l)
		}
	}
	return course
}

// Number is the lesson's place in the course, from 1, or 0 if it is not part of it.
func (l *Lesson) Number() int {
	if !l.Builtin {
		return 0
	}
	return slices.Index(Names, l.Source) + 1
}

// Tracked reports whether progress in the lesson is kept. A lecture starts afresh for each class.
func (l *Lesson) Tracked() bool { return l.Builtin && !slices.Contains(Lectures, l.Source) }
