package lessons

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"ogdlab/scenarios/plain"
)

// Text is a lesson's words with the engine's numbers in place.
type Text []Piece

// Piece is some words or, where Value is set, a number or a point.
type Piece struct {
	Words   string
	Value   []float64
	Strong  bool // **a term**
	Formula bool // `kept on one row`
}

// Paragraphs splits the text where its source had a blank line.
func (t Text) Paragraphs() []Text {
	all := []Text{nil}
	for _, piece := range t {
		for i, words := range strings.Split(piece.Words, "\n") {
			piece.Words = words
			if i > 0 {
				all = append(all, nil)
			}
			all[len(all)-1] = append(all[len(all)-1], piece)
		}
	}
	return all
}

var (
	blankLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\n\s*\n`) })
	token     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\\{\\{|\\}\\}|\\{[^{}]*\\}|\\*\\*|[^{}*`]+|(?s:.)") })
)

// fill reads a lesson's text. A blank line starts a paragraph, and other line breaks are spaces.
func (e *engine) fill(source string) (text Text, err error) {
	rows := blankLine().Split(strings.TrimSpace(source), -1)
	for i, row := range rows {
		rows[i] = plain.Line(row)
	}
	var style Piece
	for _, part := range token().FindAllString(strings.Join(rows, "\n"), -1) {
		piece := style
		switch {
		case part == "**":
			style.Strong = !style.Strong
			continue
		case part == "`":
			style.Formula = !style.Formula
			continue
		case part == "{" || part == "}":
			return nil, errors.New("a brace has no partner; write {{ or }} for a plain one")
		case part == "{{" || part == "}}":
			piece.Words = part[:1]
		case part[0] == '{':
			piece.Value, err = evaluate(e, part[1:len(part)-1], vector)
			if err != nil {
				return nil, err
			}
		default:
			piece.Words = part
		}
		text = append(text, piece)
	}
	if style.Strong || style.Formula {
		return nil, errors.New("a ** or a ` in the text is never closed")
	}
	return text, nil
}

// Summarise returns the lesson's summary, or else what it teaches. Any number in it is of the first step's game.
func (l *Lesson) Summarise(ctx context.Context) (Text, error) {
	if l.Summary == "" {
		return Text{{Words: l.Teaches}}, nil
	}
	setup, _, err := l.setups(0)
	if err != nil {
		return nil, l.Blame(0, err)
	}
	text, err := newEngine(ctx, setup).fill(l.Summary)
	if err != nil {
		return nil, fmt.Errorf("summary: %w", err)
	}
	return text, nil
}
