package lessons

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ogdlab/scenarios/host"
)

// sample is the frozen lesson, standing in for a built-in so that revising the course breaks no test.
func sample(t *testing.T) *Lesson {
	l := mustOpen(t, frozen)
	l.Source, l.Builtin = "sample", true
	return l
}

func stored(t *testing.T, text string, mode os.FileMode) (path string) {
	path = filepath.Join(t.TempDir(), "progress.json")
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		t.Fatal(err)
	}
	return path
}

func contents(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAFormat1ProgressFileOpensWholeAndLosesNothing(t *testing.T) {
	l, path := sample(t), stored(t, contents(t, "testdata/progress1.json"), 0o600)
	p := LoadProgress(host.System{Progress: path})
	if got, want := p.Score(l), (Score{Steps: 4, Read: 3, Questions: 3, Right: 1, Place: 2,
		Missed: []int{2}}); !reflect.DeepEqual(got, want) || p.Fault() != nil {
		t.Fatalf("got %+v, %v", got, p.Fault())
	}
	p.Note(l, 1, Read) // a later wrong answer does not undo a right one
	p.Note(l, 3, Right)
	p.Visit(l, 3)
	p.Save()
	if got, want := LoadProgress(host.System{Progress: path}).Score(l),
		(Score{Steps: 4, Read: 4, Questions: 3, Right: 2, Place: 3, Missed: []int{2}}); !reflect.DeepEqual(got, want) ||
		!got.Finished() {
		t.Errorf("got %+v", got)
	}
	if !strings.Contains(contents(t, path), "a later release dropped") {
		t.Error("the marks of an unknown lesson were lost")
	}
}

func TestTwoProgramsKeepEachOthersProgress(t *testing.T) {
	l, path := sample(t), filepath.Join(t.TempDir(), "new", "folder", "progress.json")
	first, second := LoadProgress(host.System{Progress: path}), LoadProgress(host.System{Progress: path})
	first.Note(l, 0, Read)
	second.Note(l, 1, Right)
	second.Visit(l, 1)
	first.Save()
	second.Save()
	if got := LoadProgress(host.System{Progress: path}).Score(l); got.Read != 2 || got.Right != 1 || got.Place != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestALessonFileLeavesNoRecord(t *testing.T) {
	path := filepath.Join(t.TempDir(), "progress.json")
	p := LoadProgress(host.System{Progress: path})
	p.Note(mustOpen(t, frozen), 1, Right)
	p.Save()
	if _, err := os.Stat(path); err == nil {
		t.Errorf("it wrote %s", contents(t, path))
	}
}

func TestAnUnusableStoreIsReportedAndLeftAlone(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		mode os.FileMode
		want string
	}{
		"cut short":   {`{"format": 1, "marks": {"sam`, 0o600, "damaged"},
		"empty":       {"", 0o600, "damaged"},
		"no version":  {`{}`, 0o600, "damaged"},
		"wrong shape": {`{"format": 1, "marks": [1]}`, 0o600, "damaged"},
		"later":       {`{"format": 3, "marks": [1]}`, 0o600, "later ogdlab"},
		"read-only":   {`{"format": 1}`, 0o400, "cannot write"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.mode == 0o400 && os.Geteuid() == 0 {
				t.Skip("root may write any file")
			}
			l, path := sample(t), stored(t, c.text, c.mode)
			p := LoadProgress(host.System{Progress: path})
			p.Note(l, 1, Right)
			p.Save()
			if err := p.Fault(); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %s", err, c.want)
			}
			if contents(t, path) != c.text || p.Score(l).Right != 1 {
				t.Errorf("the file holds %q, and the score is %+v", contents(t, path), p.Score(l))
			}
			if err := os.Remove(path); err != nil {
				t.Fatal(err)
			}
			if p.Save(); p.Fault() != nil || LoadProgress(host.System{Progress: path}).Score(l).Right != 1 {
				t.Errorf("with the file moved away, progress is still not saved: %v", p.Fault())
			}
		})
	}
}

func TestAFileInPlaceOfTheFolderOnlyStopsSaving(t *testing.T) {
	l, obstacle := sample(t), stored(t, "mine", 0o600)
	p := LoadProgress(host.System{Progress: filepath.Join(obstacle, "progress.json")})
	p.Note(l, 0, Read)
	if p.Save(); p.Fault() == nil || p.Score(l).Read != 1 || contents(t, obstacle) != "mine" {
		t.Errorf("got %v and %+v", p.Fault(), p.Score(l))
	}
}

// finished1.json has every step of the course as it stood in format 1.
func TestEveryMarkOfTheFirstCourseStillCounts(t *testing.T) {
	p := LoadProgress(host.System{Progress: "testdata/finished1.json"})
	for _, l := range Course(host.System{})[:Main] {
		heirs := map[int]bool{}
		for title := range p.known.Marks[l.Source] {
			before := len(heirs)
			for i, step := range l.Steps {
				if step.Title == title || slices.Contains(step.Was, title) {
					heirs[i] = true
				}
			}
			if len(heirs) == before {
				t.Errorf("no step of %s keeps the mark of %q", l.Source, title)
			}
		}
		if score := p.Score(l); score.Read != len(heirs) || score.Read == 0 || score.Missed != nil {
			t.Errorf("%s has %d steps that were done, and the score %+v", l.Source, len(heirs), score)
		}
	}
}

func TestTwoProgramsKeepEachOthersPractice(t *testing.T) {
	h := host.System{Progress: filepath.Join(t.TempDir(), "progress.json")}
	first, second := LoadProgress(h), LoadProgress(h)
	first.Practised("ogd", false)
	first.Practised("ogd", false)
	second.Practised("ogd", true)
	for _, p := range []*Progress{first, second, first} {
		p.Save()
	}
	if got, want := LoadProgress(h).Tallies()["ogd"], (Tally{Right: 1, Missed: 2, Owed: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
