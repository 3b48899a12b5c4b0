package decompile

import (
	"cmp"
	"slices"

	"bfgp/internal/program/syntax"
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
	for f.foldOnce(n) {
		changed = true
	}
	return changed
}

// foldOnce applies the first rule that fits at n.
func (f folder) foldOnce(n *node) bool {
	switch {
	case n.kind == branchNode:
		return retreat(n) || shortCircuit(n) || f.bestMatch(n) || f.outerGuard(n)
	case n.kind == openNode && !n.stmt.Once:
		return absorbGuard(n) || f.mergeLoops(n) || f.toSearch(n)
	}
	return false
}

// retreat folds "if p != first: previous p".
func retreat(n *node) bool {
	p, ok := n.atFirst()
	back := n.no
	if !ok || n.stmt.Cond.Rel != pointers.Equal || !back.does(syntax.Previous) || back.stmt.Var != p || !back.sole() {
		return false
	}
	n.stmt.Cond = &syntax.Cond{Op: syntax.Retreats, Var: p}
	n.point(back.yes, n.yes)
	back.point(nil, nil)
	return true
}

// shortCircuit folds two branches that share an edge.
func shortCircuit(n *node) bool {
	for _, second := range n.edges() {
		shared := n.other(second)
		if second.kind != branchNode || !second.sole() || second.yes != shared && second.no != shared {
			continue
		}
		both := second.other(shared)
		a, _ := n.toward(second)
		b, _ := second.toward(both)
		if both == shared {
			return false
		}
		n.stmt.Cond = syntax.All(a, b)
		second.point(nil, nil)
		n.point(both, shared)
		return true
	}
	return false
}

// pure reports whether a condition can be tested at any time, or left untested. Arithmetic may overflow.
func pure(c *syntax.Cond) bool {
	return !c.Any(func(c *syntax.Cond) bool {
		return c.Op.Kind().Moves || c.Op == syntax.Unknown || c.Op == syntax.Relates
	})
}

// skips returns the condition under which a pure branch goes on and not to fail.
func (n *node) skips(fail *node) (c *syntax.Cond, on *node) {
	if n.kind != branchNode || (n.yes == fail) == (n.no == fail) || !pure(n.stmt.Cond) {
		return nil, nil
	}
	on = n.other(fail)
	c, _ = n.toward(on)
	return c, on
}

func conjoin(conds ...*syntax.Cond) *syntax.Cond {
	conds = slices.DeleteFunc(conds, func(c *syntax.Cond) bool { return c == nil })
	if len(conds) == 0 {
		return nil
	}
	return syntax.All(conds...)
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
	return !slices.ContainsFunc(open.stmt.Binders, func(b syntax.Binder) bool {
		return f.declared[b.Var] || open.no.live.has(f.pointerOf[b.Var])
	})
}

// toSearch folds a loop whose body never comes back.
func (f folder) toSearch(open *node) bool {
	if len(open.mate.preds) > 0 || !f.owns(open) {
		return false
	}
	open.mate.point(nil, nil)
	where := cmp.Or(open.stmt.Cond, syntax.All())
	open.become(branchNode, &syntax.Stmt{Op: syntax.If, Cond: &syntax.Cond{Op: syntax.Some, Binders: open.stmt.Binders, Subs: []*syntax.Cond{where}}})
	return true
}

// retest returns the branch that ends every pass of a loop by testing some of
// the given conjuncts again, and goes to fail unless they hold.
func (f folder) retest(open, fail *node, conjuncts []*syntax.Cond) (*node, []*syntax.Cond) {
	if len(open.mate.preds) != 1 {
		return nil, nil
	}
	last := open.mate.preds[0]
	c, _ := last.skips(fail)
	again := c.Conjuncts()
	if c == nil || c.Bound() != nil || slices.ContainsFunc(again, func(c *syntax.Cond) bool { return !f.among(conjuncts, c) }) {
		return nil, nil
	}
	return last, again
}

func (f folder) among(conds []*syntax.Cond, c *syntax.Cond) bool {
	return slices.ContainsFunc(conds, func(other *syntax.Cond) bool { return f.renaming().maps(c, other) })
}

// mergeLoops folds a loop into the one around it, if the outer guard then
// holds whenever the body starts.
func (f folder) mergeLoops(outer *node) bool {
	inner := outer.yes
	if inner.kind != openNode || inner.stmt.Once || inner.no != outer.mate || !inner.sole() || !f.owns(outer) {
		return false
	}
	local := !slices.ContainsFunc(inner.stmt.Binders, func(b syntax.Binder) bool {
		return f.declared[b.Var] || outer.mate.live.has(f.pointerOf[b.Var]) || outer.stmt.Cond.Mentions(b.Var)
	})
	conjuncts := outer.stmt.Cond.Conjuncts()
	last, again := f.retest(inner, outer.mate, conjuncts)
	entries := 1 // from the inner loop, and from the retest if there is one
	if last != nil {
		entries++
	}
	if !local || len(outer.mate.preds) != entries {
		return false
	}
	var body syntax.Block
	for _, n := range f.loopOf(inner, inner.mate)[1:] {
		if n.stmt != nil {
			body = append(body, n.stmt)
		}
	}
	changed := syntax.ChangesOf(f.tree.Domain, body)
	if slices.ContainsFunc(conjuncts, func(c *syntax.Cond) bool { return changed.Affect(c) && !f.among(again, c) }) {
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
		if last == nil || !pure(c) || slices.ContainsFunc(open.stmt.Binders, func(b syntax.Binder) bool { return c.Mentions(b.Var) }) {
			continue
		}
		last.bypass(open.mate)
		open.stmt.Cond = conjoin(syntax.All(again...), open.stmt.Cond)
		rest := slices.DeleteFunc(c.Conjuncts(), func(c *syntax.Cond) bool { return f.among(again, c) })
		switch {
		case fail != open.no:
		case len(rest) == 0:
			n.bypass(open)
		default:
			n.stmt.Cond = syntax.All(rest...)
			n.point(open, fail)
		}
		return true
	}
	return false
}
