package table

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestShortNumbersMatchParseFloatBitForBit(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200_000 {
		cell := strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(16)), 'f', random.IntN(15), 64)
		want, _ := strconv.ParseFloat(cell, 64)
		for _, mark := range []decimalMark{point, comma} {
			got, ok := mark.parseShort(strings.Replace(cell, ".", string(mark), 1))
			if ok != (len(cell) <= 15) || ok && math.Float64bits(got) != math.Float64bits(want) {
				t.Fatalf("%s with %c: got %v, %v", cell, mark, got, ok)
			}
		}
	}
}

func TestMisplacedGroupsAreNotNumbers(t *testing.T) {
	for _, cell := range []string{"1,23", "1,2345", "1234,567", "0,123", ",123", "1,,234", "1,23.5", "1.5,000", "1,234,"} {
		if value, ok := point.parse(cell); ok {
			t.Errorf("read %q as %v", cell, value)
		}
	}
}
