package relax

import (
	"cmp"
	"context"
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Grounding is an instance grounded once for many goals, each a single literal.
// Unlike in a Task from Ground, "not p" is a fact wherever a condition needs it,
// unless p is derived.
// It is immutable, so goroutines may share it.
type Grounding struct {
	Actions state.Table // all that the relaxation reaches

	domain    *pointers.Domain
	base      Task // with no goal
	operators operators
	givers    lists     // by fact: actions, by schema and then by objects
	mentions  [][]int32 // by action: the facts that bear on whether it applies, or on what it does
	certain   [][]int32 // by action: the facts that hold after it in any state
	grounds   [][]int32 // by derived predicate: the facts, true or false, of all that it is derived from
}

// GroundSchemas is like Ground, for no goal in particular and only the schemas that are allowed.
func GroundSchemas(ctx context.Context, in *pointers.Instance, allowed func(pointers.SchemaID) bool, limit int) (*Grounding, error) {
	g := newGrounder(ctx, in, Options{Limit: limit})
	g.anyGoal = true
	if !g.explore(slices.DeleteFunc(g.rules(), func(r *rule) bool { return r.schema != nil && !allowed(r.id) })) {
		return nil, cmp.Or(ctx.Err(), ErrTooLarge)
	}
	out := &Grounding{Actions: g.task.Actions, domain: in.Domain}
	for id := range int32(out.Actions.Len()) {
		schema, b := g.reached.Bind(out.Actions.Action(id))
		out.mentions = append(out.mentions, g.mentionedBy(schema, b))
		out.certain = append(out.certain, g.certainAfter(schema, b))
	}
	g.operators.index(g.task.facts.Len())
	out.base, out.operators = *g.task, g.operators
	out.listGivers()
	out.listGrounds()
	return out, ctx.Err()
}

// Size counts the effects of all actions.
func (g *Grounding) Size() int { return len(g.operators.list) }

func (g *Grounding) listGivers() {
	facts := g.base.facts.Len()
	g.givers = bucketed(facts, func(yield func(list, item int32)) {
		for _, op := range g.operators.list {
			if op.action != noAction {
				yield(op.effect, op.action)
			}
		}
	})
	for fact := range int32(facts) {
		slices.SortFunc(g.givers.at(fact), func(a, b int32) int {
			x, xs := g.Actions.At(a)
			y, ys := g.Actions.At(b)
			return cmp.Or(cmp.Compare(x, y), slices.Compare(xs, ys))
		})
	}
}

func (g *Grounding) listGrounds() {
	g.grounds = make([][]int32, len(g.domain.Functions))
	derived := make([][]pointers.FuncID, len(g.domain.Functions))
	for f := range derived {
		derived[f] = state.DerivedFrom(g.domain, pointers.FuncID(f))
	}
	for fact := range int32(g.base.facts.Len()) {
		if len(g.givers.at(fact)) == 0 {
			continue
		}
		for _, f := range derived[g.function(fact)] {
			g.grounds[f] = append(g.grounds[f], fact)
		}
	}
}

func (g *Grounding) function(fact int32) pointers.FuncID {
	head, _ := g.base.facts.At(fact)
	return pointers.FuncID(max(head, ^head))
}

// find returns −1 for a literal that no action gives or mentions.
func (g *Grounding) find(l state.Literal) int32 {
	if l.Negated {
		return g.base.facts.Find(int32(^l.Func), l.Args)
	}
	return g.base.facts.Find(int32(l.Func), l.Args)
}

// Relevant chains backward from a literal, and lists the actions that can matter to it, the nearest
// first. To a derived atom, any action can that changes a function from which it is derived.
func (g *Grounding) Relevant(goal state.Literal) (actions []int32) {
	listed, wanted := make([]bool, g.Actions.Len()), make([]bool, g.base.facts.Len())
	var queue []int32
	want := func(facts ...int32) {
		for _, fact := range facts {
			if !wanted[fact] {
				wanted[fact], queue = true, append(queue, fact)
			}
		}
	}
	if first := g.find(goal); first >= 0 {
		want(first)
	}
	want(g.grounds[goal.Func]...)
	traced := make([]bool, len(g.grounds))
	for ; len(queue) > 0; queue = queue[1:] {
		if f := g.function(queue[0]); !traced[f] {
			traced[f] = true
			want(g.grounds[f]...)
		}
		for _, action := range g.givers.at(queue[0]) {
			if !listed[action] {
				listed[action], actions = true, append(actions, action)
				want(g.mentions[action]...)
			}
		}
	}
	return actions
}

// Sparing returns those of some actions that are not certain to make one of the literals false.
func (g *Grounding) Sparing(literals []state.Literal, actions []int32) []int32 {
	harmful := make([]bool, g.base.facts.Len())
	for _, l := range literals {
		if fact := g.find(l.Not()); fact >= 0 {
			harmful[fact] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(actions), func(action int32) bool {
		return slices.ContainsFunc(g.certain[action], func(fact int32) bool { return harmful[fact] })
	})
}

// Task returns the task of making a false literal true with some of the actions.
func (g *Grounding) Task(goal state.Literal, actions []int32) *Task {
	t := g.base
	switch fact := g.find(goal); {
	case goal.Negated && g.domain.Derived(goal.Func): // no effect gives it, so it counts as met
	case fact >= 0:
		t.goals = []int32{fact}
	default:
		t.hopeless = true
	}
	allowed := make([]bool, g.Actions.Len())
	for _, action := range actions {
		allowed[action] = true
	}
	g.operators.group(&t, g.operators.useful(&t, func(action int32) bool { return allowed[action] }))
	return &t
}

// mentionedBy lists the facts in an action's conditions, and the numbers that its effects read.
func (g *grounder) mentionedBy(schema *pointers.Schema, b state.Binding) (facts []int32) {
	note := func(head pointers.FuncID, a pointers.Atom) {
		g.args = b.Ground(g.args[:0], a.Args)
		facts = append(facts, g.fact(head, g.args))
	}
	g.eachFluent(&schema.Pre, b, note)
	for i := range schema.Effects {
		e := &schema.Effects[i]
		if e.Plain() && e.Op < pointers.Assign {
			continue
		}
		g.reached.Every(e.Forall, b, func() bool {
			g.eachFluent(&e.When, b, func(head pointers.FuncID, a pointers.Atom) { // the effect may be wanted, or in the way
				note(head, a)
				note(^head, a)
			})
			for atom := range e.Value.Atoms() {
				note(^atom.Func, atom)
			}
			return true
		})
	}
	return facts
}

// eachFluent visits the atoms on which a formula depends, given what never changes, each with the head of its fact.
func (g *grounder) eachFluent(f *pointers.Formula, b state.Binding, visit func(head pointers.FuncID, a pointers.Atom)) {
	switch {
	case g.fixed(f):
	case f.Op == pointers.Holds:
		visit(f.Atom.Func, f.Atom)
	case f.Op == pointers.Not || f.Op == pointers.Compare:
		for atom := range f.Atoms() {
			visit(^atom.Func, atom)
		}
	case f.Op == pointers.Forall || f.Op == pointers.Exists:
		g.reached.Every(f.Terms, b, func() bool {
			g.eachFluent(&f.Subs[0], b, visit)
			return true
		})
	default:
		for i := range f.Subs {
			decisive := g.fixed(&f.Subs[i]) && g.reached.Holds(&f.Subs[i], b) == (f.Op == pointers.Or)
			if decisive {
				return
			}
		}
		for i := range f.Subs {
			g.eachFluent(&f.Subs[i], b, visit)
		}
	}
}

// certainAfter lists an action's unconditional adds, and the deletes that they do not overrule.
func (g *grounder) certainAfter(schema *pointers.Schema, b state.Binding) (facts []int32) {
	for _, op := range []pointers.EffectOp{pointers.Add, pointers.Delete} {
		for i := range schema.Effects {
			e := &schema.Effects[i]
			if e.Op != op || !e.Plain() {
				continue
			}
			g.args = b.Ground(g.args[:0], e.Atom.Args)
			if added := g.fact(e.Atom.Func, g.args); op == pointers.Add {
				facts = append(facts, added)
			} else if !slices.Contains(facts, added) {
				facts = append(facts, g.fact(^e.Atom.Func, g.args))
			}
		}
	}
	return facts
}
