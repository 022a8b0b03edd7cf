package scenarios

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ogdlab/scenarios/view"
)

const frozen = "testdata/format1/"

func frozenFiles(t testing.TB) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(frozen + "*.toml")
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return texts
}

func TestFrozenFilesOpenWholeAndUseEveryKey(t *testing.T) {
	used := map[string]bool{}
	for path, text := range frozenFiles(t) {
		f := mustOpen(t, path).File
		written := strings.Split(f.TOML(), "\n")
		for line := range strings.SplitSeq(text, "\n") {
			if !slices.Contains(written, line) && !strings.HasPrefix(line, "format") {
				t.Errorf("%s lost the line %q", path, line)
			}
		}
		for _, field := range f.fields() {
			used[field.key] = used[field.key] || f.Get(field.key) != ""
		}
	}
	for _, field := range new(File).fields() {
		if !used[field.key] {
			t.Errorf("no frozen file uses %s", field.key)
		}
	}
}

func TestFrozenFilesKeepTheirMeaning(t *testing.T) {
	for name, totals := range map[string][]float64{
		// η = 2/(2·√16) on the slopes 2, 1, −1, 1 plays 1, 0.5, 0.25, 0.5.
		"box-cycle":         {2 + 0.5 - 0.25 + 0.5, 0 + 0.5 + 1 + 1},
		"ball-uniform":      {4.0 / 2 * 2}, // the first step lands on (1, 1)
		"free-formula":      {2*2 + 3*3},   // z is 2, 4 and x is 0, 1
		"data":              {math.Ln2},    // at the origin
		"polygon":           {0 - 1},       // (2, 2) is projected to (½, ½)
		"opponent":          {0.75 - 0.25},
		"simplex-adversary": {(0.75 * 0.75 * 2) / 2}, // the far corner is (0, 1)
	} {
		for i, end := range ends(t, mustOpen(t, frozen+name+".toml")) {
			wantNear(t, name+"'s total loss", end.Total, totals[i], 1e-12)
		}
	}
	if got, want := mustOpen(t, frozen+"data.toml").Data.Rows, []float64{2,
		1.5, 1, 4, 0.25, -1}; !slices.Equal(got, want) {
		t.Errorf("the rows are %v, want %v", got, want)
	}
	want := view.State{
		Round: 3, Phase: view.Step, Focus: 1, Pane: view.ProofPane,
		Chart: view.LogLog, Stage: view.TotalLoss, Full: true, Zoom: 2,
	}
	if got := mustOpen(t, frozen+"box-cycle.toml").View(); got != want {
		t.Errorf("the view is %+v, want %+v", got, want)
	}
}

func TestTheManualNamesEveryKey(t *testing.T) {
	page, err := os.ReadFile("../docs/scenario-files.md")
	if err != nil {
		t.Fatal(err)
	}
	kinds, err := os.ReadFile("../docs/kinds.md")
	if err != nil {
		t.Fatal(err)
	}
	page = append(page, kinds...)
	for _, field := range new(File).fields() {
		if leaf := strings.TrimPrefix(field.key, tableOf(field.key)+"."); !strings.Contains(string(page), "`"+leaf+"`") {
			t.Errorf("the manual lacks %s", field.key)
		}
	}
}
