package formula

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type tokenKind int

const (
	numberToken tokenKind = iota
	nameToken
	functionToken
	operatorToken
	superscriptToken
	openToken
	closeToken
	barToken
	commaToken
	endToken
)

type token struct {
	kind   tokenKind
	text   string // in its plain spelling
	column int
	spaced bool  // white space comes before it
	node   *node // the meaning of a number, superscript, name or function
}

func (t token) startsValue() bool {
	return t.kind == numberToken || t.kind == nameToken || t.kind == functionToken || t.kind == openToken
}

var (
	// heading matches the likes of "f(x) =", "f_t(x1, x2) =" and "z2 =".
	heading = regexp.MustCompile(`^[\s\pZ]*(?i:loss|[fglyzℓ𝑓])[\d_tₜ₀-₉]*[\s\pZ]*(\([\pL\pN\pZ_,;]*\))?[\s\pZ]*:?=`)
	// library matches the prefix of np.sin or Math.PI.
	library     = regexp.MustCompile(`^(?i:(np|numpy|jnp|torch|math)\.(random\.)?)`)
	numeral     = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][-−+]?\d+)?`)
	word        = regexp.MustCompile(`^[\p{Ll}\p{Lu}][\p{Ll}\p{Lu}\d_₀-₉ₜ]*`)
	superscript = regexp.MustCompile(`^⁻?[⁰¹²³⁴-⁹]+`)
)

// symbols lists longer spellings before their prefixes.
var symbols = []struct {
	kind      tokenKind
	plain     string
	spellings []string
}{
	{operatorToken, "^", []string{"^", "**"}},
	{operatorToken, "*", []string{"*", "·", "⋅", "∙", "×", "∗"}},
	{operatorToken, "/", []string{"/", "÷", "∕", "⁄"}},
	{operatorToken, "+", []string{"+"}},
	{operatorToken, "-", []string{"-", "−", "–", "‐", "‑"}},
	{operatorToken, "<=", []string{"<=", "≤"}},
	{operatorToken, ">=", []string{">=", "≥"}},
	{operatorToken, "<", []string{"<"}},
	{operatorToken, ">", []string{">"}},
	{openToken, "(", []string{"("}},
	{openToken, "[", []string{"["}},
	{closeToken, ")", []string{")"}},
	{closeToken, "]", []string{"]"}},
	{barToken, "|", []string{"|", "∣"}},
	{commaToken, ",", []string{","}},
	{functionToken, "√", []string{"√"}},
	{nameToken, "pi", []string{"π"}},
	{numberToken, "0.5", []string{"½"}},
	{numberToken, "0.25", []string{"¼"}},
	{numberToken, "0.75", []string{"¾"}},
}

// scan splits text into tokens, of which the last is an endToken.
func (s scope) scan(text string) ([]token, *Error) {
	if len(text) > utf8.UTFMax*MaxLength || utf8.RuneCountInString(text) > MaxLength {
		return nil, errorAt(MaxLength+1, "the formula is over %d characters long; shorten it", MaxLength)
	}
	var tokens []token
	column := 1
	skip := func(bytes int) {
		column += utf8.RuneCountInString(text[:bytes])
		text = text[bytes:]
	}
	skip(len(heading.FindString(text)))
	for {
		space := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
		skip(space)
		skip(len(library.FindString(text)))
		if text == "" {
			return append(tokens, token{kind: endToken, column: column}), nil
		}
		next, size := s.firstToken(text)
		if size == 0 {
			return nil, strayCharacter(text, column)
		}
		next.column, next.spaced = column, space > 0
		skip(size)
		if err := s.resolve(&next, startsCall(text)); err != nil {
			return nil, err
		}
		tokens = append(tokens, next)
	}
}

// firstToken returns the token that starts text and its size in bytes, or 0 if there is none.
func (s scope) firstToken(text string) (token, int) {
	for _, symbol := range symbols {
		for _, spelling := range symbol.spellings {
			if strings.HasPrefix(text, spelling) {
				return token{kind: symbol.kind, text: symbol.plain}, len(spelling)
			}
		}
	}
	if typed := numeral.FindString(text); typed != "" {
		return token{kind: numberToken, text: typed}, len(typed)
	}
	if typed := superscript.FindString(text); typed != "" {
		return token{kind: superscriptToken, text: plain(typed)}, len(typed)
	}
	typed := word.FindString(text)
	typed = s.firstName(typed, startsCall(text[len(typed):]))
	return token{kind: nameToken, text: typed}, len(typed)
}

func startsCall(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "(") }

// plain respells subscripts, superscripts and mathematical italics as ordinary characters.
func plain(text string) string { return norm.NFKC.String(strings.ReplaceAll(text, "ₜ", "_t")) }

// resolve gives a token its meaning.
func (s scope) resolve(t *token, called bool) *Error {
	switch t.kind {
	case numberToken, superscriptToken:
		value, err := strconv.ParseFloat(strings.ReplaceAll(t.text, "−", "-"), 64)
		if err != nil {
			return errorAt(t.column, "%s is too large; keep numbers below 1e308", quote(t.text))
		}
		t.node = number(value)
	case nameToken, functionToken:
		t.node = s.lookUp(t.text)
		if t.node == nil {
			return s.unknownName(*t, called)
		}
		if t.node.kind == callNode {
			t.kind = functionToken
		}
	default:
		return nil
	}
	t.node.column = t.column
	return s.check(*t)
}

func strayCharacter(text string, column int) *Error {
	stray, size := utf8.DecodeRuneInString(text)
	advice := "use numbers, names, brackets and + - * / ^"
	switch stray {
	case '\\', '$':
		advice = "LaTeX is not read, so write plain text such as (x - z)^2/2 or sqrt(x)"
	case '{', '}':
		advice = "LaTeX is not read, so write round brackets, as in e^(-x)"
	case '=':
		advice = "write only the right-hand side, and compare with < <= > >="
	case '%':
		advice = "write 0.05 for 5%, and mod(a, b) for a remainder"
	case ';':
		advice = "separate arguments with a comma, as in max(0, x)"
	case '.':
		advice = "write a number as 0.5 and a product as a*b"
	case '‖', '∥':
		advice = "write a norm as sqrt(x1^2 + x2^2)"
	case '⟨', 'ᵀ', '⊤':
		advice = "write an inner product as z1*x1 + z2*x2"
	}
	return errorAt(column, "%s cannot be used here; %s", quote(text[:size]), advice)
}
