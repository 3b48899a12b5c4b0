package pseudo

import (
	"iter"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// Recover turns any well-formed program into a tree that has the same plan and
// verdict on every instance. Lines that provably do nothing are left out.
//
// A Goto remains only if a loop of the listing has several entries, or if
// the structured form would be too deep or too long to Parse.
func Recover(p *ram.Program) *Tree {
	// Where the listing itself jumps into a loop, a goto reads better than long copies.
	for _, growth := range []int{either(reducible(p), maxGrowth, min(len(p.Lines), maxGrowth)), 0} {
		if t := structured(p, growth); t.reloads() {
			return t
		}
	}
	return flat(p)
}

// structured recovers a program, copying at most growth nodes to untangle its loops.
func structured(p *ram.Program, growth int) *Tree {
	declared := map[pointers.Term]bool{}
	for {
		g := simplified(p, growth)
		for changed := true; changed; {
			changed = g.rewrite(folder{g, declared}.fold)
		}
		t := g.tree
		t.Body = g.readable()
		// Folding bets that a loop's variables are not used outside it. Each
		// lost bet is remembered, and variables are numbered alike on each attempt.
		if outside := t.outOfScope(); !t.lostBets(outside, declared) {
			t.declare(outside, g.pointerOf)
			t.Body = useFind(t.Body, false)
			t.nameVariables()
			t.explainSteps()
			return t
		}
	}
}

// simplified returns the flow graph of a program, with its loops found and its
// pointers split into variables.
func simplified(p *ram.Program, growth int) *flow {
	g := paired(p)
	if !g.untangle(growth) {
		g = paired(p)
	}
	g.markLoops()
	g.countLoops()
	g.simplify()
	g.markLoops()
	g.rewrite(g.dropOnce)
	g.splitVariables()
	return g
}

// paired returns the flow graph of a program with the loops that the listing shows.
func paired(p *ram.Program) *flow {
	g := flowOf(p)
	g.order()
	g.dropPasses(true)
	g.pairLoops()
	g.simplify()
	g.nestLoops()
	g.dropPasses(false)
	return g
}

// maxCopies bounds the rounds of copying, and so how many statements are repeated
// to save a goto or a section.
const maxCopies = 6

// readable structures the graph. Where that takes gotos or sections it tries giving
// each edge to their targets a copy of the code there, and keeps the fewest.
func (g *flow) readable() Block {
	var best Block
	var fewest []int
	limit := 2*len(g.nodes) + maxCopies
	for range maxCopies + 1 {
		body, wanted := g.structure()
		body = withExits(tidy(body))
		cost := []int{body.count(Goto), body.count(Section)}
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

// outOfScope marks the variables that are used outside the nodes that introduce
// them, or introduced within their own scope.
func (t *Tree) outOfScope() []bool {
	outside := make([]bool, len(t.Vars))
	for at := range t.Walk() {
		for v := range at.Terms() {
			if v.IsVar() && !slices.Contains(at.Scope, *v) {
				outside[*v] = true
			}
		}
		if at.Cond == nil {
			reintroduced(at.Scope, at.Stmt.Binders, at.Stmt.Cond, func(v pointers.Term) { outside[v] = true })
		}
	}
	return outside
}

// lostBets adds to declared the outside variables of searches and of merged
// loops, which cannot move a declared variable.
func (t *Tree) lostBets(outside []bool, declared map[pointers.Term]bool) (lost bool) {
	note := func(binders []Binder) {
		for _, b := range binders {
			if outside[b.Var] {
				declared[b.Var], lost = true, true
			}
		}
	}
	t.Body.each(func(s *Stmt) {
		if len(s.Binders) > 1 {
			note(s.Binders)
		}
		s.Cond.each(func(c *Cond) { note(c.Binders) })
	})
	return lost
}

// declare turns the outside variables back into their pointers, declared at the
// top, and numbers all variables in their order of appearance.
func (t *Tree) declare(outside []bool, pointerOf []pointers.Term) {
	old, top := t.Vars, &Stmt{Op: Declare}
	t.Vars = nil
	renamed := slices.Repeat([]pointers.Term{unbound}, len(old))
	rename := func(v *pointers.Term) {
		if !v.IsVar() {
			return
		}
		from := either(outside[*v], pointerOf[*v], *v)
		if renamed[from] == unbound {
			if renamed[from] = t.NewVar("", old[from].Type); outside[*v] {
				top.Binders = append(top.Binders, Binder{Var: renamed[from]})
			}
		}
		*v = renamed[from]
	}
	renameAll := func(binders []Binder, terms iter.Seq[*pointers.Term]) {
		for i := range binders {
			rename(&binders[i].Var)
		}
		for v := range terms {
			rename(v)
		}
	}
	t.Body.each(func(s *Stmt) {
		renameAll(s.Binders, s.ownTerms)
		s.Cond.each(func(c *Cond) { renameAll(c.Binders, c.ownTerms) })
	})
	if top.Binders != nil {
		slices.SortStableFunc(top.Binders, func(a, b Binder) int { return int(t.Vars[a.Var].Type - t.Vars[b.Var].Type) })
		var groups Block
		for i, b := range top.Binders {
			if i == 0 || t.Vars[b.Var].Type != t.Vars[top.Binders[i-1].Var].Type {
				groups = append(groups, &Stmt{Op: Declare})
			}
			groups[len(groups)-1].Binders = append(groups[len(groups)-1].Binders, b)
		}
		t.Body = append(groups, t.Body...)
	}
}
