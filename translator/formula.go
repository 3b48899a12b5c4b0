package translator

import (
	"slices"
	"strings"

	"bfgp/internal/files/source"
	"bfgp/pointers"
)

// operands returns the items of a list after its operator, which takes n.
func (r *resolver) operands(f form, n int) []form {
	if len(f.items)-1 != n {
		r.refuseDecimalComma(f)
		r.fail(f.word, "%s", wrongArity(f.items[0].text, n, len(f.items)-1))
	}
	return f.items[1:]
}

// formula resolves a PDDL condition, or its negation, to negation normal form.
func (r *resolver) formula(f form, positive bool) pointers.Formula {
	if f.isList() && len(f.items) == 0 {
		return junction(positive)
	}
	switch head := f.head(); head {
	case "and", "or":
		out := junction((head == "and") == positive)
		out.Subs = slices.Grow(out.Subs, len(f.items)-1)
		for _, item := range f.items[1:] {
			join(&out, r.formula(item, positive))
		}
		return out
	case "not":
		return r.formula(r.operands(f, 1)[0], !positive)
	case "imply":
		out, sides := junction(!positive), r.operands(f, 2)
		join(&out, r.formula(sides[0], !positive))
		join(&out, r.formula(sides[1], positive))
		return out
	case "forall", "exists":
		out := pointers.Formula{Op: pointers.Exists}
		if (head == "forall") == positive {
			out.Op = pointers.Forall
		}
		r.quantify(f, func(vars []pointers.Term, body form) {
			out.Terms, out.Subs = vars, []pointers.Formula{r.formula(body, positive)}
		})
		return out
	case "=", "<", "<=", ">", ">=":
		return r.comparison(f, positive)
	case "when":
		r.fail(f.items[0].word, `"when" belongs in an effect; in a condition, write (imply A B)`)
	case "assign", "increase", "decrease", "scale-up", scaleDown:
		if _, declared := r.functions.find(head); !declared {
			r.fail(f.items[0].word, "%s belongs in an effect, not in a condition", f.items[0].word)
		}
	}
	return literal(pointers.Formula{Op: pointers.Holds, Atom: r.predicate(f)}, positive)
}

// junction is an empty conjunction, which is true, or an empty disjunction.
func junction(all bool) pointers.Formula {
	if all {
		return pointers.Formula{Op: pointers.And}
	}
	return pointers.Formula{Op: pointers.Or}
}

func join(junction *pointers.Formula, f pointers.Formula) {
	if f.Op == junction.Op {
		junction.Subs = append(junction.Subs, f.Subs...)
	} else {
		junction.Subs = append(junction.Subs, f)
	}
}

func literal(f pointers.Formula, positive bool) pointers.Formula {
	if positive {
		return f
	}
	return pointers.Formula{Op: pointers.Not, Subs: []pointers.Formula{f}}
}

// quantify resolves the body of (forall (VARIABLES) BODY) with the variables in scope.
func (r *resolver) quantify(f form, resolve func(vars []pointers.Term, body form)) {
	parts, outer := r.operands(f, 2), len(r.scope)
	s := &scanner{file: r.file, pos: parts[0].at}
	s.expect('(')
	resolve(r.declareVariables(s, true), parts[1])
	r.scope = r.scope[:outer]
}

func relationOf(operator string) (pointers.Relation, bool) {
	for rel := pointers.Less; rel <= pointers.GreaterEqual; rel++ {
		if rel.String() == operator {
			return rel, true
		}
	}
	return 0, false
}

func compare(left pointers.Expr, rel pointers.Relation, right pointers.Expr) pointers.Formula {
	return pointers.Formula{Op: pointers.Compare, Rel: rel, Sides: []pointers.Expr{left, right}}
}

func (r *resolver) comparison(f form, positive bool) pointers.Formula {
	sides := r.operands(f, 2)
	rel, _ := relationOf(f.head())
	if rel == pointers.Equal && r.isTerm(sides[0]) && r.isTerm(sides[1]) {
		return literal(pointers.Formula{Op: pointers.Same, Terms: []pointers.Term{r.term(sides[0]), r.term(sides[1])}}, positive)
	}
	if !positive {
		rel ^= pointers.Less | pointers.Equal | pointers.Greater
	}
	return compare(r.expr(sides[0]), rel, r.expr(sides[1]))
}

