package vector

import (
	"fmt"
	"math"
	"math/rand/v2"

	"ogdlab/tui/picture"
)

type (
	point = picture.Point
	axis  = picture.Axis
)

var blue, orange, green = picture.LearnerInk(0), picture.LearnerInk(1), picture.LearnerInk(2)

func trace(n int, from, to float64, f func(float64) point) (points []point) {
	for i := range n {
		points = append(points, f(from+(to-from)*float64(i)/float64(n-1)))
	}
	return points
}

func graph(n int, from, to float64, f func(float64) float64) []point {
	return trace(n, from, to, func(x float64) point { return point{X: x, Y: f(x)} })
}

func circle(n int, x, y, radius float64) []point {
	return trace(n, 0, 2*math.Pi, func(a float64) point { return point{X: x + radius*math.Cos(a), Y: y + radius*math.Sin(a)} })
}

func regretSample(rounds int) *picture.Plot {
	random, end := rand.New(rand.NewPCG(1, 2)), float64(rounds)
	p := &picture.Plot{
		Caption: picture.Caption{Title: "Regret against the best fixed point", Notes: []string{"η = D/(G√t), with ‖∇fₜ(xₜ)‖ ≤ G and ⟨g, x′ − x̄⟩ ∈ [−σ², σ²]."}},
		X:       axis{Label: "round t", Max: end, Whole: true},
		Y:       axis{Label: "regret", Min: -5, Max: 3.1 * math.Sqrt(end)},
		Layer: picture.Layer{Paths: []picture.Path{
			{Points: graph(300, 0, end, func(t float64) float64 { return 3 * math.Sqrt(t) }), Stroke: picture.Dotted, Ink: blue, Label: "guarantee 1.5·D·G·√t"},
			{Points: graph(2, 0, end, func(float64) float64 { return 2 * math.Sqrt(end) }), Stroke: picture.Dashed, Ink: picture.Muted, Label: "D·G·√T 63.2"},
		}},
	}
	for i, name := range []string{"OGD", "Follow the leader", "AdaGrad"} {
		noise := 0.0
		points := graph(rounds, 1, end, func(t float64) float64 {
			noise = 0.95*noise + 0.3*random.NormFloat64()
			return []float64{math.Sqrt(t), t / 12, 2 * math.Log(t)}[i] + noise
		})
		p.Paths = append(p.Paths, picture.Path{Points: points, Ink: picture.LearnerInk(i), Marker: picture.LearnerInk(i).Marker(), Label: fmt.Sprintf("%s %.1f", name, points[rounds-1].Y)})
	}
	return p
}

func discSample() *picture.Plot {
	var contours []point
	for radius := 0.3; radius < 3; radius += 0.3 {
		ring := circle(80, 0.9, 0.8, radius)
		for i := range ring[1:] {
			contours = append(contours, ring[i], ring[i+1])
		}
	}
	trail := trace(14, 0, 1, func(s float64) point { return point{X: s - 0.6 + 0.1*math.Sin(14*s), Y: 0.9*s*s - 0.5} })
	now, raw, next := trail[13], point{X: 1.04, Y: 0.78}, point{X: 0.8, Y: 0.6}
	return &picture.Plot{
		Caption: picture.Caption{Title: "Round 14: step, then project"}, Square: true,
		X: axis{Label: "x₁", Min: -1.3, Max: 1.3}, Y: axis{Label: "x₂", Min: -1.3, Max: 1.3},
		Layer: picture.Layer{Paths: []picture.Path{
			{Points: contours, Stroke: picture.Segments, Ink: picture.Faint, Label: "contours of fₜ"},
			{Points: circle(120, 0, 0, 1), Stroke: picture.Fine, Label: "the set K"},
			{Points: trail, Stroke: picture.Fine, Ink: blue, Marker: '●', Label: "OGD"},
			{Points: []point{now, raw}, Stroke: picture.Arrow, Ink: picture.Loss, Label: "−η∇fₜ(xₜ)"},
			{Points: circle(9, -0.3, 0.4, 0.2), Stroke: picture.Scatter, Ink: green, Label: "past targets"},
		},
			Marks: []picture.Mark{
				{At: raw, Glyph: picture.RawGlyph, Ink: blue, Label: "x′"}, {At: next, Glyph: picture.NextGlyph, Ink: blue, Label: "next iterate"},
				{At: point{Y: -0.1}, Glyph: picture.AverageGlyph, Ink: blue, Label: "average x̄"},
				{At: point{X: 0.3, Y: 0.6}, Glyph: picture.BestGlyph, Ink: picture.Best, Label: "best fixed point in hindsight"},
			}},
	}
}

