package web

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestALinkReadsBackAsItsCommand(t *testing.T) {
	r, letters := rand.New(rand.NewPCG(1, 2)), []rune(`ab1 +&?#/%=,;"'<>-√η`)
	for range 500 {
		value := make([]rune, r.IntN(12))
		for i := range value {
			value[i] = letters[r.IntN(len(letters))]
		}
		link := linkOf([]string{"sweep", "absolute", "--with", string(value), "--linear", "--at", "3"})
		got, err := wordsOf(link)
		want := []string{"sweep", "absolute", "--with=" + string(value), "--linear", "--at=3"}
		if err != nil || !slices.Equal(got, want) || strings.ContainsAny(link, ` #"<>`) {
			t.Fatalf("%s gives %q, %v; want %q", link, got, err, want)
		}
	}
}
