package vector

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"math"
	"strings"
	"time"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// surface is what differs between the formats.
type surface interface {
	fill(color.Color, vg.Path)
	stroke(color.Color, pen, vg.Path)
	letter(color.Color, lettering)
	io.WriterTo
}

// lettering is one line of text, placed by the start of its baseline.
type lettering struct {
	text    string
	at      vg.Point
	size    vg.Length
	degrees float64 // anticlockwise
}

// paged is a surface that holds several pictures.
type paged interface {
	// turn begins the next, or the first.
	turn()
}

func (f Figure) newSurface(s sheet, title string, face *typeface, pictures int) (surface, error) {
	switch size := s.inPixels(); {
	case f.Format == "pdf":
		return newPDF(s), nil
	case f.Format == "gif" && pictures*size.X*size.Y > mostPixels:
		return nil, fmt.Errorf("%d frames of %d × %d pixels are too many; ask for fewer, or a smaller size", pictures, size.X, size.Y)
	case f.Format == "gif":
		a := &animation{raster: raster{face: face, coarse: true}, delay: f.Delay}
		a.start(size, float64(s.pixels), slide.Blank())
		return a, nil
	case f.Format == "png" && pictures == 1:
		r := &raster{face: face}
		r.start(size, float64(s.pixels), slide.Blank())
		return r, nil
	case f.Format == "svg" && pictures == 1:
		canvas := vgsvg.New(s.X*s.points, s.Y*s.points)
		canvas.Scale(float64(s.points), float64(s.points))
		return &svgSurface{outlined: outlined{canvas, face}, title: title, sheet: s}, nil
	}
	return nil, fmt.Errorf("cannot draw %d pictures as %q", pictures, f.Format)
}

// outlined draws letters as shapes, so that the viewer needs no font.
type outlined struct {
	vg.CanvasWriterTo
	face *typeface
}

func (o outlined) fill(c color.Color, path vg.Path) {
	o.SetColor(c)
	o.Fill(path)
}

func (o outlined) stroke(c color.Color, p pen, path vg.Path) {
	o.SetColor(c)
	o.SetLineWidth(p.width)
	o.SetLineDash(p.dashes, 0)
	o.Stroke(path)
}

func (o outlined) letter(c color.Color, l lettering) {
	sin, cos := math.Sincos(l.degrees * math.Pi / 180)
	along := vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}
	up := vg.Point{X: vg.Length(-sin), Y: vg.Length(cos)}
	o.fill(c, o.face.outline(l.text, func(p vg.Point) vg.Point {
		return l.at.Add(along.Scale(p.X * l.size)).Add(up.Scale(p.Y * l.size))
	}))
}

// svgSurface lays invisible text over the outlines, to be searched and copied.
type svgSurface struct {
	outlined
	title string
	sheet sheet
	words strings.Builder
}

func (s *svgSurface) letter(c color.Color, l lettering) {
	s.outlined.letter(c, l)
	fmt.Fprintf(&s.words, `<text transform="translate(%.1f %.1f) rotate(%g)" font-size="%.1f">%s</text>`+"\n",
		l.at.X*s.sheet.points, (s.sheet.Y-l.at.Y)*s.sheet.points, -l.degrees, l.size*s.sheet.points, escape(l.text))
}

func (s *svgSurface) WriteTo(w io.Writer) (int64, error) {
	var drawing bytes.Buffer
	if _, err := s.outlined.WriteTo(&drawing); err != nil {
		return 0, err
	}
	head, body, _ := strings.Cut(drawing.String(), "<g ")
	body, _, _ = strings.Cut(body, "</svg>")
	n, err := fmt.Fprintf(w, `%s<title>%s</title>
<g stroke-linejoin="round" %s<g fill="none" pointer-events="all" font-family="DejaVu Sans, Verdana, sans-serif">
%s</g>
</svg>
`, head, escape(strings.Map(printable, s.title)), body, &s.words)
	return int64(n), err
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}

// pdfSurface drives fpdf directly, as gonum's PDF canvas is limited to Windows-1252.
type pdfSurface struct {
	doc   *fpdf.Fpdf
	sheet sheet
}

func newPDF(s sheet) pdfSurface {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt",
		Size: fpdf.SizeType{Wd: float64(s.X * s.points), Ht: float64(s.Y * s.points)}})
	epoch := time.Unix(0, 0).UTC()
	doc.SetCreationDate(epoch)
	doc.SetModificationDate(epoch)
	doc.SetCatalogSort(true)
	doc.AddUTF8FontFromBytes("DejaVuSans", "", bytes.Clone(dejavusans.TTF)) // subsetting writes to the bytes
	doc.SetLineJoinStyle("round")
	return pdfSurface{doc, s}
}

func (s pdfSurface) turn() { s.doc.AddPage() }

// inPoints turns a length of the sheet into one of the file.
func (s pdfSurface) inPoints(length vg.Length) float64 { return float64(length * s.sheet.points) }

func (s pdfSurface) fill(c color.Color, path vg.Path) {
	s.setColour(c)
	s.trace(path, "F")
}

func (s pdfSurface) stroke(c color.Color, p pen, path vg.Path) {
	var dashes []float64
	for _, dash := range p.dashes {
		dashes = append(dashes, s.inPoints(dash))
	}
	s.setColour(c)
	s.doc.SetLineWidth(s.inPoints(p.width))
	s.doc.SetDashPattern(dashes, 0)
	s.trace(path, "D")
}

func (s pdfSurface) letter(c color.Color, l lettering) {
	x, y := s.fromTop(l.at)
	s.setColour(c)
	s.doc.SetFont("DejaVuSans", "", s.inPoints(l.size))
	s.doc.TransformBegin()
	s.doc.TransformRotate(l.degrees, x, y)
	s.doc.Text(x, y, l.text)
	s.doc.TransformEnd()
}

func (s pdfSurface) setColour(c color.Color) {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	for _, set := range []func(r, g, b int){s.doc.SetFillColor, s.doc.SetDrawColor, s.doc.SetTextColor} {
		set(int(n.R), int(n.G), int(n.B))
	}
	s.doc.SetAlpha(float64(n.A)/255, "Normal")
}

func (s pdfSurface) trace(path vg.Path, style string) {
	for _, step := range path {
		x, y := s.fromTop(step.Pos)
		switch step.Type {
		case vg.MoveComp:
			s.doc.MoveTo(x, y)
		case vg.LineComp:
			s.doc.LineTo(x, y)
		case vg.CurveComp: // a glyph's quadratic curve, raised to a cubic
			x0, y0 := s.doc.GetXY()
			cx, cy := s.fromTop(step.Control[0])
			s.doc.CurveBezierCubicTo((x0+2*cx)/3, (y0+2*cy)/3, (x+2*cx)/3, (y+2*cy)/3, x, y)
		case vg.CloseComp:
			s.doc.ClosePath()
		}
	}
	s.doc.DrawPath(style)
}

func (s pdfSurface) WriteTo(w io.Writer) (int64, error) {
	var file bytes.Buffer
	if err := s.doc.Output(&file); err != nil {
		return 0, err
	}
	return file.WriteTo(w)
}

func (s pdfSurface) fromTop(p vg.Point) (x, y float64) {
	return s.inPoints(p.X), s.inPoints(s.sheet.Y - p.Y)
}
