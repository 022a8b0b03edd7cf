package vector

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ogdlab/tui/picture"
)

func render(t testing.TB, format, title string, p picture.Picture) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := (Figure{Format: format, Title: title}).Write(&file, p); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

var badNumber = regexp.MustCompile(`NaN|Inf|\de\+`)

// words checks that the SVG is well formed and only a drawing, and returns its lines of text.
func words(t *testing.T, title string, p picture.Picture) (lines []string) {
	t.Helper()
	decoder, element := xml.NewDecoder(bytes.NewReader(render(t, "svg", title, p))), ""
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return lines
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			element = token.Name.Local
			if !slices.Contains([]string{"svg", "title", "g", "path", "text"}, element) || badNumber.MatchString(fmt.Sprint(token.Attr)) {
				t.Fatalf("unexpected element %.200v", token)
			}
		case xml.CharData:
			if element == "text" {
				lines, element = append(lines, string(token)), ""
			}
		}
	}
}

// To look at the figures, run: go test -run Samples -artifacts -outputdir DIR
func TestSamplesAreRepeatable(t *testing.T) {
	for name, p := range samples() {
		for _, format := range Formats {
			if format == "png" && name != "disc" {
				continue // slow, and drawn from the same outlines as the SVG
			}
			file := render(t, format, "Online gradient descent", p)
			if !bytes.Equal(file, render(t, format, "Online gradient descent", p)) {
				t.Errorf("%s.%s differs between runs", name, format)
			}
			if format == "pdf" && bytes.Count(file, []byte("Date (D:19700101000000")) != 2 {
				t.Errorf("%s.pdf carries the time", name)
			}
			if err := os.WriteFile(filepath.Join(t.ArtifactDir(), name+"."+format), file, 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const markup = `</text><b a="1">&lt; $\frac{$ ]]> (%s\`
	p := regretSample(10)
	p.Title = "a\x1b\x00b\xff 漢😀"
	if got := words(t, markup, p); got[0] != markup || got[1] != "ab\uFFFD \uFFFD\uFFFD" {
		t.Errorf("the titles read %q", got[:2])
	}
	if file := render(t, "pdf", markup, p); !bytes.HasSuffix(file, []byte("%%EOF\n")) {
		t.Error("the PDF is cut short")
	}
}

func TestFontCoversTheNotation(t *testing.T) {
	const notation = "η√∇‖⟨⟩∈★●◆▲■▼◉○×◇x′x̄x₁xₜ²−≤≥σλΣ∞≈→·…⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
	if got := words(t, notation, &picture.Images{}); !slices.Equal(got, []string{notation}) {
		t.Errorf("got %q", got)
	}
}

func TestLongTextFitsItsBox(t *testing.T) {
	face, err := loadTypeface()
	if err != nil {
		t.Fatal(err)
	}
	for _, unit := range []string{"W", "some words ", "漢", "a\n"} {
		for n := 1; n < 1e4; n *= 3 {
			text := strings.Repeat(unit, n)
			b := face.fit(text, 20, 300, 50)
			shown := strings.Join(b.lines, " ")
			whole := len([]rune(strings.Join(strings.Fields(shown), ""))) == len([]rune(strings.Join(strings.Fields(text), "")))
			if b.width > 300 || b.height() > 50 || !whole && !strings.HasSuffix(shown, "…") {
				t.Errorf("%d × %q gives %+v", n, unit, b)
			}
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	for want, a := range map[string]axis{
		"−0.2 −0.1 0 0.1 0.2 0.3": {Min: -0.25, Max: 0.3},
		"1 2":                     {Min: 0.5, Max: 2, Whole: true},
		"1 2 5 10 20":             {Min: 1, Max: 30, Log: true},
		"10 100 1000 10000":       {Min: 10, Max: 1e4, Log: true},
		"30 35 40 45":             {Min: 30, Max: 48, Log: true},
		"10⁻²⁰⁰ 10⁰ 10²⁰⁰":        {Min: 1e-305, Max: 1e305, Log: true},
		"0 5×10⁻³⁰¹ 10⁻³⁰⁰ 1.5×10⁻³⁰⁰": {Max: 1.5e-300},
		"−10³⁰⁸ 0 10³⁰⁸":               {Min: -math.MaxFloat64, Max: math.MaxFloat64},
	} {
		var labels []string
		for _, mark := range ticks(a, 6) {
			labels = append(labels, mark.label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%+v has ticks %s, want %s", a, got, want)
		}
	}
}

func TestExtremeValuesStayOnThePage(t *testing.T) {
	values := []float64{math.Inf(-1), -math.MaxFloat64, -1e300, -1, 0, 5e-324, 1e-300, 1, 1 + 1e-15, 1e300, math.MaxFloat64, math.NaN()}
	var points []point
	for i := range 40 {
		points = append(points, point{X: values[i%12], Y: values[i*i/3%12]})
	}
	for i, low := range values[1:10] {
		for j, high := range []float64{values[i+2], math.MaxFloat64} {
			a := axis{Min: low, Max: high, Log: low > 0 && (i+j)%2 == 0}
			p := &picture.Plot{X: a, Y: a, Square: j == 0, Rail: &picture.Rail{Lanes: 2}}
			p.Regions = []picture.Region{{Edged: true}, {Points: points, Edged: true, Label: "region"}}
			for stroke := range picture.Scatter + 1 {
				p.Paths = append(p.Paths, picture.Path{Stroke: stroke, Marker: '●'}, picture.Path{Stroke: stroke, Points: points, Marker: '漢', Label: "a"}, picture.Path{Stroke: stroke, Points: points, Label: "b"})
			}
			p.Rail.Layer = p.Layer
			new(Painter).Paint(image.Pt(300, 200), p, slide, 1)
			words(t, "", p)
			words(t, "", &picture.Bars{Names: []string{"a", "b", "c", "d"}, Log: a.Log, Series: []picture.BarSeries{{Values: []float64{low, high, math.NaN()}}}})
		}
	}
	words(t, "", &picture.Bars{Log: true})
	words(t, "", &picture.Images{Columns: 5, Tiles: []picture.Tile{{}, {Pixels: values, Signed: true}}})
}

// inked returns the bounds of the pixels that have exactly a colour.
func inked(img image.Image, c color.RGBA) (bounds image.Rectangle) {
	pixels := img.(*image.RGBA).Pix
	for i := 0; i < len(pixels); i += 4 {
		if pixels[i] == c.R && pixels[i+1] == c.G && pixels[i+2] == c.B {
			x, y := i/4%img.Bounds().Dx(), i/4/img.Bounds().Dx()
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}

func rasterised(t *testing.T, p picture.Picture) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(render(t, "png", "", p)))
	if err != nil || img.Bounds() != image.Rect(0, 0, 1920, 1080) {
		t.Fatalf("not a 1920 × 1080 PNG: %v", err)
	}
	return img
}

func near(t *testing.T, what string, got, want int) {
	t.Helper()
	if got < want-3 || got > want+3 {
		t.Errorf("%s is %d pixels, want %d", what, got, want)
	}
}

func TestDataLandWhereTheAxesSay(t *testing.T) {
	img := rasterised(t, &picture.Plot{
		X: axis{Max: 4}, Y: axis{Min: 1, Max: 1e4, Log: true},
		Layer: picture.Layer{Paths: []picture.Path{ // the first two are clipped, and so measure the frame
			{Points: []point{{X: -1e300, Y: 100}, {X: 1e300, Y: 100}}, Ink: blue},
			{Points: []point{{X: 3, Y: 1e-300}, {X: 3, Y: 1e300}}, Ink: orange},
			{Points: []point{{X: 0, Y: 10}, {X: 1, Y: 10}, {X: 2, Y: 0}, {X: 2.5, Y: 10}, {X: 4, Y: 10}}, Ink: green},
		},
			Marks: []picture.Mark{{At: point{X: 1, Y: 1000}, Glyph: '■', Ink: picture.Alert}, {At: point{X: 9, Y: 1}, Ink: picture.Alert}}},
	})
	across, down, mark := inked(img, slide.Colour(blue)), inked(img, slide.Colour(orange)), inked(img, slide.Colour(picture.Alert))
	near(t, "the mark's x", (mark.Min.X+mark.Max.X)/2, across.Min.X+across.Dx()/4)
	near(t, "the mark's y", (mark.Min.Y+mark.Max.Y)/2, down.Min.Y+down.Dy()/4)
	for eighths, want := range map[int]bool{1: true, 3: false, 7: true} {
		if got := img.At(across.Min.X+across.Dx()*eighths/8+20, down.Max.Y-down.Dy()/4-2); (color.RGBAModel.Convert(got) == slide.Colour(green)) != want {
			t.Errorf("the broken path is %v at %d/8; drawn should be %v", got, eighths, want)
		}
	}
}

func TestSquareKeepsACircleRound(t *testing.T) {
	for _, width := range []float64{0.6, 9} {
		ring := inked(rasterised(t, &picture.Plot{
			Square: true, X: axis{Min: -width, Max: width}, Y: axis{Min: -1, Max: 1},
			Layer: picture.Layer{Paths: []picture.Path{{Points: circle(99, 0, 0, 0.5), Ink: blue}}},
		}), slide.Colour(blue))
		near(t, "the circle's width", ring.Dx(), max(ring.Dy(), 50))
	}
}

func TestBarsAreInProportion(t *testing.T) {
	img := rasterised(t, &picture.Bars{Names: []string{"a", "b"}, Series: []picture.BarSeries{{Values: []float64{-1, 3}, Ink: blue}}}).(*image.RGBA)
	whole := inked(img, slide.Colour(blue))
	clear(img.Pix[len(img.Pix)/2:])
	first := inked(img, slide.Colour(blue))
	near(t, "the negative bar's start", first.Min.X, whole.Min.X)
	near(t, "the negative bar", first.Dx(), whole.Dx()/4)
}

func TestImagesRunRowByRowFromTheTop(t *testing.T) {
	img := rasterised(t, &picture.Images{Columns: 2, Tiles: []picture.Tile{{Pixels: []float64{0, 1, 0, 0}}}})
	if dark := inked(img, slide.Colour(picture.Plain)); dark.Dx() < 300 || dark.Min.X < 955 || dark.Max.Y > 540 {
		t.Errorf("the second pixel covers %v", dark)
	}
}

func TestManyBarsShowTheLargestAndSaySo(t *testing.T) {
	b := barsSample(1000, false)
	b.Series[1].Values[776] = -50
	if got := words(t, "", b); !slices.Contains(got, "largest 25 of 1000") || !slices.Contains(got, "feature 777") {
		t.Errorf("got %q", got)
	}
}

func TestLongCurveIsSmallAndKeepsItsSpike(t *testing.T) {
	points := graph(200_000, 0, 1, func(float64) float64 { return 0 })
	points[77_777].Y = 1
	p := &picture.Plot{X: axis{Max: 1}, Y: axis{Max: 1}, Layer: picture.Layer{Paths: []picture.Path{{Points: points, Ink: blue}}}}
	if size, spike := len(render(t, "svg", "", p)), inked(rasterised(t, p), slide.Colour(blue)).Dy(); size > 200_000 || spike < 700 {
		t.Errorf("the SVG has %d bytes and the spike %d pixels", size, spike)
	}
}

func TestErrors(t *testing.T) {
	if err := (Figure{Format: "tiff"}).Write(io.Discard, discSample()); err == nil || !strings.Contains(err.Error(), "tiff") {
		t.Errorf("an unknown format gave %v", err)
	}
	if (Figure{Format: "svg"}).Write(io.Discard, &picture.Plot{}) == nil {
		t.Error("empty axes were drawn")
	}
	reader, closed := io.Pipe()
	reader.Close()
	for _, format := range Formats {
		if err := (Figure{Format: format}).Write(closed, &picture.Images{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s to a closed pipe gave %v", format, err)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, rounds := range []int{1000, 1_000_000} {
		p := regretSample(rounds)
		for _, format := range Formats {
			b.Run(fmt.Sprintf("%s/%d", format, rounds), func(b *testing.B) {
				for b.Loop() {
					render(b, format, "Online gradient descent", p)
				}
			})
		}
	}
}
