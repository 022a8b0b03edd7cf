package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ogdlab/scenarios/lessons"
)

func TestCheckingALessonSetsTheExitStatus(t *testing.T) {
	const opening = "format = 1\ntitle = 'Mine'\n[[step]]\ntitle = \"The \\u001b[2Jbound\"\nscenario = 'alternating'\nround = 100\ntext = 'Look.'\n"
	for _, c := range []struct {
		last   string
		status int
		says   string
	}{
		{`claims = ["regret() <= D * G * sqrt(T)"]`, 0, ""},
		{`claims = ['regret("ftl") <= D * G * sqrt(T)']`, 1, `step 1, "The [2Jbound": this claim is false`},
		{`chart = "wealth"`, 1, "for this game, chart must be one of"},
		{`claim = "true"`, 2, "unknown key"},
	} {
		path := filepath.Join(t.TempDir(), "mine.toml")
		if err := os.WriteFile(path, []byte(opening+c.last), 0o600); err != nil {
			t.Fatal(err)
		}
		var messages strings.Builder
		if status := exit(&messages, CheckLessons(t.Context(), io.Discard, []string{path})); status != c.status || !strings.Contains(messages.String(), c.says) {
			t.Errorf("with %s: status %d, and %q", c.last, status, messages.String())
		}
	}
}

func TestTheWholeCourseChecksAndCompletes(t *testing.T) {
	var report strings.Builder
	if err := CheckLessons(t.Context(), &report, nil); err != nil || strings.Count(report.String(), "ok  ") != len(lessons.All()) {
		t.Errorf("%v\n%s", err, report.String())
	}
	if names, _ := CompleteLesson(nil, nil, "pr"); len(names) != 1 || names[0] != "proof\tThe proof" {
		t.Errorf("got %q", names)
	}
}
