package compose

import (
	"slices"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// procedures writes the loops over the goals, and then what they use.
func (w *writer) procedures(p procedures) syntax.Block {
	w.offered, w.ordering = w.used(p), p.waits
	var first, out syntax.Block
	for _, m := range p.aims {
		if m.form == preparation {
			first = append(first, w.aim(m)...)
		} else {
			out = append(out, w.aim(m)...)
		}
	}
	unlocks := slices.ContainsFunc(p.aims, func(m *method) bool { return m.form == unlocking })
	if tools := w.gatherTools(); out != nil && (unlocks || tools != nil || len(w.ordering) > 0 || w.undoesGoals(p)) {
		out = syntax.Block{{Op: syntax.Repeat, Body: append(tools, out...), Cond: w.allReached(p.goals())}}
	}
	var methods syntax.Block
	for _, m := range w.offered {
		methods = append(methods, w.method(m))
	}
	for i := 0; i < len(w.defined); i++ { //nolint:intrange // the list grows
		out = append(out, w.definition(w.defined[i], w.definitions[i]))
	}
	return slices.Concat(first, out, methods)
}

// used lists the methods that the aims can come to, those of one head together and in their order.
func (a *analysis) used(p procedures) (used []*method) {
	reached, heads := map[*method]bool{}, []literal{}
	for pending := slices.Clone(p.aims); len(pending) > 0; pending = pending[1:] {
		for _, n := range pending[0].needs {
			var methods []*method
			for _, l := range n.makes() {
				methods = append(methods, a.fitting(p.methods, l, pending[0])...)
			}
			for _, m := range methods {
				if reached[m] {
					continue
				}
				reached[m], pending = true, append(pending, m)
				if !slices.ContainsFunc(heads, m.head.sameKind) {
					heads = append(heads, m.head)
				}
			}
		}
	}
	for _, head := range heads {
		for _, m := range p.methods {
			if reached[m] && m.head.sameKind(head) {
				used = append(used, m)
			}
		}
	}
	return used
}

// undoesGoals reports whether reaching one goal may undo another, so that one pass may not do.
func (a *analysis) undoesGoals(p procedures) bool {
	goals := p.goals()
	for i, goal := range goals {
		if a.conditionOf(goal.head.Func) != nil || a.domain.Derived(goal.head.Func) {
			return true
		}
		later := procedures{aims: goals[i:], methods: p.methods}
		for _, m := range a.used(later) {
			undoes := func(l literal) bool { return a.fits(goal, l, m) }
			undone := slices.ContainsFunc(a.switches(m), func(effect literal) bool { return undoes(effect.not()) })
			if undone || slices.ContainsFunc(m.needs, func(n need) bool { return n.manner == travelled && undoes(n.literal) }) {
				return true
			}
		}
	}
	return false
}

// aim writes a loop over the goals of one kind. It passes those that hold too, which keeps them.
func (w *writer) aim(m *method) syntax.Block {
	mw := w.newMethodWriter(m)
	if mw.mannerOf(m.needs[len(m.needs)-1]) == found {
		return nil
	}
	goal := mw.renamed(m.head)
	mw.bind(0)
	conds := mw.conds(mw.where)
	if m.form == aim {
		conds = slices.Concat([]*syntax.Cond{w.asked(goal)}, conds, w.isDue(goal))
	}
	if m.form == aim && len(m.needs) > 1 || m.eager {
		conds = append(conds, w.test(goal.not()))
	}
	mw.where = nil
	s := &syntax.Stmt{Op: syntax.For, Binders: syntax.Up(goal.Args...), Cond: syntax.All(conds...)}
	if len(goal.Args) == 0 {
		s.Op = syntax.If
	}
	if m.eager {
		s = &syntax.Stmt{Op: syntax.While, Cond: syntax.Exists(s.Cond, goal.Args...)}
		for _, l := range w.inPlace(m, w.offered) {
			s.Cond.Subs = append(s.Cond.Subs, key(syntax.Prefer, w.test(mw.renamed(l))))
		}
	}
	mw.out = &s.Body
	mw.steps()
	switch {
	case conds != nil:
	case s.Op == syntax.If:
		return s.Body
	default:
		s.Cond = nil
	}
	return syntax.Block{s}
}

// inPlace lists the needs that the arguments of a goal alone decide, and that making it may have to make.
func (a *analysis) inPlace(goal *method, methods []*method) (needs []literal) {
	for _, m := range a.fitting(methods, goal.head, goal) {
		for _, n := range m.needs {
			l, ok := carried(n.literal, m.head, goal.head)
			if ok && a.hasOwnTypes(goal, l) && n.manner != found && l.vars() != 0 && !slices.ContainsFunc(needs, l.equal) {
				needs = append(needs, l)
			}
		}
	}
	return needs
}

// asked is the test that the goal wants a literal.
func (w *writer) asked(goal literal) *syntax.Cond {
	if c := w.conditionOf(goal.Func); c != nil {
		return syntax.Is(ram.Operand{View: ram.GoalForm, Pattern: c.asked, Args: slices.Clone(goal.Args)})
	}
	return goal.inGoal().cond()
}

func (w *writer) allReached(aims []*method) *syntax.Cond {
	var conds []*syntax.Cond
	for i, m := range aims {
		if slices.ContainsFunc(aims[:i], func(other *method) bool { return other.head.sameKind(m.head) }) {
			continue
		}
		goal, open := w.anyGoal(m.head)
		conds = append(conds, syntax.Negate(some(open, goal.Args)))
	}
	return syntax.All(conds...)
}

// anyGoal returns a goal of some kind over new variables, and the test that it is open.
func (w *writer) anyGoal(goal literal) (literal, *syntax.Cond) {
	goal.Args = nil
	for _, v := range w.goalVariables(goal) {
		goal.Args = append(goal.Args, w.tree.NewVar(w.typeName(v.Type, v.Name), v.Type))
	}
	return goal, syntax.All(w.asked(goal), w.test(goal.not()))
}

func some(where *syntax.Cond, vars []pointers.Term) *syntax.Cond {
	if len(vars) == 0 {
		return where
	}
	return syntax.Exists(where, vars...)
}

func (a *analysis) paramsOf(f pointers.FuncID) (params []pointers.TypeID) {
	c := a.conditionOf(f)
	if c == nil {
		return a.domain.Functions[f].Params
	}
	for _, v := range c.vars[:c.arity] {
		params = append(params, v.Type)
	}
	return params
}

// made writes a literal that is made, or heads a method.
func (w *writer) made(l literal) *syntax.Cond {
	c := w.conditionOf(l.Func)
	if c == nil {
		return l.cond()
	}
	if !slices.Contains(w.defined, c) {
		w.defined, w.definitions = append(w.defined, c), append(w.definitions, w.unusedName(c.name))
	}
	call := &syntax.Cond{Op: syntax.Invoke, Name: w.definitions[slices.Index(w.defined, c)]}
	for _, t := range l.Args {
		call.Subs = append(call.Subs, &syntax.Cond{Op: syntax.Value, A: ram.At(t)})
	}
	if l.negated {
		return syntax.Negate(call)
	}
	return call
}

func (w *writer) unusedName(name string) string {
	return syntax.Numbered(strings.ToLower(name), func(name string) bool {
		_, isFunction := w.domain.FunctionNames().Find(name)
		_, isAction := w.domain.SchemaNames().Find(name)
		return isFunction || isAction || slices.Contains(w.definitions, name)
	})
}

func (w *writer) definition(c *condition, name string) *syntax.Stmt {
	var params []pointers.Term
	for _, v := range c.vars[:c.arity] {
		params = append(params, w.tree.NewVar(w.typeName(v.Type, v.Name), v.Type))
	}
	return &syntax.Stmt{Op: syntax.Definition, Name: name, Binders: syntax.Up(params...), Cond: w.formula(c.vars, c.body, params)}
}