// isTerm tells an object from a number, and from a function written without parentheses.
func (r *resolver) isTerm(f form) bool {
	_, object := r.objectNames.find(f.text)
	_, function := r.functions.find(f.text)
	return object || !f.isList() && !f.isNumber() && !function
}

func (r *resolver) expr(f form) pointers.Expr {
	var op pointers.ExprOp
	switch f.head() {
	case "+":
		op = pointers.Plus
	case "-":
		op = pointers.Minus
	case "*":
		op = pointers.Times
	case "/":
		op = pointers.Divide
	default:
		return r.leaf(f)
	}
	r.refuseDecimalComma(f)
	operands := f.items[1:]
	switch {
	case op == pointers.Minus && len(operands) == 1:
		return pointers.Expr{Op: op, Args: []pointers.Expr{{}, r.expr(operands[0])}}
	case op == pointers.Minus || op == pointers.Divide || len(operands) < 2:
		r.operands(f, 2)
	case len(operands) > source.MaxDepth:
		r.fail(f.word, "this operator has more than the limit of %d operands", source.MaxDepth)
	}
	e := r.expr(operands[0])
	for _, operand := range operands[1:] {
		e = pointers.Expr{Op: op, Args: []pointers.Expr{e, r.expr(operand)}}
	}
	return e
}

// leaf resolves an expression that has no operator.
func (r *resolver) leaf(f form) pointers.Expr {
	isTime := f.is(totalTime) || len(f.items) == 1 && f.items[0].is(totalTime)
	switch {
	case f.isNumber():
		return constant(r.number(f.word))
	case isTime && r.inMetric:
		return pointers.Expr{Op: pointers.Length}
	}
	return pointers.Expr{Op: pointers.Fluent, Atom: r.fluent(f)}
}

// effects appends the effects in f, under the quantifiers and conditions of context.
func (r *resolver) effects(all []pointers.Effect, f form, context pointers.Effect) []pointers.Effect {
	if f.isList() && len(f.items) == 0 {
		return all
	}
	switch f.head() {
	case "and":
		all = slices.Grow(all, len(f.items)-1)
		for _, item := range f.items[1:] {
			all = r.effects(all, item, context)
		}
		return all
	case "forall":
		r.quantify(f, func(vars []pointers.Term, body form) {
			context.Forall = slices.Concat(context.Forall, vars)
			all = r.effects(all, body, context)
		})
		return all
	case "when":
		parts := r.operands(f, 2)
		when := junction(true)
		if len(context.When.Subs) > 0 { // shared, not copied: it may have many effects
			when.Subs = append(when.Subs, context.When)
		}
		join(&when, r.formula(parts[0], true))
		context.When = when
		return r.effects(all, parts[1], context)
	case "or", "imply", "exists", "=", "<", "<=", ">", ">=":
		r.fail(f.items[0].word, "%s belongs in a condition, not in an effect", f.items[0].word)
	}
	effect := r.change(f, context)
	if r.derived[effect.Atom.Func] {
		r.fail(f.word, "%q is a derived predicate, so no effect can change it", r.domain.Functions[effect.Atom.Func].Name)
	}
	return append(all, effect)
}

// change resolves an effect on one atom.
func (r *resolver) change(f form, e pointers.Effect) pointers.Effect {
	head := f.head()
	if head == "not" {
		e.Op, e.Atom = pointers.Delete, r.negated(f)
		return e
	}
	op, numeric := numericEffect(head)
	_, declared := r.functions.find(head)
	// A domain may have a predicate called "assign"; its arguments are never lists.
	if !numeric || declared && !slices.ContainsFunc(f.items, form.isList) {
		e.Op, e.Atom = pointers.Add, r.predicate(f)
		return e
	}
	sides := r.operands(f, 2)
	e.Op, e.Atom, e.Value = op, r.fluent(sides[0]), r.expr(sides[1])
	if head == scaleDown {
		e.Value = pointers.Expr{Op: pointers.Divide, Args: []pointers.Expr{{Value: 1}, e.Value}}
	}
	return e
}

const scaleDown = "scale-down"

// numericEffect finds the effect on a number that an operator names.
func numericEffect(operator string) (op pointers.EffectOp, ok bool) {
	for op := pointers.Assign; op < pointers.Subtract; op++ {
		if strings.EqualFold(op.String(), operator) {
			return op, true
		}
	}
	return pointers.Scale, strings.EqualFold(operator, scaleDown)
}
