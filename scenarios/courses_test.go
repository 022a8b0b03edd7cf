package scenarios

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios/host"
	"ogdlab/sim"
)

// The files of testdata/faults each stand for a kind of file that courses use.

func TestCourseFilesGiveTheirBestLoss(t *testing.T) {
	for _, c := range []struct {
		file, target string
		want         float64 // by numpy.linalg.lstsq
	}{
		{"houses.csv", "price", 3672.19}, {"two-totals.csv", "price", 3672.19}, {"unlabelled-total.csv", "price", 3672.19},
		{"income.csv", "rent", 1.68688e7}, {"years.csv", "age", 0}, {"category-dropped.csv", "cost", 0},
	} {
		wantNear(t, c.file+": the best loss", ends(t, fault(t, c.file, "stream.target="+c.target))[0].Best.Loss, c.want, 1e-5*(1+c.want))
	}
}

func TestCourseFilesGiveTheirRowsFeaturesAndClasses(t *testing.T) {
	for _, c := range []struct{ file, target, want string }{
		{"stray-class.csv", "y", "a intercept; +1 is true"},
		{"class-na.csv", "region", "a intercept; +1 is NA"},
		{"true-false-dummies.csv", "passed", "hours tutor_yes=True intercept; +1 is 1; 6 rows"},
		{"all-categories.csv", "kind", "colour=white smell=sharp intercept; +1 is good; 4 rows"},
		{"ticket-codes.csv", "lived", "grade intercept; +1 is 1; 6 rows"},
		{"headerless-row-number.csv", "column3", "column2 intercept; +1 is ; 9 rows"},
		{"spaces.data", "column3", "column1 column2 intercept; +1 is ; 4 rows"},
		{"three-line-header.csv", "Close", "High Low Open Volume intercept; +1 is ; 5 rows"},
	} {
		s := fault(t, c.file, "stream.target="+c.target)
		if got := fmt.Sprintf("%s; +1 is %s; %d rows", strings.Join(s.Names, " "), s.Data.Positive, s.Game.Rounds); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s gives %s, want %s", c.file, got, c.want)
		}
	}
	profits := fault(t, "accounting.csv", "stream.target=y", "stream.standardize=false").Data
	wantNear(t, "(124)", profits.Rows[4*profits.Width], -124, 0)
}

func TestCourseFilesThatCannotBeReadSayWhy(t *testing.T) {
	for _, c := range []struct{ file, edit, want string }{
		{"mixed-percent.csv", "stream.target=y", `column "rate" mixes percentages, as on line 2, with plain numbers, as on line 6`},
		{"comma.data", "seed=1", "The columns are:\ncolumn1"},
		{"sparse.libsvm", "stream.target=column1", "LIBSVM"},
		{"sparse.libsvm", "seed=1", "LIBSVM"},
	} {
		_, err := Open(host.System{}, "testdata/faults/"+c.file, edits(c.edit)...)
		wantError(t, err, c.want)
	}
}

func TestOnlyAFileSortedByItsTargetAndByNoDateIsShuffled(t *testing.T) {
	if order := fault(t, "outage.csv", "stream.target=failed").File.Stream.Order; order != "" {
		t.Errorf("an outage in the middle of the file gives the order %q", order)
	}
	for dates, want := range map[string]Word{"2024-01-%02d": "", "%d/1/2024": "", "%d Jan 2024": "", "202401%02d": "", "453%02d": "", "note %d": "shuffle"} {
		text := "when,a,y\n"
		for day := 1; day <= 28; day++ {
			text += fmt.Sprintf(dates+",%d,%d\n", day, day*7%5, day*day)
		}
		if s := mustOpen(t, write(t, "growth.csv", text), "stream.target=y"); s.File.Stream.Order != want || len(s.Names) != 2 {
			t.Errorf("with %s the order is %q and the features are %v", dates, s.File.Stream.Order, s.Names)
		}
	}
}

