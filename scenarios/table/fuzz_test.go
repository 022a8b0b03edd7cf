package table

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// FuzzRead checks that any bytes give finite rows or an error, and only text that is safe to show.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"a,b,y\n1,2.5,3\n4,NA,6\n",
		"\ufeffsep=;\r\nTitle;;\r\n;a;y\r\n0;1.234,5;yes\r\n1;-2e-300;No\r\nTotal;3;\r\n",
		"\"a\" \t\"y\n\x1b\"\r1\t5\" x\r",
		"\xff\xfe1\x00|\x002\x00\n\x00",
	} {
		f.Add([]byte(seed), uint8(0))
		f.Add([]byte(seed), uint8(0xfe))
	}
	f.Fuzz(func(t *testing.T, text []byte, choices uint8) {
		safe := func(texts ...string) {
			for _, s := range texts {
				if !utf8.ValidString(s) || strings.ContainsFunc(s, unicode.IsControl) {
					t.Fatalf("unsafe text %q", s)
				}
			}
		}
		table, err := Read(bytes.NewReader(text), Options{[]string{"", "point", "", "comma"}[choices&3]})
		if err != nil {
			safe(err.Error())
			return
		}
		safe(strings.Split(table.Describe(), "\n")...)
		s := Selection{Standardize: choices&4 > 0, Intercept: choices&8 > 0, Missing: []string{"", "error", "drop", "mean"}[choices>>6]}
		if choices&16 > 0 {
			s.Target = table.columns[len(table.columns)-1].name
			isClass, _ := table.IsClass(s.Target)
			s.Classify = isClass || choices&32 > 0
		}
		d, err := table.Dataset(s)
		if err != nil {
			safe(err.Error())
			return
		}
		safe(slices.Concat(d.Names, d.Notes, []string{d.Target, d.Positive, d.Negative})...)
		if len(d.Rows) == 0 || len(d.Rows)%d.Width != 0 || slices.Min(d.Deviation) <= 0 {
			t.Fatalf("malformed dataset %+v", d)
		}
		for _, x := range slices.Concat(d.Rows, d.Mean, d.Deviation) {
			if math.IsNaN(x) || math.IsInf(x, 0) {
				t.Fatalf("not finite: %+v", d)
			}
		}
	})
}
