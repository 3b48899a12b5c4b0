package export

import (
	"fmt"
	"slices"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/syntax"
	"bfgp/internal/query"
	"bfgp/pointers"
	"bfgp/ram"
)

// schema is what the program needs of an action schema.
type schema struct {
	name   string
	used   bool
	can    string // the function that tells whether it applies, if the program asks
	vacant []bool // by parameter: some call may pass NONE
}

func (e *emitter) action(o ram.Operand) *schema {
	s := &e.schemas[o.Schema]
	s.used = true
	for i, t := range o.Args {
		s.vacant[i] = s.vacant[i] || e.vacant(t)
	}
	return s
}

func (e *emitter) applicable(o ram.Operand) string {
	s := e.action(o)
	if s.can == "" {
		s.can = e.names.global("can " + words(e.domain.Schemas[o.Schema].Name, "act"))
	}
	return s.can
}

// actions defines the actions that the code so far calls.
func (e *emitter) actions() {
	for id, use := range e.schemas {
		if !use.used {
			continue
		}
		s := &e.domain.Schemas[id]
		fallible := e.fallible(s)
		if use.can != "" {
			e.defineOver(s, &function{name: use.can, doc: "Whether " + s.Name + " applies."}, func([]string) {
				e.when(e.precondition(s, use.vacant), func() {
					if !fallible {
						e.give(e.lang.yes)
						return
					}
					e.effects(s)
					e.give(call(e.lang.global("would commit")))
				})
			})
		}
		e.defineOver(s, &function{name: use.name, doc: "The action " + s.Name + "."}, func(args []string) {
			applies := truth(call(use.can, args...))
			if use.can == "" || fallible {
				applies = e.precondition(s, use.vacant)
			}
			e.when(applies, func() {
				e.effects(s)
				e.give(call(e.lang.global("commit"), append([]string{e.lang.quote(s.Name)}, args...)...))
			})
		})
	}
}

// fallible reports whether commit can refuse an action whose precondition holds.
func (e *emitter) fallible(s *pointers.Schema) bool {
	return e.undefinable(s.Pre) || slices.ContainsFunc(s.Effects, func(effect pointers.Effect) bool {
		return e.isPartial(effect.Atom) || e.undefinable(effect.When) || e.mayLackValue(effect.Value)
	})
}

func (e *emitter) effects(s *pointers.Schema) {
	for _, removals := range []bool{true, false} { // commit keeps this order
		for _, effect := range s.Effects {
			if (effect.Op == pointers.Delete) == removals {
				e.effect(effect)
			}
		}
	}
}

// defineOver defines a function of a schema's parameters that is false unless its body returns.
func (e *emitter) defineOver(s *pointers.Schema, f *function, body func(args []string)) {
	f.results = []kind{boolean}
	e.define(f, s.Vars, func() {
		f.params = each(parameters(s), e.bind)
		body(e.terms(parameters(s)))
		switch {
		case e.ended():
		case e.undefinable(s.Pre):
			e.give(call(e.lang.global("abandon")))
		default:
			e.give(e.lang.no)
		}
	})
}

func parameters(s *pointers.Schema) []pointers.Term {
	terms := make([]pointers.Term, s.Arity)
	for i := range terms {
		terms[i] = pointers.Var(i)
	}
	return terms
}

// precondition also requires real objects.
func (e *emitter) precondition(s *pointers.Schema, vacant []bool) expr {
	var parts []expr
	for i, t := range parameters(s) {
		ensured := func(f pointers.Formula) bool { return f.Op == pointers.Holds && slices.Contains(f.Atom.Args, t) }
		if vacant[i] && !slices.ContainsFunc(s.Pre.Conjuncts(), ensured) {
			parts = append(parts, compare(e.term(t), pointers.NotEqual, e.none()))
		}
	}
	return join(allOf, append(parts, e.formula(s.Pre))...)
}

func (e *emitter) effect(effect pointers.Effect) {
	if effect.Op == pointers.Subtract {
		return
	}
	e.forAll(effect.Forall, effect.When, true, func(when pointers.Formula) {
		e.when(e.formula(when), func() {
			method := [...]string{
				pointers.Add: "add", pointers.Delete: "remove", pointers.Assign: "assign",
				pointers.Increase: "increase", pointers.Decrease: "decrease", pointers.Scale: "scale",
			}[effect.Op]
			args := e.terms(effect.Atom.Args)
			if effect.Op >= pointers.Assign {
				args = []string{fmt.Sprintf(e.lang.list, commas(args)), e.arithmetic(effect.Value)}
				e.needs[needsNumbers] = true
			}
			e.do(e.funcs[effect.Atom.Func]+"."+method, args...)
		})
	})
}

