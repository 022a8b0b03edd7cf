package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/program"
	"ogdlab/sim"
)

// student is OGD as a user would write it, with the flaw that its first argument names.
func student() {
	flaw, in := os.Args[1], json.NewDecoder(bufio.NewReader(os.Stdin))
	var game struct {
		Horizon, D, G float64
		Start         []float64
		Set           struct {
			Lower, Upper, Center []float64
			Radius               float64
		}
	}
	_ = in.Decode(&game)
	x, set := game.Start, game.Set
	for {
		line, _ := json.Marshal(x)
		fmt.Printf("%s\r\n", line)
		var round struct {
			T        float64
			Gradient []float64
		}
		if in.Decode(&round) != nil {
			fmt.Println("Done.")
			return
		}
		if round.T == 3 {
			misbehave(flaw)
		}
		η := game.D / game.G * map[string]float64{
			"anytime": 1 / math.Sqrt(round.T), "late": 1 / math.Sqrt(round.T+1), "linear": 1 / game.Horizon,
		}[flaw]
		if η == 0 {
			η = game.D / (game.G * math.Sqrt(game.Horizon))
		}
		if factor, ok := map[string]float64{"uphill": -1, "radius": 0.5, "timid": 0.3, "still": 0}[flaw]; ok {
			η *= factor
		}
		far := 0.0
		for i := range x {
			x[i] -= η * round.Gradient[i]
			switch {
			case flaw == "unprojected":
			case set.Lower != nil:
				x[i] = min(max(x[i], set.Lower[i]), set.Upper[i])
			case flaw == "clipped":
				x[i] = min(max(x[i], set.Center[i]-set.Radius), set.Center[i]+set.Radius)
			default:
				far = math.Hypot(far, x[i]-set.Center[i])
			}
		}
		for i := 0; far > set.Radius && i < len(x); i++ {
			x[i] = set.Center[i] + (x[i]-set.Center[i])*set.Radius/far
		}
	}
}

func misbehave(flaw string) {
	switch flaw {
	case "crash":
		fmt.Fprintln(os.Stderr, "\x1b[2Jdivision by zero")
		os.Exit(3)
	case "quit":
		os.Exit(0)
	case "silent":
		time.Sleep(time.Hour)
	case "flood":
		for {
			fmt.Print("spam ")
		}
	case "parent": // of a child that holds a connection to the test for as long as it lives
		child := exec.Command(os.Args[0], "child", os.Args[2])
		child.Stdout = os.Stdout
		_ = child.Run()
	}
	fmt.Print(map[string]string{"stray": "x is 3\n", "nan": "[NaN]\n", "long": "[0, 0]\n", "twice": "[0.5]\n"}[flaw])
}

func studentOrChild() {
	if os.Args[1] != "child" {
		student()
		return
	}
	connection, _ := net.Dial("tcp", os.Args[2])
	_, _ = io.Copy(io.Discard, connection)
}

func TestNothingThatAProgramStartsOutlivesIt(t *testing.T) {
	for name, patience := range map[string]string{"when it falls silent": "2", "when ogdlab is killed": "1000"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			defer listener.Close()
			ogdlab := exec.Command("ogdlab", "run", "absolute", "--patience", patience, "--program", "student parent "+listener.Addr().String())
			if err := ogdlab.Start(); err != nil {
				t.Fatal(err)
			}
			_ = listener.(*net.TCPListener).SetDeadline(time.Now().Add(time.Minute))
			child, err := listener.Accept()
			if err != nil {
				t.Fatal(err)
			}
			defer child.Close()
			if patience == "1000" {
				_ = ogdlab.Process.Kill()
			}
			_ = ogdlab.Wait()
			_ = child.SetDeadline(time.Now().Add(time.Minute))
			if _, err := child.Read(make([]byte, 1)); os.IsTimeout(err) {
				t.Error("the program's child is still running")
			}
		})
	}
}

func TestTheManualsStarterPasses(t *testing.T) {
	if exec.Command("python3", "-c", "from math import dist").Run() != nil {
		t.Skip("there is no Python 3.8")
	}
	manual, err := os.ReadFile("docs/programs.md")
	if err != nil {
		t.Fatal(err)
	}
	_, starter, _ := bytes.Cut(manual, []byte("```python\n"))
	starter, _, _ = bytes.Cut(starter, []byte("```"))
	path := filepath.Join(t.TempDir(), "my learner.py")
	if err := os.WriteFile(path, starter, 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("ogdlab", "check", "--program", `python3 "`+path+`"`).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// BenchmarkProgram plays 100,000 rounds, beside a bare exchange of as many lines with the same program.
func BenchmarkProgram(b *testing.B) {
	const rounds = 100_000
	b.Run("game", func(b *testing.B) {
		command, _ := program.Parse("student right", time.Minute)
		s, err := scenarios.OpenFor(command, host.System{}, "absolute", scenarios.Set("rounds", rounds))
		for err == nil && b.Loop() {
			var played *scenarios.Scenario
			played, err = s.Recorded(b.Context(), nil)
			if err == nil {
				_, err = sim.Run{Game: played.Game, Specs: played.Specs}.Final(b.Context())
			}
		}
		if err != nil {
			b.Fatal(err)
		}
	})
	b.Run("bare", func(b *testing.B) {
		for b.Loop() {
			command := exec.Command("student", "right")
			in, _ := command.StdinPipe()
			out, _ := command.StdoutPipe()
			if err := command.Start(); err != nil {
				b.Fatal(err)
			}
			answers := bufio.NewReader(out)
			line := `{"horizon":100000,"D":1,"G":1,"start":[0.5],"set":{"lower":[0],"upper":[1]}}` + "\n"
			for range rounds + 1 {
				_, _ = io.WriteString(in, line)
				if _, err := answers.ReadSlice('\n'); err != nil {
					b.Fatal(err)
				}
				line = `{"t":50000,"loss":0.1234567890123456,"gradient":[1],"row":[0.3765432109876543]}` + "\n"
			}
			in.Close()
			_ = command.Wait()
		}
	})
}
