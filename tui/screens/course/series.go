package course

import (
	"context"
	"fmt"
	"strconv"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
)

// Series is a run of lessons that one screen plays in turn: the course, or problems for practice.
type Series interface {
	// Begin is told of each lesson as it comes on screen.
	Begin(l *lessons.Lesson)
	// Label is the few words before a lesson's title, if any.
	Label(l *lessons.Lesson) string
	// Note records that a step is open, and the mark that it has earned.
	Note(l *lessons.Lesson, step int, mark lessons.Mark)
	// Sequel returns what follows a lesson, or nil at the end.
	Sequel(l *lessons.Lesson) *Sequel
	// Command returns the words after "ogdlab" that bring a step back.
	Command(l *lessons.Lesson, step int) []string
}

// Sequel is a lesson to come.
type Sequel struct {
	Name string // such as "next lesson"
	Open func(context.Context) (*lessons.Lesson, error)
}

// curriculum is the course in its order. Any other lesson stands alone in it.
type curriculum struct {
	host     host.Host
	progress *lessons.Progress
}

func (curriculum) Begin(*lessons.Lesson) {}

func (curriculum) Label(l *lessons.Lesson) string {
	if l.Number() == 0 {
		return ""
	}
	return fmt.Sprint("Lesson ", l.Number())
}

func (c curriculum) Note(l *lessons.Lesson, step int, mark lessons.Mark) {
	c.progress.Visit(l, step)
	c.progress.Note(l, step, mark)
}

func (c curriculum) Sequel(l *lessons.Lesson) *Sequel {
	if !l.Tracked() || l.Number() == len(lessons.Names) {
		return nil
	}
	return &Sequel{"next lesson", func(context.Context) (*lessons.Lesson, error) {
		return lessons.Open(c.host, lessons.Names[l.Number()])
	}}
}

func (curriculum) Command(l *lessons.Lesson, step int) []string {
	return []string{"learn", l.Source, "--step", strconv.Itoa(step + 1)}
}
