package compose

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram/pseudo"
)

// render writes a draft as a tree.
func (t *theory) render(d draft) *pseudo.Tree {
	w := writer{theory: t, tree: &pseudo.Tree{Domain: t.domain}, agenda: d.agenda}
	if d.setup != nil {
		w.tree.Body = append(w.tree.Body, w.loop([]*block{d.setup}, nil))
	}
	if d.sweep {
		w.tree.Body = append(w.tree.Body, w.sweeps(d.blocks)...)
		return w.tree
	}
	for _, phase := range t.phases(d) {
		w.tree.Body = append(w.tree.Body, w.loop(phase, nil))
	}
	return w.tree
}

type writer struct {
	*theory
	tree   *pseudo.Tree
	agenda []wait
}

// loop runs the first block that fits, again and again. With a goal, only blocks for that atom run.
func (w *writer) loop(blocks []*block, goal *literal) *pseudo.Stmt {
	if len(blocks) == 1 {
		cond, body := w.rule(blocks[0], goal)
		if goal != nil {
			cond = pseudo.All(goal.not().cond(), cond)
		}
		return &pseudo.Stmt{Op: pseudo.While, Cond: cond, Body: body}
	}
	loop := &pseudo.Stmt{Op: pseudo.While, Body: w.alternatives(blocks, goal, pseudo.Block{{Op: pseudo.Break}})}
	if goal != nil {
		loop.Cond = goal.not().cond()
	}
	return loop
}

func (w *writer) alternatives(blocks []*block, goal *literal, otherwise pseudo.Block) pseudo.Block {
	if len(blocks) == 0 {
		return otherwise
	}
	cond, body := w.rule(blocks[0], goal)
	if len(cond.Conjuncts()) == 0 {
		return body
	}
	return pseudo.Block{{Op: pseudo.If, Cond: cond, Body: body, Else: w.alternatives(blocks[1:], goal, otherwise)}}
}

// sweeps visits each open goal once, one predicate after another.
func (w *writer) sweeps(blocks []*block) pseudo.Block {
	var out pseudo.Block
	var done []literal
	for _, first := range blocks {
		if first.goal == nil || slices.ContainsFunc(done, first.goal.sameKind) {
			continue
		}
		done = append(done, *first.goal)
		group := slices.DeleteFunc(slices.Clone(blocks), func(b *block) bool { return b.goal != nil && !b.goal.sameKind(*first.goal) })
		out = append(out, w.sweep(group))
	}
	return out
}

func (w *writer) sweep(group []*block) *pseudo.Stmt {
	goal := w.sweptGoal(group)
	var guard []*pseudo.Cond
	for _, l := range w.open(goal) {
		guard = append(guard, l.cond())
	}
	s := &pseudo.Stmt{Op: pseudo.For, Binders: pseudo.Up(goal.Args...), Cond: pseudo.All(append(guard, w.waits(goal)...)...)}
	if len(goal.Args) == 0 {
		s.Op = pseudo.If
	}
	switch {
	case slices.ContainsFunc(group, func(b *block) bool { return !b.completes() }):
		s.Body = pseudo.Block{w.loop(group, &goal)}
	case len(group) > 1:
		s.Body = w.alternatives(group, &goal, nil)
	default:
		var cond *pseudo.Cond
		cond, s.Body = w.rule(group[0], &goal)
		if conjuncts := cond.Conjuncts(); slices.ContainsFunc(conjuncts, func(c *pseudo.Cond) bool { return c.Op != pseudo.Some }) {
			s.Body = pseudo.Block{{Op: pseudo.If, Cond: cond, Body: s.Body}}
		} else {
			for _, c := range slices.Backward(conjuncts) {
				s.Body = slices.Insert(s.Body, 0, &pseudo.Stmt{Op: pseudo.Find, Cond: c})
			}
		}
	}
	return s
}

// sweptGoal introduces the variables that the blocks of a sweep share.
func (w *writer) sweptGoal(group []*block) literal {
	var model *block
	for _, b := range group {
		if b.goal != nil && (model == nil || b.legs() > model.legs()) {
			model = b
		}
	}
	names := w.shapeOf(model).names
	return renaming(func(v pointers.Term) pointers.Term { return w.tree.NewVar(names[v], model.vars[v].Type) }).literal(*model.goal)
}

// sweepable reports whether the blocks for each predicate agree on their goal's variables.
func sweepable(blocks []*block) bool {
	for _, a := range blocks {
		if a.goal == nil {
			continue
		}
		for i, v := range a.goal.Args {
			differs := func(b *block) bool {
				return b.goal != nil && b.goal.sameKind(*a.goal) && (len(b.vars) <= i || b.vars[i].Type != a.vars[i].Type)
			}
			if v != pointers.Var(i) || slices.ContainsFunc(blocks, differs) {
				return false
			}
		}
	}
	return true
}
