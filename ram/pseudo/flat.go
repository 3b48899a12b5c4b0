package pseudo

import (
	"slices"

	"bfgp/internal/files/source"
	"bfgp/pointers"
	"bfgp/ram"
)

// reloads reports whether the tree is within the limits of Parse.
func (t *Tree) reloads() bool {
	size := 0
	t.Body.each(func(s *Stmt) {
		size++
		s.Cond.each(func(*Cond) { size++ })
	})
	if size < source.MaxDepth {
		return true
	}
	if t.Body.depth() > source.MaxDepth { // its indentation alone may be huge
		return false
	}
	_, err := Parse(t.Domain, "", t.String())
	return err == nil
}

func (b Block) depth() (deepest int) {
	for _, s := range b {
		deepest = max(deepest, either(s.Body == nil, 0, 1+s.Body.depth()), either(s.Else == nil || s.Else.only(If), 0, 1)+s.Else.depth())
	}
	return deepest
}

// flat writes a program with no nesting: each edge falls through or is a goto.
func flat(p *ram.Program) *Tree {
	g := flowOf(p)
	g.order()
	g.dropPasses(false)
	g.simplify()
	wanted := map[string]bool{}
	jump := func(to *node) Block {
		if to.kind == stopNode {
			return Block{{Op: Stop}}
		}
		wanted[to.label().Name] = true
		return Block{{Op: Goto, Name: to.label().Name}}
	}
	t := g.tree
	for i, n := range g.nodes {
		t.Body = append(t.Body, &Stmt{Op: Label, Name: n.label().Name})
		follows := func(to *node) bool { return i+1 < len(g.nodes) && g.nodes[i+1] == to }
		on := n.yes
		switch n.kind {
		case stopNode:
			t.Body = append(t.Body, &Stmt{Op: Stop})
		case stepNode:
			t.Body = append(t.Body, n.stmt)
		case openNode: // with no closeNode, so its body is entered at most once
			n.stmt.Body, on = jump(n.yes), n.no
			t.Body = append(t.Body, n.stmt)
		case branchNode:
			away := either(follows(n.yes), n.no, n.yes)
			test := &Stmt{Op: If, Body: jump(away)}
			test.Cond, on = n.toward(away)
			t.Body = append(t.Body, test)
		default:
		}
		if on != nil && !follows(on) {
			t.Body = append(t.Body, jump(on)...)
		}
	}
	t.Body = slices.DeleteFunc(t.Body, func(s *Stmt) bool { return s.Op == Label && !wanted[s.Name] })
	nameLabels(t.Body)
	same := make([]pointers.Term, len(t.Vars))
	for i := range same {
		same[i] = pointers.Var(i)
	}
	t.declare(slices.Repeat([]bool{true}, len(same)), same)
	t.nameVariables()
	return t
}
