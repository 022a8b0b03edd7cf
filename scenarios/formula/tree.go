package formula

import (
	"slices"

	"ogdlab/sim/vec"
)

type nodeKind int

const (
	numberNode nodeKind = iota
	xNode
	zNode
	roundNode
	callNode
)

// node is a formula or a part of one.
type node struct {
	kind   nodeKind
	column int
	value  float64    // of a number
	index  int        // of a coordinate, from 0
	bare   bool       // a coordinate typed with no index
	op     *operation // of a call
	a, b   *node      // its arguments; one that op does not take is the number 0
}

func number(value float64) *node { return &node{kind: numberNode, value: value} }

// mentions returns the leaves of one kind, from left to right.
func (n *node) mentions(kind nodeKind) []*node {
	switch n.kind {
	case kind:
		return []*node{n}
	case callNode:
		return append(n.a.mentions(kind), n.b.mentions(kind)...)
	}
	return nil
}

func (n *node) isDraw() bool { return n.kind == callNode && n.op.draw != nil }

// apply makes the node for op of some arguments, nesting max(a, b, c) as max(max(a, b), c).
func (s scope) apply(op *operation, column int, args ...*node) (*node, *Error) {
	args = slices.Clip(args)
	if len(args) == 0 && op.standard {
		args = []*node{number(0), number(1)}
	}
	if len(args) < op.arity || len(args) > op.arity && !op.variadic {
		return nil, errorAt(column, "wrong number of arguments; write %s, with a point in any decimal", op.usage)
	}
	for len(args) < 2 {
		args = append(args, number(0))
	}
	result := args[0]
	for _, arg := range args[1:] {
		var err *Error
		result, err = s.fold(&node{kind: callNode, column: column, op: op, a: result, b: arg})
		if err != nil {
			return nil, err
		}
	}
	return result, nil
}

// fold works out a call of plain numbers once, and refuses it if it is undefined.
func (s scope) fold(call *node) (*node, *Error) {
	if call.a.kind != numberNode || call.b.kind != numberNode || s.sizing {
		return call, nil
	}
	if call.isDraw() {
		if !vec.Finite(call.op.draw(0.5, call.a.value, call.b.value)) {
			return nil, errorAt(call.column, "this draw is undefined; write %s", call.op.usage)
		}
		return call, nil
	}
	value := call.op.value(call.a.value, call.b.value)
	if !vec.Finite(value) {
		return nil, errorAt(call.column,
			"this is undefined or too large in every round; check its numbers against %s", call.op.usage)
	}
	return number(value), nil
}
