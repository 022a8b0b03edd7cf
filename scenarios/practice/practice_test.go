package practice

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
)

// eachProblem makes problems of a topic from several seeds, and works out their steps.
func eachProblem(t *testing.T, name string, look func(p *Problem, slides []*lessons.Slide)) {
	t.Helper()
	topic, err := Find(name)
	if err != nil {
		t.Fatal(err)
	}
	seeds := uint64(12)
	if testing.Short() {
		seeds = 2
	}
	for seed := range seeds {
		for n := range 2 * len(topic.kinds) {
			p, err := Sheet{topic, seed}.Problem(t.Context(), host.System{}, n)
			if err != nil {
				t.Fatalf("seed %d, problem %d: %v", seed, n, err)
			}
			slides := make([]*lessons.Slide, len(p.Steps))
			for i := range slides {
				slides[i], err = p.Slide(t.Context(), i)
				if err != nil {
					t.Fatalf("seed %d, problem %d: %v", seed, n, err)
				}
			}
			look(p, slides)
		}
	}
}

// typed writes an answer as a student would, to four figures.
func typed(s *lessons.Slide, value []float64) string {
	var parts []string
	for _, v := range value {
		if s.Step.Lettered {
			parts = append(parts, lessons.Letter(int(v)))
		} else {
			parts = append(parts, fmt.Sprintf("%.4g", v))
		}
	}
	return strings.Join(parts, ", ")
}

func TestEveryProblemAcceptsItsAnswerAndRejectsItsSlips(t *testing.T) {
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			diagnosed := 0
			eachProblem(t, name, func(_ *Problem, slides []*lessons.Slide) {
				for _, s := range slides {
					right := s.Options[s.Right].Value
					for k, option := range s.Options {
						if (k == s.Right) != (option.Say == nil) {
							t.Errorf("%s: the wrong answers, and no other, must get a reply: %d has %v", s.Step.Text, k, option.Say)
						}
						if option.Value == nil {
							diagnosed++
							continue
						}
						answer, err := s.Parse(typed(s, option.Value))
						// With some numbers a slip does no harm, as when a step needs no projection.
						harmless := floats.EqualApprox(option.Value, right, 1e-9)
						match := s.Match(answer)
						if err != nil || match < 0 || (match == s.Right) != harmless {
							t.Errorf("%s: the answer is %v, and %v is taken for option %d, %v", s.Step.Text, right, answer, match, err)
						}
						if !harmless {
							diagnosed++
						}
					}
				}
			})
			if diagnosed == 0 {
				t.Error("no slip was tried")
			}
		})
	}
}

// model is a problem's game on a box or a disc, worked with none of the engine.
type model struct {
	family                      string
	lower, upper, center, start []float64
	radius, η, rounds           float64
	rows                        [][]float64
}

func modelOf(step lessons.Step) (m model) {
	fields := map[string]any{
		"set.lower": &m.lower, "set.upper": &m.upper, "set.center": &m.center, "set.radius": &m.radius,
		"start": &m.start, "stream.values": &m.rows, "rounds": &m.rounds, "ogd:eta": &m.η,
	}
	for _, edit := range slices.Concat(step.With, step.Learners) {
		name, value, _ := strings.Cut(edit, "=")
		if name == "loss.family" {
			m.family = value
		}
		if fields[name] != nil && json.Unmarshal([]byte(value), fields[name]) != nil {
			_ = json.Unmarshal([]byte("["+value+"]"), fields[name]) // one number stands for a list of one
		}
	}
	return m
}

func (m model) project(x []float64) []float64 {
	nearest := slices.Clone(x)
	for i := range x {
		if m.radius > 0 {
			nearest[i] = m.center[i] + (x[i]-m.center[i])*min(1, m.radius/floats.Distance(x, m.center, 2))
		} else {
			nearest[i] = min(max(x[i], m.lower[i]), m.upper[i])
		}
	}
	return nearest
}

func (m model) loss(x, z []float64) (value float64, gradient []float64) {
	switch m.family {
	case "absolute":
		return math.Abs(x[0] - z[0]), []float64{math.Copysign(1, x[0]-z[0])}
	case "quadratic":
		return (x[0] - z[0]) * (x[0] - z[0]) / 2, []float64{x[0] - z[0]}
	}
	return floats.Dot(x, z), z
}

