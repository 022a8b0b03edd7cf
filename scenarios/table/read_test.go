package table

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func load(text string, o Options, s Selection) (*Dataset, error) {
	table, err := Read(strings.NewReader(text), o)
	if err != nil {
		return nil, err
	}
	return table.Dataset(s)
}

func mustLoad(t *testing.T, text string, s Selection) *Dataset {
	t.Helper()
	d, err := load(text, Options{}, s)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func wantEqual[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func wantNote(t *testing.T, d *Dataset, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(d.Notes, " "), part) {
			t.Errorf("notes %q lack %q", d.Notes, part)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func TestSpreadsheetFormsGiveTheCleanResult(t *testing.T) {
	const tidy = "größe,b,y\n1.5,1200,3\n-0.25,34000.5,4\n2,5,6\n"
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(tidy) }
	encode := func(e encoding.Encoding) string {
		text, err := e.NewEncoder().String(tidy)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, text := range map[string]string{
		"clean":                 tidy,
		"semicolons":            swap(",", ";"),
		"tabs":                  swap(",", "\t"),
		"pipes":                 swap(",", "|"),
		"sep line":              "sep=;\r\n" + swap(",", ";"),
		"decimal commas":        swap(",", ";", ".", ","),
		"quoted decimal commas": swap("1.5", `"1,5"`, "-0.25", `"-0,25"`, "34000.5", `"34000,5"`),
		"thousands commas":      swap("1200", `"1,200"`, "34000.5", `"34,000.5"`),
		"thousands points":      swap("1200", "1.200", "34000", "34.000", ",", ";", ".", ","),
		"thousands spaces":      swap("1200", "1 200", "34000", "34\u202f000"),
		"thousands apostrophes": swap("1200", "1'200"),
		"minus sign":            swap("-", "−"),
		"exponents":             swap("1200", "1.2E+03", "-0.25", "-.25e0"),
		"byte-order mark":       "\ufeff" + swap("größe", `"größe"`),
		"UTF-16 LE":             encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 BE":             encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"currency signs":        swap("1200", `"$1,200"`, "34000.5", `"$ 34,000.50"`, "-0.25", "-€0.25", "1.5", "€1.5"),
		"currency after":        swap(",", ";", "1200", "1.200 €", "34000.5", "34.000,50\u00a0€", ".", ","),
		"percentages":           swap("1.5", "150%", "-0.25", "-25 %", "\n2,", "\n200%,"),
		"identifiers":           "CustomerID,No.,größe,b,y\n70,1,1.5,1200,3\n31,2,-0.25,34000.5,4\n55,3,2,5,6\n",
		"dates as numbers":      "sold,saleDate,created_at,größe,b,y\n20240229,45351,1709164800,1.5,1200,3\n19991231,36525.5,946598400,-0.25,34000.5,4\n20240101,,1704067200,2,5,6\n",
		"CRLF":                  swap("\n", "\r\n"),
		"CR":                    swap("\n", "\r"),
		"no last line break":    strings.TrimSpace(tidy),
		"empty rows":            "\n" + swap("\n", "\n\n  \n"),
		"rows of separators":    swap(",", ";", "\n", "\n;;\n;;;\n"),
		"title":                 "Sales\n" + tidy,
		"padded title":          "Sales;;\nYear;2024;\n;;\n" + swap(",", ";"),
		"title with commas":     "Sales, north, final\n\n" + tidy,
		"comment":               "# one, two, three\n" + tidy,
		"numpy header":          "# " + tidy,
		"trailing columns":      swap("\n", ",,\n"),
		"leading column":        "," + swap("\n", "\n,"),
		"spaces":                swap(",", " , ", "\n", "\u00a0\n"),
		"quoted":                `"` + strings.TrimSuffix(swap(",", `","`, "\n", "\"\n\""), `"`),
		"quoted with spaces":    swap(",1200,", `, "1200" ,`),
		"letter case":           swap("y", " Y"),
		"index column":          ",größe,b,y\n0,1.5,1200,3\n1,-0.25,34000.5,4\n2,2,5,6\n",
		"text columns":          "who,größe,b,y,day\n\"a,\nb\",1.5,1200,3,01.02.2024\n5\" nail,-0.25,34000.5,4,2024-02-01\nc;d,2,5,6,\n",
		"totals":                tidy + "Total,35205.5,13\n",
	} {
		t.Run(name, func(t *testing.T) {
			d := mustLoad(t, text, Selection{Target: "y"})
			wantEqual(t, d.Names, "größe", "b")
			wantEqual(t, d.Rows, 1.5, 1200, 3, -0.25, 34000.5, 4, 2, 5, 6)
		})
	}
}

func TestUTF8AfterALongStretchOfASCII(t *testing.T) {
	d := mustLoad(t, "x,y\n"+strings.Repeat("1,no\n", 1000)+"−2,sí\n", Selection{Target: "y", Classify: true})
	wantEqual(t, []string{d.Positive, d.Negative}, "sí", "no")
	wantEqual(t, d.Rows[2000:], -2, 1)
}

func TestOtherEncodingsKeepTheirNumbersOrAreNamed(t *testing.T) {
	encode := func(text string) string {
		old, _ := charmap.Windows1252.NewEncoder().String(text)
		return old
	}
	d := mustLoad(t, encode("größe,y\n1.5,3\n"), Selection{Target: "y"})
	wantEqual(t, d.Rows, 1.5, 3)
	wantNote(t, d, "not in UTF-8")
	wantNote(t, mustLoad(t, encode("a,b,y\n1,5 €,3\n"), Selection{Target: "y"}), "not in UTF-8")
	for text, s := range map[string]Selection{
		"größe,y\n1.5,3\n":              {Target: "größe"},
		"x,y\n1,5 €\n":                  {Target: "y"},
		"x,y\n1,é\n2,è\n":               {Target: "y", Classify: true},
		"x;y\n1;5\n2;6\n3;1\u00a0200\n": {Target: "y"},
	} {
		_, err := load(encode(text), Options{}, s)
		wantError(t, err, "save it as CSV in UTF-8")
	}
}

func TestUnits(t *testing.T) {
	d := mustLoad(t, "rate,weight,y\n12.3%,5 kg,$-7\n0.7%,6 kg,8\n", Selection{Target: "y"})
	wantEqual(t, d.Rows, 0.123, -7, 0.007, 8)
	wantNote(t, d, `percentages in "rate"`, `amounts in "y"`, `"weight" counts as text for cells such as "5 kg"`)
	_, err := load("a,y\n$1,1\n$2,2\n€3,3\n", Options{}, Selection{Target: "y"})
	wantError(t, err, `line 4, column "a"`, "€", "line 2 is in $")
}

func TestMeasurementsAreNotTakenForKeys(t *testing.T) {
	d := mustLoad(t, "id,grid,day,index,income,y\n1,1,3,7,45000,0\n2,2,4,9,46000,1\n", Selection{Target: "y"})
	wantEqual(t, d.Names, "grid", "day", "index", "income")
	wantNote(t, d, `identifier column: "id"`)
	wantEqual(t, mustLoad(t, "id,a,y\n1,5,0\n", Selection{Target: "y", Columns: []string{"id"}}).Names, "id")
	wantEqual(t, mustLoad(t, "date,y\n45000,0\n", Selection{Target: "y"}).Names, "date")
}

func TestHeaders(t *testing.T) {
	for _, c := range []struct {
		text, names, note string
		rows              []float64
	}{
		{"1,5\n2,6\n", "column1 column2", "Line 1 holds data", []float64{1, 5, 2, 6}},
		{"0,1,2\n4,5,6\n", "0 1 2", "", []float64{4, 5, 6}},
		{"land,2019,2020,2021\nx,4,5,6\n", "2019 2020 2021", `1 text column: "land"`, []float64{4, 5, 6}},
		{"a,a,a_2\n4,5,6\n", "a a_3 a_2", "repeated column names", []float64{4, 5, 6}},
		{",a\n0,7\n", "a", "unnamed column", []float64{7}},
		{"a,b\n1,\n2,NA\n", "a", "empty column", []float64{1, 2}},
		{"Title\na,b\n1,2\n", "a b", "above line 2", []float64{1, 2}},
		{"x\n1,5\n2\n", "x", "", []float64{1.5, 2}},
		{"x\n1.234\n", "x", "", []float64{1.234}},
		{"\x1b[31ma\u202e,b\n1,2\n", "[31ma b", "", []float64{1, 2}},
		{"k,a\nx,1\ny,2\nTotal,3\n", "a", "1 row of totals, from line 4", []float64{1, 2}},
		{"k,a\ntotal,1\npart,2\ntotal,3\n", "a", "", []float64{1, 2, 3}},
	} {
		t.Run(c.text, func(t *testing.T) {
			d := mustLoad(t, c.text, Selection{})
			wantEqual(t, d.Names, strings.Fields(c.names)...)
			wantEqual(t, d.Rows, c.rows...)
			wantNote(t, d, c.note)
		})
	}
}

func TestAmbiguousNumbersNeedDecimal(t *testing.T) {
	for text, want := range map[string][2]float64{
		"a;b\n7;1.234\n":            {1.234, 1234},
		"a\tb\n7\t1,234\n":          {1234, 1.234},
		"a,b\n7,\"1,234\"\n":        {1234, 1.234},
		"a,b\n\"1,2\",1.234\n7,1\n": {1.234, 1234},
	} {
		s := Selection{Columns: []string{"b"}}
		_, err := load(text, Options{}, s)
		wantError(t, err, "line 2", "234", "--decimal")
		for i, decimal := range []string{"point", "comma"} {
			if d, err := load(text, Options{decimal}, s); err != nil || d.Rows[0] != want[i] {
				t.Errorf("%q with %s: got %v, %v; want %v", text, decimal, d, err, want[i])
			}
		}
	}
	_, err := load("a\n1\n", Options{"dot"}, Selection{})
	wantError(t, err, "point or comma")
}

func TestLateNumberSettlesTheDecimalMark(t *testing.T) {
	d := mustLoad(t, "a;b\n"+strings.Repeat("1.234;10000000\n", chunkBytes/10)+"0,5;1\n", Selection{})
	wantEqual(t, []float64{d.Rows[0], d.Rows[len(d.Rows)-2]}, 1234, 0.5)
}

func TestBadFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "no rows",
		"\n,,\n":                   "no rows",
		"a,b\n":                    "no rows",
		"PK\x03\x04\x14\x00":       "save the sheet as CSV",
		"\x7fELF\x02\x00":          "not CSV text",
		"a,b\n1,2\n3,4,5\n":        "line 3 has 3 cells",
		"a,b\n1,2,3\n4,5,6\n":      "line 2 has 3 cells",
		"a,b\n1,2\n3\n4,5\n":       "line 3 has fewer cells",
		"a,b\n1,\"x\n2,y\n3,z\n":   "line 2 has a quote",
		"a,\"b\n1,2\n3,4\n":        "line 1 has a quote",
		"a;b\n1,5;2,5\n3,5;4.5\n":  `line 3, column "b": "4.5" does not fit the decimal mark ','`,
		strings.Repeat("a,", 2001): "limit of 2000",
		"a,b\n1,\"" + strings.Repeat("x\n", chunkBytes): "line 2 starts a row",
	} {
		_, err := load(text, Options{}, Selection{})
		wantError(t, err, want)
	}
}

func TestReadFailureIsNotAShortFile(t *testing.T) {
	for _, rows := range []int{1, 1000, chunkBytes / 3} {
		text := strings.NewReader("a,b\n" + strings.Repeat("1,2\n", rows))
		_, err := Read(io.MultiReader(text, iotest.ErrReader(errors.New("bad disk"))), Options{})
		wantError(t, err, "bad disk")
	}
}

func TestLargeFileIsRefusedUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "large.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := file.Truncate(MaxBytes + 1); err != nil {
		t.Fatal(err)
	}
	_, err = Read(file, Options{})
	wantError(t, err, "512 MB")
}

