package scenarios

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ogdlab/scenarios/host"
	"ogdlab/sim"
)

// edits reads key=value texts.
func edits(texts ...string) (all []Edit) {
	for _, text := range texts {
		key, value, _ := strings.Cut(text, "=")
		all = append(all, Edit{key, value})
	}
	return all
}

func mustOpen(t *testing.T, source string, changes ...string) *Scenario {
	t.Helper()
	s, err := Open(host.System{}, source, edits(changes...)...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func with(t *testing.T, s *Scenario, changes ...string) *Scenario {
	t.Helper()
	changed, err := s.With(edits(changes...)...)
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

// write puts text in a new folder and returns the file's path.
func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	rewrite(t, path, text)
	return path
}

func rewrite(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// ends plays a game and returns each learner's last standing.
func ends(t *testing.T, s *Scenario) []sim.Standing {
	t.Helper()
	final, err := sim.Run{Game: s.Game, Specs: s.Specs, Drift: true}.Final(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return final
}

// history plays a game and returns the standings by round, then by learner.
func history(t *testing.T, s *Scenario) (rounds [][]sim.Standing) {
	t.Helper()
	err := sim.Run{Game: s.Game, Specs: s.Specs, After: sim.Every(1)}.Play(t.Context(), func(_ int, standings []sim.Standing) error {
		rounds = append(rounds, slices.Clone(standings))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return rounds
}

// outcome is the end of a game as text, to the last bit.
func outcome(t *testing.T, s *Scenario) string {
	t.Helper()
	text := fmt.Sprintln(s.Game.Rounds, s.Game.D(), s.Game.G)
	for _, end := range ends(t, s) {
		text += fmt.Sprintln(end.Total, end.Best.Loss, end.Next, end.Guarantee.Value)
	}
	return text
}

func wantSameGame(t *testing.T, got, want *Scenario) {
	t.Helper()
	if got, want := outcome(t, got), outcome(t, want); got != want {
		t.Errorf("the game ends\n%swant\n%s", got, want)
	}
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g ± %g", what, got, want, tolerance)
	}
}

// wantRising checks that each value is below the next.
func wantRising(t *testing.T, what string, values ...float64) {
	t.Helper()
	for i := range values[1:] {
		if !(values[i] < values[i+1]) {
			t.Errorf("want %s, got %g", what, values)
			return
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}
