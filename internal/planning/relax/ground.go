package relax

import (
	"context"
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// grounder finds the reachable atoms and actions. Each atom, when its turn
// comes, joins the state and is matched with each precondition that it fits, so
// an action is found when the last of its atoms arrives.
type grounder struct {
	ctx   context.Context
	limit int // operators
	// anyGoal makes a fact of every negated atom and changed number, and not only of the goal's.
	anyGoal bool
	task    *Task
	in      *pointers.Instance
	reached *state.State // the static atoms, and those that have had their turn
	static  []bool       // by FuncID
	// values holds the goal's numbers and negated atoms, each with its fact.
	values     state.Table
	valueFacts []int32
	triggers   [][]trigger // by FuncID
	queue      []int32     // reached atoms, in the order of their turns
	queued     []bool      // by fact
	operators  operators
	args       []int
}

// trigger finishes a rule's join once one of its atoms is given.
type trigger struct {
	rule  *rule
	atom  pointers.Atom
	query *state.Query
}

// rule is a schema's unconditional effects, or one of its other effects.
type rule struct {
	id        pointers.SchemaID
	schema    *pointers.Schema
	condition pointers.Formula
	effects   []pointers.Effect
}

func newGrounder(ctx context.Context, in *pointers.Instance, limit int) *grounder {
	d := in.Domain
	g := &grounder{ctx: ctx, limit: limit, task: &Task{wanted: map[int32]int64{}}, in: in, triggers: make([][]trigger, len(d.Functions))}
	empty := *in
	empty.Init = slices.Clone(in.Init)
	for f, fn := range d.Functions {
		g.static = append(g.static, d.Static(pointers.FuncID(f)))
		if !g.static[f] && fn.Kind == pointers.Predicate {
			empty.Init[f], g.task.fluents = pointers.Facts{}, append(g.task.fluents, pointers.FuncID(f))
		}
	}
	g.reached = state.New(&empty)
	g.reached.Watch(ctx)
	return g
}

func (g *grounder) mayContinue() bool { return g.ctx.Err() == nil && len(g.operators.list) <= g.limit }

func (g *grounder) fluent(f pointers.FuncID) bool {
	return !g.static[f] && g.in.Domain.Functions[f].Kind == pointers.Predicate
}

func (g *grounder) fixed(f *pointers.Formula) bool {
	for atom := range f.Atoms() {
		if !g.static[atom.Func] {
			return false
		}
	}
	return true
}

// size expects reachability to fill a good part of every fluent.
func (g *grounder) size(f pointers.FuncID) float64 {
	if g.static[f] {
		return g.reached.Typical(f)
	}
	size := 0.5
	for _, t := range g.in.Domain.Functions[f].Params {
		size *= float64(len(g.in.Members(t)))
	}
	return size
}

// fact numbers an atom. A goal's atom has a number before it is reached.
func (g *grounder) fact(f pointers.FuncID, args []int) int32 {
	id, _ := g.task.facts.Add(int32(f), args)
	return id
}

func (g *grounder) ints(objects []pointers.ObjectID) []int {
	g.args = state.Ints(g.args[:0], objects)
	return g.args
}

// readGoal lists the facts that the goal needs.
func (g *grounder) readGoal() {
	t, goal := g.task, &g.in.Goal
	for i := range goal.Wanted {
		f := pointers.FuncID(i)
		for row := range goal.Wanted[f].Len {
			objects, wanted := goal.Wanted[f].Row(row)
			args := g.ints(objects)
			if g.fluent(f) && wanted != 0 {
				t.goals = append(t.goals, g.fact(f, args))
			} else if _, added := g.values.Add(int32(f), args); added {
				id := g.fact(^f, args) // a head of its own, since "not p" is another fact than p
				g.valueFacts, t.goals, t.wanted[id] = append(g.valueFacts, id), append(t.goals, id), wanted
			}
		}
	}
	t.hopeless = !g.require(&goal.Rest, state.NewBinding(goal.Vars), &t.goals)
	slices.Sort(t.goals)
	t.goals = slices.Compact(t.goals)
}

// require appends facts without which a formula is false. It reports false if
// the formula is false in every state.
func (g *grounder) require(f *pointers.Formula, b state.Binding, needs *[]int32) bool {
	switch {
	case f.Op == pointers.Holds && !g.static[f.Atom.Func]:
		*needs = append(*needs, g.fact(f.Atom.Func, b.Ground(g.args[:0], f.Atom.Args)))
	case f.Op == pointers.And:
		for i := range f.Subs {
			if !g.require(&f.Subs[i], b, needs) {
				return false
			}
		}
	case f.Op == pointers.Holds || g.fixed(f):
		return g.reached.Holds(f, b)
	case f.Op == pointers.Not && g.anyGoal:
		atom := f.Subs[0].Atom
		*needs = append(*needs, g.fact(^atom.Func, b.Ground(g.args[:0], atom.Args)))
	case f.Op == pointers.Forall:
		return g.reached.Every(f.Terms, b, func() bool { return g.require(&f.Subs[0], b, needs) })
	case f.Op == pointers.Or: // as an implication with a static side, it has one way left
		start, ways := len(*needs), 0
		for i := range f.Subs {
			before := len(*needs)
			if g.require(&f.Subs[i], b, needs) {
				ways++
			} else {
				*needs = (*needs)[:before]
			}
		}
		if ways != 1 {
			*needs = (*needs)[:start]
		}
		return ways > 0
	}
	return true
}

// matters reports whether an effect can achieve a fact.
func (g *grounder) matters(e pointers.Effect) bool {
	switch {
	case e.Op == pointers.Add:
		return true
	case e.Op == pointers.Subtract:
		return false
	case g.anyGoal:
		return g.in.Domain.Functions[e.Atom.Func].Kind != pointers.Cost
	default:
		return g.in.Goal.Wanted[e.Atom.Func].Len > 0
	}
}

func (g *grounder) rules() (rules []*rule) {
	for i := range g.in.Domain.Schemas {
		schema := &g.in.Domain.Schemas[i]
		plain := &rule{id: pointers.SchemaID(i), schema: schema, condition: schema.Pre}
		for _, e := range schema.Effects {
			switch {
			case !g.matters(e):
			case e.Plain():
				plain.effects = append(plain.effects, e)
			default:
				both := pointers.Formula{Subs: []pointers.Formula{schema.Pre, e.When}}
				rules = append(rules, &rule{plain.id, schema, both, []pointers.Effect{e}})
			}
		}
		if len(plain.effects) > 0 {
			rules = append(rules, plain)
		}
	}
	return rules
}

// plan makes a rule's triggers, or fires it at once if it has no fluent atom.
func (g *grounder) plan(r *rule) {
	vars := append(state.Parameters(r.schema.Arity), r.effects[0].Forall...)
	joined := slices.DeleteFunc(r.condition.Conjuncts(), func(f pointers.Formula) bool { return f.Op != pointers.Holds && !g.fixed(&f) })
	triggered := false
	for i, f := range joined {
		if f.Op == pointers.Holds && !g.static[f.Atom.Func] {
			open := slices.DeleteFunc(slices.Clone(vars), func(t pointers.Term) bool { return slices.Contains(f.Atom.Args, t) })
			others := pointers.Formula{Subs: slices.Delete(slices.Clone(joined), i, i+1)}
			query := g.reached.NewQuery(r.schema.Vars, open, others, g.size)
			g.triggers[f.Atom.Func], triggered = append(g.triggers[f.Atom.Func], trigger{r, f.Atom, query}), true
		}
	}
	if !triggered {
		g.fire(r, g.reached.NewQuery(r.schema.Vars, vars, pointers.Formula{Subs: joined}, g.size))
	}
}

// fire adds the operators of each answer to a query.
func (g *grounder) fire(r *rule, q *state.Query) {
	q.Each(func() bool {
		start := len(g.operators.needs)
		if !g.require(&r.condition, q.Binding, &g.operators.needs) {
			g.operators.needs = g.operators.needs[:start]
			return true
		}
		slices.Sort(g.operators.needs[start:])
		g.operators.needs = g.operators.needs[:start+len(slices.Compact(g.operators.needs[start:]))]
		action := int32(-1)
		for i := range r.effects {
			fact := g.achieved(&r.effects[i], q.Binding)
			if fact < 0 || slices.Contains(g.operators.needs[start:], fact) {
				continue
			}
			if action < 0 {
				action, _ = g.task.Actions.Add(int32(r.id), q.Objects[:r.schema.Arity])
			}
			g.operators.list = append(g.operators.list, operator{int32(start), int32(len(g.operators.needs)), fact, action})
		}
		return g.mayContinue()
	})
}

// achieved returns the fact that an effect may make true, or −1.
func (g *grounder) achieved(e *pointers.Effect, b state.Binding) int32 {
	g.args = b.Ground(g.args[:0], e.Atom.Args)
	if e.Op == pointers.Add {
		return g.reach(e.Atom.Func, g.args)
	}
	if g.anyGoal {
		return g.fact(^e.Atom.Func, g.args)
	}
	if i := g.values.Find(int32(e.Atom.Func), g.args); i >= 0 {
		return g.valueFacts[i]
	}
	return -1
}

// reach queues an atom for its turn, once.
func (g *grounder) reach(f pointers.FuncID, args []int) int32 {
	id := g.fact(f, args)
	for int(id) >= len(g.queued) {
		g.queued = append(g.queued, false)
	}
	if !g.queued[id] {
		g.queued[id], g.queue = true, append(g.queue, id)
	}
	return id
}

// explore runs to the fixed point, and reports whether it got there.
func (g *grounder) explore(rules []*rule) bool {
	for f := range g.in.Init {
		for i := 0; g.fluent(pointers.FuncID(f)) && i < g.in.Init[f].Len; i++ {
			objects, _ := g.in.Init[f].Row(i)
			g.reach(pointers.FuncID(f), g.ints(objects))
		}
	}
	for _, r := range rules {
		g.plan(r)
	}
	var args []int
	for i := 0; i < len(g.queue) && g.mayContinue(); i++ {
		head, objects := g.task.facts.At(g.queue[i])
		args = state.Ints(args[:0], objects)
		g.reached.Set(pointers.FuncID(head), args, true)
		for _, t := range g.triggers[head] {
			if g.reached.Unify(t.atom.Args, args, t.query.Binding) {
				g.fire(t.rule, t.query)
			}
		}
	}
	return g.mayContinue()
}
