package translator

import (
	"slices"

	"bfgp/internal/files/format"
	"bfgp/pointers"
)

// The functions that PDDL gives a meaning.
const (
	totalCost = "total-cost"
	totalTime = "total-time"
)

// metric reads the body of a :metric.
func (r *resolver) metric(s *scanner, in *pointers.Instance) *pointers.Metric {
	const directions = "minimize or maximize"
	direction := s.name(directions)
	if !direction.is("minimize") && !direction.is("maximize") {
		s.unexpected(direction, directions)
	}
	measure := s.form(0)
	s.finish(`")"`)
	r.inMetric = true
	value := r.expr(measure)
	r.inMetric = false
	for atom := range value.Atoms() {
		if neverDefined(in, atom) {
			r.fail(measure.word, "the metric reads %s, which has no initial value", format.Atom(in, nil, atom, nil))
		}
	}
	return &pointers.Metric{Value: value, Maximize: direction.is("maximize")}
}

// impliedMetric is for a problem that has no :metric. A total-cost that is part
// of the state is still what a plan costs, and only a metric can say so.
func (r *resolver) impliedMetric(in *pointers.Instance) *pointers.Metric {
	id, declared := r.functions.find(totalCost)
	if !declared || r.domain.ZeroDefault {
		return nil
	}
	fn := r.domain.Functions[id]
	if fn.Kind != pointers.Number || len(fn.Params) > 0 || in.Init[id].Len == 0 {
		return nil
	}
	return &pointers.Metric{Value: pointers.Expr{Op: pointers.Fluent, Atom: groundAtom(pointers.FuncID(id), nil)}}
}

// neverDefined reports whether a number has no value at first, and no action assigns its function.
func neverDefined(in *pointers.Instance, atom pointers.Atom) bool {
	d := in.Domain
	if d.ZeroDefault || d.Functions[atom.Func].Kind == pointers.Cost || isListed(&in.Init[atom.Func], atom) {
		return false
	}
	assigns := func(e pointers.Effect) bool { return e.Op == pointers.Assign && e.Atom.Func == atom.Func }
	return !slices.ContainsFunc(d.Schemas, func(s pointers.Schema) bool { return slices.ContainsFunc(s.Effects, assigns) })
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
