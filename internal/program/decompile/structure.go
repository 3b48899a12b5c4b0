package decompile

import (
	"cmp"
	"slices"
	"strconv"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// layout nests a flow graph along its dominator tree, after Ramsey's "Beyond
// Relooper". A node that one edge enters is written at that edge, and any other
// after its dominator, where every edge to it can see its label.
type layout struct {
	*flow
	places []place // by rank
}

type place struct {
	owner  *node        // the node after whose code, or whose loop, this one stands
	past   bool         // after the loop
	inline bool         // at its one edge instead
	exit   *node        // where a "break" from its loop leads
	within []*node      // those that stand after its code
	after  []*node      // those that stand after its loop
	wanted bool         // by a goto
	loop   *syntax.Stmt // that of a headNode, while its body is being written
}

// around says where control goes from a block by falling off its end, by Break and by Continue.
type around struct {
	next, exit, again *node
	depth             int
}

// structure returns the statements of the graph, and the nodes that need a goto.
func (g *flow) structure() (syntax.Block, []*node) {
	g.markLoops()
	l := layout{g, make([]place, len(g.nodes))}
	var stop *node
	for _, n := range g.nodes {
		entries := len(n.preds)
		if n.kind == headNode || n.kind == openNode {
			entries -= len(n.latches())
		}
		l.places[n.rank] = place{owner: n.idom, inline: entries == 1}
		if n.kind == stopNode {
			stop = n
		}
	}
	for _, n := range slices.Backward(g.nodes) {
		if n.kind == headNode || n.kind == openNode {
			l.leave(n)
		}
	}
	for _, n := range g.nodes[1:] {
		switch at := l.places[n.rank]; {
		case n.kind == stopNode || n.kind == closeNode:
		case at.past:
			l.places[at.owner.rank].after = append(l.places[at.owner.rank].after, n)
		case !at.inline:
			l.places[at.owner.rank].within = append(l.places[at.owner.rank].within, n)
		}
	}
	body := l.write(nil, g.root, around{next: stop})
	var wanted []*node
	for _, n := range g.nodes {
		if l.places[n.rank].wanted {
			wanted = append(wanted, n)
		}
	}
	return body.Rewrite(l.dropLabels), wanted
}

// leave chooses the exit of a loop, and moves it, with all that follows it, past the loop.
func (l layout) leave(top *node) {
	exit := top.no
	if top.kind == headNode {
		exit = l.pastMatch(l.exitOf(top))
	}
	l.places[top.rank].exit = exit
	l.search++
	var later []*node
	l.reach(exit, func(n *node) bool {
		inside := n != top && top.dominates(n)
		if inside {
			later = append(later, n)
		}
		return inside
	})
	for _, n := range later {
		if at := &l.places[n.rank]; at.owner == top || at.owner.seen != l.search {
			at.owner, at.past, at.inline = top, true, false
		}
	}
}

// exitOf prefers where the test at the top of a loop fails, and then what the
// listing has right after the loop.
func (l layout) exitOf(top *node) *node {
	body := l.loopOf(top, top.latches()...)
	byLine := func(a, b *node) int { return cmp.Compare(a.line, b.line) }
	end := slices.MaxFunc(body, byLine).line
	var exits []*node
	for _, n := range l.nodes {
		entered := slices.ContainsFunc(n.preds, func(p *node) bool { return p.seen == l.search })
		if n.seen != l.search && (entered || n.idom.seen == l.search) {
			exits = append(exits, n)
		}
	}
	if len(exits) == 1 {
		return exits[0]
	}
	exits = slices.DeleteFunc(exits, func(n *node) bool { return n.line < end && !n.dominates(top) })
	if len(exits) == 0 {
		return nil
	}
	for _, n := range exits {
		if top.yes.kind == branchNode && slices.Contains(n.preds, top.yes) && (n.kind != stopNode || allStop(exits)) {
			return n
		}
	}
	later := slices.DeleteFunc(slices.Clone(exits), func(n *node) bool { return n.line < end })
	if len(later) > 0 {
		return slices.MinFunc(later, byLine)
	}
	return slices.MinFunc(exits, byLine)
}

// pastMatch keeps in the loop the steps that use the match of the search that leaves it.
func (l layout) pastMatch(exit *node) *node {
	if exit == nil || !exit.sole() || exit.preds[0].kind != branchNode {
		return exit
	}
	c, _ := exit.preds[0].toward(exit)
	bound := c.Bound()
	for slices.ContainsFunc(bound, func(v pointers.Term) bool { return exit.live.has(l.pointerOf[v]) }) {
		if exit.kind != stepNode || !exit.sole() {
			return nil
		}
		exit = exit.yes
	}
	return exit
}

// allStop reports whether each of the nodes can be written where it is entered, up to the end of the run.
func allStop(nodes []*node) bool {
	return !slices.ContainsFunc(nodes, func(n *node) bool {
		for n.kind == stepNode && n.sole() {
			n = n.yes
		}
		return n.kind != stopNode
	})
}

// write appends the code of n and of everything that stands after it.
func (l layout) write(b syntax.Block, n *node, at around) syntax.Block {
	here := &l.places[n.rank]
	b = append(b, n.label())
	if n.kind != headNode && n.kind != openNode {
		return l.sequence(l.own(b, n, at.before(here.within)), here.within, at)
	}
	outside := at.before(here.after)
	exit := cmp.Or(here.exit, outside.next)
	loop, again := &syntax.Stmt{Op: syntax.While}, n
	if n.kind == openNode {
		loop, again = n.stmt.Clone(), n.mate
	}
	inside := around{next: again, exit: exit, again: again, depth: at.depth + 1}
	if n.kind == headNode {
		here.loop = loop
	}
	loop.Body = l.sequence(l.jump(nil, n.yes, inside.before(here.within)), here.within, inside)
	here.loop = nil
	if n.kind == openNode && again.yes == n {
		loop.Body = append(loop.Body, again.label())
	}
	b = append(b, loop)
	if here.exit != nil {
		b = l.jump(b, exit, outside)
	}
	return l.sequence(b, here.after, at)
}

func (at around) before(nodes []*node) around {
	if len(nodes) > 0 {
		at.next = nodes[0]
	}
	return at
}

func (l layout) sequence(b syntax.Block, nodes []*node, at around) syntax.Block {
	for i, n := range nodes {
		b = l.write(b, n, at.before(nodes[i+1:]))
	}
	return b
}

func (l layout) own(b syntax.Block, n *node, at around) syntax.Block {
	if n.kind != branchNode {
		if n.kind == stepNode {
			b = append(b, n.stmt.Clone())
		}
		if n.ends() {
			return b
		}
		return l.jump(b, n.yes, at)
	}
	at.depth++
	noComesSooner := n.line <= n.no.line && n.no.line < n.yes.line
	yesGoesBack := n.yes.line < n.line
	first := n.edge(!noComesSooner && !yesGoesBack)
	c, second := n.toward(first)
	return append(b, &syntax.Stmt{Op: syntax.If, Cond: c.Clone(), Body: l.jump(nil, first, at), Else: l.jump(nil, second, at)})
}

// jump appends what takes control along an edge.
func (l layout) jump(b syntax.Block, to *node, at around) syntax.Block {
	target := &l.places[to.rank]
	switch explicit := at.depth > maxTailDepth && len(b) == 0 && (to == at.again || to.kind == stopNode); {
	case to == at.next && !explicit:
		return b
	case to == at.again:
		return append(b, &syntax.Stmt{Op: syntax.Continue})
	case to == at.exit:
		return append(b, &syntax.Stmt{Op: syntax.Break})
	case to.kind == stopNode:
		return append(b, l.part.ending())
	case target.loop != nil:
		target.loop.Name = to.label().Name
		return append(b, &syntax.Stmt{Op: syntax.Continue, Name: target.loop.Name})
	case target.inline && to.kind != closeNode:
		target.inline = false // a later edge comes back to it
		return l.write(b, to, at)
	}
	target.wanted = true
	return append(b, &syntax.Stmt{Op: syntax.Goto, Name: to.label().Name})
}

func (n *node) label() *syntax.Stmt {
	return &syntax.Stmt{Op: syntax.Label, Name: strconv.Itoa(n.rank), Line: n.rank}
}

func (l layout) dropLabels(b syntax.Block) syntax.Block {
	return slices.DeleteFunc(b, func(s *syntax.Stmt) bool {
		unused := s.Op == syntax.Label && !l.places[s.Line].wanted
		s.Line = 0
		return unused
	})
}
