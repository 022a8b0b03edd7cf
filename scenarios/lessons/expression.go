package lessons

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/file"
	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/vec"
)

// borrowed are the expression language's own functions that a lesson may use.
var borrowed = []string{"abs", "min", "max", "sum", "map", "all", "any", "count", "round", "int"}

// value is a vector as expressions see it: in one dimension, a number.
func value(v []float64) any {
	if len(v) == 1 {
		return v[0]
	}
	return v
}

// vector reads a number, or a list of them.
func vector(v any) (all []float64, err error) {
	switch v := v.(type) {
	case int:
		all = []float64{float64(v)}
	case float64:
		all = []float64{v}
	case []float64:
		all = v
	case []any:
		for _, item := range v {
			part, err := vector(item)
			if err != nil {
				return nil, err
			}
			all = append(all, part...)
		}
	}
	if len(all) == 0 || slices.ContainsFunc(all, func(x float64) bool { return !vec.Finite(x) }) {
		return nil, errors.New("it is not a finite number or a point")
	}
	return all, nil
}

func ofNumber(f func(float64) float64) function {
	return func(args ...any) (any, error) {
		x, err := vector(args)
		if err != nil || len(x) != 1 {
			return nil, errors.New("it takes one finite number")
		}
		return f(x[0]), nil
	}
}

func ofPair[T any](f func(a, b []float64) T) function {
	return func(args ...any) (any, error) {
		if len(args) == 2 {
			a, _ := vector(args[0])
			if b, _ := vector(args[1]); a != nil && len(a) == len(b) {
				return f(a, b), nil
			}
		}
		return nil, errors.New("it takes two finite numbers, or two points of the same dimension")
	}
}

func scaled(args ...any) (any, error) {
	all, _ := vector(args)
	if len(args) != 2 || len(all) < 2 {
		return nil, errors.New("it takes a finite number and a point")
	}
	return value(floats.ScaleTo(make([]float64, len(all)-1), all[0], all[1:])), nil
}

// arithmetic returns the functions that need no game.
func arithmetic() map[string]function {
	return map[string]function{
		"sqrt": ofNumber(math.Sqrt), "ln": ofNumber(math.Log), "exp": ofNumber(math.Exp),
		"sin": ofNumber(math.Sin), "cos": ofNumber(math.Cos),
		"plus":     ofPair(func(a, b []float64) any { return value(floats.AddTo(make([]float64, len(a)), a, b)) }),
		"minus":    ofPair(func(a, b []float64) any { return value(floats.SubTo(make([]float64, len(a)), a, b)) }),
		"times":    scaled,
		"dot":      ofPair(floats.Dot),
		"distance": ofPair(func(a, b []float64) float64 { return floats.Distance(a, b, 2) }),
		"near":     ofPair(func(a, b []float64) bool { return floats.EqualApprox(a, b, 1e-6) }),
	}
}

func run(source string, constants map[string]any, functions map[string]function) (result any, err error) {
	options := []expr.Option{expr.Env(constants), expr.DisableAllBuiltins()}
	for _, name := range borrowed {
		options = append(options, expr.EnableBuiltin(name))
	}
	for name, f := range functions {
		if !strings.Contains(source, name) { // each function on offer slows compiling
			continue
		}
		options = append(options, expr.Function(name, func(args ...any) (any, error) {
			result, err := f(args...)
			if err != nil {
				return nil, fmt.Errorf("%s(): %w", name, err)
			}
			return result, nil
		}))
	}
	program, err := expr.Compile(source, options...)
	if err == nil {
		result, err = expr.Run(program, constants)
	}
	if located, ok := errors.AsType[*file.Error](err); ok {
		err = errors.New(located.Message)
	}
	return result, err
}

func (e *engine) functions() map[string]function {
	functions := e.facts()
	maps.Copy(functions, arithmetic())
	return functions
}

// evaluate works an expression out, and hands the result to read.
func evaluate[T any](e *engine, source string, read func(any) (T, error)) (answer T, err error) {
	result, err := run(source, e.constants(), e.functions())
	if err == nil {
		answer, err = read(result)
	}
	if err != nil {
		err = fmt.Errorf("in %.200q: %w", source, err)
	}
	return answer, err
}

func truth(v any) (bool, error) {
	holds, ok := v.(bool)
	if !ok {
		return false, errors.New("it must be true or false, as in regret() < 10")
	}
	return holds, nil
}
