package compose

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram/pseudo"
)

// render writes a policy as a tree.
func (a *analysis) render(p policy) *pseudo.Tree {
	w := writer{analysis: a, tree: &syntax.Tree{Domain: a.domain}, ordering: p.ordering}
	if p.setup != nil {
		w.tree.Body = append(w.tree.Body, w.loop([]*rule{p.setup}, nil))
	}
	if p.sweep {
		w.tree.Body = append(w.tree.Body, w.sweeps(p.rules)...)
	} else {
		for _, phase := range a.phases(p) {
			w.tree.Body = append(w.tree.Body, w.loop(phase, nil))
		}
	}
	w.tree.Body = slices.Concat(w.counters, w.tree.Body, w.procedures(p.procedures))
	return (*pseudo.Tree)(w.tree)
}

type writer struct {
	*analysis
	tree        *syntax.Tree
	ordering    []precedence
	counters    syntax.Block // of the rationed rules
	offered     []*method    // those that are written
	defined     []*condition // those that they name
	definitions []string     // the names of those
}

// loop runs the first rule that fits, again and again. With a goal, only rules for that atom run.
func (w *writer) loop(rules []*rule, goal *literal) *syntax.Stmt {
	if len(rules) == 1 {
		cond, body := w.branch(rules[0], goal)
		if goal != nil {
			cond = syntax.All(goal.not().cond(), cond)
		}
		return &syntax.Stmt{Op: syntax.While, Cond: cond, Body: body}
	}
	loop := &syntax.Stmt{Op: syntax.While, Body: w.alternatives(rules, goal, syntax.Block{{Op: syntax.Break}})}
	if goal != nil {
		loop.Cond = goal.not().cond()
	}
	return loop
}

func (w *writer) alternatives(rules []*rule, goal *literal, otherwise syntax.Block) syntax.Block {
	if len(rules) == 0 {
		return otherwise
	}
	cond, body := w.branch(rules[0], goal)
	if len(cond.Conjuncts()) == 0 {
		return body
	}
	return syntax.Block{{Op: syntax.If, Cond: cond, Body: body, Else: w.alternatives(rules[1:], goal, otherwise)}}
}

// sweeps visits each open goal once, one predicate after another.
func (w *writer) sweeps(rules []*rule) syntax.Block {
	var out syntax.Block
	var done []literal
	for _, first := range rules {
		if first.goal == nil || slices.ContainsFunc(done, first.goal.sameKind) {
			continue
		}
		done = append(done, *first.goal)
		group := slices.DeleteFunc(slices.Clone(rules), func(r *rule) bool { return r.goal != nil && !r.goal.sameKind(*first.goal) })
		out = append(out, w.sweep(group))
	}
	return out
}

func (w *writer) sweep(group []*rule) *syntax.Stmt {
	goal := w.sweptGoal(group)
	var guard []*syntax.Cond
	for _, l := range w.open(goal) {
		guard = append(guard, l.cond())
	}
	s := &syntax.Stmt{Op: syntax.For, Binders: syntax.Up(goal.Args...), Cond: syntax.All(append(guard, w.isDue(goal)...)...)}
	if len(goal.Args) == 0 {
		s.Op = syntax.If
	}
	switch {
	case slices.ContainsFunc(group, func(r *rule) bool { return !r.completes() }):
		s.Body = syntax.Block{w.loop(group, &goal)}
	case len(group) > 1:
		s.Body = w.alternatives(group, &goal, nil)
	default:
		var cond *syntax.Cond
		cond, s.Body = w.branch(group[0], &goal)
		if conjuncts := cond.Conjuncts(); slices.ContainsFunc(conjuncts, func(c *syntax.Cond) bool { return c.Op != syntax.Some }) {
			s.Body = syntax.Block{{Op: syntax.If, Cond: cond, Body: s.Body}}
		} else {
			for _, c := range slices.Backward(conjuncts) {
				s.Body = slices.Insert(s.Body, 0, &syntax.Stmt{Op: syntax.Find, Cond: c})
			}
		}
	}
	return s
}

// sweptGoal introduces the variables that the rules of a sweep share.
func (w *writer) sweptGoal(group []*rule) literal {
	var model *rule
	for _, r := range group {
		if r.goal != nil && (model == nil || r.legs() > model.legs()) {
			model = r
		}
	}
	names := w.shapeOf(model).names
	return renaming(func(v pointers.Term) pointers.Term { return w.tree.NewVar(names[v], model.vars[v].Type) }).literal(*model.goal)
}

// sweepable reports whether the rules for each predicate agree on their goal's variables.
func sweepable(rules []*rule) bool {
	for _, a := range rules {
		if a.goal == nil {
			continue
		}
		for i, v := range a.goal.Args {
			differs := func(b *rule) bool {
				return b.goal != nil && b.goal.sameKind(*a.goal) && (len(b.vars) <= i || b.vars[i].Type != a.vars[i].Type)
			}
			if v != pointers.Var(i) || slices.ContainsFunc(rules, differs) {
				return false
			}
		}
	}
	return true
}
