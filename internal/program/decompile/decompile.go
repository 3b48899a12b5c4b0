// Package decompile turns a listing into a syntax.Tree with the same plan and
// verdict on every instance, even one with an empty type.
//
// It takes the main program and each procedure by itself (procedures.go). Its steps, in order:
//
//  1. Build a flow graph in which flags have become conditions (unflag.go, extension.go, flow.go).
//  2. Find its loops, and give each one entry (loops.go, untangle.go).
//  3. Drop what does nothing, fold temporaries into expressions, and split pointers into
//     variables (simplify.go, numbers.go, dataflow.go).
//  4. Undo lowering: fold branches into conditions, searches and guards (fold.go, best.go).
//  5. Nest the graph into statements (structure.go, tidy.go, exits.go).
//  6. Declare the variables that outlive their loops, and name all (variables.go, roles.go).
//
// What it returns can be printed and parsed again. It writes only the statements
// that it knows, so a new one needs no code here.
package decompile

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// Program turns any well-formed program into a tree that has the same plan and
// verdict on every instance. Lines that provably do nothing are left out.
//
// A Goto remains only if a loop of the listing has several entries, or if
// the structured form would be too deep or too long to parse.
func Program(p *ram.Program) *syntax.Tree {
	for _, growth := range []func(part) int{allowedGrowth, func(part) int { return 0 }} {
		if t := byParts(p, func(p part) *syntax.Tree { return structured(p, growth(p)) }); reloads(t) {
			return t
		}
	}
	return Flat(p)
}

func allowedGrowth(p part) int {
	if reducible(p.Program) {
		return maxGrowth
	}
	// Where the listing itself jumps into a loop, a goto reads better than long copies.
	return min(len(p.Lines), maxGrowth)
}

// structured recovers a program, copying at most growth nodes to untangle its loops.
func structured(p part, growth int) *syntax.Tree {
	declared := map[pointers.Term]bool{}
	for {
		g := simplified(p, growth)
		for changed := true; changed; {
			changed = g.rewrite(folder{g, declared}.fold)
		}
		t := g.tree
		t.Body = g.readable()
		introduceNumbers(t)
		// Folding bets that a loop's variables are not used outside it. Each
		// lost bet is remembered, and variables are numbered alike on each attempt.
		outside := outOfScope(t)
		lost := lostBets(t, outside, declared)
		if !lost {
			params := declare(t, outside, g.pointerOf, p.params)
			t.Body = useFind(t.Body, false)
			p.enclose(t, params)
			nameVariables(t)
			explainSteps(t)
			return t
		}
	}
}

// simplified returns the flow graph of a program, with its loops found and its
// pointers split into variables.
func simplified(p part, growth int) *flow {
	g := paired(p)
	if !g.untangle(growth) {
		g = paired(p)
	}
	g.markLoops()
	g.countLoops()
	g.simplify()
	g.markLoops()
	g.rewrite(g.dropOnce)
	g.findLive()
	g.rewrite(foldTemporary)
	g.splitVariables()
	return g
}

// paired returns the flow graph of a program with the loops that the listing shows.
func paired(p part) *flow {
	g := flowOf(p)
	g.order()
	g.dropPasses(true)
	g.pairLoops()
	g.simplify()
	g.nestLoops()
	g.dropPasses(false)
	return g
}

// readable structures the graph. Where that takes gotos or sections it tries giving
// each edge to their targets a copy of the code there, and keeps the fewest.
func (g *flow) readable() syntax.Block {
	var best syntax.Block
	var fewest []int
	limit := 2*len(g.nodes) + maxCopies
	for range maxCopies + 1 {
		body, wanted := g.structure()
		body = withExits(tidy(body))
		cost := []int{count(body, syntax.Goto), count(body, syntax.Section)}
		if fewest == nil || slices.Compare(cost, fewest) < 0 {
			best, fewest = body, cost
		}
		wanted = slices.DeleteFunc(wanted, func(n *node) bool { return n.kind != stepNode && n.kind != branchNode || n.sole() })
		if slices.Max(cost) == 0 || len(wanted) == 0 || len(g.nodes) > limit {
			break
		}
		for _, n := range wanted {
			for _, p := range slices.Clone(n.preds[1:]) {
				p.retarget(n, (&node{kind: n.kind, stmt: n.stmt, line: n.line, live: n.live}).point(n.yes, n.no))
			}
		}
	}
	return best
}

func count(b syntax.Block, op syntax.StmtOp) (n int) {
	for s := range b.Each {
		if s.Op == op {
			n++
		}
	}
	return n
}
