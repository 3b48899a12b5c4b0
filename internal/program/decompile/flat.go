package decompile

import (
	"slices"

	"bfgp/internal/files/source"
	"bfgp/internal/program/parser"
	"bfgp/internal/program/printer"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// reloads reports whether the tree is within the limits of the parser.
func reloads(t *syntax.Tree) bool {
	size := 0
	for s := range t.Body.Each {
		size++
		for range s.Cond.Each {
			size++
		}
	}
	if size < source.MaxDepth {
		return true
	}
	if depth(t.Body) > source.MaxDepth { // its indentation alone may be huge
		return false
	}
	_, _, err := parser.Parse(t.Domain, "", printer.Tree(t))
	return err == nil
}

// depth is how far the lines of a block are indented, at most.
func depth(b syntax.Block) (deepest int) {
	for _, s := range b {
		if s.Body != nil {
			deepest = max(deepest, 1+depth(s.Body))
		}
		if s.Else.Only(syntax.If) { // an "elif"
			deepest = max(deepest, depth(s.Else))
		} else if s.Else != nil {
			deepest = max(deepest, 1+depth(s.Else))
		}
	}
	return deepest
}

// Flat writes a program with no nesting: each edge falls through or is a goto.
// It is the last resort of Program.
func Flat(p *ram.Program) *syntax.Tree { return byParts(p, flat) }

func flat(p part) *syntax.Tree {
	g := flowOf(p)
	g.order()
	g.dropPasses(false)
	g.simplify()
	wanted := map[string]bool{}
	jump := func(to *node) syntax.Block {
		if to.kind == stopNode {
			return syntax.Block{p.ending()}
		}
		wanted[to.label().Name] = true
		return syntax.Block{{Op: syntax.Goto, Name: to.label().Name}}
	}
	t := g.tree
	for i, n := range g.nodes {
		t.Body = append(t.Body, &syntax.Stmt{Op: syntax.Label, Name: n.label().Name})
		follows := func(to *node) bool { return i+1 < len(g.nodes) && g.nodes[i+1] == to }
		on := n.yes
		switch n.kind {
		case stopNode:
			t.Body = append(t.Body, p.ending())
		case stepNode:
			t.Body = append(t.Body, n.stmt)
			if n.ends() {
				on = nil
			}
		case openNode: // with no closeNode, so its body is entered at most once
			n.stmt.Body, on = jump(n.yes), n.no
			t.Body = append(t.Body, n.stmt)
		case branchNode:
			away := n.yes
			if follows(n.yes) {
				away = n.no
			}
			test := &syntax.Stmt{Op: syntax.If, Body: jump(away)}
			test.Cond, on = n.toward(away)
			t.Body = append(t.Body, test)
		default:
		}
		if on != nil && !follows(on) {
			t.Body = append(t.Body, jump(on)...)
		}
	}
	t.Body = slices.DeleteFunc(t.Body, func(s *syntax.Stmt) bool { return s.Op == syntax.Label && !wanted[s.Name] })
	nameLabels(t.Body)
	same := make([]pointers.Term, len(t.Vars))
	for i := range same {
		same[i] = pointers.Var(i)
	}
	p.enclose(t, declare(t, slices.Repeat([]bool{true}, len(same)), same, p.params))
	nameVariables(t)
	return t
}
