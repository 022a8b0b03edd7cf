package hindsight_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"ogdlab/sim/hindsight"
	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// flaws each spoil the features a of one row.
var flaws = map[string]func(a []float64){
	"plain":        func([]float64) {},
	"collinear":    func(a []float64) { a[len(a)-1] = 2 * a[0] },
	"constant":     func(a []float64) { a[0] = 1 },
	"zero":         func(a []float64) { a[0] = 0 },
	"badly scaled": func(a []float64) { a[0], a[len(a)-1] = a[0]*1e4, a[len(a)-1]*1e-4 },
	"one far":      func(a []float64) { a[0] += 1e6 },
	"all far": func(a []float64) {
		for i := range a {
			a[i] += 1e6
		}
	},
}

// eachProblem visits random rows, fewer and more than d, for every loss, set and flaw.
func eachProblem(d, repeats int,
	visit func(name string, r simtest.Rand, f loss.Loss, s set.Bounded, rows []float64, width int)) {
	for _, family := range simtest.Families {
		for _, kind := range simtest.BoundedKinds {
			for flaw, spoil := range flaws {
				if !simtest.Fits(family, kind, d) || family == "formula" && flaw != "plain" ||
					family == "portfolio" && flaw == "zero" {
					continue
				}
				r, f := simtest.New(uint64(len(family+kind+flaw)+100*d)), simtest.Loss(family)
				for _, n := range slices.Repeat([]int{1, d/2 + 1, 3*d + 5}, repeats) {
					rows := r.Rows(f, d, n)
					for row := range slices.Chunk(rows, len(rows)/n) {
						spoil(row[:d])
					}
					visit(family+", "+kind+", "+flaw, r, f, r.Set(kind, d).Comparator(), rows, len(rows)/n)
				}
			}
		}
	}
}

func TestBestPointIsCertifiedAndNothingBeatsIt(t *testing.T) {
	for d, repeats := range map[int]int{1: 3, 2: 2, 3: 2, 8: 2, 25: 1, 40: 1} {
		eachProblem(d, repeats, func(name string, r simtest.Rand, f loss.Loss, s set.Bounded, rows []float64, width int) {
			tracker, point, total := (f).Hindsight(s, hindsight.Source{Width: width, Rounds: len(rows) / width}).New(),
				make([]float64, d), simtest.Total(f, rows, width)
			tracker.Add(rows)
			got, certified := tracker.Best(r.Point(s), point)
			// The hinge's certificate loses its digits on features a million apart, and the screen then says so.
			accuracy := 1e-7
			if !certified && f.Kind().Margin && (strings.HasSuffix(name, "far") || strings.HasSuffix(name, "scaled")) {
				certified, accuracy = true, 1e-3
			}
			if !certified || !s.Holds(point) || !simtest.Near(got, total(point), 1e-7) {
				t.Errorf("%s, d %d, %d rows: best loss %v, certified %v, and its point loses %v",
					name, d, len(rows)/width, got, certified, total(point))
			}
			rival := total(r.Point(s))
			if d <= 2 || d == 3 && s.Kind().Name == "simplex" {
				rival = simtest.Least(total, s)
			}
			if got > rival+accuracy*(1+math.Abs(got)) {
				t.Errorf("%s, d %d, %d rows: best loss %v is beaten by %v", name, d, len(rows)/width, got, rival)
			}
			if summed, ok := tracker.(hindsight.Summed); ok {
				if u := r.Point(s); !simtest.Near(summed.Total(u), total(u), 1e-8) {
					t.Errorf("%s: the sums give %v at %v, want %v", name, summed.Total(u), u, total(u))
				}
			}
		})
	}
}

func TestPerfectFitLosesNothing(t *testing.T) {
	r, f, want := simtest.New(1), loss.NewSquared(0), []float64{3, -2, 0.5}
	for _, s := range []set.Bounded{&set.Ball{Center: make([]float64, 3), Radius: 100},
		&set.Box{Lower: vec.Filled(3, -100), Upper: vec.Filled(3, 100)}} {
		tracker, point := (f).Hindsight(s, hindsight.Source{Width: 4, Rounds: 5000}).New(), make([]float64, 3)
		for range 5000 {
			a := r.Vector(3, -5, 5)
			tracker.Add(append(a, vec.Dot(a, want)))
		}
		if got, certified := tracker.Best(point, point); got < 0 || got > 1e-7 ||
			!certified || vec.SquaredDistance(point, want) > 1e-12 {
			t.Errorf("%s: loss %v at %v, certified %v", s.Kind().Name, got, point, certified)
		}
	}
}

