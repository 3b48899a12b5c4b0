package decompile

import (
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// rewrite applies a rule to each node, last first, and reports whether it ever fired.
func (g *flow) rewrite(rule func(*node) bool) (changed bool) {
	for i := len(g.nodes) - 1; i > 0; i-- {
		if n := g.nodes[i]; n.yes != nil && rule(n) {
			changed = true
		}
	}
	if changed {
		g.order()
	}
	return changed
}

// simplify drops what provably does nothing, and names the idioms that move a pointer.
func (g *flow) simplify() {
	for changed := true; changed; {
		changed = g.rewrite(moveIdiom)
		changed = g.rewrite(decided) || changed
		g.findFirst()
		changed = g.rewrite(g.redundant) || changed
		g.findLive()
		changed = g.rewrite(g.dead) || changed
	}
}

// dropPasses removes the nodes that do nothing, but for the backward jumps if
// those are still to be looked at.
func (g *flow) dropPasses(keepJumps bool) {
	g.rewrite(func(n *node) bool {
		if n.kind != passNode || keepJumps && n.stmt != nil {
			return false
		}
		n.bypass(n.yes)
		return true
	})
}

func moveIdiom(n *node) bool {
	move := func(op syntax.StmtOp, p pointers.Term, next *node) {
		n.become(stepNode, &syntax.Stmt{Op: op, Var: p}).point(next, nil)
	}
	p, rewinds := n.yes.atFirst()
	switch {
	case n.does(syntax.Previous) && rewinds && p == n.stmt.Var && n.yes.no == n:
		move(syntax.First, p, n.yes.yes)
	case n.kind == openNode && (n.yes == n.no || n.yes == n.mate):
		b := n.stmt.Binders[0]
		leavesAtOnce := n.yes == n.no
		move(toEnd(b.Down == leavesAtOnce), b.Var, n.no)
	case n.kind != branchNode:
		return false
	case n.tests(syntax.Advances) && n.yes == n.no:
		move(syntax.Next, n.stmt.Cond.Var, n.no)
	case n.tests(syntax.Retreats) && n.yes == n.no:
		move(syntax.Previous, n.stmt.Cond.Var, n.no)
	case n.stmt.Cond.Op.Kind().Moves && n.yes == n:
		move(toEnd(n.tests(syntax.Advances)), n.stmt.Cond.Var, n.no)
	case n.tests(syntax.Unknown) && n.yes == n.no:
		move(syntax.Hole, 0, n.no)
	case n.yes == n.no:
		n.bypass(n.yes)
	default:
		return false
	}
	return true
}

// toEnd is the statement that moves a variable to the last object, or else the first.
func toEnd(last bool) syntax.StmtOp {
	if last {
		return syntax.Last
	}
	return syntax.First
}

// redundant removes moves and tests whose outcome is known.
func (g *flow) redundant(n *node) bool {
	p, tested := n.atFirst()
	switch s := n.stmt; {
	case g.holes:
		return false
	case tested && n.first.has(p),
		(n.does(syntax.First) || n.does(syntax.Previous)) && n.first.has(s.Var),
		n.does(syntax.Assign) && (s.Var == s.From || n.first.has(s.Var) && n.first.has(s.From)):
		n.bypass(n.yes)
		return true
	}
	return false
}

// decided removes a comparison of two pointers that the one before it settles.
func decided(n *node) bool {
	if !n.tests(syntax.Compare) || n.stmt.Cond.A.View != ram.Index || n.stmt.Cond.B.View != ram.Index {
		return false
	}
	c, at := n.stmt.Cond, n
	for at.sole() && (at.preds[0].does(syntax.Act) || at.preds[0].does(syntax.Travel)) {
		at = at.preds[0]
	}
	if !at.sole() || !at.preds[0].tests(syntax.Compare) || at.preds[0].yes == at.preds[0].no {
		return false
	}
	known, _ := at.preds[0].toward(at)
	if !known.A.Equal(c.A) || !known.B.Equal(c.B) || known.Rel&c.Rel != 0 && known.Rel&^c.Rel != 0 {
		return false
	}
	n.bypass(n.edge(known.Rel&c.Rel != 0))
	return true
}

// dead removes moves that nothing reads. A pointer that is set only to see
// whether it can advance is a test for the last object.
func (g *flow) dead(n *node) bool {
	if g.idle(n, n.liveAfter()) {
		n.bypass(n.yes)
		return true
	}
	probe := n.yes
	if n.does(syntax.Assign) && n.stmt.From.IsVar() && probe.tests(syntax.Advances) && probe.stmt.Cond.Var == n.stmt.Var &&
		!probe.liveAfter().has(n.stmt.Var) {
		n.become(branchNode, &syntax.Stmt{Op: syntax.If, Cond: &syntax.Cond{Op: syntax.AtLast, Var: n.stmt.From}}).point(probe.no, probe.yes)
		return true
	}
	return false
}
