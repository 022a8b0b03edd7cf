package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ogdlab": main, "student": studentOrChild})
}

// TestCommands runs the real program through each story in testdata/script.
func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "field": field},
	})
}

// exits STATUS PROGRAM ARGS… runs a program and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") { // a panic exits with 2 too
		ts.Fatalf("exit status %d, want %s and no panic", status, args[0])
	}
}

// field PATH VALUE [TOLERANCE] checks a value, such as learners.0.regret, of the JSON just printed.
func field(ts *testscript.TestScript, _ bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for key := range strings.SplitSeq(args[0], ".") {
		found := false
		switch inside := value.(type) {
		case map[string]any:
			value, found = inside[key]
		case []any:
			if i, err := strconv.Atoi(key); err == nil && i < len(inside) {
				value, found = inside[i], true
			}
		}
		if !found {
			ts.Fatalf("there is no %s in %s", key, args[0])
		}
	}
	got, err := json.Marshal(value)
	ts.Check(err)
	same := string(got) == args[1]
	if number, ok := value.(float64); ok && len(args) > 2 {
		var want, tolerance float64
		_, err := fmt.Sscan(args[1]+" "+args[2], &want, &tolerance)
		ts.Check(err)
		same = math.Abs(number-want) <= tolerance
	}
	if !same {
		ts.Fatalf("%s is %s, want %s", args[0], got, strings.Join(args[1:], " ± "))
	}
}