func (m model) step(x, g []float64) []float64 {
	return m.project(floats.AddScaledTo(make([]float64, len(x)), x, -m.η, g))
}

// best searches a grid of twelfths, which holds every corner and every mean of up to four whole numbers.
func (m model) best(rounds int) (point []float64, least float64) {
	least = math.Inf(1)
	last := len(m.lower) - 1
	for a := 12 * m.lower[0]; a <= 12*m.upper[0]; a++ {
		for _, b := range []float64{m.lower[last], m.upper[last]} {
			u, total := []float64{a / 12, b}[:last+1], 0.0
			for _, z := range m.rows[:rounds] {
				value, _ := m.loss(u, z)
				total += value
			}
			if total < least {
				point, least = u, total
			}
		}
	}
	return point, least
}

// byHand gives the answers to a problem of each topic, in the order in which they are asked.
var byHand = map[string]func(m model) [][]float64{
	"projection": func(m model) [][]float64 { return [][]float64{m.step(m.start, m.rows[0])} },
	"ftl": func(m model) (answers [][]float64) {
		for t := range m.rows {
			leader, _ := m.best(t + 1)
			answers = append(answers, leader)
		}
		return answers
	},
	"ogd": func(m model) (answers [][]float64) {
		x, total := m.start, 0.0
		for _, z := range m.rows {
			value, g := m.loss(x, z)
			x = m.step(x, g)
			total += value
			answers = append(answers, []float64{value}, g, x)
		}
		_, least := m.best(len(m.rows))
		return append(answers[:len(answers)-2], []float64{least}, []float64{total - least})
	},
	"bound": func(m model) [][]float64 {
		D, G, ends := 2*m.radius, 0.0, [][]float64{{0, 0}}
		if m.radius == 0 {
			D, ends = floats.Distance(m.lower, m.upper, 2), [][]float64{m.lower, m.upper}
		}
		for _, z := range m.rows {
			for _, x := range ends {
				_, g := m.loss(x, z)
				G = max(G, floats.Norm(g, 2))
			}
		}
		return [][]float64{{D}, {G}, {D / (G * math.Sqrt(m.rounds))}, {D * G * math.Sqrt(m.rounds)}}
	},
}

func TestAnswersAgreeWithAnIndependentModel(t *testing.T) {
	for name, solve := range byHand {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			eachProblem(t, name, func(p *Problem, slides []*lessons.Slide) {
				want := solve(modelOf(p.Steps[0]))
				for i, s := range slides {
					if got := s.Options[s.Right].Value; len(want) != len(slides) || !floats.EqualApprox(got, want[i], 1e-9) {
						t.Errorf("%s with %v: got %v, want item %d of %v", s.Step.Title, s.Step.With, got, i, want)
					}
				}
			})
		})
	}
}

func TestASeedFixesTheSheet(t *testing.T) {
	sheet := func(seed uint64) (steps [][]lessons.Step) {
		for n := range len(Mixed) {
			p, err := Sheet{Seed: seed}.Problem(t.Context(), host.System{}, n)
			if err != nil || p.Source != Topics[n].Name {
				t.Fatal(n, err)
			}
			steps = append(steps, p.Steps)
		}
		return steps
	}
	if first := sheet(7); !reflect.DeepEqual(first, sheet(7)) || reflect.DeepEqual(first, sheet(8)) {
		t.Error("the same seed must give the same sheet, and another seed another")
	}
}

// With two misses owed, a topic has 1 + 2·3 chances. Six others have one each, and the last topic has none.
func TestMissedTopicsComeBackMoreOften(t *testing.T) {
	drawn := map[string]int{}
	for k := range 1300 {
		drawn[Choose(map[string]lessons.Tally{"ftl": {Owed: 2}}, &Topics[0], (float64(k)+0.5)/1300).Name]++
	}
	if drawn["ftl"] != 700 || drawn["proof"] != 100 || drawn[Topics[0].Name] != 0 {
		t.Error(drawn)
	}
}