func barsSample(n int, log bool) *picture.Bars {
	b := &picture.Bars{Caption: picture.Caption{Title: "Weights"}, Log: log, Series: []picture.BarSeries{
		{Label: "OGD", Ink: blue}, {Label: "best", Ink: picture.Best, Marker: picture.BestGlyph},
	}}
	for i := range n {
		v := math.Sin(float64(i*i+1)) / float64(1+i%40)
		if log {
			v = math.Exp(8*v - 8)
		}
		b.Names = append(b.Names, fmt.Sprintf("feature %d", i+1))
		b.Series[0].Values, b.Series[1].Values = append(b.Series[0].Values, v), append(b.Series[1].Values, 1.2*v)
	}
	return b
}

func samples() map[string]picture.Picture {
	power := func(c float64) []point {
		return trace(9, 1, 5, func(e float64) point { return point{X: math.Pow(10, e), Y: c * math.Pow(10, e/2)} })
	}
	images := &picture.Images{Caption: picture.Caption{Title: "Weights as pixels"}, Columns: 8}
	for i, label := range []string{"this round's digit", "OGD", "best fixed point"} {
		tile := picture.Tile{Label: label, Signed: i > 0}
		for j := range 64 {
			tile.Pixels = append(tile.Pixels, math.Cos(math.Hypot(float64(j%8)-3.5, 0.7*(float64(j/8)-3.5))*float64(2+i)/2-2))
		}
		images.Tiles = append(images.Tiles, tile)
	}
	return map[string]picture.Picture{
		"regret": regretSample(1000), "disc": discSample(), "images": images,
		"bars": barsSample(7, false), "many-bars": barsSample(1000, true),
		"sweep": &picture.Plot{
			Caption: picture.Caption{Title: "Regret against the horizon", Notes: []string{"Fitted slope 0.50.", "20 seeds."}},
			X:       axis{Label: "horizon T", Min: 10, Max: 1e5, Log: true}, Y: axis{Label: "regret", Min: 1, Max: 1000, Log: true},
			Layer: picture.Layer{Regions: []picture.Region{{Points: picture.Between(power(0.5), power(1.3)), Ink: blue, Label: "10% to 90%"}},
				Paths: []picture.Path{{Points: power(0.8), Ink: blue, Marker: '●', Label: "OGD"}, {Points: power(3), Stroke: picture.Dotted, Ink: blue, Label: "guarantee"}}},
		},
		"rail": &picture.Plot{
			Caption: picture.Caption{Title: "Round 3"},
			X:       axis{Label: "x", Min: -1.5, Max: 1.5}, Y: axis{Label: "loss", Max: 4},
			Layer: picture.Layer{Paths: []picture.Path{{Points: graph(99, -1.5, 1.5, func(x float64) float64 { return (x - 0.9) * (x - 0.9) }), Ink: picture.Loss, Label: "fₜ(x) = (x − 0.9)²"}},
				Marks: []picture.Mark{{At: point{X: -0.4, Y: 1.69}, Glyph: '●', Ink: blue, Label: "xₜ"}}},
			Rail: &picture.Rail{Lanes: 1, Layer: picture.Layer{Marks: []picture.Mark{
				{At: point{X: -0.4}, Glyph: '●', Ink: blue, Label: "xₜ"}, {At: point{X: 1.3}, Glyph: '×', Ink: blue, Label: "x′"},
				{At: point{X: 1}, Glyph: '○', Ink: blue, Label: "next"}, {At: point{X: 0.2}, Glyph: '★', Ink: picture.Best, Label: "best"},
			}}},
		},
		"triangle": &picture.Plot{
			Caption: picture.Caption{Title: "Three experts"}, Square: true, Bare: true,
			X: axis{Min: -0.05, Max: 1.05}, Y: axis{Min: -0.05, Max: 0.92},
			Layer: picture.Layer{Paths: []picture.Path{
				{Points: []point{{}, {X: 1}, {X: 0.5, Y: 0.866}, {}}, Stroke: picture.Fine},
				{Points: graph(30, 0.5, 0.85, func(x float64) float64 { return 0.7 - 0.75*x + 0.03*math.Sin(50*x) }), Stroke: picture.Fine, Ink: orange, Marker: '◆', Label: "Hedge"},
			},
				Marks: []picture.Mark{{Glyph: 'A', Label: "first expert"}, {At: point{X: 1}, Glyph: '★', Ink: picture.Best, Label: "best expert"}}},
		},
	}
}
