package scenarios

import (
	"bytes"
	"math"
	"reflect"
	"strings"
	"testing"

	"ogdlab/sim"
	"ogdlab/sim/vec"
)

// FuzzScenarioFile checks that any bytes give an error or a game that can be
// saved and played, with finite numbers and regret within its guarantee.
func FuzzScenarioFile(f *testing.F) {
	for _, name := range BuiltinNames() {
		text, _ := BuiltinText(name)
		f.Add([]byte(text))
	}
	for _, text := range frozenFiles(f) {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := Parse(bytes.NewReader(text))
		if err != nil {
			return
		}
		saved, err := Parse(strings.NewReader(file.TOML()))
		if file.Format = new(FormatVersion); err != nil || !reflect.DeepEqual(saved, file) {
			t.Fatalf("saved as\n%s\nit reads back as %+v, %v", file.TOML(), saved, err)
		}
		if name := file.Stream.File; name != "" && !strings.HasPrefix(name, builtinPrefix) {
			file.Stream.File = frozen + "data.csv" // never a path that the fuzzer made up
		}
		file.Rounds = new(min(or(file.Rounds, 8), 8))
		s, err := (&Scenario{File: file, data: &dataSource{}}).With()
		if err != nil {
			return
		}
		for _, round := range history(t, s) {
			for i := range round {
				checkStanding(t, &round[i])
			}
		}
	})
}

func checkStanding(t *testing.T, at *sim.Standing) {
	t.Helper()
	if at.DivergedAt > 0 {
		return
	}
	if !vec.Finite(at.Total) || !vec.Finite(at.Next...) || !vec.Finite(at.Average...) {
		t.Fatalf("not finite, yet not diverged: %+v", at)
	}
	slack := 1e-6 * (1 + math.Abs(at.Total) + math.Abs(at.Best.Loss))
	if at.Guarantee.Holds() && at.Best.Known() && at.Best.Certified && at.Regret() > at.Guarantee.Value+slack {
		t.Fatalf("regret %g is over its guarantee: %+v", at.Regret(), at)
	}
}
