package compose

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// Methods come from the schemas alone: one for each effect of an action, each rule of
// a derived predicate, and each way in which a named condition can come to hold.

// literalKind is a literal without its arguments.
type literalKind struct {
	f       pointers.FuncID
	negated bool
}

// achievers lists the methods for a kind of literal. Their needs are not yet ordered or judged.
func (a *analysis) achievers(l literal) []*method {
	kind := literalKind{l.Func, l.negated}
	if methods, known := a.methods[kind]; known || !l.isAtom() {
		return methods
	}
	var methods []*method
	switch c := a.conditionOf(l.Func); {
	case c != nil:
		methods = a.conditionMethods(l.Func, c)
	case a.domain.Derived(l.Func):
		methods = a.ruleMethods(l)
	default:
		methods = a.effectMethods(l)
	}
	methods = slices.DeleteFunc(methods, func(m *method) bool {
		return len(m.vars) > maxVars || !m.acts() && m.needs == nil || slices.ContainsFunc(m.literals(), m.head.equal)
	})
	for _, m := range methods {
		a.methodCount++
		m.id = a.methodCount
	}
	a.methods[kind] = methods
	return methods
}

func parameters(n int) []pointers.Term {
	params := make([]pointers.Term, n)
	for i := range params {
		params[i] = pointers.Var(i)
	}
	return params
}

// actionMethod takes an action for one of its effects. It has no head yet.
func (a *analysis) actionMethod(id pointers.SchemaID, e *pointers.Effect) *method {
	s := &a.domain.Schemas[id]
	m := &method{vars: slices.Clone(s.Vars), action: ram.Call(id, parameters(s.Arity)...)}
	a.require(m, s.Pre, "ready-to-"+s.Name)
	a.require(m, e.When, "ready-to-"+s.Name)
	return m
}

// require adds the conjuncts of a formula to a method. The variables of an "exists" become its own.
func (a *analysis) require(m *method, f pointers.Formula, name string) {
	for _, c := range f.Conjuncts() {
		if c.Op == pointers.Exists {
			a.require(m, c.Subs[0], name)
			continue
		}
		switch l := a.literalFor(c, m.vars, name); {
		case slices.ContainsFunc(m.literals(), l.equal):
		case l.isAtom() && a.variable(l.Func):
			m.needs = append(m.needs, need{literal: l})
		default:
			m.tests = append(m.tests, l)
		}
	}
}

// setHead puts a variable of its own for each constant, and for each variable that comes twice.
func (a *analysis) setHead(m *method, head literal) *method {
	head.Args = slices.Clone(head.Args)
	for i, t := range head.Args {
		if !t.IsVar() || slices.Contains(head.Args[:i], t) {
			head.Args[i] = m.newVar(pointers.Variable{Name: "x", Type: a.typeOf(m.vars, t)})
			m.tests = append(m.tests, equality(head.Args[i], t, false))
		}
	}
	m.head = head
	return m
}

// effectsOn yields the effects on a function, with their schemas.
func (a *analysis) effectsOn(f pointers.FuncID) func(func(pointers.SchemaID, *pointers.Effect) bool) {
	return func(yield func(pointers.SchemaID, *pointers.Effect) bool) {
		for id := range a.domain.Schemas {
			for i := range a.domain.Schemas[id].Effects {
				e := &a.domain.Schemas[id].Effects[i]
				if e.Atom.Func == f && !yield(pointers.SchemaID(id), e) {
					return
				}
			}
		}
	}
}

func (a *analysis) effectMethods(l literal) (methods []*method) {
	for id, e := range a.effectsOn(l.Func) {
		effect := effectLiteral(e)
		if effect.negated != l.negated {
			continue
		}
		m := a.actionMethod(id, e)
		undoneAtOnce := e.Plain() && !slices.ContainsFunc(a.switches(m), effect.equal)
		if !undoneAtOnce && !slices.ContainsFunc(m.literals(), effect.equal) {
			methods = append(methods, a.setHead(m, effect))
		}
	}
	return methods
}

