package shell

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

func TestAPOSIXShellReadsEveryWordBack(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil || runtime.GOOS == "windows" {
		t.Skip("no POSIX shell")
	}
	words := []string{"a\u00a0b.csv", "it's", `"$HOME" ` + "`id`", "tab\there", "line\n", "\x1b[2J\u202e", "\xff", "*", "~", "a=b", "漢", ""}
	line := POSIX(append([]string{"printf", `%s\0`}, words...)...)
	if strings.ContainsAny(line, "\x1b\t\u202e") {
		t.Errorf("%q would act on a terminal", line)
	}
	output, err := exec.Command("sh", "-c", line).Output()
	if want := strings.Join(words, "\x00") + "\x00"; err != nil || string(output) != want {
		t.Errorf("got %q, %v; want %q", output, err, want)
	}
}

// The expected lines follow Microsoft's "Parsing C command-line arguments", about_Quoting_Rules and about_Parsing.
func TestWindowsLinesFollowTheDocumentedRules(t *testing.T) {
	for _, c := range []struct{ word, both, powerShell, cmd string }{
		{word: `C:\data\a.csv`, both: `C:\data\a.csv`},
		{word: `my data.csv`, both: `"my data.csv"`},
		{word: "a\u00a0b.csv", both: "\"a\u00a0b.csv\""},
		{word: `ogd:step=adaptive,scale=2`, both: `"ogd:step=adaptive,scale=2"`},
		{word: `loss.formula=|x - z|^2 & it's`, both: `"loss.formula=|x - z|^2 & it's"`},
		{word: `-0.5`, both: `"-0.5"`},
		{word: `Bob's $ %PATH%`, powerShell: `'Bob''s $ %PATH%'`, cmd: `^"Bob's $ ^%PATH^%^"`},
		{word: `5" nail`, powerShell: `--% "5\" nail"`, cmd: `^"5\^" nail^"`},
		{word: `a\"b c\`, powerShell: `--% "a\\\"b c\\"`, cmd: `^"a\\\^"b c\\^"`},
	} {
		want := "ogdlab " + c.both
		if c.both == "" {
			want = "In PowerShell: ogdlab " + c.powerShell + "\nIn cmd.exe:    ogdlab " + c.cmd
		}
		if got := Windows("ogdlab", c.word); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
