package compose

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// ruleWriter writes the searches of one rule.
type ruleWriter struct {
	*writer
	*rule
	shape   *shape
	order   []pointers.Term
	terms   []pointers.Term // by the rule's variable, the tree's
	bound   varSet
	tests   []literal // those not yet written
	ordered bool      // the goal ordering has been consulted
}

// branch returns the condition and the steps of a rule. A goal binds the rule's own.
func (w *writer) branch(r *rule, goal *literal) (*syntax.Cond, syntax.Block) {
	shape := w.shapeOf(r)
	rw := ruleWriter{writer: w, rule: r, shape: shape, order: shape.free, terms: make([]pointers.Term, len(r.vars))}
	rw.tests, rw.ordered = slices.Clone(shape.tests), r.goal == nil
	if r.goal != nil && goal != nil {
		copy(rw.terms, goal.Args)
		open := w.open(*r.goal)
		rw.tests = slices.DeleteFunc(rw.tests, func(l literal) bool { return slices.ContainsFunc(open, l.equal) })
		rw.bound, rw.ordered, rw.order = r.goalVars(), true, shape.goalFirst
	}
	cond := rw.head()
	var body syntax.Block
	for i, s := range r.steps[:r.run] {
		if i < r.skipped() {
			continue
		}
		for _, c := range rw.rechosen() {
			if c.step == i {
				body = append(body, rw.again(c)...)
			}
		}
		op := syntax.Act
		if s.travels() {
			op = syntax.Travel
		}
		body = append(body, &syntax.Stmt{Op: op, A: rw.rename().operand(s.Operand)})
	}
	if r.rationed && w.servedGoal(r) != nil {
		return w.ration(r, cond, body)
	}
	return cond, body
}

// servedGoal is the kind of goal by which a rule can be rationed: its own, or else the only one.
func (a *analysis) servedGoal(r *rule) *literal {
	goal := r.goal
	if goal == nil && len(a.wanted) == 1 {
		goal = &a.wanted[0]
	}
	if goal == nil || a.goalBlind || len(a.paramsOf(goal.Func)) == 0 {
		return nil
	}
	return goal
}

// ration counts down the runs of a rule, from a number that the program sets first.
func (w *writer) ration(r *rule, cond *syntax.Cond, body syntax.Block) (*syntax.Cond, syntax.Block) {
	left := ram.Operand{View: ram.Register, Args: []pointers.Term{w.tree.NewVar("needed", ram.Numeric)}}
	number := func(o ram.Operand) *syntax.Cond { return &syntax.Cond{Op: syntax.Value, A: syntax.CloneOperand(o)} }
	goal, open := w.anyGoal(*w.servedGoal(r))
	count := &syntax.Cond{Op: syntax.Count, Binders: syntax.Up(goal.Args...), Subs: []*syntax.Cond{open}}
	w.counters = append(w.counters, &syntax.Stmt{Op: syntax.Let, Binders: syntax.Up(left.Args...), Cond: count})
	less := &syntax.Cond{Op: syntax.Minus, Subs: []*syntax.Cond{number(left), number(ram.Operand{View: ram.Number, Value: 1})}}
	remains := syntax.Related(number(left), pointers.Greater, number(ram.Operand{View: ram.Number}))
	return syntax.All(remains, cond), append(body, &syntax.Stmt{Op: syntax.Set, A: left, Cond: less})
}

func (rw *ruleWriter) rename() renaming {
	return func(v pointers.Term) pointers.Term { return rw.terms[v] }
}

func (rw *ruleWriter) rechosen() []choice {
	if !rw.rechoose {
		return nil
	}
	return rw.choices()
}

