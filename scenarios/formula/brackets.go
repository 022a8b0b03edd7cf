package formula

var partners = map[string]string{"(": ")", "[": "]", "|": "|"}

func (p *parser) open(g group) *Error {
	t := g.opener
	if len(p.groups) > MaxDepth {
		return errorAt(t.column, "brackets nest more than %d deep; simplify the formula", MaxDepth)
	}
	p.groups = append(p.groups, g)
	return nil
}

func (p *parser) close(t token) *Error {
	g := p.top()
	if len(p.groups) == 1 {
		return errorAt(t.column, "this %s closes nothing; remove it or open a bracket before it", quote(t.text))
	}
	if partners[g.opener.text] != t.text {
		return unclosed(g.opener)
	}
	err := p.reduce(0)
	values, function := g.values, g.function
	if err == nil && t.kind == barToken {
		values[0], err = p.apply(functions["abs"], g.opener.column, values[0])
	}
	if err != nil {
		return err
	}
	p.groups = p.groups[:len(p.groups)-1]
	if function != nil {
		return p.pushCall(function, values...)
	}
	p.push(values[0])
	return nil
}

func unclosed(opener token) *Error {
	if opener.kind == barToken {
		return errorAt(opener.column, `this "|" has no partner; add one, or write abs(…)`)
	}
	return errorAt(opener.column, "this %q is never closed; add %q", opener.text, partners[opener.text])
}

// barCloses reports whether the current bar, which follows a value, ends an
// absolute value. It does if one is open, except in the likes of |2|x| - 1|,
// where a value follows it and the next bar looks like the end of that value.
func (p *parser) barCloses() bool {
	if p.top().opener.kind != barToken {
		return false
	}
	if !p.peek(1).startsValue() {
		return true
	}
	for i, depth := 1, 0; depth >= 0 && p.peek(i).kind != endToken; i++ {
		switch kind := p.peek(i).kind; {
		case kind == openToken:
			depth++
		case kind == closeToken:
			depth--
		case kind == barToken && depth == 0:
			before := p.peek(i - 1).kind
			return before == operatorToken || before == commaToken || before == functionToken || p.peek(i+1).startsValue()
		}
	}
	return true
}
