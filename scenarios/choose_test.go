package scenarios

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ogdlab/scenarios/host"
)

const priceNoise = 30_000.0

// houses is a file as a user might bring it. Its prices are linear in area and age, but for the noise.
func houses(rows int) string {
	random := rand.New(rand.NewPCG(1, 2))
	text := "id,sold,town,area,year,price\n"
	for i := range rows {
		area, year := 600+random.IntN(2400), 1920+random.IntN(100)
		price := float64(200_000+180*area+600*(year-1920)) + priceNoise*random.NormFloat64()
		text += fmt.Sprintf("%d,2024-03-%02d,York,%d,%d,%.0f\n", 1001+i, 1+i%28, area, year, price)
	}
	return text
}

// customers returns rows whose label is right by the sign of calls − months/12, 19 times in 20.
func customers(count int) (header string, rows []string) {
	random := rand.New(rand.NewPCG(3, 4))
	for range count {
		months, calls, label := random.IntN(120), 10*random.Float64(), "No"
		if calls > float64(months)/12 != (random.IntN(20) == 0) {
			label = "Yes"
		}
		rows = append(rows, fmt.Sprintf("%s,%d,%.2f\n", label, months, calls))
	}
	return "left,months,calls\n", rows
}

func wantNotes(t *testing.T, s *Scenario, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if notes := strings.Join(s.Notes, "\n"); !strings.Contains(notes, part) {
			t.Errorf("the notes lack %q:\n%s", part, notes)
		}
	}
}

// finalLoss is the mean loss over all rows of the lead learner's last weights.
func finalLoss(t *testing.T, s *Scenario) float64 {
	t.Helper()
	return s.Game.MeanLoss(ends(t, s)[0].Next, nil)
}

func TestBareDataLearnsLargePrices(t *testing.T) {
	s := mustOpen(t, write(t, "houses.csv", houses(500)), "stream.target=Price")
	wantNotes(t, s, "squared loss", `date column: "sold"`, `text column: "town"`,
		`identifier column: "id"`, "features are area, year, intercept", "guessing the mean")
	wantNear(t, "the last weights' error", math.Sqrt(finalLoss(t, s)), priceNoise, priceNoise/5)
}

func TestBareDataLearnsYesAndNoEvenWhenSortedByThem(t *testing.T) {
	header, rows := customers(500)
	for _, sorted := range []bool{false, true} {
		if sorted {
			slices.Sort(rows)
		}
		s := mustOpen(t, write(t, "customers.csv", header+strings.Join(rows, "")), "stream.target=left")
		wantNotes(t, s, "logistic loss", "+1 is left = Yes", "−1 is No")
		wantRising(t, "the last weights within 10% of the best, far below a coin toss",
			finalLoss(t, s), 1.1*ends(t, s)[0].Best.Loss/500, 0.7*math.Ln2)
		if shuffled := s.File.Stream.Order == "shuffle"; shuffled != sorted {
			t.Errorf("sorted is %v, and the order is %q", sorted, s.File.Stream.Order)
		}
	}
}

func TestFlagsOverrideEachChoice(t *testing.T) {
	header, rows := customers(50)
	slices.Sort(rows)
	s := mustOpen(t, write(t, "customers.csv", header+strings.Join(rows, "")),
		"stream.target=left", "loss.family=logistic",
		"stream.positive=no", "stream.columns=calls", "stream.order=file", "set.radius=2", "learners=adagrad")
	got := fmt.Sprintf("%s %v %s %v %v", s.Data.Positive, s.Names, s.File.Stream.Order, s.Game.D(), s.Texts())
	if want := "No [calls intercept] file 4 [adagrad]"; got != want ||
		strings.Contains(strings.Join(s.Notes, ""), "Chose") {
		t.Errorf("got %s with notes %q, want %s", got, s.Notes, want)
	}
}

func TestAwkwardColumnsGiveTheLeastSquares(t *testing.T) {
	// y = 0, 1, 1, 4 on a = 0, 1, 2, 3 leaves Σ(y − ȳ)² − Sxy²/Sxx = 9 − 6²/5.
	for name, row := range map[string]func(a, y int) string{
		"collinear":           func(a, y int) string { return fmt.Sprint(a, ",", 2*a+1, ",", y) },
		"constant":            func(a, y int) string { return fmt.Sprint(a, ",7,", y) },
		"far from the origin": func(a, y int) string { return fmt.Sprint(1_000_000_000_000+a, ",0,", 1_000_000_000+y) },
	} {
		text := strings.Join([]string{"a,b,y", row(0, 0), row(1, 1), row(2, 1), row(3, 4)}, "\n")
		wantNear(t, name+": the best loss",
			ends(t, mustOpen(t, write(t, "rows.csv", text), "stream.target=y"))[0].Best.Loss, 9-36.0/5, 1e-6)
	}
	for name, text := range map[string]string{"a constant target": "a,y\n1,7\n2,7\n3,7\n", "one row": "a,y\n1,7\n"} {
		wantNear(t, name+": the total loss",
			ends(t, mustOpen(t, write(t, "rows.csv", text), "stream.target=y"))[0].Total, 0, 0)
	}
}

func TestBareDataRefusesWhatCannotApplyToIt(t *testing.T) {
	path := write(t, "houses.csv", houses(20))
	for edit, want := range map[string]string{
		"stream.kind=cycle":  "set.kind is missing",
		"loss.family=huber":  "loss.family must be one of",
		"stream.target=":     "--target. The columns are:\nid ",
		"stream.target=sold": "20 different texts",
	} {
		_, err := Open(host.System{}, path, edits("stream.target=price", edit)...)
		wantError(t, err, want)
	}
}

func TestTheChosenGOnAFreeSetCountsTheRidge(t *testing.T) {
	plain := mustOpen(t, write(t, "houses.csv", houses(40)), "stream.target=price", "learners=coin", "set.radius=7")
	// The ridge's gradient is ridge·x, which is longest on the rim.
	wantNear(t, "what a ridge of 3 adds to G", with(t, plain, "loss.ridge=3").Game.G-plain.Game.G, 3*7, 1e-6)
}
