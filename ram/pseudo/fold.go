package pseudo

import (
	"slices"

	"bfgp/pointers"
)

// folder undoes lowering: it folds parts of the graph into compound conditions,
// searches and guarded loops.
type folder struct {
	*flow
	// declared marks variables that an earlier attempt found to outlive their loops.
	declared map[pointers.Term]bool
}

func (f folder) fold(n *node) (changed bool) {
	for n.kind == branchNode && (retreat(n) || shortCircuit(n) || f.bestMatch(n) || f.outerGuard(n)) ||
		n.kind == openNode && !n.stmt.Once && (absorbGuard(n) || f.mergeLoops(n) || f.toSearch(n)) {
		changed = true
	}
	return changed
}

// retreat folds "if p != first: previous p".
func retreat(n *node) bool {
	p, ok := n.atFirst()
	back := n.no
	if !ok || n.stmt.Cond.Rel != pointers.Equal || !back.does(Previous) || back.stmt.Var != p || !back.sole() {
		return false
	}
	n.stmt.Cond = &Cond{Op: Retreats, Var: p}
	n.point(back.yes, n.yes)
	back.point(nil, nil)
	return true
}

// shortCircuit folds two branches that share an edge.
func shortCircuit(n *node) bool {
	for _, second := range n.edges() {
		shared := either(second == n.yes, n.no, n.yes)
		if second.kind != branchNode || !second.sole() || second.yes != shared && second.no != shared {
			continue
		}
		both := either(second.yes == shared, second.no, second.yes)
		a, _ := n.toward(second)
		b, _ := second.toward(both)
		if both == shared {
			return false
		}
		n.stmt.Cond = All(a, b)
		second.point(nil, nil)
		n.point(both, shared)
		return true
	}
	return false
}

// pure reports whether a condition can be tested at any time, or left untested.
func pure(c *Cond) bool {
	return !c.any(func(c *Cond) bool { return c.moves() || c.Op == Unknown })
}

// skips returns the condition under which a pure branch goes on and not to fail.
func (n *node) skips(fail *node) (c *Cond, on *node) {
	if n.kind != branchNode || (n.yes == fail) == (n.no == fail) || !pure(n.stmt.Cond) {
		return nil, nil
	}
	on = either(n.yes == fail, n.no, n.yes)
	c, _ = n.toward(on)
	return c, on
}

func conjoin(conds ...*Cond) *Cond {
	if conds = slices.DeleteFunc(conds, func(c *Cond) bool { return c == nil }); len(conds) == 0 {
		return nil
	}
	return All(conds...)
}

func absorbGuard(open *node) bool {
	test := open.yes
	c, body := test.skips(open.mate)
	if c == nil || !test.sole() {
		return false
	}
	open.stmt.Cond = conjoin(open.stmt.Cond, c)
	test.bypass(body)
	return true
}

// owns reports whether the variables of a loop may be local to it.
func (f folder) owns(open *node) bool {
	return !slices.ContainsFunc(open.stmt.Binders, func(b Binder) bool {
		return f.declared[b.Var] || open.no.live.has(f.pointerOf[b.Var])
	})
}

// toSearch folds a loop whose body never comes back.
func (f folder) toSearch(open *node) bool {
	if len(open.mate.preds) > 0 || !f.owns(open) {
		return false
	}
	open.mate.point(nil, nil)
	where := either(open.stmt.Cond == nil, All(), open.stmt.Cond)
	open.become(branchNode, &Stmt{Op: If, Cond: &Cond{Op: Some, Binders: open.stmt.Binders, Subs: []*Cond{where}}})
	return true
}

// retest returns the branch that ends every pass of a loop by testing some of
// the given conjuncts again, and goes to fail unless they hold.
func (f folder) retest(open, fail *node, conjuncts []*Cond) (*node, []*Cond) {
	if len(open.mate.preds) != 1 {
		return nil, nil
	}
	last := open.mate.preds[0]
	c, _ := last.skips(fail)
	again := c.Conjuncts()
	if c == nil || c.Bound() != nil || slices.ContainsFunc(again, func(c *Cond) bool { return !f.among(conjuncts, c) }) {
		return nil, nil
	}
	return last, again
}

func (f folder) among(conds []*Cond, c *Cond) bool {
	return slices.ContainsFunc(conds, func(other *Cond) bool { return f.renaming().maps(c, other) })
}

// mergeLoops folds a loop into the one around it, if the outer guard then
// holds whenever the body starts.
func (f folder) mergeLoops(outer *node) bool {
	inner := outer.yes
	if inner.kind != openNode || inner.stmt.Once || inner.no != outer.mate || !inner.sole() || !f.owns(outer) {
		return false
	}
	local := !slices.ContainsFunc(inner.stmt.Binders, func(b Binder) bool {
		return f.declared[b.Var] || outer.mate.live.has(f.pointerOf[b.Var]) || outer.stmt.Cond.Mentions(b.Var)
	})
	conjuncts := outer.stmt.Cond.Conjuncts()
	last, again := f.retest(inner, outer.mate, conjuncts)
	if !local || len(outer.mate.preds) != either(last == nil, 1, 2) {
		return false
	}
	var body Block
	for _, n := range f.loopOf(inner, inner.mate)[1:] {
		if n.stmt != nil {
			body = append(body, n.stmt)
		}
	}
	changed := changesOf(f.tree.Domain, body)
	if slices.ContainsFunc(conjuncts, func(c *Cond) bool { return changed.affect(f.tree.Domain, c) && !f.among(again, c) }) {
		return false
	}
	if last != nil {
		last.bypass(inner.mate)
	}
	outer.stmt.Binders = append(outer.stmt.Binders, inner.stmt.Binders...)
	outer.stmt.Cond = conjoin(outer.stmt.Cond, inner.stmt.Cond)
	inner.mate.bypass(outer.mate)
	inner.bypass(inner.yes)
	return true
}

// outerGuard moves into a loop's guard what is tested before the loop and after each pass.
func (f folder) outerGuard(n *node) bool {
	for _, open := range n.edges() {
		if open.kind != openNode || open.stmt.Once || !open.sole() || !f.owns(open) {
			continue
		}
		c, fail := n.toward(open)
		last, again := f.retest(open, open.no, c.Conjuncts())
		if last == nil || !pure(c) || slices.ContainsFunc(open.stmt.Binders, func(b Binder) bool { return c.Mentions(b.Var) }) {
			continue
		}
		last.bypass(open.mate)
		open.stmt.Cond = conjoin(All(again...), open.stmt.Cond)
		rest := slices.DeleteFunc(c.Conjuncts(), func(c *Cond) bool { return f.among(again, c) })
		switch {
		case fail != open.no:
		case len(rest) == 0:
			n.bypass(open)
		default:
			n.stmt.Cond = All(rest...)
			n.point(open, fail)
		}
		return true
	}
	return false
}
