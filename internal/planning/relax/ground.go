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
	ctx context.Context
	Options
	reported int // operators, to Spend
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
	formulas   map[form]int32 // numbered as they are met
	args       []int
	facts      []int32 // scratch
}

// trigger finishes a rule's join once one of its atoms is given.
type trigger struct {
	rule  *rule
	atom  pointers.Atom
	query *state.Query
}

func newGrounder(ctx context.Context, in *pointers.Instance, options Options) *grounder {
	d := in.Domain
	g := &grounder{ctx: ctx, Options: options, task: &Task{wanted: map[int32]value{}}, in: in, triggers: make([][]trigger, len(d.Functions))}
	g.formulas, g.task.numbers = map[form]int32{}, numbers{comparisonOf: map[int32]int{}, firstMove: int32(len(d.Functions))}
	for f, fn := range d.Functions {
		g.static = append(g.static, d.Static(pointers.FuncID(f)))
		if !g.static[f] && fn.Kind == pointers.Predicate {
			g.task.fluents = append(g.task.fluents, pointers.FuncID(f))
		}
	}
	g.reached = state.Static(in)
	g.reached.Watch(ctx)
	return g
}

func (g *grounder) mayContinue() bool {
	found := len(g.operators.list)
	if g.Spend != nil {
		g.Spend(workPerLookup + workPerOperator*int64(found-g.reported))
		g.reported = found
	}
	return g.ctx.Err() == nil && found <= g.Limit
}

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

// plan makes a rule's triggers, or fires it at once if it has no fluent atom.
func (g *grounder) plan(r *rule) {
	joined := slices.DeleteFunc(r.condition.Conjuncts(), func(f pointers.Formula) bool { return f.Op != pointers.Holds && !g.fixed(&f) })
	triggered := false
	for i, f := range joined {
		if f.Op == pointers.Holds && !g.static[f.Atom.Func] {
			open := slices.DeleteFunc(slices.Clone(r.open), func(t pointers.Term) bool { return slices.Contains(f.Atom.Args, t) })
			others := pointers.Formula{Subs: slices.Delete(slices.Clone(joined), i, i+1)}
			query := g.reached.NewQuery(r.vars, open, others, g.size)
			g.triggers[f.Atom.Func], triggered = append(g.triggers[f.Atom.Func], trigger{r, f.Atom, query}), true
		}
	}
	if !triggered {
		g.fire(r, g.reached.NewQuery(r.vars, r.open, pointers.Formula{Subs: joined}, g.size))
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
		action := int32(noAction)
		g.facts = g.facts[:0]
		for i := range r.effects {
			g.facts = g.achieved(g.facts, &r.effects[i], q.Binding)
		}
		for _, fact := range g.facts {
			if slices.Contains(g.operators.needs[start:], fact) {
				continue
			}
			if action == noAction && r.schema != nil {
				action, _ = g.task.Actions.Add(int32(r.id), q.Objects[:r.schema.Arity])
			}
			g.operators.list = append(g.operators.list, operator{int32(start), int32(len(g.operators.needs)), fact, action})
		}
		return g.mayContinue()
	})
}

// achieved appends the facts that an effect may make true.
func (g *grounder) achieved(facts []int32, e *pointers.Effect, b state.Binding) []int32 {
	g.args = b.Ground(g.args[:0], e.Atom.Args)
	switch {
	case e.Op == pointers.Add:
		return append(facts, g.reach(e.Atom.Func, g.args))
	case g.anyGoal:
		return append(facts, g.fact(^e.Atom.Func, g.args))
	case g.ForPlanning && e.Op >= pointers.Assign:
		return g.movedBy(facts, e, b)
	}
	if i := g.values.Find(int32(e.Atom.Func), g.args); i >= 0 {
		facts = append(facts, g.valueFacts[i])
	}
	return facts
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