// ruleMethods makes the body of one rule true, or those of all false.
func (a *analysis) ruleMethods(l literal) (methods []*method) {
	name, head := a.domain.Functions[l.Func].Name+"-part", l
	head.Args = parameters(len(a.domain.Functions[l.Func].Params))
	none := &method{head: head}
	for _, rule := range slices.Concat(a.domain.Strata...) {
		if rule.Head.Func != l.Func {
			continue
		}
		if !l.negated {
			methods = append(methods, a.alternatives(head, rule.Vars, rule.Body, name)...)
			continue
		}
		arity := pointers.Var(len(head.Args))
		if none.vars == nil {
			none.vars = slices.Clone(rule.Vars[:arity])
		}
		shift := pointers.Var(len(none.vars)) - arity
		none.vars = append(none.vars, rule.Vars[arity:]...)
		a.require(none, rule.Body.Negated().Rewritten(func(t pointers.Term) pointers.Term {
			if t >= arity {
				return t + shift
			}
			return t
		}), name)
		methods = []*method{none}
	}
	return methods
}

// alternatives gives a method for each disjunct of a formula.
func (a *analysis) alternatives(head literal, vars []pointers.Variable, f pointers.Formula, name string) (methods []*method) {
	if f.Op == pointers.Or {
		for _, sub := range f.Subs {
			methods = append(methods, a.alternatives(head, vars, sub, name)...)
		}
		return methods
	}
	m := &method{vars: slices.Clone(vars), head: head}
	a.require(m, f, name)
	return []*method{m}
}

func (a *analysis) conditionMethods(f pointers.FuncID, c *condition) []*method {
	head := holds(pointers.Atom{Func: f, Args: parameters(c.arity)}, false)
	switch {
	case c.level != nil:
		return a.levelMethods(head, c)
	case c.body.Op == pointers.Compare:
		return a.numberMethods(head, c)
	case c.body.Op == pointers.Forall:
		return []*method{a.universalMethod(head, c)}
	}
	return a.alternatives(head, c.vars, c.body, c.name+"-part")
}

// universalMethod takes the disjuncts that nothing can change for a guard, and makes the rest.
func (a *analysis) universalMethod(head literal, c *condition) *method {
	m := &method{vars: slices.Clone(c.vars), head: head, form: universal}
	body := c.body
	for body.Op == pointers.Forall {
		m.each, body = append(m.each, body.Terms...), body.Subs[0]
	}
	if body.Op == pointers.Or {
		var open []pointers.Formula
		for _, sub := range body.Subs {
			if guard := a.literalFor(sub.Negated(), m.vars, c.name+"-part"); guard.isAtom() && a.variable(guard.Func) {
				open = append(open, sub)
			} else {
				m.tests = append(m.tests, guard)
			}
		}
		body.Subs = open
		if len(open) == 1 {
			body = open[0]
		}
	}
	m.needs = []need{{literal: a.literalFor(body, m.vars, c.name+"-part")}}
	return m
}

// headFor is the head of a condition for a method whose effect is on one of the
// condition's atoms. It fails if no objects fit both.
func (a *analysis) headFor(m *method, head literal, c *condition, read, written []pointers.Term) (literal, bool) {
	head.Args = slices.Clone(head.Args)
	tied := make([]bool, c.arity)
	for i, t := range read {
		have, want := a.typeOf(m.vars, written[i]), a.typeOf(c.vars, t)
		switch {
		case !a.domain.Overlap(have, want):
			return head, false
		case !t.IsVar():
			m.tests = append(m.tests, equality(written[i], t, false))
		case int(t) >= c.arity:
		case tied[t]:
			m.tests = append(m.tests, equality(written[i], head.Args[t], false))
		default:
			head.Args[t], tied[t] = written[i], true
			if written[i].IsVar() && a.domain.IsA(want, have) {
				m.vars[written[i]].Type = want
			}
		}
	}
	for v, is := range tied {
		if !is {
			head.Args[v] = m.newVar(c.vars[v])
		}
	}
	return head, true
}
