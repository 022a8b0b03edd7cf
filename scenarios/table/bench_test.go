package table

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
)

// normalFile writes seeded normal draws under the names a0, a1, ….
func normalFile(rows, columns int, format string, separator byte) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	var text []byte
	for i := range rows + 1 {
		for j := range columns {
			if i == 0 {
				text = fmt.Appendf(text, "a%d", j)
			} else {
				text = fmt.Appendf(text, format, random.NormFloat64())
			}
			text = append(text, separator)
		}
		text[len(text)-1] = '\n'
	}
	return text
}

func BenchmarkReadAndPrepare(b *testing.B) {
	for _, c := range []struct {
		name string
		file func() []byte
	}{
		{"plain", func() []byte { return normalFile(200_000, 21, "%.6f", ',') }},
		{"wide", func() []byte { return normalFile(4200, 1000, "%.6f", ',') }},
		{"quoted", func() []byte { return normalFile(200_000, 21, `"%.6f"`, ',') }},
		{"commas", func() []byte {
			return bytes.ReplaceAll(normalFile(200_000, 21, "%.6f", ';'), []byte("."), []byte(","))
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			text := c.file()
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				table, err := Read(bytes.NewReader(text), Options{})
				if err == nil {
					_, err = table.Dataset(Selection{Target: "a0", Standardize: true, Intercept: true})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
