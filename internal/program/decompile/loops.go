package decompile

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// pairLoops joins each for to its endfor, unless some jump leads to the endfor
// from outside the loop: that one stays a plain "if next p".
func (g *flow) pairLoops() {
	g.rewrite(func(open *node) bool {
		if open.kind != openNode {
			return false
		}
		b := open.stmt.Binders[0]
		i := slices.IndexFunc(open.no.preds, func(n *node) bool {
			return n.line == open.mate.line && n.tests(stepping(b.Down)) && n.edges() == open.edges()
		})
		if i < 0 {
			return false
		}
		end := open.no.preds[i]
		g.search++
		for _, outside := range []*node{g.root, open.no} {
			g.reach(outside, func(n *node) bool { return n != open })
		}
		if end.seen == g.search {
			return false
		}
		open.close(end)
		return true
	})
}

// stepping is the condition that takes a loop to its next object.
func stepping(down bool) syntax.CondOp {
	if down {
		return syntax.Retreats
	}
	return syntax.Advances
}

func (n *node) close(end *node) {
	n.mate, end.mate = end, n
	end.become(closeNode, nil).point(n, nil)
}

// nestLoops tells apart loops that start at the same line. A backward jump ends
// an inner loop if the lines that it spans have one way out.
func (g *flow) nestLoops() {
	g.rewrite(func(top *node) bool {
		var back []*node
		for _, n := range top.preds {
			if n.line >= top.line && n.kind != closeNode && !slices.Contains(back, n) {
				back = append(back, n)
			}
		}
		slices.SortStableFunc(back, func(a, b *node) int { return a.line - b.line })
		split := false
		for i := range len(back) - 1 {
			if back[i].line < back[i+1].line && g.oneExit(top.line, back[i].line) {
				if !split {
					top = top.insertHead(nil)
				}
				top, split = top.insertHead(back[:i+1]), true
			}
		}
		return split
	})
}

func (g *flow) oneExit(from, to int) bool {
	var exit *node
	for _, n := range g.nodes {
		for _, out := range n.edges() {
			if n.line < from || n.line > to || out == nil || out.kind == stopNode || from <= out.line && out.line <= to {
				continue
			}
			if exit != nil && exit != out {
				return false
			}
			exit = out
		}
	}
	return true
}

// insertHead puts a headNode before n, on all edges but those from the given nodes.
func (n *node) insertHead(except []*node) *node {
	head := &node{kind: headNode, line: n.line, live: n.live}
	for _, p := range slices.Clone(n.preds) {
		if !slices.Contains(except, p) && (p.kind != closeNode || p.mate != n) {
			p.retarget(n, head)
		}
	}
	return head.point(n, nil)
}

// markLoops gives a headNode to each loop that is not a for, and to nothing else.
func (g *flow) markLoops() {
	g.dominate()
	var wrong []*node
	for _, n := range g.nodes {
		loops := slices.ContainsFunc(n.preds, func(p *node) bool { return p.kind != closeNode && n.dominates(p) })
		if loops != (n.kind == headNode) {
			wrong = append(wrong, n)
		}
	}
	for _, n := range wrong {
		if n.kind == headNode {
			n.bypass(n.yes)
		} else {
			n.insertHead(nil)
		}
	}
	if wrong != nil {
		g.dominate()
	}
}

// countLoops makes a for of each loop that takes a pointer from its first object to its last.
func (g *flow) countLoops() {
	g.findFirst()
	var tops, ends []*node
	for _, top := range g.nodes {
		if top.kind != headNode {
			continue
		}
		back := top.latches()
		end := back[0]
		if len(back) > 1 || !end.tests(syntax.Advances) || end.yes != top {
			continue
		}
		p := end.stmt.Cond.Var
		late := slices.ContainsFunc(top.preds, func(n *node) bool { return n != end && !n.firstOn(top).has(p) })
		moved := slices.ContainsFunc(g.loopOf(top, end), func(n *node) bool { return n != end && n.moves(p) })
		if !late && !moved && end.no.seen != g.search {
			tops, ends = append(tops, top), append(ends, end)
		}
	}
	for i, top := range tops {
		top.become(openNode, &syntax.Stmt{Op: syntax.For, Once: true, Binders: syntax.Up(ends[i].stmt.Cond.Var)}).point(top.yes, ends[i].no)
		top.steady = true
		top.close(ends[i])
	}
	g.order()
}

// dropOnce makes a plain for of a loop whose one pass over an empty type would do nothing.
func (g *flow) dropOnce(open *node) bool {
	if open.kind != openNode || !open.stmt.Once {
		return false
	}
	d, of := g.tree.Domain, g.tree.Vars[open.stmt.Binders[0].Var].Type
	g.search++
	pass := emptyPass{g, open, of, map[*node]bool{}}
	open.stmt.Once = !slices.ContainsFunc(d.Constants, func(o pointers.Object) bool { return d.IsA(o.Type, of) }) && !pass.idle(open.yes)
	return false
}

// emptyPass follows the body of a loop, supposing that its type has no objects.
type emptyPass struct {
	*flow
	open   *node
	of     pointers.TypeID
	proved map[*node]bool
}

func (e emptyPass) empty(t pointers.Term) bool {
	return t.IsVar() && e.tree.Vars[t].Type != ram.Numeric && e.tree.Domain.IsA(e.tree.Vars[t].Type, e.of)
}

// idle reports whether every way on from n leaves the loop, having changed nothing.
func (e emptyPass) idle(n *node) bool {
	if n == e.open.mate || n == e.open.no {
		return true
	}
	if n.seen != e.search {
		n.seen = e.search
		e.proved[n] = e.idleFrom(n)
	}
	return e.proved[n]
}

func (e emptyPass) idleFrom(n *node) bool {
	switch s := n.stmt; n.kind {
	case stepNode:
		return (s.Op.Kind().Moves && e.empty(s.Var) || slices.ContainsFunc(s.A.Args, e.empty)) && e.idle(n.yes)
	case branchNode:
		c := s.Cond
		if p, ok := n.atFirst(); ok && e.empty(p) {
			return e.idle(n.yes)
		}
		if c.Op.Kind().Moves && e.empty(c.Var) || c.Op == syntax.Holds && slices.ContainsFunc(c.A.Args, e.empty) {
			return e.idle(n.no)
		}
		return !c.Op.Kind().Moves && c.Op != syntax.Unknown && e.idle(n.yes) && e.idle(n.no)
	case openNode:
		p := s.Binders[0].Var
		if e.empty(p) {
			return e.idle(n.edge(s.Once))
		}
		return n.steady && !e.open.no.live.has(p) && e.idle(n.yes) && e.idle(n.no)
	case closeNode:
		return n.mate.seen == e.search && e.idle(n.mate.no)
	default:
		return n.kind == headNode && e.idle(n.yes)
	}
}
