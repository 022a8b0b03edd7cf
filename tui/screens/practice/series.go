package practice

import (
	"context"
	"fmt"
	"slices"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/practice"
	"ogdlab/sim/chance"
	"ogdlab/tui/screens/course"
)

// series is an endless run of problems. It implements course.Series.
type series struct {
	host     host.Host
	progress *lessons.Progress
	sheet    practice.Sheet
	seeded   bool // the user chose the seed, so the problems are the sheet's, whatever the answers

	topic         *practice.Topic // of the problem on screen
	number        int             // likewise, from 1
	done, right   int
	counted       bool   // the problem on screen has been
	answeredRight []bool // which of its steps
}

// next returns the work of making the next problem.
func (s *series) next() func(context.Context) (*lessons.Lesson, error) {
	sheet, n := s.sheet, s.number
	if sheet.Topic == nil && !s.seeded {
		sheet.Topic = practice.Choose(s.progress.Tallies(), s.topic, chance.New(sheet.Seed).Uniform(uint64(n)))
		sheet.Seed += uint64(n) // or else the kinds would keep in step with n
	}
	return func(ctx context.Context) (*lessons.Lesson, error) {
		p, err := sheet.Problem(ctx, s.host, n)
		if err != nil {
			return nil, err
		}
		return p.Lesson, nil
	}
}

func (s *series) Begin(l *lessons.Lesson) {
	s.topic, _ = practice.Find(l.Source)
	s.number++
	s.counted, s.answeredRight = false, make([]bool, len(l.Steps))
}

func (s *series) Label(*lessons.Lesson) string {
	if s.done == 0 {
		return fmt.Sprint("Problem ", s.number)
	}
	return fmt.Sprintf("Problem %d (%d of %d right)", s.number, s.right, s.done)
}

// Note counts a problem as missed at its first miss, and as right once every step is.
func (s *series) Note(_ *lessons.Lesson, step int, mark lessons.Mark) {
	s.answeredRight[step] = s.answeredRight[step] || mark == lessons.Right
	missed := mark == lessons.Read && !s.answeredRight[step]
	if s.counted || !missed && slices.Contains(s.answeredRight, false) {
		return
	}
	s.counted = true
	s.done++
	if !missed {
		s.right++
	}
	s.progress.Practised(s.topic.Name, !missed)
}

func (s *series) Sequel(*lessons.Lesson) *course.Sequel {
	return &course.Sequel{Name: "next problem", Open: s.next()}
}

// Command has the seed unless the topics follow the student's misses, which no seed can repeat.
func (s *series) Command(*lessons.Lesson, int) []string {
	return s.sheet.Command(s.seeded || s.sheet.Topic != nil)
}
