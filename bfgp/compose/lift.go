package compose

import (
	"cmp"
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
	"bfgp/ram"
)

// lifter turns some steps of a proof into a block. Every argument starts as a
// variable of its own, and only a causal link merges two: that two steps met
// the same object may have been chance.
type lifter struct {
	*proof
	chosen  []int
	first   map[int]int // by step, its first variable
	vars    []pointers.Variable
	example state.Binding   // what each variable was in the example
	merged  []pointers.Term // by variable: itself, or the term that replaces it
}

// lift returns nil if the steps are one turn too many of something recursive.
// Without forGoal the block is a chore: it runs whenever it can.
func (p *proof) lift(chosen []int, forGoal bool) *block {
	l := lifter{proof: p, chosen: chosen, first: map[int]int{}}
	for _, i := range chosen {
		l.first[i] = len(l.vars)
		for k, o := range p.steps[i].binding.Objects {
			l.merged = append(l.merged, pointers.Var(len(l.vars)))
			l.vars = append(l.vars, p.domain.Schemas[p.steps[i].Schema].Vars[k])
			l.example.Objects = append(l.example.Objects, o)
		}
	}
	for _, i := range chosen {
		for _, link := range p.steps[i].links {
			if l.inside(link) {
				l.unify(l.at(i, link.need), l.at(link.source, link.effect))
			}
		}
	}
	if l.unrolled() {
		return nil
	}
	b := block{vars: l.vars}
	for _, i := range chosen {
		l.addStep(&b, i)
	}
	if forGoal {
		goal := l.at(chosen[len(chosen)-1], p.goal)
		b.goal = &goal
		l.protectGoals(&b)
	}
	b.run = len(b.steps)
	return p.finish(b)
}

func (l *lifter) inside(k link) bool { return !k.travel && slices.Contains(l.chosen, k.source) }

func (l *lifter) find(t pointers.Term) pointers.Term {
	for t.IsVar() && l.merged[t] != t {
		t = l.merged[t]
	}
	return t
}

// at rewrites a literal over the parameters of step i into the block's variables.
func (l *lifter) at(i int, lit literal) literal {
	return renaming(func(v pointers.Term) pointers.Term { return l.find(v + pointers.Var(l.first[i])) }).literal(lit)
}

func (l *lifter) unify(a, b literal) {
	for i := range a.Args {
		x, y := l.find(a.Args[i]), l.find(b.Args[i])
		if !x.IsVar() || y.IsVar() && !l.domain.IsA(l.vars[y].Type, l.vars[x].Type) {
			x, y = y, x
		}
		if x.IsVar() {
			l.merged[x] = y
		}
	}
}

// unrolled reports whether one schema is applied twice along a chain, as in
// on(a, b), on(b, c). Such a block fits one depth only: it memorises.
func (l *lifter) unrolled() bool {
	for n, i := range l.chosen {
		for _, j := range l.chosen[:n] {
			if l.steps[i].Schema != l.steps[j].Schema {
				continue
			}
			for _, need := range l.schemas[l.steps[i].Schema].needs {
				a, b := l.at(i, need), l.at(j, need)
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

func (l *lifter) addStep(b *block, i int) {
	s := &l.steps[i]
	params := make([]pointers.Term, len(s.Args))
	for k := range params {
		params[k] = pointers.Var(k)
	}
	travels := len(b.steps)
	for _, link := range s.links {
		need := l.at(i, link.need)
		switch {
		case link.travel:
			b.steps = append(b.steps, step{Operand: need.Operand})
			continue
		case l.inside(link):
			if source := l.stepOf(b, link.source); l.domain.Functions[need.Func].Kind == pointers.Predicate {
				source.supplies = append(source.supplies, need)
			}
		case need.View != ram.State || l.domain.Functions[need.Func].Kind == pointers.Predicate:
			b.conds = append(b.conds, need)
		}
		l.separate(b, i, link)
	}
	// A block aims by its first travel, which should be the one with the most places to go.
	slices.SortStableFunc(b.steps[travels:], func(x, y step) int { return cmp.Compare(l.destinations(y), l.destinations(x)) })
	call := literal{Operand: ram.Call(s.Schema, params...)}
	if move := l.schemas[s.Schema].move; s.arrives {
		call = holds(move.Atom, false)
		call.Args = slices.Clone(call.Args)
		call.Args[move.Position] = move.To
	}
	b.steps = append(b.steps, step{Operand: l.at(i, call).Operand, ends: true})
	for _, test := range l.schemas[s.Schema].tests {
		if lit, simple := comparison(test); simple && !l.rewritten(i, test) {
			b.conds = append(b.conds, l.at(i, lit))
		}
	}
}

// stepOf finds the block's step for step i of the proof.
func (l *lifter) stepOf(b *block, i int) *step {
	return &b.steps[b.ends()[slices.Index(l.chosen, i)]-1]
}

// rewritten reports whether an earlier step of the block changes a number that a test of step i reads.
func (l *lifter) rewritten(i int, test pointers.Formula) bool {
	for atom := range test.Atoms() {
		if slices.ContainsFunc(l.steps[i].links, func(k link) bool { return l.inside(k) && k.need.Func == atom.Func }) {
			return true
		}
	}
	return false
}

// separate keeps variables apart that, as one object, would let a step undo a link.
func (l *lifter) separate(b *block, i int, k link) {
	need := l.at(i, k.need)
	for _, j := range l.chosen {
		if j >= i || j <= k.source || l.steps[j].arrives {
			continue
		}
		for _, effect := range l.schemas[l.steps[j].Schema].gives {
			if effect.sameKind(need.not()) {
				b.conds = append(b.conds, l.difference(need, l.at(j, effect))...)
			}
		}
	}
}

// difference returns the inequality that told two atoms apart in the example,
// or nothing if their types do that already.
func (l *lifter) difference(a, b literal) []literal {
	var found []literal
	for i, x := range a.Args {
		y := b.Args[i]
		switch {
		case l.example.Object(x) == l.example.Object(y):
		case !x.IsVar() && !y.IsVar() || !l.overlap(l.typeOf(l.vars, x), l.typeOf(l.vars, y)):
			return nil
		case found == nil:
			found = append(found, equality(max(x, y), min(x, y), true).cautious())
		}
	}
	return found
}

// protectGoals keeps the block from using up an atom that the goal wants, unless the example did.
func (l *lifter) protectGoals(b *block) {
	for _, c := range b.conds {
		if l.goalBlind || !c.isAtom() || !l.wants(c) || !l.consumes(b.steps, c) {
			continue
		}
		if !slices.ContainsFunc(l.goals, c.ground(l.example).Equal) {
			b.conds = append(b.conds, c.inGoal().not().cautious())
		}
	}
}

func (l *lifter) destinations(travel step) float64 {
	return l.census.objects[l.typeOf(l.vars, l.place(travel))]
}