func TestChunksKeepRowsAndLineNumbers(t *testing.T) {
	const rows = 30_000
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		var text strings.Builder
		var want []float64
		text.WriteString("a,remark,b" + lineEnd)
		for i := range rows {
			// Three lines a row, two of which look like rows themselves.
			fmt.Fprintf(&text, `%d,"%s%s7,""x"",7%[3]s8,y",%d%[3]s`, i, strings.Repeat("x", i%150), lineEnd, -i)
			want = append(want, float64(i), float64(-i))
		}
		text.WriteString("1,x,oops")
		table, err := Read(strings.NewReader(text.String()), Options{})
		if err != nil {
			t.Fatal(err)
		}
		_, err = table.Dataset(Selection{})
		wantError(t, err, fmt.Sprintf("line %d,", 3*rows+2))
		if d, err := table.Dataset(Selection{Missing: "drop"}); err != nil || !slices.Equal(d.Rows, want) {
			t.Errorf("line end %q: the rows differ; error %v", lineEnd, err)
		}
	}
}

func TestDescribe(t *testing.T) {
	table, err := Read(strings.NewReader("town,price,gap,\nLeeds,NA,,\nYork,2.5,,\n"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, strings.Split(table.Describe(), "\n"), "town   text     Leeds", "price  numbers  2.5", "gap    empty")
}

func TestTotalsAreKnownByTheirNumbers(t *testing.T) {
	const rows = "k,a,b\np,1.1,10\nq,1.4,30\nr,2.9,20\ns,3.2,45\n" // sums 8.6 and 105; means 2.15 and 26.25
	for last, kept := range map[string]int{
		"Summe,8.6,105": 4, ",2.15,26.3": 4, "x,2,26\ny,8.6,105\nz,,105": 4, "Total,1,1\nmean,2.15,26.25": 4,
		"t,2.0,26": 5, "t,8.6,104": 5, "t,,": 5,
	} {
		if d := mustLoad(t, rows+last, Selection{Missing: "mean"}); len(d.Rows) != 2*kept {
			t.Errorf("after %q, %d rows are kept, want %d", last, len(d.Rows)/2, kept)
		}
	}
	// The last row is each column's mean to its one digit, and so are most of the others.
	if d := mustLoad(t, "a,b\n0,0\n1,0\n0,0\n0,1\n0,0\n0,0\n", Selection{}); len(d.Rows) != 12 {
		t.Errorf("got %v", d.Rows)
	}
}

func TestTablesAsOtherProgramsWriteThem(t *testing.T) {
	for name, text := range map[string]string{
		"spaces":         "  a    b   y\n1.5  12   3\n-2\t 5  4 \n",
		"R":              "\"a\" \"b\" \"y\"\n\"1\" 1.5 12 3\n\"2\" -2 5 4\n",
		"R with tabs":    "a\tb\ty\nMazda RX4\t1.5\t12\t3\nValiant\t-2\t5\t4\n",
		"R with commas":  "\"a\",\"b\",\"y\"\n\"1\",1.5,12,3\n\"2\",-2,5,4\n",
		"a row of units": "a,b,y\nkg,cm,s\n1.5,12,3\n-2,5,4\n",
		"brackets":       "a,b,y\n1.5,12,3\n(2.00),5,4\n",
	} {
		d := mustLoad(t, text, Selection{Target: "y"})
		if !slices.Equal(d.Names, []string{"a", "b"}) || !slices.Equal(d.Rows, []float64{1.5, 12, 3, -2, 5, 4}) {
			t.Errorf("%s: got %v and %v", name, d.Names, d.Rows)
		}
	}
	text := mustLoad(t, "p,x,s\ne,x,y\ne,b,s\np,x,y\n", Selection{Target: "column1", Classify: true, Categories: true})
	wantEqual(t, text.Names, "column2=b", "column2=x", "column3=s", "column3=y")
	tickers := mustLoad(t, "Price,Close,Close\nTicker,A,B\nDate,,\n2024-01-02,1,2\n2024-01-03,3,4\n", Selection{})
	wantEqual(t, tickers.Names, "Close A", "Close B")
}
