package formula

// parser turns tokens into a tree by operator precedence. It supplies each
// product that was left out, and names each mistake in terms of what was typed.
type parser struct {
	scope
	tokens     []token
	at         int // the token being read
	afterValue bool
	groups     []group // the whole formula, then each open bracket
}

// waiting is an operator whose right side is not yet complete.
type waiting struct {
	op            *operation
	binds, column int
}

// How tightly each operator binds. A sign binds less than a power, so -x^2 is -(x^2).
const (
	bindsAsComparison = iota + 1
	bindsAsSum
	bindsAsProduct
	bindsAsSign
	bindsAsPower
)

var binding = map[string]int{
	"<": bindsAsComparison, "<=": bindsAsComparison, ">": bindsAsComparison, ">=": bindsAsComparison,
	"+": bindsAsSum, "-": bindsAsSum, "*": bindsAsProduct, "/": bindsAsProduct, "^": bindsAsPower,
}

func (s scope) parse(text string) (*node, *Error) {
	s.hasY = s.namesY(text)
	tokens, err := s.scan(text)
	if err != nil {
		return nil, err
	}
	p := parser{scope: s, tokens: tokens, groups: []group{{}}}
	for ; p.at < len(p.tokens); p.at++ {
		read := p.beforeValue
		if p.afterValue {
			read = p.behindValue
		}
		if err := read(p.peek(0)); err != nil {
			return nil, err
		}
	}
	if err := p.reduce(0); err != nil {
		return nil, err
	}
	return p.top().values[0], nil
}

// group is the text inside a pair of brackets or bars.
type group struct {
	opener    token
	function  *node   // that takes the group's value, if any
	values    []*node // finished arguments, and then the operands of the operators
	operators []waiting
	isCall    bool
	compared  bool // holds a comparison

	// What the current term holds, which may make a product without * ambiguous.
	divided, raised bool

	spacedComma bool // holds a comma with a space after it
	tightComma  int  // the column of a comma between two digits
}

func (p *parser) top() *group { return &p.groups[len(p.groups)-1] }

// peek returns a token by its distance from the current one, or the end beyond either side.
func (p *parser) peek(distance int) token {
	if i := p.at + distance; i >= 0 && i < len(p.tokens) {
		return p.tokens[i]
	}
	return p.tokens[len(p.tokens)-1]
}

// push takes a complete value.
func (p *parser) push(value *node) {
	p.top().values = append(p.top().values, value)
	p.afterValue = true
}

// pushCall takes the value of a function of some arguments.
func (p *parser) pushCall(function *node, args ...*node) *Error {
	value, err := p.apply(function.op, function.column, args...)
	p.push(value)
	return err
}

// reduce applies the waiting operators that bind at least as tightly as given.
func (p *parser) reduce(binds int) *Error {
	g := p.top()
	for len(g.operators) > 0 && g.operators[len(g.operators)-1].binds >= binds {
		last := g.operators[len(g.operators)-1]
		first := len(g.values) - last.op.arity
		value, err := p.apply(last.op, last.column, g.values[first:]...)
		if err != nil {
			return err
		}
		g.operators = g.operators[:len(g.operators)-1]
		g.values = append(g.values[:first], value)
	}
	return nil
}

// infix takes an operator between two values. Powers group to the right, and the others to the left.
func (p *parser) infix(symbol string, column int) (err *Error) {
	if symbol != "^" {
		err = p.reduce(binding[symbol])
	}
	p.top().operators = append(p.top().operators, waiting{operators[symbol], binding[symbol], column})
	p.afterValue = false
	return err
}

// beforeValue reads a token where a value must start.
func (p *parser) beforeValue(t token) *Error {
	switch {
	case t.kind == numberToken || t.kind == nameToken:
		p.push(t.node)
	case t.kind == functionToken:
		return p.call(t)
	case t.kind == openToken || t.kind == barToken:
		return p.open(group{opener: t})
	case t.text == "+":
	case t.text == "-":
		p.top().operators = append(p.top().operators, waiting{negation, bindsAsSign, t.column})
	case t.kind == closeToken && p.top().isCall && p.peek(-1).kind == openToken:
		return p.close(t)
	case t.kind == endToken && p.at == 0:
		return errorAt(t.column, "the formula is empty; write one such as (x - z)^2")
	case t.kind == endToken && p.peek(-1).kind == barToken:
		return unclosed(p.top().opener)
	case t.kind == endToken:
		return errorAt(p.peek(-1).column, "nothing follows %s; write a number or a name after it", quote(p.peek(-1).text))
	default:
		return errorAt(t.column, "a value is missing before %s; write a number or a name there", quote(t.text))
	}
	return nil
}

