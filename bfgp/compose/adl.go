package compose

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// A quantified or disjunctive precondition is not regressed: it goes into a
// block's condition whole. A conditional effect is, if a goal depends on it.

// condition is a ground formula without its static parts. The zero value is true.
type condition struct {
	any   bool // a disjunction
	facts []fact
	subs  []condition
}

func constant(value bool) condition { return condition{any: !value} }

func (c condition) is(value bool) bool { return c.any != value && len(c.facts)+len(c.subs) == 0 }

func (c condition) holds(s state) bool {
	decides := func(f fact) bool { return s.has(f) == c.any }
	return c.any == (slices.ContainsFunc(c.facts, decides) ||
		slices.ContainsFunc(c.subs, func(sub condition) bool { return sub.holds(s) == c.any }))
}

// necessary lists facts without which the condition is false.
func (c condition) necessary() []fact {
	if c.any && len(c.facts)+len(c.subs) > 1 {
		return nil
	}
	return c.facts
}

func (c condition) mentioned() []fact {
	facts := slices.Clone(c.facts)
	for _, sub := range c.subs {
		facts = append(facts, sub.mentioned()...)
	}
	return facts
}

// outcomeIf is one instance of a conditional effect.
type outcomeIf struct {
	when    condition
	gives   fact
	effect  *pointers.Effect
	binding []pointers.ObjectID // of all the schema's variables
}

func effectLiteral(e *pointers.Effect) literal { return holds(e.Atom, e.Op == pointers.Delete) }

// simple returns the literal that a formula is, if it is one.
func simple(f pointers.Formula) (literal, bool) {
	switch f, positive := f.Positive(); f.Op {
	case pointers.Holds:
		return holds(f.Atom, !positive), true
	case pointers.Same:
		return equality(f.Terms[0], f.Terms[1], !positive), true
	default:
		return literal{}, false
	}
}

func comparesNumbers(f pointers.Formula) bool {
	return f.Op == pointers.Compare || slices.ContainsFunc(f.Subs, comparesNumbers)
}

// forAll calls do for each binding of some variables.
func (w *world) forAll(s *pointers.Schema, vars []pointers.Term, binding []pointers.ObjectID, do func()) {
	if w.bindings++; len(vars) == 0 {
		do()
		return
	}
	for _, o := range w.in.Members(s.Vars[vars[0]].Type) {
		if binding[vars[0]] = o; w.bindings < maxBindings {
			w.forAll(s, vars[1:], binding, do)
		}
	}
}

func (w *world) condition(s *pointers.Schema, f pointers.Formula, binding []pointers.ObjectID) condition {
	if l, ok := simple(f); ok && w.changes(l) {
		return condition{facts: []fact{w.fact(l, binding)}}
	} else if ok {
		return constant(w.alwaysHolds(l, binding))
	}
	c, decided := condition{any: f.Op == pointers.Or || f.Op == pointers.Exists}, false
	w.forAll(s, f.Terms, binding, func() {
		for _, part := range f.Subs {
			switch sub := w.condition(s, part, binding); {
			case sub.is(c.any):
				decided = true
			case sub.any == c.any || len(sub.facts)+len(sub.subs) == 1:
				c.facts, c.subs = append(c.facts, sub.facts...), append(c.subs, sub.subs...)
			default:
				c.subs = append(c.subs, sub)
			}
		}
	})
	if decided {
		return constant(c.any)
	}
	return c
}

// groundADL adds to an action what is not a plain literal, and reports whether it can ever apply.
func (w *world) groundADL(a *groundAction) bool {
	s, split := &w.domain.Schemas[a.Schema], &w.schemas[a.Schema]
	if len(split.clauses)+len(split.conditional) == 0 {
		return true
	}
	binding := append(slices.Clone(a.Args), make([]pointers.ObjectID, len(s.Vars)-s.Arity)...)
	a.guard = w.condition(s, pointers.Formula{Subs: split.clauses}, binding)
	a.needs = append(a.needs, a.guard.necessary()...)
	for _, e := range split.conditional {
		w.forAll(s, e.Forall, binding, func() {
			if when := w.condition(s, e.When, binding); !when.is(false) {
				a.outcomes = append(a.outcomes, outcomeIf{when, w.fact(effectLiteral(e), binding), e, slices.Clone(binding)})
			}
		})
	}
	return !a.guard.is(false)
}

// clause is the literal for a schema's nth quantified or disjunctive precondition.
// Its arguments are the parameters, with a constant in place of those it does not mention.
func clause(id pointers.SchemaID, s *pointers.Schema, n int, f pointers.Formula) literal {
	args := slices.Repeat([]pointers.Term{pointers.Const(0)}, s.Arity)
	for v := range pointers.Var(s.Arity) {
		if mentions(f, v) {
			args[v] = v
		}
	}
	return literal{Operand: ram.Operand{View: ram.Can, Schema: id, Args: args, Value: int64(n + 1)}}
}

func mentions(f pointers.Formula, v pointers.Term) bool {
	return slices.Contains(f.Atom.Args, v) || slices.Contains(f.Terms, v) ||
		slices.ContainsFunc(f.Subs, func(sub pointers.Formula) bool { return mentions(sub, v) })
}

// test writes a literal, which may stand for a clause.
func (w *writer) test(l literal) *pseudo.Cond {
	if l.View != ram.Can || l.Value == 0 {
		return l.cond()
	}
	s := &w.domain.Schemas[l.Schema]
	terms := append(slices.Clone(l.Args), make([]pointers.Term, len(s.Vars)-s.Arity)...)
	return w.formula(s, w.schemas[l.Schema].clauses[l.Value-1], terms)
}

func (w *writer) formula(s *pointers.Schema, f pointers.Formula, terms []pointers.Term) *pseudo.Cond {
	if l, ok := simple(f); ok {
		return instantiate([]literal{l}, terms)[0].cond()
	}
	var vars []pointers.Term
	for _, v := range f.Terms {
		terms[v] = w.tree.NewVar(s.Vars[v].Name, s.Vars[v].Type)
		vars = append(vars, terms[v])
	}
	var subs []*pseudo.Cond
	for _, sub := range f.Subs {
		subs = append(subs, w.formula(s, sub, terms))
	}
	switch f.Op {
	case pointers.Or:
		return pseudo.Any(subs...)
	case pointers.Exists:
		return pseudo.Exists(subs[0], vars...)
	case pointers.Forall:
		return pseudo.Negate(pseudo.Exists(pseudo.Negate(subs[0]), vars...))
	default:
		return pseudo.All(subs...)
	}
}
