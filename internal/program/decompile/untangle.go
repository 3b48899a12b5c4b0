package decompile

import (
	"cmp"
	"slices"

	"bfgp/ram"
)

// reducible reports whether each loop of a listing has one entry.
func reducible(p *ram.Program) bool {
	lines := make([]node, len(p.Lines)+1)
	for i, in := range p.Lines {
		next := &lines[i+1]
		switch in.Op {
		case ram.End, ram.Return:
		case ram.Goto, ram.If:
			if in.When == ram.Never {
				next = nil
			}
			lines[i].point(&lines[in.Target], next)
		case ram.For, ram.EndFor:
			lines[i].point(&lines[in.Target+1], next)
		default:
			lines[i].point(next, nil)
		}
	}
	g := &flow{root: new(node).point(&lines[0], nil)}
	g.dominate()
	return g.tangle() == nil
}

// untangle copies code until every loop has one entry. Even a reducible listing
// may need that: a loop that reads the flags on entry has an entry here for each
// of their values. Copies can grow exponentially, so it gives up, with the graph
// spoilt, once it has added too many nodes.
func (g *flow) untangle(growth int) bool {
	limit := len(g.nodes) + growth
	for len(g.nodes) <= limit {
		g.dominate()
		top := g.tangle()
		if top == nil {
			return true
		}
		g.peel(top)
		g.order()
	}
	return false
}

// tangle returns the first node to which a loop comes back that can be entered elsewhere.
func (g *flow) tangle() *node {
	for _, n := range g.nodes {
		if slices.ContainsFunc(n.preds, func(p *node) bool { return p.rank >= n.rank && !n.dominates(p) }) {
			return n
		}
	}
	return nil
}

// peel leaves the loop at top one entry. The edges to its other entries lead
// instead to a copy of the way from there, as short as can be.
func (g *flow) peel(top *node) {
	// What comes before top in the order is in a loop further out, or in none.
	in := map[*node]bool{}
	g.search++
	g.reach(top, func(n *node) bool { return n.rank >= top.rank })
	loop := []*node{top}
	in[top] = true
	for ; len(loop) > 0; loop = loop[1:] {
		for _, p := range loop[0].preds {
			if !in[p] && p.seen == g.search && p.rank >= top.rank {
				in[p], loop = true, append(loop, p)
			}
		}
	}
	entries := slices.DeleteFunc(slices.Clone(g.nodes), func(n *node) bool {
		return !in[n] || !slices.ContainsFunc(n.preds, func(p *node) bool { return !in[p] })
	})
	var way []*node
	for i, kept := range entries {
		if other := g.wayTo(kept, entries, in); i == 0 || len(other) < len(way) {
			way = other
		}
	}
	copies := copyNodes(way)
	for _, n := range way {
		for _, p := range slices.Clone(n.preds) {
			if !in[p] {
				p.retarget(n, copies[n])
			}
		}
	}
}

// wayTo lists the nodes of a loop that its entries lead to without passing one of them.
func (g *flow) wayTo(kept *node, entries []*node, in map[*node]bool) (way []*node) {
	g.search++
	kept.seen = g.search
	for _, entry := range entries {
		g.reach(entry, func(n *node) bool {
			if in[n] {
				way = append(way, n)
			}
			return in[n]
		})
	}
	return way
}

// copyNodes copies part of a graph. The edges that leave it lead where they did.
func copyNodes(nodes []*node) map[*node]*node {
	copies := map[*node]*node{}
	for _, n := range nodes {
		copies[n] = &node{kind: n.kind, line: n.line, steady: n.steady}
		if n.stmt != nil {
			copies[n].stmt = n.stmt.Clone()
		}
	}
	to := func(n *node) *node { return cmp.Or(copies[n], n) }
	for _, n := range nodes {
		twin := copies[n].point(to(n.yes), to(n.no))
		if n.kind == openNode {
			twin.mate = copies[n.mate]
			if twin.mate == nil { // its body never comes back
				twin.mate = &node{kind: closeNode, line: n.mate.line}
			}
			twin.mate.mate = twin
		}
	}
	return copies
}
