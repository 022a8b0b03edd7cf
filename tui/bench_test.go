package tui

import (
	"strings"
	"testing"

	"ogdlab/scenarios"
	"ogdlab/scenarios/practice"
	"ogdlab/scenarios/view"
)

// keysAndFrames times one key and the 160×48 frame after it, taking the keys in turn.
// With wait set, the frame is drawn once the key's background work is done.
func keysAndFrames(b *testing.B, s *session, keys string, wait bool) {
	names := strings.Fields(keys)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		s.send(keyPress(names[i%len(names)]))
		if s.drain(); wait {
			s.until(func() bool { return !s.app.Busy() })
		}
		s.app.View()
	}
}

func atEnd(b *testing.B, name string, edits ...string) *session {
	return open(b, name, edits...).resize(160, 48).press("G")
}

func BenchmarkKeyAndFrame(b *testing.B) {
	for _, name := range scenarios.BuiltinNames() {
		b.Run(name, func(b *testing.B) { keysAndFrames(b, atEnd(b, name), "left right", false) })
	}
}

func BenchmarkRetuneAndFrame(b *testing.B) {
	for _, name := range []string{"absolute", "alternating", "projection", "regression"} {
		b.Run(name, func(b *testing.B) { keysAndFrames(b, atEnd(b, name), "+ -", name != "regression") })
	}
}

// Each step back is to a round that the solver has yet to reach, so it never rests.
func BenchmarkDigitsWhileSolving(b *testing.B) {
	s := start(b, Scenario(load(b, "digits", "rounds=100000"), view.State{Round: 100_000}), 160, 48)
	keysAndFrames(b, s, "left", false)
}

func BenchmarkRetuneAMillionRounds(b *testing.B) {
	for _, name := range []string{"absolute", "alternating"} {
		b.Run(name, func(b *testing.B) { keysAndFrames(b, atEnd(b, name, "rounds=1e6"), "+ -", true) })
	}
}

func BenchmarkSeekInTenMillionRounds(b *testing.B) {
	for _, name := range []string{"absolute", "alternating"} {
		b.Run(name, func(b *testing.B) { keysAndFrames(b, atEnd(b, name, "rounds=1e7"), "left left right g right G", false) })
	}
}

// A clicker goes through problem after problem, so this includes making them.
func BenchmarkPractice(b *testing.B) {
	for _, topic := range practice.Names() {
		b.Run(topic, func(b *testing.B) {
			keysAndFrames(b, start(b, Practice(topic, new(uint64(1))), 160, 48), "pgdown", true)
		})
	}
}

// Each time runs until nothing is left to solve or to write.
func BenchmarkRealData(b *testing.B) {
	for _, name := range []string{"digits", "regression", "sgd"} {
		b.Run(name+"/open and go to the end", func(b *testing.B) {
			for b.Loop() {
				atEnd(b, name)
			}
		})
		b.Run(name+"/export", func(b *testing.B) {
			b.Chdir(b.TempDir())
			keysAndFrames(b, atEnd(b, name), "E", true)
		})
	}
}
