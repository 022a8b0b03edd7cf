package tui

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/view"
	"ogdlab/tui/cli/report"
	"ogdlab/tui/scene"
	"ogdlab/tui/screens/lab"
)

// binary is the real program, built once into a folder that TestMain removes.
var binary = sync.OnceValue(func() string {
	path := filepath.Join(scratch, "ogdlab.exe")
	if output, err := exec.Command("go", "build", "-C", source, "-o", path, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, output))
	}
	return path
})

// scratch is that folder.
var scratch string

// source is the module's folder, found before any test changes directory.
var source, _ = filepath.Abs("..")

func TestAfterAnyKeysTheCommandAndTheSavedFileGiveTheSameNumbers(t *testing.T) {
	sources := [][]string{
		{faults + "houses.csv", "stream.target=price"}, {faults + "houses.csv", "stream.target=price", "stream.columns=area"},
		{faults + "outage.csv", "stream.target=failed"}, {faults + "rare.toml"}, {"drift", "rounds=40"}, {"projection"}, {"strongly-convex", "rounds=40"},
	}
	typings := []string{
		"400", "1000", "0.25", "7", "", "ftl", "adam", "x^2", "sin(t); 1", "set.radius=3", "set.radius=", "stream.target=rooms", "stream.columns=area",
		"stream.columns=", "stream.order=sample", "stream.intercept=false", "loss.ridge=2", `title="A"`, "learners=", "start=",
	}
	keys := strings.Fields("+ - r n ] > x tab right R A L esc")
	for seed := range uint64(35) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r, from := rand.New(rand.NewPCG(seed, 2)), sources[int(seed)%len(sources)]
			s := start(t, Scenario(load(t, from[0], from[1:]...), view.State{Round: 1}), 80, 24)
			for range 8 {
				key := pick(r, keys)
				_, inLab := s.app.top().(*lab.Screen)
				if inLab && r.IntN(3) > 0 {
					s.press("e " + strings.Repeat(pick(r, []string{"up ", "down "}), pick(r, []int{1, 1, r.IntN(12)})) + "backspace").enter(pick(r, typings))
					key = "g"
					if s.app.top().Types(keyPress("q")) { // it was refused
						key = "esc"
					}
				} else if inLab && key == "esc" {
					continue
				}
				s.press(key)
			}
			shown := s.app.top().(interface{ Scene() *scene.Scene }).Scene()
			saved, err := shown.Save(host.System{Dir: t.TempDir()}, shown.State)
			var want bytes.Buffer
			if err = cmp.Or(err, report.CSV(t.Context(), &want, shown.Scenario, report.Options{Every: 1, Diverged: func(int, int) {}})); err != nil {
				t.Fatal(err)
			}
			for _, words := range [][]string{shown.Arguments(), {saved}} {
				if got, err := exec.Command(binary(), append([]string{"run", "--format", "csv"}, words...)...).Output(); !bytes.Equal(got, want.Bytes()) {
					t.Errorf("%q gives %v\n%.300s\nand the screen has\n%.300s", words, err, got, &want)
				}
			}
		})
	}
}
