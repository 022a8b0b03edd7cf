package table

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func TestBadCellsAreNeverNumbers(t *testing.T) {
	for _, cell := range []string{"", "NA", "n/a", "?", "#DIV/0!", "nan", "inf", "-Infinity", "12x", "0x1p4", "1_000", "1e101", "1e999", "1.2.3", "1.-2", "--1", "1 2", "-", "$", "%", "$5%", "5$5", "--$5", "(-5)", "((5))", "()"} {
		t.Run(cell, func(t *testing.T) {
			text := "Title\n\na,b,y\n1,1.5,7\n2," + cell + ",8\n3,2.5,9\n"
			_, err := load(text, Options{}, Selection{Target: "y"})
			wantError(t, err, `line 5, column "b"`, cell, "--missing drop", `--without "b"`)
			wantEqual(t, mustLoad(t, text, Selection{Target: "y", Missing: "drop"}).Rows, 1, 1.5, 7, 3, 2.5, 9)
			wantEqual(t, mustLoad(t, text, Selection{Target: "y", Missing: "mean"}).Rows, 1, 1.5, 7, 2, 2, 8, 3, 2.5, 9)
			wantEqual(t, mustLoad(t, text, Selection{Target: "y", Columns: []string{"a"}}).Rows, 1, 7, 2, 8, 3, 9)
		})
	}
}

func TestMeanDropsShortRowsAndRowsWithNoTarget(t *testing.T) {
	d := mustLoad(t, "a,y\n1,5\n100,\n,6\n9\n3,7\n", Selection{Target: "y", Missing: "mean"})
	wantEqual(t, d.Rows, 1, 5, 2, 6, 3, 7)
	wantEqual(t, d.Notes, "Skipped 2 rows with a missing or bad cell, starting at line 3.", "Filled 1 gap with the column's mean.")
}

func TestSelection(t *testing.T) {
	const text = "a,A,Size,y\n1,2,3,4\n"
	d := mustLoad(t, text, Selection{Target: " Y ", Columns: []string{"size", "A"}, Intercept: true})
	wantEqual(t, append(d.Names, d.Target), "Size", "A", "intercept", "y")
	wantEqual(t, d.Rows, 3, 2, 1, 4)
	wantEqual(t, append(d.Mean, d.Deviation...), 0, 0, 0, 1, 1, 1)
	wantEqual(t, mustLoad(t, text, Selection{Standardize: true, Intercept: true}).Rows, 1, 2, 3, 4)
}

func TestBadSelections(t *testing.T) {
	const text = "who,price,ab,AB,gap,one,y\nann,1,1,,,1,p\nbo,2,,2,,1,q\ncy,3,,3,,1,p\n"
	for want, s := range map[string]Selection{
		`did you mean "price"`:       {Target: "prize"},
		`the columns are "who"`:      {Target: "weight"},
		"write it exactly":           {Target: "Ab"},
		"has no values":              {Target: "gap"},
		"3 different texts":          {Target: "who", Classify: true},
		"use logistic loss":          {Target: "y"},
		"fewer than two classes":     {Target: "one", Classify: true},
		`--positive one of "p", "q"`: {Target: "y", Classify: true, Positive: "r"},
		"is the target":              {Target: "price", Columns: []string{"price"}},
		"listed twice":               {Columns: []string{"price", "Price"}},
		`text such as "ann"`:         {Columns: []string{"who"}},
		"none is left":               {Missing: "drop"},
		"no numbers to take a mean":  {Target: "ab", Missing: "mean"},
	} {
		_, err := load(text, Options{}, s)
		wantError(t, err, want)
	}
}

func TestClasses(t *testing.T) {
	for _, c := range []struct {
		labels, wanted, positive, negative string
		isClass                            bool
		signs                              []float64
	}{
		{"Yes,no, YES ,No", "", "Yes", "no", true, []float64{1, -1, 1, -1}},
		{"Yes,no, YES ,No", " NO", "no", "Yes", true, []float64{-1, 1, -1, 1}},
		{"10,9,10.0,9", "", "10", "9", true, []float64{1, -1, 1, -1}},
		{"3.0,1,2,3", "3", "3", "other", false, []float64{1, -1, -1, 1}},
		{"a,none,c,a", "", "none", "other", true, []float64{-1, 1, -1, -1}},
		{"a,NA,b,a", "", "b", "a", true, []float64{-1, 1, -1}},
	} {
		table, err := Read(strings.NewReader("x,y\n0,"+strings.ReplaceAll(c.labels, ",", "\n0,")), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if isClass, err := table.IsClass("y"); err != nil || isClass != c.isClass {
			t.Errorf("%s: IsClass gave %v, %v", c.labels, isClass, err)
		}
		d, err := table.Dataset(Selection{Target: "y", Classify: true, Positive: c.wanted, Missing: "drop"})
		if err != nil {
			t.Fatal(err)
		}
		wantEqual(t, []string{d.Positive, d.Negative}, c.positive, c.negative)
		wantEqual(t, columnOf(d, 1), c.signs...)
	}
}

func columnOf(d *Dataset, k int) (values []float64) {
	for ; k < len(d.Rows); k += d.Width {
		values = append(values, d.Rows[k])
	}
	return values
}

func TestStandardizeAtAnyScale(t *testing.T) {
	// 0, 0, 1 has mean 1/3 and deviation √2/3.
	want := []float64{-1 / math.Sqrt2, -1 / math.Sqrt2, math.Sqrt2}
	for _, c := range []struct{ origin, unit float64 }{{0, 1}, {1e15, 1}, {0, 1e-200}, {-1e99, 1e99}} {
		text := fmt.Sprintf("x,same,y\n%v,0.1,5\n%[1]v,,6\n%v,0.1,7\n", c.origin, c.origin+c.unit)
		d := mustLoad(t, text, Selection{Target: "y", Standardize: true, Intercept: true, Missing: "mean"})
		if !floats.EqualApprox(columnOf(d, 0), want, 1e-14) || math.Abs(d.Deviation[0]/c.unit-math.Sqrt2/3) > 1e-14 {
			t.Errorf("%v: got %v with deviation %v", c, columnOf(d, 0), d.Deviation[0])
		}
		wantEqual(t, columnOf(d, 1), 0, 0, 0)
		wantEqual(t, columnOf(d, 2), 1, 1, 1)
		wantEqual(t, columnOf(d, 3), 5, 6, 7)
		wantEqual(t, d.Mean[1:], 0.1, 0)
		wantEqual(t, d.Deviation[1:], 1, 1)
	}
}

func TestStandardizeAcrossChunksAgreesWithGonum(t *testing.T) {
	text := string(normalFile(50_000, 3, "%.17g", ','))
	raw, d := mustLoad(t, text, Selection{}), mustLoad(t, text, Selection{Target: "a2", Standardize: true})
	for k := range d.Names {
		want := columnOf(raw, k)
		mean, deviation := stat.PopMeanStdDev(want, nil)
		floats.AddConst(-mean, want)
		floats.Scale(1/deviation, want)
		if !floats.EqualApprox(columnOf(d, k), want, 1e-12) || math.Abs(d.Mean[k]-mean) > 1e-12 {
			t.Errorf("feature %d differs from gonum's", k)
		}
	}
}
