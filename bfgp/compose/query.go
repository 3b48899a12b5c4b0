package compose

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// query writes the searches of one block.
type query struct {
	*writer
	*block
	shape  *shape
	order  []pointers.Term
	terms  []pointers.Term // by the block's variable, the tree's
	bound  varSet
	tests  []literal // those not yet written
	waited bool      // the agenda has been consulted
}

// rule returns the condition and the steps of a block. A goal binds the block's own.
func (w *writer) rule(b *block, goal *literal) (*pseudo.Cond, pseudo.Block) {
	shape := w.shapeOf(b)
	q := query{writer: w, block: b, shape: shape, order: shape.free, terms: make([]pointers.Term, len(b.vars))}
	q.tests, q.waited = slices.Clone(shape.tests), b.goal == nil
	if b.goal != nil && goal != nil {
		copy(q.terms, goal.Args)
		open := w.open(*b.goal)
		q.tests = slices.DeleteFunc(q.tests, func(l literal) bool { return slices.ContainsFunc(open, l.equal) })
		q.bound, q.waited, q.order = b.goalVars(), true, shape.goalFirst
	}
	cond := q.head()
	var body pseudo.Block
	for i, s := range b.steps[:b.run] {
		if i < b.skipped() {
			continue
		}
		for _, c := range q.rechosen() {
			if c.step == i {
				body = append(body, q.again(c)...)
			}
		}
		op := pseudo.Act
		if s.travels() {
			op = pseudo.Travel
		}
		body = append(body, &pseudo.Stmt{Op: op, A: q.rename().operand(s.Operand)})
	}
	return cond, body
}

func (q *query) rename() renaming { return func(v pointers.Term) pointers.Term { return q.terms[v] } }

func (q *query) rechosen() []choice {
	if !q.rechoose {
		return nil
	}
	return q.choices()
}

func (q *query) head() *pseudo.Cond {
	var vars varSet
	for _, s := range q.executed() {
		vars |= setOf(s.Args)
	}
	for _, c := range q.rechosen() {
		vars &^= c.vars
	}
	for _, l := range q.tests {
		vars |= l.vars()
	}
	vars &^= q.bound
	conds := q.decided()
	var near *step
	if q.aim == nearForGoal || q.aim == nearest {
		near = &q.steps[0]
	}
	if outer := q.goalVars() &^ q.bound; q.aim == nearForGoal && outer != 0 {
		q.order = q.shape.goalFirst
		some := &pseudo.Cond{Op: pseudo.Some}
		var inner []*pseudo.Cond
		for !outer.within(q.bound) {
			inner = append(inner, q.bind(some, outer)...)
		}
		some.Subs = []*pseudo.Cond{pseudo.All(append(inner, q.searches(vars&^outer, near)...)...)}
		return pseudo.All(append(conds, some)...)
	}
	return pseudo.All(append(conds, q.searches(vars, near)...)...)
}

// again chooses some variables anew, by distance from where the mover now is.
func (q *query) again(c choice) pseudo.Block {
	q.bound &^= c.vars
	q.tests = slices.DeleteFunc(slices.Clone(q.shape.tests), func(l literal) bool { return l.vars()&c.vars == 0 })
	var finds pseudo.Block
	for _, cond := range q.searches(c.vars, &q.steps[c.step]) {
		finds = append(finds, &pseudo.Stmt{Op: pseudo.Find, Cond: cond})
	}
	return finds
}

// groups splits variables into those that can be searched for apart. The group that decides a distance is last.
func (q *query) groups(vars varSet, near *step) []varSet {
	groups := components(q.tests, vars)
	if near == nil {
		return groups
	}
	var deciding varSet
	groups = slices.DeleteFunc(groups, func(g varSet) bool {
		if g&setOf(near.Args) != 0 {
			deciding |= g
		}
		return g.within(deciding)
	})
	if deciding != 0 {
		groups = append(groups, deciding)
	}
	return groups
}

// searches binds variables, with a search for each group, so that one's failure does not retry another.
func (q *query) searches(vars varSet, near *step) []*pseudo.Cond {
	var conds []*pseudo.Cond
	for _, group := range q.groups(vars, near) {
		if near != nil && group&setOf(near.Args) != 0 {
			conds = append(conds, q.search(group, near))
		} else {
			conds = append(conds, q.search(group, nil))
		}
	}
	return conds
}

func (q *query) search(vars varSet, near *step) *pseudo.Cond {
	some := &pseudo.Cond{Op: pseudo.Some}
	var conds []*pseudo.Cond
	for vars != 0 {
		conds = append(conds, q.bind(some, vars)...)
		// A variable with one possible value needs no search of its own.
		for fixed := q.census.determined(q.tests, q.bound, vars); fixed != q.bound; {
			conds = append(conds, q.bind(some, q.nextDetermined(fixed))...)
		}
		groups := q.groups(vars&^q.bound, near)
		vars = 0
		for i, group := range groups {
			if i == len(groups)-1 {
				vars = group
			} else {
				conds = append(conds, q.search(group, nil))
			}
		}
	}
	some.Subs = []*pseudo.Cond{pseudo.All(conds...)}
	if near != nil {
		some.Rel, some.A = pointers.Less, q.rename().operand(ram.Read(ram.Distance, near.Func, near.Args...))
	}
	return some
}

func (q *query) nextDetermined(among varSet) varSet {
	return 1 << q.order[slices.IndexFunc(q.order, func(v pointers.Term) bool {
		return (among &^ q.bound).has(v) && q.census.determines(q.tests, v, q.bound)
	})]
}

// bind adds a loop over the next of some variables, and returns the tests that this decides.
func (q *query) bind(some *pseudo.Cond, among varSet) []*pseudo.Cond {
	v := q.order[slices.IndexFunc(q.order, (among&^q.bound).has)]
	q.terms[v] = q.tree.NewVar(q.shape.names[v], q.vars[v].Type)
	q.bound |= 1 << v
	some.Binders = append(some.Binders, pseudo.Binder{Var: q.terms[v]})
	return q.decided()
}

// decided takes the tests whose variables are all bound.
func (q *query) decided() []*pseudo.Cond {
	var conds []*pseudo.Cond
	q.tests = slices.DeleteFunc(q.tests, func(l literal) bool {
		if !l.vars().within(q.bound) {
			return false
		}
		conds = append(conds, q.test(q.rename().literal(l)))
		return true
	})
	if !q.waited && q.goalVars().within(q.bound) {
		conds, q.waited = append(conds, q.waits(q.rename().literal(*q.goal))...), true
	}
	return conds
}
