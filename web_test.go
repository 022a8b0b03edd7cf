package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"ogdlab/tui/job"
	"ogdlab/tui/web"
)

// silentPage is a page that ignores what it is told.
type silentPage struct{}

func (silentPage) Tell(string, string)     {}
func (silentPage) Download(string, []byte) {}

// followed returns the screen that a link leads to, once it has opened or been refused.
func followed(link string) string {
	m := web.New(root, silentPage{}, link, "", true)
	defer m.Close()
	var run func(tea.Cmd)
	run = func(cmd tea.Cmd) {
		if cmd == nil {
			return
		}
		switch msg := cmd().(type) {
		case tea.BatchMsg:
			for _, each := range msg {
				run(each)
			}
		case job.Msg:
			run(msg())
		}
	}
	m.Update(tea.WindowSizeMsg{Width: 200, Height: 24})
	run(m.Init())
	return m.View().Content
}

func TestALinkReachesNoFileAndRunsNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("secret.csv", []byte("a,b\n1,2\n3,4\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for link, want := range map[string]string{
		"alternating?at=7":                                "round 7/100",
		"learn/proof?step=3":                              "3/13",
		"secret.csv?target=b":                             "does not exist",
		"regression?with=stream.file=secret.csv":          "does not exist",
		"regression?with=stream.file=browser/progress":    "does not exist",
		"regression?with=stream.file=http://example.test": "does not exist",
		"learn/secret.csv":                                "no such file",
		"plot/absolute?output=a.svg":                      "a command for a terminal",
		"run/absolute?rounds=1e8":                         "a command for a terminal",
		"learn?check=true":                                "a command for a terminal",
		"absolute?program=student%20a":                    "a command for a terminal",
		"absolute?help":                                   "a command for a terminal",
		"absolute?rounds=1e12":                            "rounds",
		"absolute?at=%zz":                                 "invalid URL escape",
		"absolute?with=title=%1b]0;a%07":                  "]0;a",
		"%1b]0;a%07":                                      "no such file",
		strings.Repeat("a&", 30_000):                      "over the limit",
	} {
		if screen := followed(link); !strings.Contains(ansi.Strip(screen), want) || strings.Contains(screen, "\x1b]") {
			t.Errorf("%.60s: want %q in\n%s", link, want, ansi.Strip(screen))
		}
	}
	if files, _ := filepath.Glob("*"); len(files) != 1 {
		t.Errorf("the folder now holds %v", files)
	}
}
