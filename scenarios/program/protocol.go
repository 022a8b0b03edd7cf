package program

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// opening is the first line that a program is sent. keys are those of the game's set.
func opening(g *game.Game, keys param.Values) []byte {
	described := keys.With(param.Key{Name: "kind"}, g.Set.Kind().Name)
	if slices.Contains(g.Set.Kind().Keys, set.Center) && !keys.Has(set.Center) {
		described[set.Center.Name] = make([]float64, g.Dim())
	}
	var bound *float64
	if g.GOrigin != game.Unknown {
		bound = &g.G
	}
	line, _ := json.Marshal(struct { // every number is finite
		Dimension int          `json:"dimension"`
		Horizon   int          `json:"horizon"`
		D         float64      `json:"D"`
		G         *float64     `json:"G"`
		Sigma     float64      `json:"sigma"`
		Start     []float64    `json:"start"`
		Set       param.Values `json:"set"`
	}{g.Dim(), g.Horizon, g.D(), bound, g.Loss.Sigma(), g.Start, described})
	return append(line, '\n')
}

// appendRound writes a round's line, with as many numbers of its row as the user gave.
func appendRound(line []byte, r *learner.Round, width int) []byte {
	line = strconv.AppendInt(append(line, `{"t":`...), int64(r.T), 10)
	line = strconv.AppendFloat(append(line, `,"loss":`...), r.Loss()+0, 'g', -1, 64)
	line = appendList(append(line, `,"gradient":`...), r.Grad())
	line = appendList(append(line, `,"row":`...), r.Row()[:width])
	return append(line, "}\n"...)
}

func appendList(line []byte, numbers []float64) []byte {
	line = append(line, '[')
	for i, v := range numbers {
		if i > 0 {
			line = append(line, ',')
		}
		line = strconv.AppendFloat(line, v+0, 'g', -1, 64)
	}
	return append(line, ']')
}

// readPoint reads an answer into x. It knows the ways that languages write NaN, in order to name it.
func readPoint(line []byte, x []float64) error {
	inside, opens := bytes.CutPrefix(line, []byte("["))
	inside, closes := bytes.CutSuffix(inside, []byte("]"))
	if !opens || !closes {
		return stray(line)
	}
	count, finite := 0, true
	for field := range bytes.FieldsFuncSeq(inside, func(r rune) bool { return r == ',' }) {
		field = bytes.TrimSpace(field)
		v, err := strconv.ParseFloat(string(field), 64)
		if errors.Is(err, strconv.ErrSyntax) && string(field) != "null" && string(field) != "-nan" {
			return stray(line)
		}
		finite = finite && err == nil && vec.Finite(v)
		if count < len(x) {
			x[count] = v
		}
		count++
	}
	switch {
	case count != len(x):
		return fmt.Errorf("printed a list of length %d, and the dimension is %d", count, len(x))
	case !finite:
		return fmt.Errorf("printed %.60q, which is not finite; look for a division by 0", line)
	}
	return nil
}

func stray(line []byte) error {
	return fmt.Errorf("printed %.60q. An answer is one line with a JSON list, such as [0.5]; "+
		"print anything else to standard error", line)
}
