package program

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/plain"
)

// Fault is a program's failure to keep to the protocol.
type Fault struct {
	Round  int    // whose point was asked for
	Reason string // what it did, as a clause
	Output string // the end of its error output, made safe
}

func (f *Fault) Error() string {
	text := fmt.Sprintf("the program failed to move for round %d: it %s", f.Round, f.Reason)
	if f.Output != "" {
		text += "\nIts error output ends:\n" + f.Output
	}
	return text
}

// The limits on what is read of a program.
const (
	longestAnswer        = 1 << 17
	keptBytes, keptLines = 1500, 8 // of its error output
)

// tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(text []byte) (int, error) {
	t.text = append(t.text, text...)
	t.text = t.text[max(0, len(t.text)-keptBytes):]
	return len(text), nil
}

func (t *tail) String() string {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(t.text), "\r\n", "\n")), "\n")
	return plain.Lines(strings.Join(lines[max(0, len(lines)-keptLines):], "\n"))
}

// session is one run of a program, as lines of text.
type session struct {
	process  host.Process
	answers  *bufio.Reader
	errors   tail
	patience time.Duration
	alarm    *time.Timer
	silent   atomic.Bool // the alarm has gone off
	release  func() bool
}

func (c *Command) start(ctx context.Context, h host.Host) (*session, error) {
	s := &session{patience: c.Patience}
	var err error
	s.process, err = h.Start(c.words, &s.errors)
	if err != nil {
		return nil, &Fault{Round: 1, Reason: "could not be started: " + err.Error()}
	}
	s.answers = bufio.NewReaderSize(s.process, longestAnswer)
	s.release = context.AfterFunc(ctx, s.process.Stop)
	s.alarm = time.AfterFunc(s.patience, func() {
		s.silent.Store(true)
		s.process.Stop()
	})
	return s, nil
}

// errEnded stands for a program that has stopped answering. end finds out why.
var errEnded = errors.New("ended")

// ask sends a line, and returns the next that is not blank. It lasts until the next call.
func (s *session) ask(line []byte) ([]byte, error) {
	s.alarm.Reset(s.patience)
	_, _ = s.process.Write(line) // if it has ended, what it printed first says more
	return s.read()
}

func (s *session) read() ([]byte, error) {
	for {
		line, err := s.answers.ReadSlice('\n')
		switch line = bytes.TrimSpace(line); {
		case len(line) > 0:
			return line, nil
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return nil, errEnded
		}
	}
}

// unasked returns what the program has printed beyond its answer.
func (s *session) unasked() []byte {
	more, _ := s.answers.Peek(s.answers.Buffered())
	return bytes.TrimSpace(more)
}

// finish ends the program's input, and returns the line that it then prints, if any.
func (s *session) finish() []byte {
	s.alarm.Reset(min(s.patience, time.Second))
	s.process.Close()
	line, _ := s.read()
	line = bytes.Clone(line)
	_, _ = io.Copy(io.Discard, s.answers) // so that it can end by itself
	return line
}

// end stops the program. Given what it did wrong, it returns that as a Fault.
func (s *session) end(round int, wrong error) error {
	defer s.release()
	defer s.alarm.Stop()
	defer s.process.Stop()
	silent := s.silent.Load()
	if errors.Is(wrong, errEnded) { // its own exit status is wanted
		s.alarm.Reset(min(s.patience, time.Second))
	} else {
		s.process.Stop()
	}
	status := s.process.Wait()
	fault := &Fault{Round: round, Output: s.errors.String()}
	switch {
	case wrong == nil:
		return nil
	case !errors.Is(wrong, errEnded):
		fault.Reason = wrong.Error()
	case silent:
		fault.Reason = fmt.Sprintf("was silent for %g s. Flush each answer, as in print(x, flush=True), "+
			"or allow longer with --patience", s.patience.Seconds())
	case status != nil:
		fault.Reason = fmt.Sprintf("ended (%v)", status)
	default:
		fault.Reason = "ended. It must answer the game with x₁, and each round, the last too, with the next point"
	}
	return fault
}
