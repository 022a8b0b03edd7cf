package tui

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"ogdlab/scenarios"
)

// frames returns what a built-in shows early, in mid-round and at its end, on a small and a large terminal.
func frames(t *testing.T, name string) string {
	var all strings.Builder
	s := open(t, name)
	for _, view := range []struct {
		width, height int
		keys          string
	}{{80, 24, "right right . . . ."}, {80, 24, "G"}, {160, 48, "G"}} {
		s.resize(view.width, view.height).press(view.keys)
		colours := crc32.ChecksumIEEE([]byte(s.app.View().Content))
		fmt.Fprintf(&all, "=== %d×%d after %q, colours %08x\n%s\n", view.width, view.height, view.keys, colours, s.text())
	}
	return all.String()
}

// Golden frames only guard against change. Look at each before accepting it with -update.
func TestGoldenFrames(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("fused arithmetic can move a dot that lies on the edge of a cell")
	}
	for _, name := range scenarios.BuiltinNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantFile(t, filepath.Join(source, "tui", "testdata", "frames", name+".txt"), frames(t, name))
		})
	}
}

// wantFile checks that a generated file is current, or with -update rewrites it.
func wantFile(t *testing.T, path, text string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	saved, _ := os.ReadFile(path)
	old, now := strings.Split(strings.ReplaceAll(string(saved), "\r\n", "\n"), "\n"), strings.Split(text, "\n")
	for i, line := range now {
		if len(old) != len(now) || old[i] != line {
			t.Fatalf("%s is stale at line %d, which is now\n%s\nRun `%s`, and look at the change.", path, i+1, line, updateCommand)
		}
	}
}