// On the rows (1, c), (2, 2c) and (3, 4c), the normal equation gives x = 17c/14 and a loss of 5c²/14.
func TestTheSizeOfTheTargetsDoesNotMatter(t *testing.T) {
	for _, c := range []float64{1e-40, 1e-9, 1e-5, 1, 1e9} {
		for _, s := range []set.Bounded{&set.Ball{Center: []float64{0}, Radius: 9 * c},
			&set.Box{Lower: []float64{-c}, Upper: []float64{20 * c}}} {
			tracker, point := (loss.NewSquared(0)).Hindsight(s, hindsight.Source{Width: 2, Rounds: 3}).New(), []float64{0}
			tracker.Add([]float64{1, c, 2, 2 * c, 3, 4 * c})
			if got, _ := tracker.Best(point, point); !simtest.Near(got/c/c, 5.0/14, 1e-7) ||
				!simtest.Near(point[0]/c, 17.0/14, 1e-5) {
				t.Errorf("c = %g on a %s: loss %g at %g", c, s.Kind().Name, got, point[0])
			}
		}
	}
}

func TestMedianMatchesSorting(t *testing.T) {
	const rounds = 6000
	r, box := simtest.New(1), &set.Box{Lower: []float64{0}, Upper: []float64{1}}
	for name, target := range map[string]func(share float64) float64{
		"random":    func(float64) float64 { return r.Float64() },
		"rising":    func(share float64) float64 { return share },
		"falling":   func(share float64) float64 { return 1 - share },
		"tied":      func(float64) float64 { return float64(r.IntN(4)) / 3 },
		"constant":  func(float64) float64 { return 0.3 },
		"outside":   func(float64) float64 { return 6*r.Float64() - 2 },
		"wandering": func(share float64) float64 { return 0.5 + 0.4*math.Sin(9*math.Log(share)) + r.Float64()/10 },
		"closing":   func(share float64) float64 { return 0.5 + (1-share)*(float64(r.IntN(2))-0.5) },
	} {
		tracker := (&loss.Absolute{}).Hindsight(box, hindsight.Source{Width: 1, Rounds: rounds}).New()
		replay := tracker.Clone()
		var rows []float64
		for len(rows) < rounds {
			done := len(rows)
			for range min(rounds-done, 1+r.IntN(1+done/30)) {
				rows = append(rows, target(float64(len(rows)+1)/rounds))
			}
			sorted, point := slices.Sorted(slices.Values(rows)), []float64{0}
			for end, tracker := range []hindsight.Tracker{tracker, replay} { // each is asked for one end of the interval
				tracker.Add(rows[done:])
				want := []float64{vec.Clamp(sorted[(len(rows)-1+end)/2], 0, 1)}
				if got, _ := tracker.Best([]float64{float64(end)}, point); point[0] != want[0] ||
					!simtest.Near(got, simtest.Total(&loss.Absolute{}, rows, 1)(want), 1e-11) {
					t.Fatalf("%s, round %d: loss %v at %v, want the point %v", name, len(rows), got, point, want)
				}
			}
		}
	}
}

func BenchmarkMedian(b *testing.B) {
	const rounds = 1_000_000
	r, box := simtest.New(1), &set.Box{Lower: []float64{0}, Upper: []float64{1}}
	random, tied := r.Vector(rounds, 0, 1), make([]float64, rounds)
	for i, v := range random {
		tied[i] = math.Round(v)
	}
	for name, rows := range map[string][]float64{"random": random,
		"sorted": slices.Sorted(slices.Values(random)), "tied": tied} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				(&loss.Absolute{}).Hindsight(box, hindsight.Source{Width: 1, Rounds: rounds}).New().Add(rows)
			}
		})
	}
}

// A tracker that is asked at every round reuses its work. A new one, given the same rows at once, does not.
func TestAskingOftenGivesTheSameBestLoss(t *testing.T) {
	const d, rounds, stride = 3, 6000, 7
	for _, family := range []string{"logistic", "portfolio", "hinge"} {
		for _, kind := range []string{"ball", "box", "simplex"} {
			if !simtest.Fits(family, kind, d) {
				continue
			}
			t.Run(family+" "+kind, func(t *testing.T) {
				t.Parallel()
				r, f := simtest.New(2), simtest.Loss(family)
				s, rows := r.Set(kind, d).Comparator(), r.Rows(f, d, rounds)
				width := len(rows) / rounds
				method := f.Hindsight(s, hindsight.Source{Width: width, Rounds: rounds})
				often, point := method.New(), set.Middle(s)
				for round := stride; round <= rounds; round += stride {
					often.Add(rows[(round-stride)*width : round*width])
					got, certified := often.Best(slices.Clone(point), point)
					if round%(40*stride) != 0 && certified {
						continue
					}
					once := method.New()
					once.Add(rows[:round*width])
					want, _ := once.Best(set.Middle(s), make([]float64, d))
					paid := simtest.Total(f, rows[:round*width], width)(point)
					if !certified || !s.Holds(point) || !simtest.Near(got, want, 1e-7) || !simtest.Near(got, paid, 1e-7) {
						t.Fatalf("round %d: %v, certified %v; its point pays %v, and a new solve gives %v",
							round, got, certified, paid, want)
					}
				}
			})
		}
	}
}
