package formula

import "strings"

// normaliser rewrites tokens in the strict notation of the parser, with every
// product and bar spelt out. It finds each mistake of syntax on the way, so
// that the message can speak of what was typed.
type normaliser struct {
	scope
	tokens     []token
	at         int // the token being read
	afterValue bool
	groups     []group // the whole formula, then each open bracket

	strict  strings.Builder
	origins map[int]token // by offset in strict
}

// group is the text inside a pair of brackets or bars.
type group struct {
	opener   token
	closing  string // what ends it in strict notation
	isCall   bool
	compared bool // holds a comparison

	// What the current term holds, which may make a product without * ambiguous.
	divided, raised bool

	spacedComma bool // holds a comma with a space after it
	tightComma  int  // the column of a comma between two digits
}

func (n *normaliser) top() *group { return &n.groups[len(n.groups)-1] }

// peek returns a token by its distance from the current one, or the end beyond either side.
func (n *normaliser) peek(distance int) token {
	if i := n.at + distance; i >= 0 && i < len(n.tokens) {
		return n.tokens[i]
	}
	return n.tokens[len(n.tokens)-1]
}

// write adds strict text. Every value and function is written as v, and found again by its offset.
func (n *normaliser) write(text string, origin token) {
	n.origins[n.strict.Len()] = origin
	n.strict.WriteString(text + " ")
}

func (n *normaliser) run() *Error {
	n.groups, n.origins = []group{{}}, map[int]token{}
	for ; n.at < len(n.tokens); n.at++ {
		read := n.beforeValue
		if n.afterValue {
			read = n.behindValue
		}
		if err := read(n.peek(0)); err != nil {
			return err
		}
	}
	return nil
}

// beforeValue reads a token where a value must start.
func (n *normaliser) beforeValue(t token) *Error {
	switch {
	case t.kind == numberToken || t.kind == nameToken:
		n.write("v", t)
		n.afterValue = true
	case t.kind == functionToken:
		return n.call(t)
	case t.kind == openToken || t.kind == barToken:
		return n.open(group{opener: t})
	case t.text == "-" || t.text == "+":
		n.write(t.text, t)
	case t.kind == closeToken && n.top().isCall && n.peek(-1).kind == openToken:
		return n.close(t)
	case t.kind == endToken && n.at == 0:
		return errorAt(t.column, "the formula is empty; write one such as (x - z)^2")
	case t.kind == endToken && n.peek(-1).kind == barToken:
		return unclosed(n.top().opener)
	case t.kind == endToken:
		return errorAt(n.peek(-1).column, "nothing follows %s; write a number or a name after it", quote(n.peek(-1).text))
	default:
		return errorAt(t.column, "a value is missing before %s; write a number or a name there", quote(t.text))
	}
	return nil
}

// behindValue reads a token that follows a complete value.
func (n *normaliser) behindValue(t token) *Error {
	switch {
	case t.kind == operatorToken || t.kind == superscriptToken:
		return n.operator(t)
	case t.kind == commaToken:
		return n.comma(t)
	case t.kind == closeToken || t.kind == barToken && n.barCloses():
		return n.close(t)
	case t.kind == endToken && len(n.groups) > 1:
		return unclosed(n.top().opener)
	case t.kind == endToken:
		return nil
	}
	return n.product(t)
}

func (n *normaliser) operator(t token) *Error {
	g := n.top()
	switch {
	case t.kind == superscriptToken:
		if n.peek(1).text == "^" || n.peek(1).kind == superscriptToken {
			return errorAt(t.column, "a power of a power is ambiguous; write (x^2)^3 or x^(2^3)")
		}
		n.write("^", t)
		n.write("v", t)
		return nil
	case t.text == "^":
		g.raised = true
	case t.text[0] != '<' && t.text[0] != '>':
		g.divided, g.raised = t.text == "/", false
	case !n.stream:
		return streamOnly(t)
	case g.compared:
		return errorAt(t.column, "comparisons do not chain; write (a < b)*(b < c)")
	default:
		g.compared, g.divided, g.raised = true, false, false
	}
	n.write(t.text, t)
	n.afterValue = false
	return nil
}

// product supplies the * between two values, unless readers would disagree on what is meant.
func (n *normaliser) product(t token) *Error {
	g, before := n.top(), n.peek(-1)
	switch {
	case t.kind == numberToken:
		return errorAt(t.column, "an operator is missing before %s; write one of + - * / ^", quote(t.text))
	case g.divided:
		return errorAt(t.column, "a product after / is ambiguous, as in 1/2x; write (1/2)x or 1/(2x)")
	case g.raised && !t.spaced && t.kind != openToken && t.kind != barToken:
		return errorAt(t.column, "a product after ^ is ambiguous, as in e^2x; write e^(2x) or e^2*x")
	case before.kind == nameToken && before.node.bare && t.kind == openToken && n.peek(2).kind == closeToken &&
		(n.peek(1).kind == numberToken || n.peek(1).text == "t"):
		return errorAt(t.column, "brackets do not pick a coordinate or a round; write x1 or z1, or * for a product")
	}
	g.raised, n.afterValue = false, false
	n.write("*", t)
	return n.beforeValue(t)
}

// call reads a function and the start of its arguments: f(…), f|…| or √x.
func (n *normaliser) call(function token) *Error {
	n.write("v", function)
	n.at++
	switch t := n.peek(0); {
	case t.kind == openToken:
		return n.open(group{opener: t, isCall: true})
	case t.kind == barToken:
		n.write("(", t)
		return n.open(group{opener: t, closing: ")"})
	case function.text == "√" && (t.kind == numberToken || t.kind == nameToken):
		if next := n.peek(1); next.startsValue() && !next.spaced || next.text == "^" || next.kind == superscriptToken {
			return errorAt(function.column, "it is unclear how far √ reaches; write brackets, as in √(2x)")
		}
		n.write("(", t)
		n.write("v )", t)
		n.afterValue = true
		return nil
	}
	return errorAt(function.column, "%s needs brackets straight after it; write %s", quote(function.text), function.node.op.usage)
}

func (n *normaliser) comma(t token) *Error {
	g, next := n.top(), n.peek(1)
	tight := n.peek(-1).kind == numberToken && next.kind == numberToken && !t.spaced && !next.spaced
	if tight {
		g.tightComma = t.column
	}
	g.spacedComma = g.spacedComma || next.spaced
	switch {
	case g.tightComma > 0 && (!g.isCall || g.spacedComma):
		return errorAt(g.tightComma, "this looks like a decimal comma; write 0.5 with a point, and a space between arguments")
	case !g.isCall:
		return errorAt(t.column, "a comma only separates arguments, as in max(0, x); write one value here")
	}
	g.compared, g.divided, g.raised, n.afterValue = false, false, false, false
	n.write(",", t)
	return nil
}
