package formula

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// scope is what a formula may mention.
type scope struct {
	dim, width  int // coordinates of x and of z
	constants   map[string]float64
	stream      bool
	numbersOnly bool // there is no x, z or t
	// variables, if not nil, are the only names beside t. Each is a coordinate of x.
	variables map[string]float64
	hasY      bool // the coordinates are x and y
	sizing    bool // dim and width are only limits: the formula will decide them
}

var (
	// coordinate matches x, x2, x_2 and the x_t of a textbook, and the same for z.
	coordinate = regexp.MustCompile(`^([xz])(?:_t|_?(\d+))?$`)
	// factor matches the first name of a product typed as one word, such as z1x1.
	factor = regexp.MustCompile(`^(?:[xzXZ𝑥𝑧](?:_t|ₜ|_?[\d₀-₉]+)?|[tT𝑡πyY]|pi)`)
	// loneY matches a y that is not part of a name, and numbered an x1 or x2, beside which y would mean a label.
	loneY    = regexp.MustCompile(`(?i)(^|[^\pL_]|\b[xt])y($|[^\pL\d_]|[xt]\b)`)
	numbered = regexp.MustCompile(`(?i)x_?[\d₀-₉]`)

	aliases = map[string]string{
		"ln": "log", "√": "sqrt", "rand": "uniform",
		"maximum": "max", "minimum": "min", "fabs": "abs",
	}
	mathematics = map[string]float64{"pi": math.Pi, "π": math.Pi, "e": math.E}
)

// lookUp returns a new node for a name, or nil if the name is unknown.
func (s scope) lookUp(typed string) *node {
	name := plain(typed)
	lower := strings.ToLower(name)
	if name == "t" && !s.numbersOnly {
		return &node{kind: roundNode}
	}
	if index, ok := findName(s.variables, typed); ok {
		return &node{kind: xNode, index: int(index)}
	}
	if match := coordinate.FindStringSubmatch(lower); match != nil && !s.numbersOnly && s.variables == nil {
		n := &node{kind: xNode, bare: match[2] == ""}
		if match[1] == "z" {
			n.kind = zNode
		}
		if !n.bare {
			position, _ := strconv.Atoi(match[2]) // too many digits give the largest int, which check refuses
			n.index = position - 1
		}
		return n
	}
	if value, ok := findName(s.constants, typed); ok {
		return number(value)
	}
	if s.hasY && lower == "y" {
		return &node{kind: xNode, index: 1}
	}
	if value, ok := mathematics[lower]; ok {
		return number(value)
	}
	if alias, ok := aliases[lower]; ok {
		lower = alias
	}
	if op, ok := functions[lower]; ok {
		return &node{kind: callNode, op: op}
	}
	return nil
}

// findName looks a name up as it is, or failing that in any case.
func findName(values map[string]float64, typed string) (float64, bool) {
	if value, ok := values[typed]; ok {
		return value, true
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if strings.EqualFold(plain(name), plain(typed)) {
			return values[name], true
		}
	}
	return 0, false
}

// namesY reports whether a formula writes a point of the plane as x, y. A dial named y wins.
func (s scope) namesY(text string) bool {
	_, dial := findName(s.constants, "y")
	return s.dim == 2 && s.variables == nil && !dial && loneY.MatchString(text) && !numbered.MatchString(text)
}

// firstName returns the first factor of a word made only of variables, and
// any other word whole. A word before a bracket is taken for a function.
func (s scope) firstName(word string, called bool) string {
	const longestProduct = 32 // bytes; each factor rereads the word
	if called || s.variables != nil || len(word) > longestProduct || s.lookUp(word) != nil {
		return word
	}
	for rest := word; rest != ""; {
		next := factor.FindString(rest)
		if next == "" || strings.EqualFold(next, "y") && !s.hasY {
			return word
		}
		rest = rest[len(next):]
	}
	return factor.FindString(word)
}

