package main

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// plotted runs plot, and returns the file that it wrote.
func plotted(t *testing.T, name, flags string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if out, err := exec.Command("ogdlab", append(strings.Fields("plot "+flags), "-o", path)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAColumnsFigureHasItsSizeAndReadableText(t *testing.T) {
	const column = "alternating --size 3.3x2.2in"
	sizes := regexp.MustCompile(`font-size="([\d.]+)"`).FindAllSubmatch(plotted(t, "a.svg", column), -1)
	for _, size := range sizes {
		if points, _ := strconv.ParseFloat(string(size[1]), 64); points < 7 {
			t.Errorf("some text is %g pt", points)
		}
	}
	if len(sizes) < 10 || !bytes.Contains(plotted(t, "a.pdf", column), []byte("/MediaBox [0 0 237.60 158.40]")) {
		t.Error("there is no text, or the PDF is of another size")
	}
	for flags, want := range map[string]image.Point{column: {990, 660}, "alternating --size 800x450px": {800, 450}} {
		got, err := png.DecodeConfig(bytes.NewReader(plotted(t, "a.png", flags)))
		if err != nil || image.Pt(got.Width, got.Height) != want {
			t.Errorf("%s gives %d × %d, %v", flags, got.Width, got.Height, err)
		}
	}
}

func TestPartsAreHiddenAndRenamed(t *testing.T) {
	svg := string(plotted(t, "a.svg", "alternating --title= --hide notes,values --rename ogd=a<b --rename level=cap --ylim 0:700"))
	for text, want := range map[string]bool{
		">a&lt;b<": true, ">cap<": true, ">FTL<": true, ">600<": true, "whipsawed": false, "promises": false, ": 99.5": false,
	} {
		if strings.Contains(svg, text) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
	moves := string(plotted(t, "a.svg", "projection --stage moves --at 25"))
	for _, label := range []string{"x₂₂", "x₂₅", "x′₂₆", "x₂₆"} {
		if !strings.Contains(moves, ">"+label+"<") {
			t.Errorf("the textbook figure lacks %s", label)
		}
	}
}

func TestAnAnimationHasAFrameARoundOrAPhase(t *testing.T) {
	for flags, want := range map[string]int{"projection --frames 3:9": 7, "projection --frames 24:25 --phases": 10} {
		frames, err := gif.DecodeAll(bytes.NewReader(plotted(t, "a.gif", flags)))
		if err != nil || len(frames.Image) != want {
			t.Fatalf("%s: %v", flags, err)
		}
		if pages := bytes.Count(plotted(t, "a.pdf", flags), []byte("/Type /Page\n")); pages != want {
			t.Errorf("%s gives %d pages", flags, pages)
		}
	}
}
