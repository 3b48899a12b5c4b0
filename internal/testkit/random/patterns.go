package random

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/internal/query/pattern"
	"bfgp/pointers"
	"bfgp/ram"
)

// Numbers lists all that goals and patterns hold, the whole ones first. They are few, so that many match.
func Numbers() []pointers.Decimal {
	return []pointers.Decimal{{Digits: -1}, {Digits: 2}, {Digits: 15, Places: 1}, {Digits: -1234567, Places: 7}}
}

// WithPatterns adds goal patterns and decimals to the listings and trees, and to the
// instances conjuncts that match those patterns. Half of the instances are then
// fractional. The domain must have a number and a predicate.
func (r *Inputs) WithPatterns() *Inputs {
	const kinds, mostVariables = 3, 3
	for len(r.patterns) < kinds {
		form := r.comparison()
		if r.OneIn(3) {
			form = pattern.Join(pattern.Or, form, r.condition())
		}
		form, _ = form.Abstracted()
		p, err := pattern.New(r.d, form)
		if err == nil && len(p.Params) <= mostVariables && r.wellTyped(p) {
			r.patterns = append(r.patterns, p)
		}
	}
	return r
}

// Patterns lists those that WithPatterns drew.
func (r *Inputs) Patterns() []*pattern.Pattern { return r.patterns }

func (r *Inputs) wellTyped(p *pattern.Pattern) bool {
	for atom := range p.Atoms() {
		for i, v := range atom.Args {
			if !r.d.IsA(p.Params[v], r.d.Functions[atom.Func].Params[i]) {
				return false
			}
		}
	}
	return true
}

func (r *Inputs) condition() pattern.Form {
	switch r.IntN(4) {
	case 0:
		return r.call(pointers.Predicate)
	case 1:
		return r.call(pointers.Predicate).Negated()
	case 2:
		return pattern.Join(pattern.And, r.call(pointers.Predicate), r.comparison())
	}
	return r.comparison()
}

func (r *Inputs) comparison() pattern.Form {
	if r.OneIn(4) {
		return pattern.Comparison(r.call(pointers.Number), pointers.Equal, pattern.Blank())
	}
	return pattern.Comparison(r.expression(2), pointers.Relation(1+r.IntN(6)), r.expression(1))
}

func (r *Inputs) expression(depth int) pattern.Form {
	switch roll := r.IntN(6 + 3*min(depth, 1)); {
	case roll < 1:
		return pattern.Literal(pick(r, Numbers()...))
	case roll < 2:
		return pattern.Blank()
	case roll < 6:
		return r.call(pointers.Number)
	}
	return pattern.Join(pick(r, pattern.Plus, pattern.Plus, pattern.Times, pattern.Minus, pattern.Divide), r.expression(depth-1), r.expression(depth-1))
}

func (r *Inputs) call(kind pointers.Kind) pattern.Form {
	f := r.IntN(len(r.d.Functions))
	for r.d.Functions[f].Kind != kind {
		f = r.IntN(len(r.d.Functions))
	}
	args := make([]pointers.Term, len(r.d.Functions[f].Params))
	for i := range args {
		args[i] = pointers.Var(r.IntN(3))
	}
	return pattern.Call(pointers.FuncID(f), args...)
}

// patternOperand turns some operands into patterns, and reports false for the others.
func (r *Inputs) patternOperand(scope []pointers.Term, views []ram.View) (o ram.Operand, ok bool) {
	if r.patterns == nil || !r.OneIn(3) {
		return o, false
	}
	o.Pattern = pick(r, r.patterns...)
	o.Args, ok = r.args(scope, o.Pattern.Params...)
	if !ok {
		return o, false
	}
	condition := slices.Contains(views, ram.Goal)
	number := slices.Contains(views, ram.State) && (!condition || slices.Contains(views, ram.Number))
	if number && o.Pattern.Blanks == 1 {
		o.View = ram.GoalNumber
		return syntax.Merged(r.d, o), true
	}
	o.View = ram.GoalForm
	return syntax.Merged(r.d, o), condition
}

