package lessons

import (
	"reflect"
	"strings"
	"testing"

	"ogdlab/scenarios/host"
)

// drawn works out a step on `alternating`, where D = 2, with some more keys.
func drawn(t *testing.T, keys string) (*Slide, error) {
	text := "format = 2\ntitle = 'Mine'\n[[step]]\ntitle = 'One'\ntext = 'Look.'\nscenario = 'alternating'\n" + keys
	l, err := Parse(host.System{}, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return l.Slide(t.Context(), 0)
}

func TestFiguresLieWhereTheirExpressionsSay(t *testing.T) {
	s, err := drawn(t, `draw = [
  { point = "[D, -1]", label = "D is {D}" },
  { arrow = "[0, 0, project(7), 3]" },
  { bars = "s^2", over = "[1, 3]" },
  { curve = "sqrt(s)", over = "[0, 80]" },
  { curve = "[2 * s, -s]", over = "[0, 1]" },
]`)
	if err != nil {
		t.Fatal(err)
	}
	d := s.Before.Drawings
	got := []any{d[0].Points, written(d[0].Label), d[1].Points, d[2].Points, d[3].Points[49], d[4].Points[80]}
	want := []any{
		[][2]float64{{2, -1}}, "D is [2]", [][2]float64{{0, 0}, {1, 3}}, [][2]float64{{1, 1}, {2, 4}, {3, 9}},
		[2]float64{49, 7}, [2]float64{2, -1},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMalformedFigureIsNamed(t *testing.T) {
	for figure, want := range map[string]string{
		`{ point = "[0, 0]", note = "[0, 0]" }`: "exactly one of",
		`{ curve = "s" }`:                       "need over",
		`{ point = "[0, 0]", ink = "pink" }`:    "ink must be one of",
		`{ point = "[1, 2, 3]" }`:               "takes [x, y]",
		`{ curve = "1/s", over = "[0, 1]" }`:    "finite height",
		`{ bars = "s", over = "[0, 1e12]" }`:    "at most 500 bars",
	} {
		if _, err := drawn(t, "draw = ["+figure+"]"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", figure, err, want)
		}
	}
}

func TestAPointIsReadAsAPair(t *testing.T) {
	s, err := drawn(t, "answer = '[0.5, -3]'\nexplain = 'So.'")
	if err != nil {
		t.Fatal(err)
	}
	for text, right := range map[string]bool{
		"(1/2, -3)": true, "½,−3": true, "[0.5 -3]": true, "max(0, .5); -SQRT(9)": true, "(1/2), (-3)": true,
		"-3, 0.5": false, "0.5": false, "0.5, -3, 0": false,
	} {
		if answer, err := s.Parse(text); (err == nil && s.Match(answer) == s.Right) != right {
			t.Errorf("%q was read as %v, %v", text, answer, err)
		}
	}
}