// check refuses a known name that this formula may not use.
func (s scope) check(t token) *Error {
	n := t.node
	switch {
	case n.kind == callNode && !s.allows(n.op):
		return streamOnly(t)
	case n.kind == xNode && n.bare && s.dim > 1 && !s.sizing && !s.hasY:
		return errorAt(t.column, "x has %d coordinates here; write %s", s.dim, coordinates("x", s.dim))
	case n.kind == xNode && (n.index < 0 || n.index >= s.dim):
		return errorAt(t.column, "there is no %s; write %s", quote(t.text), coordinates("x", s.dim))
	case n.kind == zNode && s.width == 0:
		return errorAt(t.column, "there is no %s, as the rows are empty; add a stream or write a number", quote(t.text))
	case n.kind == zNode && (n.index < 0 || n.index >= s.width):
		return errorAt(t.column, "there is no %s in the row; write %s", quote(t.text), coordinates("z", s.width))
	}
	return nil
}

func (s scope) allows(op *operation) bool {
	return s.stream || op.dual != nil || s.variables != nil && op.draw == nil
}

func streamOnly(t token) *Error {
	return errorAt(t.column, "%s has no useful gradient; put it in the stream and write z in the loss", quote(t.text))
}

func coordinates(letter string, count int) string {
	switch {
	case count <= 1:
		return letter
	case count == 2:
		return fmt.Sprintf("%[1]s1 or %[1]s2", letter)
	}
	return fmt.Sprintf("%[1]s1 to %[1]s%d", letter, count)
}

// unknownName says what to write instead of a name.
func (s scope) unknownName(t token, called bool) *Error {
	typed := strings.ToLower(plain(t.text))
	var callable []string
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		if s.allows(functions[name]) {
			callable = append(callable, name)
		}
	}
	values := append([]string{"x", "z", "t", "pi", "e"}, slices.Sorted(maps.Keys(s.constants))...)
	if s.numbersOnly && !called {
		return errorAt(t.column, "%s is not a number; put in its value, as in 0.25, 1/3 or 2sqrt(2)", quote(t.text))
	}
	if s.variables != nil && !called {
		return errorAt(t.column, "%s is unknown; a step may use t, T, D, G, sigma and S, with * between two", quote(t.text))
	}
	noun, known := "name", values
	if called {
		noun, known = "function", callable
	}
	advice := "use one of " + quoteAll(known)
	if rewrite, ok := rewrites[typed]; ok {
		advice = "write " + rewrite
	} else if strings.Contains("yw", strings.TrimRight(typed, "0123456789_")) {
		advice = "write x (or x1, x2) for the point and z (or z1, z2, …) for the data"
	} else if first, rest := s.split(t.text); first != "" {
		advice = fmt.Sprintf("did you mean %s?", quote(first+"*"+rest))
	} else if near := nearest(typed, known); near != "" {
		advice = fmt.Sprintf("did you mean %s?", quote(near))
	}
	return errorAt(t.column, "unknown %s %s; %s", noun, quote(t.text), advice)
}

// rewrites spells familiar functions that the language lacks.
var rewrites = map[string]string{
	"pow": "a^b", "tan": "sin(x)/cos(x)", "relu": "max(0, x)", "norm": "sqrt(x1^2 + x2^2)",
	"log2": "log(x)/log(2)", "log10": "log(x)/log(10)", "sigmoid": "1/(1 + exp(-x))",
	"sinx": "sin(x)", "cosx": "cos(x)", "logx": "log(x)", "lnx": "log(x)",
}

// split finds a value and a name typed with no * between them.
func (s scope) split(word string) (first, rest string) {
	for i := range word {
		if n := s.lookUp(word[:i]); n != nil && n.kind != callNode && s.lookUp(word[i:]) != nil {
			return word[:i], word[i:]
		}
	}
	return "", ""
}

// nearest returns the known name fewest edits from a typed one, if any is close.
func nearest(typed string, known []string) string {
	best, fewest := "", min(3, len([]rune(typed)))
	for _, name := range known {
		if edits := levenshtein.ComputeDistance(typed, name); edits < fewest && edits < len(name) {
			best, fewest = name, edits
		}
	}
	return best
}

// quoteAll lists names, escaped because a scenario file chooses some of them.
func quoteAll(names []string) string { return fmt.Sprintf("%q", strings.Join(names, " ")) }