func (rw *ruleWriter) head() *syntax.Cond {
	var vars varSet
	for _, s := range rw.executed() {
		vars |= setOf(s.Args)
	}
	for _, c := range rw.rechosen() {
		vars &^= c.vars
	}
	for _, l := range rw.tests {
		vars |= l.vars()
	}
	vars &^= rw.bound
	conds := rw.decided()
	var near *step
	if rw.selection == nearestForGoal || rw.selection == nearest {
		near = &rw.steps[0]
	}
	if outer := rw.goalVars() &^ rw.bound; rw.selection == nearestForGoal && outer != 0 {
		rw.order = rw.shape.goalFirst
		some := &syntax.Cond{Op: syntax.Some}
		var inner []*syntax.Cond
		for !outer.within(rw.bound) {
			inner = append(inner, rw.bind(some, outer)...)
		}
		some.Subs = []*syntax.Cond{syntax.All(append(inner, rw.searches(vars&^outer, near)...)...)}
		return syntax.All(append(conds, some)...)
	}
	return syntax.All(append(conds, rw.searches(vars, near)...)...)
}

// again chooses some variables anew, by distance from where the mover now is.
func (rw *ruleWriter) again(c choice) syntax.Block {
	rw.bound &^= c.vars
	rw.tests = slices.DeleteFunc(slices.Clone(rw.shape.tests), func(l literal) bool { return l.vars()&c.vars == 0 })
	var finds syntax.Block
	for _, cond := range rw.searches(c.vars, &rw.steps[c.step]) {
		finds = append(finds, &syntax.Stmt{Op: syntax.Find, Cond: cond})
	}
	return finds
}

// groups splits variables into those that can be searched for apart. The group that decides a distance is last.
func (rw *ruleWriter) groups(vars varSet, near *step) []varSet {
	groups := components(rw.tests, vars)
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
func (rw *ruleWriter) searches(vars varSet, near *step) []*syntax.Cond {
	var conds []*syntax.Cond
	for _, group := range rw.groups(vars, near) {
		if near != nil && group&setOf(near.Args) != 0 {
			conds = append(conds, rw.search(group, near))
		} else {
			conds = append(conds, rw.search(group, nil))
		}
	}
	return conds
}

func (rw *ruleWriter) search(vars varSet, near *step) *syntax.Cond {
	some := &syntax.Cond{Op: syntax.Some}
	var conds []*syntax.Cond
	for vars != 0 {
		conds = append(conds, rw.bind(some, vars)...)
		// A variable with one possible value needs no search of its own.
		for fixed := rw.stats.determined(rw.tests, rw.bound, vars); fixed != rw.bound; {
			conds = append(conds, rw.bind(some, rw.nextDetermined(fixed))...)
		}
		groups := rw.groups(vars&^rw.bound, near)
		vars = 0
		for i, group := range groups {
			if i == len(groups)-1 {
				vars = group
			} else {
				conds = append(conds, rw.search(group, nil))
			}
		}
	}
	some.Subs = []*syntax.Cond{syntax.All(conds...)}
	if near != nil {
		some.Rel, some.A = pointers.Less, rw.rename().operand(ram.Read(ram.Distance, near.Func, near.Args...))
	}
	return some
}

func (rw *ruleWriter) nextDetermined(among varSet) varSet {
	return 1 << rw.order[slices.IndexFunc(rw.order, func(v pointers.Term) bool {
		return (among &^ rw.bound).has(v) && rw.stats.determines(rw.tests, v, rw.bound)
	})]
}

// bind adds a loop over the next of some variables, and returns the tests that this decides.
func (rw *ruleWriter) bind(some *syntax.Cond, among varSet) []*syntax.Cond {
	v := rw.order[slices.IndexFunc(rw.order, (among&^rw.bound).has)]
	rw.terms[v] = rw.tree.NewVar(rw.shape.names[v], rw.vars[v].Type)
	rw.bound |= 1 << v
	some.Binders = append(some.Binders, syntax.Binder{Var: rw.terms[v]})
	return rw.decided()
}

// decided takes the tests whose variables are all bound.
func (rw *ruleWriter) decided() []*syntax.Cond {
	var conds []*syntax.Cond
	rw.tests = slices.DeleteFunc(rw.tests, func(l literal) bool {
		if !l.vars().within(rw.bound) {
			return false
		}
		conds = append(conds, rw.test(rw.rename().literal(l)))
		return true
	})
	if !rw.ordered && rw.goalVars().within(rw.bound) {
		conds, rw.ordered = append(conds, rw.isDue(rw.rename().literal(*rw.goal))...), true
	}
	return conds
}
