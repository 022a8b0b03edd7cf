package lessons

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
)

// Mark is how far a student has come with a step. It only ever rises.
type Mark int

// The marks.
const (
	Unseen Mark = iota
	Read        // read to its end, whatever the answer
	Right       // answered rightly, or solved
)

// progressVersion 2 adds practice to version 1, and changes nothing else.
const progressVersion = 2

// record is the progress file. Steps go by title, so that a revised lesson keeps its marks.
type record struct {
	Format   int                        `json:"format"`
	Marks    map[string]map[string]Mark `json:"marks"`              // by lesson and step
	Places   map[string]string          `json:"places"`             // the step last open in each lesson
	Last     string                     `json:"last,omitempty"`     // the lesson last open
	Practice map[string]Tally           `json:"practice,omitempty"` // by topic
}

func (r *record) mark(lesson, step string, mark Mark) (raised bool) {
	if r.Marks[lesson] == nil {
		r.Marks[lesson] = map[string]Mark{}
	}
	raised = mark > r.Marks[lesson][step]
	if raised {
		r.Marks[lesson][step] = mark
	}
	return raised
}

// Progress is a student's way through the built-in lessons. It is safe for
// concurrent use, and it works from memory where its file cannot be used.
type Progress struct {
	host   host.Host
	saving sync.Mutex

	mu      sync.Mutex
	known   record
	moved   map[string]bool // the lessons whose place this program has set
	results []result        // of practice, which the file does not hold yet
	unsaved bool
	fault   error
}

// LoadProgress reads the host's progress file, which need not exist.
func LoadProgress(h host.Host) *Progress {
	p := &Progress{host: h, moved: map[string]bool{}}
	p.known = record{Format: progressVersion, Marks: map[string]map[string]Mark{}, Places: map[string]string{}}
	p.fault = p.merge()
	return p
}

// Refresh takes in what another instance has saved since.
func (p *Progress) Refresh() {
	p.saving.Lock()
	defer p.saving.Unlock()
	err := p.merge()
	p.mu.Lock()
	defer p.mu.Unlock()
	if err != nil || !p.unsaved { // a failed save stays in view
		p.fault = err
	}
}

// merge takes in what the file holds, which another instance may have added to.
func (p *Progress) merge() error {
	file, err := p.host.Open(p.host.ProgressPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	text, err := scenarios.ReadText(file)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", p.host.ProgressPath(), err)
	}
	var saved record
	if err := json.Unmarshal(text, &saved); saved.Format > progressVersion {
		return fmt.Errorf("%s is from a later ogdlab, and is left as it is", p.host.ProgressPath())
	} else if err != nil || saved.Format < 1 {
		return fmt.Errorf("%s is damaged, and is left as it is; move it away to start afresh", p.host.ProgressPath())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for lesson, steps := range saved.Marks {
		for step, mark := range steps {
			p.known.mark(lesson, step, mark)
		}
	}
	p.known.Practice = saved.Practice
	if len(p.moved) == 0 {
		p.known.Last = saved.Last
	}
	for lesson, step := range saved.Places {
		if !p.moved[lesson] {
			p.known.Places[lesson] = step
		}
	}
	return nil
}

// Note records that step i has earned at least the given mark. Only the course leaves a record.
func (p *Progress) Note(l *Lesson, i int, mark Mark) {
	if !l.Tracked() {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.known.mark(l.Source, l.Steps[i].Title, mark) {
		p.unsaved = true
	}
}

// Visit records that step i is open.
func (p *Progress) Visit(l *Lesson, i int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	title := l.Steps[i].Title
	if l.Tracked() && (p.known.Places[l.Source] != title || p.known.Last != l.Source) {
		p.known.Places[l.Source] = title
		p.known.Last = l.Source
		p.moved[l.Source] = true
		p.unsaved = true
	}
}

// Resume returns the place in the course of the lesson to go on with: the last one open or, if that is
// finished, the next that is not. It is len(course) when none is left. begun is false for a newcomer.
func (p *Progress) Resume(course []*Lesson) (at int, begun bool) {
	p.mu.Lock()
	for i, l := range course {
		if l.Source == p.known.Last || p.known.Last == "" && p.known.Places[l.Source] != "" {
			at = i
		}
	}
	begun = len(p.known.Places) > 0
	p.mu.Unlock()
	for at < len(course) && p.Score(course[at]).Finished() {
		at++
	}
	return at, begun
}

// Score is how far a student has come with a lesson.
type Score struct {
	Steps, Read      int
	Questions, Right int
	Place            int   // the step that was last open
	Missed           []int // the questions that were read, and never answered rightly at the first try
}

// Finished reports whether every step has been read.
func (s Score) Finished() bool { return s.Read == s.Steps }

// Score counts a lesson's marks.
func (p *Progress) Score(l *Lesson) Score {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := Score{Steps: len(l.Steps)}
	for i, step := range slices.Backward(l.Steps) { // so that the first part of a split step is the place
		mark := Unseen
		for _, title := range append([]string{step.Title}, step.Was...) {
			mark = max(mark, p.known.Marks[l.Source][title])
			if title == p.known.Places[l.Source] {
				s.Place = i
			}
		}
		if mark >= Read {
			s.Read++
		}
		if step.Asks() {
			s.Questions++
		}
		if step.Asks() && mark >= Right {
			s.Right++
		} else if step.Asks() && mark == Read {
			s.Missed = append(s.Missed, i)
		}
	}
	slices.Reverse(s.Missed)
	return s
}

// Fault is the reason that progress is not being saved, or nil.
func (p *Progress) Fault() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.fault
}

// Unsaved is Fault, but only once there is something to lose.
func (p *Progress) Unsaved() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.unsaved {
		return nil
	}
	return p.fault
}

// Save adds what is new to the file. It never replaces one that it cannot read.
func (p *Progress) Save() {
	p.saving.Lock()
	defer p.saving.Unlock()
	p.mu.Lock()
	unsaved := p.unsaved
	p.unsaved = false
	p.mu.Unlock()
	if !unsaved {
		return
	}
	err := p.write()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fault, p.unsaved = err, p.unsaved || err != nil
}

func (p *Progress) write() error {
	if err := p.merge(); err != nil {
		return err
	}
	p.mu.Lock()
	whole, written := p.known, len(p.results)
	whole.Practice = p.tallies()
	text, err := json.MarshalIndent(whole, "", " ")
	p.mu.Unlock()
	if err != nil {
		return err
	}
	err = p.host.SaveProgress(func(w io.Writer) error {
		_, err := w.Write(append(text, '\n'))
		return err
	})
	if err == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.known.Practice, p.results = whole.Practice, p.results[written:]
	}
	return err
}

// String says how far a student has come with a lesson, or nothing if it is not begun.
func (s Score) String() string {
	switch {
	case s.Finished():
		return fmt.Sprintf("✓ done, %d of %d right", s.Right, s.Questions)
	case s.Read > 0:
		return fmt.Sprintf("%d of %d steps", s.Read, s.Steps)
	}
	return ""
}
