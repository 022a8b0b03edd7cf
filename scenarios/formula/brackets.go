package formula

var partners = map[string]string{"(": ")", "[": "]", "|": "|"}

func (n *normaliser) open(g group) *Error {
	t := g.opener
	if len(n.groups) > MaxDepth {
		return errorAt(t.column, "brackets nest more than %d deep; simplify the formula", MaxDepth)
	}
	if t.kind == barToken {
		t.node = &node{kind: callNode, op: functions["abs"], column: t.column}
		n.write("v", t)
	}
	n.write("(", t)
	n.groups = append(n.groups, g)
	return nil
}

func (n *normaliser) close(t token) *Error {
	g := n.top()
	if len(n.groups) == 1 {
		return errorAt(t.column, "this %s closes nothing; remove it or open a bracket before it", quote(t.text))
	}
	if partners[g.opener.text] != t.text {
		return unclosed(g.opener)
	}
	n.write(")"+g.closing, t)
	n.groups = n.groups[:len(n.groups)-1]
	n.afterValue = true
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
func (n *normaliser) barCloses() bool {
	if n.top().opener.kind != barToken {
		return false
	}
	if !n.peek(1).startsValue() {
		return true
	}
	for i, depth := 1, 0; depth >= 0 && n.peek(i).kind != endToken; i++ {
		switch kind := n.peek(i).kind; {
		case kind == openToken:
			depth++
		case kind == closeToken:
			depth--
		case kind == barToken && depth == 0:
			before := n.peek(i - 1).kind
			return before == operatorToken || before == commaToken || before == functionToken || n.peek(i+1).startsValue()
		}
	}
	return true
}
