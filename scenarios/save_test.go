package scenarios

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/view"
)

func reopen(t *testing.T, s *Scenario, dir string, v view.State) *Scenario {
	t.Helper()
	path, err := s.Save(host.System{Dir: dir}, v)
	if err != nil {
		t.Fatal(err)
	}
	return mustOpen(t, path)
}

func TestASavedScenarioReplaysTheSameGame(t *testing.T) {
	dir, state := t.TempDir(), view.State{Round: 2, Phase: view.Reveal, Chart: view.Total, Full: true, Zoom: 5}
	for _, name := range BuiltinNames() {
		s := mustOpen(t, name, "seed=5", "rounds=30", "horizon=7", `title=it's "odd" \ [x]`)
		saved := reopen(t, s, dir, state)
		if wantSameGame(t, saved, s); saved.View() != state || saved.Title() != s.Title() {
			t.Errorf("%s opens on %+v with the title %q", name, saved.View(), saved.Title())
		}
	}
}

func TestSavedDataIsFoundAgain(t *testing.T) {
	text := houses(40)
	onDisk := mustOpen(t, write(t, "houses.csv", text), "stream.target=price")
	wantSameGame(t, reopen(t, onDisk, t.TempDir(), view.State{}), onDisk)

	piped, err := Open(host.System{Input: strings.NewReader(text)}, "-", Edit{"stream.target", "price"})
	if err != nil {
		t.Fatal(err)
	}
	before, after := t.TempDir(), filepath.Join(t.TempDir(), "moved")
	name := filepath.Base(reopen(t, piped, before, view.State{}).Path)
	if err := os.Rename(before, after); err != nil {
		t.Fatal(err)
	}
	wantSameGame(t, mustOpen(t, filepath.Join(after, name)), onDisk)
}

func TestReloadKeepsEditsUnlessTheFileChangesThem(t *testing.T) {
	path := write(t, "mine.toml", tidy)
	s := with(t, mustOpen(t, path), "rounds=50", "seed=9")
	rewrite(t, path, swap("= 20", "= 30"))
	fresh, err := s.Reload()
	if err != nil || fresh.Game.Rounds != 30 || fresh.Seed() != 9 {
		t.Fatalf("got %+v, %v; want 30 rounds with seed 9", fresh, err)
	}
	rewrite(t, path, swap("box", "cube"))
	_, err = s.Reload()
	wantError(t, err, "set.kind")
}

func TestArgumentsRepeatTheEdits(t *testing.T) {
	s := with(t, mustOpen(t, "absolute"), "rounds=200", "seed=3", "set.upper=2", "learners=ogd:eta=0.5;ftl", "title=it's mine")
	const want = `absolute --seed 3 --with set.upper=[2] --learner ogd:eta=0.5 --learner ftl --with title=it's mine`
	if got := strings.Join(s.Arguments(), " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWhatWasChosenIsChosenAgainAfterAnEdit(t *testing.T) {
	path := "testdata/faults/houses.csv"
	opened := mustOpen(t, path, "stream.target=price")
	for _, edit := range []string{"set.radius=200", "set.radius=500", "stream.target=rooms", "stream.columns=area", "rounds=4000"} {
		edited, fresh := with(t, opened, edit), mustOpen(t, path, "stream.target=price", edit)
		wantSameGame(t, edited, fresh)
		if !slices.Equal(edited.Notes, fresh.Notes) || edited.Title() != fresh.Title() {
			t.Errorf("after %s: %s %q, want %s %q", edit, edited.Title(), edited.Notes, fresh.Title(), fresh.Notes)
		}
	}
}

func TestQuotesAroundAnEditsTextAreOptional(t *testing.T) {
	for typed, want := range map[string]string{`"A"`: "A", `'A'`: "A", `A`: "A", `"A" and "B"`: `"A" and "B"`, `'"A"'`: `"A"`, `"A" #1`: `"A" #1`} {
		s := mustOpen(t, "absolute", "title="+typed)
		if again := mustOpen(t, "absolute", s.Arguments()[2]); s.Title() != want || again.Title() != want {
			t.Errorf("%s gives %s and then %s, want %s", typed, s.Title(), again.Title(), want)
		}
	}
}

func TestAChangedGameKeepsNoneOfItsFilesClaims(t *testing.T) {
	s := mustOpen(t, "adam-fails", "learners=adam")
	for _, changed := range []*Scenario{s, reopen(t, s, t.TempDir(), view.State{})} {
		if f := changed.File; changed.Title() != "adam-fails (changed)" || f.About != "" || f.Teaches != "" {
			t.Errorf("it still says %q, %q and %q", changed.Title(), f.About, f.Teaches)
		}
	}
	for _, same := range []*Scenario{mustOpen(t, "drift", "dial.value=1", "seed=1", "view.round=3"), with(t, mustOpen(t, "drift", "rounds=9"), "rounds=60")} {
		if same.Title() != "Chasing a moving target" {
			t.Errorf("the title is %q", same.Title())
		}
	}
}
