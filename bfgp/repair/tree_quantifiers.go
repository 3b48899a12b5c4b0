package repair

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// A quantified condition starts as "some x where L and ??", or "no x where L and ??", and
// further fills narrow it. But one conjunct often does no better than none: some cell always
// has this cell's value. So two at once are offered as well, as compounds.

// fillCondition offers a conjunct in front of a hole, which stays open for more.
func (e *treeEditor) fillCondition(at syntax.Site) {
	conjunct := e.conjunctsAt(at)
	e.literals(at.Scope, at.InWhere, conjunct)
	if e.menu.high <= quantifierBits {
		return
	}
	for _, x := range e.subjects(at.Scope) {
		for _, w := range e.about(x, at.Scope) {
			if !e.isPlainAtom(w.Cond, x) { // which literals has quantified
				quantify(x, w, conjunct)
			}
		}
	}
}

// compounds offers quantifiers with two conjuncts, of which the first ties the new variable to one in scope.
func (f *treeForm) compounds(body syntax.Block, m *menu[treeEdit]) {
	if !f.holes || m.high <= leastCompoundBits {
		return
	}
	e := &treeEditor{treeForm: f, menu: m}
	for at := range body.Walk() {
		if at.Cond == nil || at.Cond.Op != syntax.Unknown || f.roleOf(at) != aCondition {
			continue
		}
		for _, x := range e.subjects(at.Scope) {
			e.pairs(x, at.Scope, e.conjunctsAt(at))
		}
	}
}

func (e *treeEditor) pairs(x pointers.Term, scope []pointers.Term, yield func(float64, *syntax.Cond)) {
	var ties, others []wording
	for _, w := range e.about(x, scope) {
		if slices.ContainsFunc(scope, w.Mentions) {
			ties = append(ties, w)
		} else {
			others = append(others, w)
		}
	}
	ties = cheapest(ties, mostPaired)
	all := slices.Concat(ties, cheapest(others, mostPaired))
	for i, first := range ties {
		for _, second := range all[i+1:] {
			price := max(first.price+second.price, leastCompoundBits-quantifierBits)
			a, b := atomOf(first.Cond), atomOf(second.Cond)
			sameOperands := a.A.Equal(b.A) && a.B.Equal(b.B) && a.Name == b.Name
			if !sameOperands && quantifierBits+price <= e.menu.high {
				quantify(x, wording{syntax.All(first.Cond, second.Cond), price}, yield)
			}
		}
	}
}

func quantify(x pointers.Term, w wording, yield func(float64, *syntax.Cond)) {
	some := syntax.Exists(w.Cond, x)
	yield(quantifierBits+w.price, some)
	yield(quantifierBits+w.price+negatedTestBits, syntax.Negate(some))
}

// conjunctsAt returns a function that offers a condition for a hole.
func (e *treeEditor) conjunctsAt(hole syntax.Site) func(float64, *syntax.Cond) {
	subject, narrows := e.quantifiedBy(hole)
	return func(price float64, c *syntax.Cond) {
		if narrows {
			price += narrowBits
		}
		if e.menu.wants(price) && (!narrows || c.Mentions(subject)) {
			e.fill(price, hole.Stmt, withCond(hole.Stmt, hole.Cond, syntax.All(opened(c), hole.Cond)))
		}
	}
}

// quantifiedBy returns the variable of the quantifier in which a fill has left this hole, if one has.
func (e *treeEditor) quantifiedBy(hole syntax.Site) (subject pointers.Term, found bool) {
	for c := range hole.Stmt.Cond.Each {
		written := c.Op == syntax.Some && slices.Contains(e.spares, c.Binders[0].Var)
		if written && slices.Contains(c.Subs[0].Conjuncts(), hole.Cond) {
			return c.Binders[0].Var, true
		}
	}
	return 0, false
}

// opened gives a "some" or a "no" a hole for further conjuncts. Other conditions stay as they are.
func opened(c *syntax.Cond) *syntax.Cond {
	search := atomOf(c)
	if search.Op != syntax.Some {
		return c
	}
	return c.Replace(search.Subs[0], syntax.All(search.Subs[0], &syntax.Cond{Op: syntax.Unknown}))
}

// subjects lists a new variable of each type that a quantifier may range over.
func (v *vocabulary) subjects(scope []pointers.Term) (subjects []pointers.Term) {
	for of := range pointers.TypeID(len(v.domain.Types)) {
		if x, ok := v.spare(of, scope); ok && v.takes(of) {
			subjects = append(subjects, x)
		}
	}
	return subjects
}

// about lists the simple conditions on a new variable, but for its being an object in scope.
func (e *treeEditor) about(x pointers.Term, scope []pointers.Term) (words []wording) {
	e.literals(append(slices.Clip(scope), x), true, func(price float64, c *syntax.Cond) {
		alias := c.Op == syntax.Compare && c.A.View == ram.Index && c.Rel == pointers.Equal
		if c.Mentions(x) && atomOf(c).Op != syntax.Some && !alias {
			words = append(words, wording{c, price})
		}
	})
	return words
}

// isPlainAtom reports whether c is an atom of the state or the goal that has x once, in a place of its own type.
func (e *treeEditor) isPlainAtom(c *syntax.Cond, x pointers.Term) bool {
	if c.Op != syntax.Holds || c.A.View == ram.Can || c.A.View == ram.Reachable {
		return false
	}
	i := slices.Index(c.A.Args, x)
	return e.params(c.A)[i] == e.typeOf(x) && !slices.Contains(c.A.Args[i+1:], x)
}

// takes reports whether an action or a predicate takes objects of a type. Any others
// only number a table, such as the places of an answer, and no edit points at them.
func (v *vocabulary) takes(of pointers.TypeID) bool {
	acts := slices.ContainsFunc(v.domain.Schemas, func(s pointers.Schema) bool { return slices.Contains(s.Params(), of) })
	return acts || slices.ContainsFunc(v.domain.Functions, func(f pointers.Function) bool {
		return f.Kind == pointers.Predicate && slices.Contains(f.Params, of)
	})
}
