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

// Hex returns the ink's colour on a dark or a light background. The hues are
// Okabe and Ito's, moved in lightness to keep text legible on each.
func (i Ink) Hex(dark bool) string {
	if dark {
		return colours[i][0]
	}
	return colours[i][1]
}

var colours = [InkCount][2]string{
	Plain:            {"#E6E6E6", "#1A1A1A"},
	Muted:            {"#A8A8A8", "#585858"},
	Faint:            {"#6C6C6C", "#9E9E9E"},
	Best:             {"#F0E442", "#7F7000"},
	Loss:             {"#E39AC4", "#A8338C"},
	Alert:            {"#FF6B6B", "#C01818"},
	Good:             {"#3DD6A3", "#007A58"},
	firstLearner:     {"#56B4E9", "#0066A6"},
	firstLearner + 1: {"#FF8A3D", "#D04A00"},
	firstLearner + 2: {"#2FCB9B", "#007F5C"},
	firstLearner + 3: {"#B69CFF", "#6B46C1"},
	firstLearner + 4: {"#D9B38C", "#7A5230"},
	firstLearner + 5: {"#9FE7F0", "#00707D"},
}
