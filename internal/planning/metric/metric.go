// Package metric reads a problem's metric as a sum over the steps of a plan, for
// the planners and for travel.
package metric

import (
	"slices"

	"bfgp/internal/number"
	"bfgp/pointers"
)

// Prices is a metric as a sum over steps: each adds PerStep, and what it adds to each
// term's atom times the term's weight. All are codes, negated if the metric is maximized.
type Prices struct {
	Additive bool // if not, the other fields make each step cost 1
	PerStep  int64
	Terms    [][]Term // by FuncID
}

// Term is one place at which the metric reads a changing number.
type Term struct {
	Args   []int // objects
	Weight int64
}

// Read finds a problem's prices. It gives evaluate only expressions that never change.
func Read(in *pointers.Instance, numbers *number.System, evaluate func(*pointers.Expr) (code int64, defined bool)) Prices {
	metric, functions := in.Objective(), len(in.Domain.Functions)
	sign := numbers.One()
	if metric.Maximize {
		sign = -sign
	}
	r := reader{Prices{Additive: true, Terms: make([][]Term, functions)}, in.Domain, numbers, evaluate}
	if !r.add(&metric.Value, sign) {
		return Prices{PerStep: numbers.One(), Terms: make([][]Term, functions)}
	}
	return r.Prices
}

type reader struct {
	Prices
	domain   *pointers.Domain
	numbers  *number.System
	evaluate func(*pointers.Expr) (int64, bool)
}

// add adds a multiple of an expression to the prices. It reports false unless
// that is linear in total-time and in numbers that are only increased and decreased.
func (r *reader) add(e *pointers.Expr, weight int64) (linear bool) {
	switch {
	case r.constant(e):
		return true
	case e.Op == pointers.Length:
		r.PerStep, linear = r.numbers.Apply(pointers.Plus, r.PerStep, weight)
		return linear
	case e.Op == pointers.Fluent:
		term := Term{Weight: weight}
		for _, arg := range e.Atom.Args {
			term.Args = append(term.Args, int(arg.Object()))
		}
		r.Terms[e.Atom.Func] = append(r.Terms[e.Atom.Func], term)
		return !Replaced(r.domain, e.Atom.Func)
	case e.Op == pointers.Plus:
		return r.add(&e.Args[0], weight) && r.add(&e.Args[1], weight)
	case e.Op == pointers.Minus:
		opposite, _ := r.numbers.Apply(pointers.Minus, 0, weight)
		return r.add(&e.Args[0], weight) && r.add(&e.Args[1], opposite)
	case r.constant(&e.Args[1]):
		return r.addScaled(&e.Args[0], weight, e.Op, &e.Args[1])
	default:
		return e.Op == pointers.Times && r.constant(&e.Args[0]) && r.addScaled(&e.Args[1], weight, e.Op, &e.Args[0])
	}
}

func (r *reader) addScaled(e *pointers.Expr, weight int64, op pointers.ExprOp, constant *pointers.Expr) (linear bool) {
	factor, defined := r.evaluate(constant)
	if !defined {
		return false
	}
	product, fits := r.numbers.Apply(op, weight, factor)
	return fits && product != number.Undefined && r.add(e, product)
}

// constant reports whether a part of the metric has one value in all states.
func (r *reader) constant(e *pointers.Expr) bool {
	if e.Op == pointers.Fluent {
		return r.domain.Static(e.Atom.Func)
	}
	return e.Op != pointers.Length && !slices.ContainsFunc(e.Args, func(arg pointers.Expr) bool { return !r.constant(&arg) })
}

// Replaced reports whether some action assigns or scales f.
func Replaced(d *pointers.Domain, f pointers.FuncID) bool {
	return slices.ContainsFunc(d.Schemas, func(schema pointers.Schema) bool {
		return slices.ContainsFunc(schema.Effects, func(e pointers.Effect) bool {
			return e.Atom.Func == f && (e.Op == pointers.Assign || e.Op == pointers.Scale)
		})
	})
}