func TestAClassifierStartsFromTheBaseRate(t *testing.T) {
	s := fault(t, "rare-class-wide.csv", "stream.target=y")
	wantNear(t, "the first intercept", s.Game.Start[30], math.Log(3/float64(s.Game.Rounds-3)), 1e-12)
	wantNear(t, "the mistakes", float64(ends(t, s)[0].Mistakes), 3, 1)
}

func TestGapsAreFilledAndCounted(t *testing.T) {
	text := "a,\"b, c\",d,y\n1,u,5,1\nNA,v,5,2\n3,?,5,3\n9,u,5,\nNaN,u,5,5\n,v,5,6\n"
	s := mustOpen(t, write(t, "gaps.csv", text), "stream.target=y", "stream.standardize=false", "stream.columns=a,b, c,d", "stream.without=d")
	wantNotes(t, s, "Skipped 1 row with no target", "Filled 4 gaps")
	if want := []float64{1, 0, 1, 1, 2, 1, 1, 2, 3, 0.5, 1, 3, 2, 0, 1, 5, 2, 1, 1, 6}; !floats.EqualApprox(s.Data.Rows, want, 1e-15) {
		t.Errorf("got %v, want %v", s.Data.Rows, want)
	}
	_, err := Open(host.System{}, write(t, "text.csv", strings.Replace(text, "9,u", "9 kg,u", 1)), Edit{"stream.target", "y"})
	if wantError(t, err, `line 5, column "a"`); strings.Contains(err.Error(), "mean") {
		t.Errorf("%v: a mean would be wrong here", err)
	}
}

func TestPricesAreToldFromRatios(t *testing.T) {
	end := ends(t, fault(t, "prices-as-relatives.csv", "loss.family=portfolio"))[0]
	wantNear(t, "the best wealth", sim.Wealth(end.Best.Loss), 2, 1e-6)
	wantNear(t, "the share in BBB", end.Best.Point[1], 1, 1e-6)

	newestFirst := mustOpen(t, write(t, "p.csv", "Date,A,B\n01/04/2024,100,20\n01/03/2024,100,15\n01/02/2024,100,10\n"), "loss.family=portfolio")
	wantNear(t, "the first ratio", newestFirst.Data.Rows[1], 1.5, 0)

	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 3))
		prices, ratios, a, b := "A,B\n", "A,B\n", 1.0, 1.0
		for range 60 {
			up, down := math.Exp(0.02*r.NormFloat64()), math.Exp(0.01*r.NormFloat64())
			a, b = a*up, b*down
			prices, ratios = prices+fmt.Sprintln(a, ",", b), ratios+fmt.Sprintln(up, ",", down)
		}
		for text, rounds := range map[string]int{prices: 59, ratios: 60} {
			if got := mustOpen(t, write(t, "m.csv", text), "loss.family=portfolio").Game.Rounds; got != rounds {
				t.Fatalf("seed %d: %d rounds, want %d", seed, got, rounds)
			}
		}
	}
	short := write(t, "short.csv", "A,B\n1.01,0.99\n1.02,1.01\n0.99,1\n")
	_, err := Open(host.System{}, short, Edit{"loss.family", "portfolio"})
	wantError(t, err, "--prices or --ratios")
	for holds, rounds := range map[string]float64{"prices": 2, "ratios": 3} {
		wantNear(t, holds, float64(mustOpen(t, short, "loss.family=portfolio", "stream.holds="+holds).Game.Rounds), rounds, 0)
	}
}

func TestAFileSavedByTheFirstReleaseKeepsItsColumns(t *testing.T) {
	for name, want := range map[string]string{"saved-income.toml": "age intercept", "saved-row-number.toml": "column1 column2 intercept"} {
		if got := strings.Join(mustOpen(t, frozen+name).Names, " "); got != want {
			t.Errorf("%s has %s, want %s", name, got, want)
		}
	}
}
