package checker

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"bfgp/pointers"
)

// randomWalk takes up to n applicable actions from the initial state.
func randomWalk(r *rand.Rand, in *pointers.Instance, n int) ([]pointers.Action, *State) {
	s := NewState(context.Background(), in)
	var plan []pointers.Action
	for range n {
		for _, schema := range r.Perm(len(in.Domain.Schemas)) {
			if a, ok := applyRandom(r, s, pointers.SchemaID(schema)); ok {
				plan = append(plan, a)
				break
			}
		}
	}
	return plan, s
}

// applyRandom backtracks over a schema's arguments, testing each conjunct of the
// precondition once its parameters have values.
func applyRandom(r *rand.Rand, s *State, id pointers.SchemaID) (pointers.Action, bool) {
	e := &s.eval
	schema := &e.in.Domain.Schemas[id]
	ready := make([][]pointers.Formula, schema.Arity+1)
	for _, c := range schema.Pre.Conjuncts() {
		if literal, _ := c.Positive(); literal.Op == pointers.Holds {
			last := slices.Max(append([]pointers.Term{-1}, literal.Atom.Args...))
			ready[last+1] = append(ready[last+1], c)
		}
	}
	tries := 20_000
	var extend func(args []pointers.ObjectID) (pointers.Action, bool)
	extend = func(args []pointers.ObjectID) (a pointers.Action, ok bool) {
		e.bind(schema.Vars, args)
		if tries--; tries < 0 || !e.holds(&pointers.Formula{Subs: ready[len(args)]}) {
			return a, false
		}
		if len(args) == schema.Arity {
			a = pointers.Action{Schema: id, Args: slices.Clone(args)}
			return a, s.Apply(a) == nil
		}
		members := e.in.Members(schema.Vars[len(args)].Type)
		for _, i := range r.Perm(len(members)) {
			if a, ok = extend(append(args, members[i])); ok {
				break
			}
		}
		return a, ok
	}
	return extend(nil)
}

// achieved lists, as PDDL, what the plan has made differ
// from the initial state.
func achieved(plan []pointers.Action, end *State) (goals []string) {
	e, start := &end.eval, NewState(context.Background(), end.eval.in)
	for _, a := range plan {
		schema := &e.in.Domain.Schemas[a.Schema]
		e.bind(schema.Vars, a.Args)
		for _, effect := range schema.Effects {
			f := effect.Atom.Func
			e.every(effect.Forall, func() bool {
				args := e.ground(&effect.Atom)
				was, _ := start.read(f, args)
				if now, _ := end.read(f, args); !now.is(pointers.Equal, was) && e.in.Domain.Functions[f].Kind != pointers.Cost {
					goal, _, _ := strings.Cut(e.wantText(f, args, now), " [")
					goals = append(goals, goal)
				}
				return true
			})
		}
	}
	return goals
}

// damaged drops, repeats, moves or alters one step.
func damaged(r *rand.Rand, in *pointers.Instance, plan []pointers.Action) []pointers.Action {
	plan = slices.Clone(plan)
	i, j := r.IntN(len(plan)), r.IntN(len(plan))
	switch kind := r.IntN(6); {
	case kind == 0:
		return plan[:max(i, 1)]
	case kind == 1 && len(plan) > 1:
		return slices.Delete(plan, i, i+1)
	case kind == 2 || len(plan[i].Args) == 0:
		return slices.Insert(plan, j, plan[i])
	case kind == 3:
		plan[i], plan[j] = plan[j], plan[i]
	default:
		k := r.IntN(len(plan[i].Args))
		typ := pick(r, in.Domain.Schemas[plan[i].Schema].Vars[k].Type, in.Objects[plan[i].Args[k]].Type, pointers.Root)
		plan[i].Args = slices.Clone(plan[i].Args)
		plan[i].Args[k] = pick(r, in.Members(typ)...)
	}
	return plan
}