// forAll loops over the values of the terms for which body can have the given
// value. If the loop seeks through an atom of body, inside gets what is left of it.
func (e *emitter) forAll(terms []pointers.Term, body pointers.Formula, value bool, inside func(rest pointers.Formula)) {
	levels := make([]lower.Level, len(terms)+1)
	if body.Op != pointers.And && body.Op != pointers.Or {
		body = pointers.Formula{Op: map[bool]pointers.FormulaOp{true: pointers.And, false: pointers.Or}[value], Subs: []pointers.Formula{body}}
	}
	if last := len(terms) - 1; last >= 0 {
		if guard, _ := query.Guard(&body, terms[last], value); guard != nil {
			levels[last+1] = lower.Level{Tests: []*syntax.Cond{literal(*guard)}, Seeks: true}
			body.Subs = slices.DeleteFunc(slices.Clone(body.Subs), func(sub pointers.Formula) bool {
				atom, positive := sub.Positive()
				return positive == value && atom.Op == pointers.Holds && atom.Atom.Func == guard.Atom.Func && slices.Equal(atom.Atom.Args, guard.Atom.Args)
			})
		}
	}
	e.nest(nest{binders: syntax.Up(terms...), levels: levels}, unused, func() { inside(body) })
}

// exists tests whether some values of the terms pass a test, which needs body to have the value.
func (e *emitter) exists(terms []pointers.Term, body pointers.Formula, value bool, test func(rest pointers.Formula) expr) expr {
	if len(terms) == 0 {
		return test(body)
	}
	f := &function{name: e.names.global("some " + e.noun(terms[0])), results: []kind{boolean}}
	params := e.inScope(func(pointers.Term) bool { return true })
	e.defineHelper(f, params, func() {
		if !e.undefinable(body) {
			e.forAll(terms, body, value, func(rest pointers.Formula) { e.when(test(rest), func() { e.give(e.lang.yes) }) })
			e.give(e.lang.no)
			return
		}
		e.comments("This goes on to the end, since any of the numbers may be undefined.")
		found := e.declare(e.fresh("found", boolean), e.lang.no)
		e.forAll(terms, body, value, func(rest pointers.Formula) { e.when(test(rest), func() { e.assign(found, e.lang.yes) }) })
		e.give(found.use())
	})
	// Only now is it known which of them the test reads.
	f.params = slices.DeleteFunc(f.params, func(v *variable) bool { return !v.read })
	return truth(call(f.name, each(f.params, func(v *variable) string { return e.term(v.term) })...))
}

func (e *emitter) formula(f pointers.Formula) expr {
	switch f.Op {
	case pointers.And:
		var first, last []expr // the parts without numbers are read first
		for _, sub := range f.Subs {
			if e.undefinable(sub) {
				last = append(last, e.formula(sub))
			} else {
				first = append(first, e.formula(sub))
			}
		}
		return join(allOf, append(first, last...)...)
	case pointers.Or:
		return join(anyOf, each(f.Subs, e.formula)...)
	case pointers.Exists:
		return e.exists(f.Terms, f.Subs[0], true, e.formula)
	case pointers.Forall:
		return e.exists(f.Terms, f.Subs[0], false, func(rest pointers.Formula) expr { return e.formula(rest).negated() }).negated()
	case pointers.Compare:
		return e.decided(f, e.compareNumbers(e.arithmetic(f.Sides[0]), f.Rel, e.arithmetic(f.Sides[1]), slices.ContainsFunc(f.Sides, e.varies)))
	default:
		return e.condition(literal(f))
	}
}

// literal is an atom, an equality or the negation of one, as a condition.
func literal(f pointers.Formula) *syntax.Cond {
	switch f.Op {
	case pointers.Not:
		return syntax.Negate(literal(f.Subs[0]))
	case pointers.Same:
		return syntax.Is(ram.Operand{View: ram.Same, Args: f.Terms})
	default:
		return syntax.Is(ram.Read(ram.State, f.Atom.Func, f.Atom.Args...))
	}
}
