package translator

import (
	"slices"

	"bfgp/internal/files/format"
	"bfgp/internal/files/source"
	"bfgp/pointers"
)

// metric reads the body of a :metric. Each number in it must have an initial
// value, so that every plan has a cost.
func (r *resolver) metric(s *scanner, in *pointers.Instance) *pointers.Metric {
	const directions = "minimize or maximize"
	direction := s.name(directions)
	if !direction.is("minimize") && !direction.is("maximize") {
		s.unexpected(direction, directions)
	}
	measure := s.form(0)
	s.finish(`")"`)
	return &pointers.Metric{Value: r.measure(measure, in), Maximize: direction.is("maximize")}
}

// measure is expr for a metric, which alone can read total-cost and total-time.
func (r *resolver) measure(f form, in *pointers.Instance) pointers.Expr {
	if head := f.head(); head == "+" || head == "-" || head == "*" {
		return r.combined(f, in)
	}
	if f.is("total-time") || len(f.items) == 1 && f.items[0].is("total-time") {
		return pointers.Expr{Op: pointers.Length}
	}
	if f.isNumber() {
		return r.expr(f)
	}
	if id, _ := r.function(f, "function"); r.domain.Functions[id].Kind == pointers.Cost {
		return pointers.Expr{Op: pointers.Fluent, Atom: r.atom(id, f)}
	}
	e := r.expr(f)
	if !r.domain.ZeroDefault && !isListed(&in.Init[e.Atom.Func], e.Atom) {
		r.fail(f.word, "the metric reads %s, which has no initial value", format.Atom(in, nil, e.Atom, nil))
	}
	return e
}

// combined resolves an operator of a metric and its operands.
func (r *resolver) combined(f form, in *pointers.Instance) pointers.Expr {
	op := map[string]pointers.ExprOp{"+": pointers.Plus, "-": pointers.Minus, "*": pointers.Times}[f.head()]
	var e pointers.Expr // a lone operand of "-" is taken from 0
	operands := f.items[1:]
	if op != pointers.Minus || len(operands) != 1 {
		if op == pointers.Minus || len(operands) < 2 {
			r.operands(f, 2)
		}
		e, operands = r.measure(operands[0], in), operands[1:]
	}
	if len(operands) >= source.MaxDepth {
		r.fail(f.word, "this operator has more than the limit of %d operands", source.MaxDepth)
	}
	for _, operand := range operands {
		e = pointers.Expr{Op: op, Args: []pointers.Expr{e, r.measure(operand, in)}}
	}
	return e
}

func isListed(facts *pointers.Facts, atom pointers.Atom) bool {
	for i := range facts.Len {
		args, _ := facts.Row(i)
		if slices.EqualFunc(args, atom.Args, func(o pointers.ObjectID, t pointers.Term) bool { return o == t.Object() }) {
			return true
		}
	}
	return false
}