// AddConjuncts adds to a goal up to so many instances of each pattern.
func (r *Inputs) AddConjuncts(in *pointers.Instance, most int, fractional bool) {
	numbers := Numbers()
	if !fractional {
		numbers = numbers[:2]
	}
	for _, p := range r.patterns {
		if slices.ContainsFunc(p.Params, func(t pointers.TypeID) bool { return len(in.Members(t)) == 0 }) {
			continue
		}
		for range r.IntN(most + 1) {
			objects := make([]pointers.ObjectID, len(p.Params))
			for i, t := range p.Params {
				objects[i] = pick(r, in.Members(t)...)
			}
			want(in, r.Spelled(p, objects, func() pointers.Decimal { return pick(r, numbers...) }))
		}
	}
}

// want adds a conjunct where the translator would.
func want(in *pointers.Instance, f pointers.Formula) {
	equates := f.Rel == pointers.Equal && f.Sides[0].Op == pointers.Fluent && f.Sides[1].Op == pointers.Literal
	if !equates {
		in.Goal.Rest.Subs = append(in.Goal.Rest.Subs, f)
		return
	}
	var objects []pointers.ObjectID
	for _, t := range f.Sides[0].Atom.Args {
		objects = append(objects, t.Object())
	}
	in.Goal.Wanted[f.Sides[0].Atom.Func].AppendNumber(f.Sides[1].Number(), objects...)
}

// Spelled writes a pattern as a conjunct, in a random spelling, with a number from blank for each "_".
func (r *Inputs) Spelled(p *pattern.Pattern, objects []pointers.ObjectID, blank func() pointers.Decimal) pointers.Formula {
	terms := make([]pointers.Term, len(objects))
	for i, o := range objects {
		terms[i] = pointers.Const(o)
	}
	return r.formula(p.Form.Over(terms), blank)
}

func (r *Inputs) formula(f pattern.Form, blank func() pointers.Decimal) pointers.Formula {
	switch f.Kind {
	case pattern.Atom:
		return pointers.Formula{Op: pointers.Holds, Atom: pointers.Atom{Func: f.Func, Args: f.Args()}}
	case pattern.Compare:
		a, b := r.expr(f.Parts[0], blank), r.expr(f.Parts[1], blank)
		if r.OneIn(2) {
			return pointers.Formula{Op: pointers.Compare, Rel: f.Rel, Sides: []pointers.Expr{a, b}}
		}
		turned := f.Rel&pointers.Equal | f.Rel&pointers.Less<<2 | f.Rel&pointers.Greater>>2
		return pointers.Formula{Op: pointers.Compare, Rel: turned, Sides: []pointers.Expr{b, a}}
	}
	out := pointers.Formula{Op: map[pattern.Kind]pointers.FormulaOp{pattern.Not: pointers.Not, pattern.And: pointers.And, pattern.Or: pointers.Or}[f.Kind]}
	for _, part := range f.Parts {
		out.Subs = slices.Insert(out.Subs, r.IntN(len(out.Subs)+1), r.formula(part, blank))
	}
	return out
}

func (r *Inputs) expr(f pattern.Form, blank func() pointers.Decimal) pointers.Expr {
	switch f.Kind {
	case pattern.Any:
		return r.expr(pattern.Literal(blank()), nil)
	case pattern.Number:
		return pointers.Expr{Value: f.Number.Digits, Places: f.Number.Places}
	case pattern.Atom:
		return pointers.Expr{Op: pointers.Fluent, Atom: pointers.Atom{Func: f.Func, Args: f.Args()}}
	}
	op := map[pattern.Kind]pointers.ExprOp{pattern.Plus: pointers.Plus, pattern.Times: pointers.Times, pattern.Minus: pointers.Minus, pattern.Divide: pointers.Divide}[f.Kind]
	e := r.expr(f.Parts[0], blank)
	for _, part := range f.Parts[1:] {
		e = pointers.Expr{Op: op, Args: []pointers.Expr{e, r.expr(part, blank)}}
		if (op == pointers.Plus || op == pointers.Times) && r.OneIn(2) {
			slices.Reverse(e.Args)
		}
	}
	return e
}
