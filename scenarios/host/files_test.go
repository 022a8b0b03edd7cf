package host

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holds checks the name and content of every file in dir.
func holds(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		got[entry.Name()] = string(content)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestReplaceSwapsTheContent(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	must(t, replaceFile("a", text("the old text")))
	must(t, replaceFile("a", text("new")))
	holds(t, dir, map[string]string{"a": "new"})
}

func TestFailedWriteChangesNothing(t *testing.T) {
	dir, broken := t.TempDir(), errors.New("broken")
	fail := func(w io.Writer) error { return errors.Join(text(strings.Repeat("x", 1e5))(w), broken) }
	must(t, replaceFile(filepath.Join(dir, "a.csv"), text("old")))
	_, created := createFile(dir, "a", "csv", fail)
	for _, err := range []error{created, replaceFile(filepath.Join(dir, "a.csv"), fail), replaceFile(filepath.Join(dir, "b"), fail)} {
		if !errors.Is(err, broken) {
			t.Errorf("got %v, want the writer's error", err)
		}
	}
	holds(t, dir, map[string]string{"a.csv": "old"})
}

func TestErrorNamesTheUsersFile(t *testing.T) {
	err := replaceFile(filepath.Join(t.TempDir(), "missing", "a.svg"), text(""))
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "a.svg") || strings.Contains(err.Error(), ".ogdlab-") {
		t.Errorf("got %v", err)
	}
	if replaceFile(t.TempDir(), text("")) == nil {
		t.Error("a folder was replaced")
	}
}

func TestCreateNeverOverwrites(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.svg", "a-2.svg", "a-3.svg"} {
		path, err := createFile(dir, "a", "svg", text(name))
		if err != nil || path != filepath.Join(dir, name) {
			t.Errorf("got %q, %v; want %s", path, err, name)
		}
	}
	holds(t, dir, map[string]string{"a.svg": "a.svg", "a-2.svg": "a-2.svg", "a-3.svg": "a-3.svg"})
}

func TestCreateMakesTheStemSafe(t *testing.T) {
	for stem, want := range map[string]string{
		"../../up":               "up",
		"-rf $(x); \x1b\n y":     "rf-x-y",
		`C:\prix_été?`:           "C-prix_été",
		"..":                     "untitled",
		strings.Repeat("長", 500): strings.Repeat("長", 48),
	} {
		dir := t.TempDir()
		_, err := createFile(dir, stem, ".csv", text("x"))
		must(t, err)
		holds(t, dir, map[string]string{want + ".csv": "x"})
	}
}
