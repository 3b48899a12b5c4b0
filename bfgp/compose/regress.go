package compose

import (
	"cmp"
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
	"bfgp/ram"
)

// regression turns some steps of a causal plan into a rule. Every argument starts as a
// variable of its own, and only a causal link merges two: that two steps met
// the same object may have been chance.
type regression struct {
	*causalPlan
	chosen  []int
	first   map[int]int // by step, its first variable
	vars    []pointers.Variable
	example state.Binding   // what each variable was in the example
	merged  []pointers.Term // by variable: itself, or the term that replaces it
}

// regress returns nil if the steps are one turn too many of something recursive.
// Without forGoal the rule is goalless: it runs whenever it can.
func (p *causalPlan) regress(chosen []int, forGoal bool) *rule {
	g := regression{causalPlan: p, chosen: chosen, first: map[int]int{}}
	for _, i := range chosen {
		g.first[i] = len(g.vars)
		vars, objects := p.variables(&p.steps[i])
		g.vars, g.example.Objects = append(g.vars, vars...), append(g.example.Objects, objects...)
	}
	for v := range pointers.Var(len(g.vars)) {
		g.merged = append(g.merged, v)
	}
	for _, i := range chosen {
		for _, link := range p.steps[i].links {
			if g.inside(link) {
				g.unify(g.at(i, link.need), g.at(link.source, link.effect))
			}
		}
	}
	if g.unrollsRecursion() {
		return nil
	}
	r := rule{vars: g.vars}
	for _, i := range chosen {
		g.addStep(&r, i)
	}
	if forGoal {
		goal := g.at(chosen[len(chosen)-1], p.goal)
		r.goal = &goal
		g.protectGoals(&r)
	}
	r.run = len(r.steps)
	return p.normalize(r)
}

func (g *regression) inside(k link) bool { return !k.travel && slices.Contains(g.chosen, k.source) }

func (g *regression) find(t pointers.Term) pointers.Term {
	for t.IsVar() && g.merged[t] != t {
		t = g.merged[t]
	}
	return t
}

// at rewrites a literal over the parameters of step i into the rule's variables.
func (g *regression) at(i int, lit literal) literal {
	return renaming(func(v pointers.Term) pointers.Term { return g.find(v + pointers.Var(g.first[i])) }).literal(lit)
}

func (g *regression) unify(a, b literal) {
	for i := range a.Args {
		x, y := g.find(a.Args[i]), g.find(b.Args[i])
		if !x.IsVar() || y.IsVar() && !g.domain.IsA(g.vars[y].Type, g.vars[x].Type) {
			x, y = y, x
		}
		if x.IsVar() {
			g.merged[x] = y
		}
	}
}

// unrollsRecursion reports whether one schema is applied twice along a chain, as in
// on(a, b), on(b, c). Such a rule fits one depth only: it memorises.
func (g *regression) unrollsRecursion() bool {
	for n, i := range g.chosen {
		for _, j := range g.chosen[:n] {
			if g.steps[i].Schema != g.steps[j].Schema {
				continue
			}
			for _, need := range g.schemas[g.steps[i].Schema].needs {
				a, b := g.at(i, need), g.at(j, need)
				for k, t := range a.Args {
					if need.isAtom() && t.IsVar() && b.Args[k] != t && slices.Contains(b.Args, t) {
						return true
					}
				}
			}
		}
	}
	return false
}

func (g *regression) addStep(r *rule, i int) {
	s := &g.steps[i]
	params := make([]pointers.Term, len(s.Args))
	for k := range params {
		params[k] = pointers.Var(k)
	}
	travels := len(r.steps)
	for _, link := range s.links {
		need := g.at(i, link.need)
		switch {
		case link.travel:
			r.steps = append(r.steps, step{Operand: need.Operand})
			continue
		case link.source == i: // a premise of a derived goal
		case g.inside(link):
			if source := g.stepOf(r, link.source); g.domain.Functions[need.Func].Kind == pointers.Predicate {
				source.supplies = append(source.supplies, need)
			}
		case need.View != ram.State || g.domain.Functions[need.Func].Kind == pointers.Predicate:
			r.conds = append(r.conds, need)
		}
		g.resolveThreats(r, i, link)
	}
	// A rule selects by its first travel, which should be the one with the most places to go.
	slices.SortStableFunc(r.steps[travels:], func(x, y step) int { return cmp.Compare(g.destinations(y), g.destinations(x)) })
	call := literal{Operand: ram.Call(s.Schema, params...)}
	if move := g.schemas[s.Schema].move; s.arrives {
		call = holds(move.Atom, false)
		call.Args = slices.Clone(call.Args)
		call.Args[move.Position] = move.To
	}
	r.steps = append(r.steps, step{Operand: g.at(i, call).Operand, ends: true})
	for k, test := range g.schemas[s.Schema].tests {
		if !s.arrives && !g.rewritten(i, test) {
			r.conds = append(r.conds, g.at(i, g.schemas[s.Schema].comparisons[k]))
		}
	}
}

// stepOf finds the rule's step for step i of the causal plan.
func (g *regression) stepOf(r *rule, i int) *step {
	return &r.steps[r.ends()[slices.Index(g.chosen, i)]-1]
}

// rewritten reports whether an earlier step of the rule changes a number that a test of step i reads.
func (g *regression) rewritten(i int, test pointers.Formula) bool {
	for atom := range test.Atoms() {
		if slices.ContainsFunc(g.steps[i].links, func(k link) bool { return g.inside(k) && k.need.Func == atom.Func }) {
			return true
		}
	}
	return false
}

// resolveThreats keeps variables apart that, as one object, would let a step undo a link.
func (g *regression) resolveThreats(r *rule, i int, k link) {
	need := g.at(i, k.need)
	for _, j := range g.chosen {
		if j >= i || j <= k.source || g.steps[j].arrives {
			continue
		}
		for _, effect := range g.schemas[g.steps[j].Schema].gives {
			if effect.sameKind(need.not()) {
				r.conds = append(r.conds, g.difference(need, g.at(j, effect))...)
			}
		}
	}
}

// difference returns the inequality that told two atoms apart in the example,
// or nothing if their types do that already.
func (g *regression) difference(a, b literal) []literal {
	var found []literal
	for i, x := range a.Args {
		y := b.Args[i]
		switch {
		case g.example.Object(x) == g.example.Object(y):
		case !x.IsVar() && !y.IsVar() || !g.domain.Overlap(g.typeOf(g.vars, x), g.typeOf(g.vars, y)):
			return nil
		case found == nil:
			found = append(found, equality(max(x, y), min(x, y), true).asOptional())
		}
	}
	return found
}

// protectGoals keeps the rule from using up an atom that the goal wants, unless the example did.
func (g *regression) protectGoals(r *rule) {
	for _, c := range r.conds {
		if g.goalBlind || !c.isAtom() || !g.wants(c) || !g.consumes(r.steps, c) {
			continue
		}
		if !slices.ContainsFunc(g.goals, c.ground(g.example).Equal) {
			r.conds = append(r.conds, c.inGoal().not().asOptional())
		}
	}
}

func (g *regression) destinations(travel step) float64 {
	return g.stats.objects[g.typeOf(g.vars, g.place(travel))]
}