// behindValue reads a token that follows a complete value.
func (p *parser) behindValue(t token) *Error {
	switch {
	case t.kind == operatorToken || t.kind == superscriptToken:
		return p.operator(t)
	case t.kind == commaToken:
		return p.comma(t)
	case t.kind == closeToken || t.kind == barToken && p.barCloses():
		return p.close(t)
	case t.kind == endToken && len(p.groups) > 1:
		return unclosed(p.top().opener)
	case t.kind == endToken:
		return nil
	}
	return p.product(t)
}

func (p *parser) operator(t token) *Error {
	g := p.top()
	switch {
	case t.kind == superscriptToken:
		if p.peek(1).text == "^" || p.peek(1).kind == superscriptToken {
			return errorAt(t.column, "a power of a power is ambiguous; write (x^2)^3 or x^(2^3)")
		}
		err := p.infix("^", t.column)
		p.push(t.node)
		return err
	case t.text == "^":
		g.raised = true
	case t.text[0] != '<' && t.text[0] != '>':
		g.divided, g.raised = t.text == "/", false
	case !p.stream && p.variables == nil:
		return streamOnly(t)
	case g.compared:
		return errorAt(t.column, "comparisons do not chain; write (a < b)*(b < c)")
	default:
		g.compared = true
		g.divided = false
		g.raised = false
	}
	return p.infix(t.text, t.column)
}

// product supplies the * between two values, unless readers would disagree on what is meant.
func (p *parser) product(t token) *Error {
	g, before := p.top(), p.peek(-1)
	switch {
	case t.kind == numberToken:
		return errorAt(t.column, "an operator is missing before %s; write one of + - * / ^", quote(t.text))
	case g.divided:
		return errorAt(t.column, "a product after / is ambiguous, as in 1/2x; write (1/2)x or 1/(2x)")
	case g.raised && !t.spaced && t.kind != openToken && t.kind != barToken:
		return errorAt(t.column, "a product after ^ is ambiguous, as in e^2x; write e^(2x) or e^2*x")
	case before.kind == nameToken && before.node.bare && t.kind == openToken && p.peek(2).kind == closeToken &&
		(p.peek(1).kind == numberToken || p.peek(1).text == "t"):
		return errorAt(t.column, "brackets do not pick a coordinate or a round; write x1 or z1, or * for a product")
	}
	g.raised = false
	if err := p.infix("*", t.column); err != nil {
		return err
	}
	return p.beforeValue(t)
}

// call reads a function and the start of its arguments: f(…), f|…| or √x.
func (p *parser) call(function token) *Error {
	p.at++
	switch t := p.peek(0); {
	case t.kind == openToken:
		return p.open(group{opener: t, function: function.node, isCall: true})
	case t.kind == barToken:
		return p.open(group{opener: t, function: function.node})
	case function.text == "√" && (t.kind == numberToken || t.kind == nameToken):
		if next := p.peek(1); next.startsValue() && !next.spaced || next.text == "^" || next.kind == superscriptToken {
			return errorAt(function.column, "it is unclear how far √ reaches; write brackets, as in √(2x)")
		}
		return p.pushCall(function.node, t.node)
	}
	return errorAt(function.column, "%s needs brackets straight after it; write %s",
		quote(function.text), function.node.op.usage)
}

func (p *parser) comma(t token) *Error {
	g, next := p.top(), p.peek(1)
	tight := p.peek(-1).kind == numberToken && next.kind == numberToken && !t.spaced && !next.spaced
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
	g.compared = false
	g.divided = false
	g.raised = false
	p.afterValue = false
	return p.reduce(0)
}
