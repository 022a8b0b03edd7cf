package report

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
)

// record is a row of CSV, by column name.
type record map[string]string

func (r record) number(t *testing.T, column string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		t.Fatalf("%s of %v: %v", column, r, err)
	}
	return value
}

func records(t *testing.T, text []byte) (all []record) {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%d rows, error %v", len(rows), err)
	}
	for _, entries := range rows[1:] {
		r := record{}
		for j, column := range rows[0] {
			r[column] = entries[j]
		}
		all = append(all, r)
	}
	return all
}

func open(t *testing.T, source string, edits ...scenarios.Edit) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Open(host.System{}, source, edits...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func playCSV(t *testing.T, s *scenarios.Scenario, every int) []record {
	t.Helper()
	var out bytes.Buffer
	if err := CSV(t.Context(), &out, s, Options{Every: every, Diverged: func(int, int) {}}); err != nil {
		t.Fatal(err)
	}
	return records(t, out.Bytes())
}

// The expected rows come from an independent reference model, never from this program.
func TestReferenceCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cases/*/*.toml")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(strings.TrimSuffix(path, "toml") + "expected.csv")
			if err != nil {
				t.Fatal(err)
			}
			s, expected, every := open(t, path), records(t, text), 0
			for _, want := range expected {
				if round := int(want.number(t, "t")); round < s.Game.Rounds {
					every = gcd(every, round)
				}
			}
			played := map[[2]string]record{}
			for _, got := range playCSV(t, s, every) {
				played[[2]string{got["t"], got["learner"]}] = got
			}
			for _, want := range expected {
				compare(t, played[[2]string{want["t"], want["learner"]}], want)
			}
		})
	}
}

func gcd(a, b int) int {
	if b == 0 {
		return a
	}
	return gcd(b, a%b)
}

func compare(t *testing.T, got, want record) {
	t.Helper()
	for column, text := range want {
		same := got[column] == text
		if !same && column != "learner" && text != "" && got[column] != "" {
			size := math.Abs(want.number(t, column))
			if column == "regret" { // a difference is only as exact as its terms
				size = math.Abs(want.number(t, "total_loss")) + math.Abs(want.number(t, "best_loss"))
			}
			same = math.Abs(got.number(t, column)-want.number(t, column)) <= 1e-6*(1+size)
		}
		if !same {
			t.Fatalf("%s at round %s: %s is %q, want %q", want["learner"], want["t"], column, got[column], text)
		}
	}
}
