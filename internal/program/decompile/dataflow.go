package decompile

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// pointerSet is a set of the pointers of a program, and the one register that flowOf adds.
type pointerSet [ram.MaxPointers/64 + 1]uint64

func (s pointerSet) has(p pointers.Term) bool { return p.IsVar() && s[p/64]>>(p%64)&1 != 0 }

func (s pointerSet) with(p pointers.Term, member bool) pointerSet {
	switch {
	case !p.IsVar():
	case member:
		s[p/64] |= 1 << (p % 64)
	default:
		s[p/64] &^= 1 << (p % 64)
	}
	return s
}

// sets returns the pointer to which n gives a value that does not depend on its last.
func (n *node) sets() (*pointers.Term, bool) {
	switch {
	case n.kind == openNode:
		return &n.stmt.Binders[0].Var, true
	case n.does(syntax.First) || n.does(syntax.Last) || n.does(syntax.Assign):
		return &n.stmt.Var, true
	case n.kind == stepNode && setsRegister(n.stmt):
		return &n.stmt.A.Args[0], true
	}
	return nil, false
}

// moves reports whether n may change a pointer.
func (n *node) moves(p pointers.Term) bool {
	switch n.kind {
	case openNode:
		return n.stmt.Binders[0].Var == p
	case stepNode:
		return n.stmt.Op.Kind().Moves && n.stmt.Var == p
	default:
		return n.kind == branchNode && n.stmt.Cond.Op.Kind().Moves && n.stmt.Cond.Var == p
	}
}

// reads visits the terms whose values n uses. Its condition binds no variable yet.
func (n *node) reads(visit func(*pointers.Term) bool) {
	if n.kind != branchNode && n.kind != stepNode {
		return
	}
	for c := range n.stmt.Cond.Each {
		c.Terms(visit)
	}
	if _, sets := n.sets(); !sets {
		n.stmt.Terms(visit)
	} else if n.does(syntax.Assign) {
		visit(&n.stmt.From)
	}
}

func (n *node) liveAfter() (live pointerSet) {
	for _, to := range n.edges() {
		for i := 0; to != nil && i < len(live); i++ {
			live[i] |= to.live[i]
		}
	}
	return live
}

// idle reports whether n only moves a pointer that nothing reads. A hole might.
func (g *flow) idle(n *node, liveAfter pointerSet) bool {
	return !g.holes && n.kind == stepNode && n.stmt.Op.Kind().Moves && !liveAfter.has(n.stmt.Var)
}

func (g *flow) findLive() {
	for _, n := range g.nodes {
		n.live = pointerSet{}
	}
	for changed := true; changed; {
		changed = false
		for _, n := range slices.Backward(g.nodes) {
			live := n.liveAfter()
			if n.kind == closeNode {
				live = live.with(n.mate.stmt.Binders[0].Var, true)
			} else if !g.idle(n, live) {
				if p, ok := n.sets(); ok {
					live = live.with(*p, false)
				}
				n.reads(func(p *pointers.Term) bool { live = live.with(*p, true); return true })
			}
			changed = changed || live != n.live
			n.live = live
		}
	}
}

// atFirst returns the pointer that a branch compares with "first".
func (n *node) atFirst() (pointers.Term, bool) {
	if n.tests(syntax.Compare) && n.stmt.Cond.A.View == ram.Index && n.stmt.Cond.B.View == ram.Number {
		return n.stmt.Cond.A.Args[0], true
	}
	return 0, false
}

// firstOn gives the pointers that are at their first object on an edge of n.
func (n *node) firstOn(to *node) pointerSet {
	s := n.stmt
	if p, ok := n.atFirst(); ok && to != n.no {
		return n.first.with(p, true)
	}
	switch {
	case n.kind == openNode:
		return n.first.with(s.Binders[0].Var, false)
	case n.tests(syntax.Advances):
		return n.first.with(s.Cond.Var, false)
	case n.does(syntax.Next), n.does(syntax.Last), n.does(syntax.First):
		return n.first.with(s.Var, s.Op == syntax.First)
	case n.does(syntax.Assign):
		return n.first.with(s.Var, n.first.has(s.From))
	}
	return n.first
}

func (g *flow) findFirst() {
	var all pointerSet
	for i := range all {
		all[i] = ^uint64(0)
	}
	for _, n := range g.nodes {
		n.first = all
	}
	for _, p := range g.part.params {
		g.root.first = g.root.first.with(p, false)
	}
	for changed := true; changed; {
		changed = false
		for _, n := range g.nodes[1:] {
			first := n.first
			for _, p := range n.preds {
				for i, word := range p.firstOn(n) {
					first[i] &= word
				}
			}
			changed = changed || first != n.first
			n.first = first
		}
	}
}

// splitVariables gives each separate life of a pointer a variable of its own, so
// that a loop can own its variable though the listing uses the pointer again.
func (g *flow) splitVariables() {
	g.findLive()
	count := len(g.tree.Vars)
	// A life is a class of slots. A node has one for each pointer that enters it, and one for what it sets.
	class := make([]int32, len(g.nodes)*(count+1))
	for i := range class {
		class[i] = int32(i)
	}
	find := func(n *node, slot pointers.Term) int32 {
		i := int32(n.rank*(count+1) + int(slot))
		for class[i] != i {
			class[i] = class[class[i]]
			i = class[i]
		}
		return i
	}
	result := pointers.Var(count)
	for _, n := range g.nodes {
		set, sets := n.sets()
		for p := range result {
			slot := p
			if sets && *set == p {
				slot = result
			}
			for _, to := range n.edges() {
				if to != nil && to.live.has(p) {
					class[find(n, slot)] = find(to, p)
				}
			}
		}
		if n.kind == closeNode {
			class[find(n, n.mate.stmt.Binders[0].Var)] = find(n.mate, result)
		}
	}
	for p := range result {
		g.pointerOf = append(g.pointerOf, p)
	}
	lives := map[int32]pointers.Term{}
	rename := func(p *pointers.Term, life int32) {
		if _, ok := lives[life]; !ok {
			lives[life] = g.tree.NewVar("", g.tree.Vars[*p].Type)
			g.pointerOf = append(g.pointerOf, *p)
		}
		*p = lives[life]
	}
	for _, n := range g.nodes {
		if p, ok := n.sets(); ok {
			rename(p, find(n, result))
		}
		n.reads(func(p *pointers.Term) bool {
			if p.IsVar() {
				rename(p, find(n, *p))
			}
			return true
		})
	}
}
