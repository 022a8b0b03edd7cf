// Package web is the program in a browser. The page in page/ only passes events in and
// draws what it is told; bridge_js.go is the one file that knows of JavaScript.
package web

import (
	"cmp"
	"encoding/json"
	"image"
	"reflect"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/lessons"
	"ogdlab/tui"
	"ogdlab/tui/picture"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/render/pixels"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/render/vector"
	"ogdlab/tui/screens"
)

// Page is the browser's side. Its methods are safe for concurrent use.
type Page interface {
	// Tell sends a message of a kind that page/page.js knows.
	Tell(kind, text string)
	Download(name string, content []byte)
}

// The events that a page sends, beside keys and the terminal's size.
type (
	// Shape is a cell's width over its height.
	Shape float64
	// Dropped is some files that the user has given, by name.
	Dropped map[string][]byte
	// CopyLink asks for the link to what is on screen.
	CopyLink struct{}
)

// Model is the program in a page.
type Model struct {
	*tui.App
	root  Root
	page  Page
	files *files

	shape   Shape
	painter vector.Painter
	painted []pane
	told    map[string]string // the last message of each kind that is a state
}

// New returns the program, opening on a link. progress is what the browser has kept, if it stores anything.
func New(root Root, page Page, link, progress string, stores bool) *Model {
	m := &Model{root: root, page: page, shape: 0.5, told: map[string]string{}}
	m.files = &files{page: page, held: map[string][]byte{}}
	m.files.setProgress(progress, stores)
	m.App = tui.NewApp(m.files, theme.Theme{}, func(screens.Navigator) tea.Cmd { return m.follow(link) }).InFrame(frame{m})
	return m
}

// SetProgress takes up what another tab has saved.
func (m *Model) SetProgress(text string) { m.files.setProgress(text, true) }

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	switch msg := msg.(type) {
	case Shape:
		m.shape = msg
	case Dropped:
		cmd = m.take(msg)
	case CopyLink:
		cmd = m.copyLink()
	default:
		_, cmd = m.App.Update(msg)
	}
	link, _ := m.link()
	m.keep("link", link)
	return m, cmd
}

// keep tells the page of a state, if that has changed.
func (m *Model) keep(kind, text string) {
	if last, told := m.told[kind]; !told || last != text {
		m.told[kind] = text
		m.page.Tell(kind, text)
	}
}

// link returns the link to what is on screen, or else what stands in its way.
func (m *Model) link() (link, obstacle string) {
	words, screen := m.Words()
	const yours = "This needs a file of yours, which stays on this machine, so it has no link."
	if game, ok := screen.(interface{ Scenario() *scenarios.Scenario }); ok {
		s := game.Scenario()
		portable, err := s.Portable()
		if err != nil {
			return "", yours
		}
		own := s.Arguments()
		at := slices.Index(words, own[0])
		words = slices.Concat(words[:at], portable.Arguments(), words[at+len(own):])
	} else if len(words) > 1 && words[0] == "learn" && !slices.Contains(lessons.All(), words[1]) {
		return "", yours
	}
	return linkOf(words), ""
}

func (m *Model) copyLink() tea.Cmd {
	if link, obstacle := m.link(); obstacle != "" {
		m.page.Tell("say", obstacle)
	} else {
		m.page.Tell("copy", link)
	}
	return nil
}

// frame is the Model as the App sees it.
type frame struct{ *Model }

func (f frame) Keys() []screens.Action {
	return []screens.Action{
		screens.Key("y", "copy the link to this screen", f.copyLink),
		screens.Key("O", "open a CSV, scenario or lesson", func() tea.Cmd {
			f.page.Tell("pick", "")
			return nil
		}),
	}
}

// pane is a picture for the page's canvas. Its places are in cells, and its shapes in points.
type pane struct {
	Box    [4]int   `json:"box"`    // left, top, width and height
	Clips  [][4]int `json:"clips"`  // the parts of the box that no form covers
	Points float64  `json:"points"` // in the height of a cell

	picture picture.Picture
	theme   theme.Theme
	shape   Shape
}

func (f frame) Paint(grid cells.Area) {
	f.keep("projector", map[bool]string{true: "on"}[grid.Theme.Projector])
	var panes []pane
	for _, w := range grid.Windows() {
		size := image.Pt(w.Width, w.Height)
		p := pane{
			Box: [4]int{w.Left, w.Top, w.Width, w.Height}, Points: 1 / pixels.Scale(size, 1, grid.Theme),
			picture: w.Picture, theme: grid.Theme, shape: f.shape, Clips: [][4]int{},
		}
		for x := 0; x < w.Width; x += strip {
			for _, part := range w.Uncovered(image.Rect(x, 0, min(x+strip, w.Width), w.Height)) {
				p.Clips = append(p.Clips, [4]int{w.Left + part.Min.X, w.Top + part.Min.Y, part.Dx(), part.Dy()})
			}
		}
		panes = append(panes, p)
	}
	if reflect.DeepEqual(panes, f.painted) {
		return
	}
	f.painted = panes
	type drawing struct {
		pane
		Shapes []vector.Shape `json:"shapes"`
	}
	drawings := []drawing{}
	for _, p := range panes {
		width, height := float64(p.Box[2])*float64(p.shape)*p.Points, float64(p.Box[3])*p.Points
		drawings = append(drawings, drawing{p, f.painter.Trace(width, height, p.picture, p.theme.Palette)})
	}
	text, _ := json.Marshal(drawings) // a failure clears the canvas
	f.page.Tell("pictures", cmp.Or(string(text), "[]"))
}

// strip is narrower than any form, so that a row of one has a single uncovered run.
const strip = 10
