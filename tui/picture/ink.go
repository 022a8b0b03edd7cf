package picture

// Ink is a role that the theme, or a figure, turns into a colour.
type Ink uint8

// The inks. Learners take theirs from LearnerInk.
const (
	Plain Ink = iota // text, and the edge of the set
	Muted            // axes and remarks
	Faint            // contours, ghosts and frames
	Best             // the best fixed point
	Loss             // this round's loss and its gradient
	Alert            // a broken assumption or a mistake
	Good             // something that holds
	firstLearner
	// InkCount is the number of inks.
	InkCount = firstLearner + Ink(len(learnerMarkers))
)

// Glyphs with one meaning in every picture.
const (
	BestGlyph    = '★' // the best fixed point
	NextGlyph    = '○' // the next iterate
	RawGlyph     = '×' // x′, the step before projection
	AverageGlyph = '◇' // the averaged iterate
)

var learnerMarkers = [...]rune{'●', '◆', '▲', '■', '▼', '◉'}

// LearnerInk is the ink of the i-th learner of a game.
func LearnerInk(i int) Ink { return firstLearner + Ink(i%len(learnerMarkers)) }

// LearnerMarker tells the i-th learner apart where there is no colour.
func LearnerMarker(i int) rune { return learnerMarkers[i%len(learnerMarkers)] }

// Paper is the background that inks are seen on.
type Paper uint8

// The papers.
const (
	DarkPaper Paper = iota
	LightPaper
	UnknownPaper // takes middle tones, which can be read on either
)

// Hex returns the ink's colour on a paper. The hues are Okabe and Ito's, moved
// in lightness to keep text legible on each.
func (i Ink) Hex(paper Paper) string { return colours[i][paper] }

var colours = [InkCount][3]string{
	Plain:            {"#E6E6E6", "#1A1A1A", "#777777"},
	Muted:            {"#A8A8A8", "#585858", "#777777"},
	Faint:            {"#6C6C6C", "#9E9E9E", "#777777"},
	Best:             {"#F0E442", "#7F7000", "#8A7600"},
	Loss:             {"#E39AC4", "#A8338C", "#C2459F"},
	Alert:            {"#FF6B6B", "#C01818", "#E03A3A"},
	Good:             {"#3DD6A3", "#007A58", "#0A8764"},
	firstLearner:     {"#56B4E9", "#0066A6", "#1B7CC0"},
	firstLearner + 1: {"#FF8A3D", "#D04A00", "#CC5200"},
	firstLearner + 2: {"#2FCB9B", "#007F5C", "#0A8764"},
	firstLearner + 3: {"#B69CFF", "#6B46C1", "#8763DB"},
	firstLearner + 4: {"#D9B38C", "#7A5230", "#9C6C40"},
	firstLearner + 5: {"#9FE7F0", "#00707D", "#0B8391"},
}
