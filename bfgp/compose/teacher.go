package compose

import (
	"context"
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/internal/planning/subgoal"
	"bfgp/pointers"
)

// teacher plans in a small instance, so that rules can be learned from it.
type teacher struct {
	*analysis
	planner *subgoal.Planner
	goals   []state.Literal
	places  state.Table // the atoms to or from which a move leads
}

// newTeacher returns nil if the instance is too large. Its plans do without the avoided actions.
func (a *analysis) newTeacher(ctx context.Context, in *pointers.Instance, avoided ...pointers.SchemaID) (_ *teacher, work int64) {
	usable := func(s pointers.SchemaID) bool { return a.schemas[s].usable && !slices.Contains(avoided, s) }
	planner, err := subgoal.New(ctx, in, usable, maxGroundEffects)
	if err != nil {
		return nil, workPerGroundEffect * maxGroundEffects
	}
	out := &teacher{analysis: a, planner: planner, goals: state.GoalLiterals(in)}
	for action := range planner.Actions {
		move := a.schemas[action.Schema].move
		if move == nil {
			continue
		}
		b := state.Binding{Objects: state.Ints(nil, action.Args)}
		place := b.Atom(move.Atom)
		out.places.Add(int32(place.Func), place.Args)
		place.Args[move.Position] = b.Object(move.To)
		out.places.Add(int32(place.Func), place.Args)
	}
	return out, int64(workPerGroundEffect * planner.Effects())
}

func (t *teacher) isPlace(a state.Atom) bool { return t.places.Find(int32(a.Func), a.Args) >= 0 }

// openGoals lists the goals that do not hold after some actions.
func (t *teacher) openGoals(after []pointers.Action) []state.Literal {
	return slices.DeleteFunc(slices.Clone(t.goals), t.planner.After(after).Satisfies)
}

// plan goes on from some actions to one goal, keeping the others if it can.
func (t *teacher) plan(ctx context.Context, after []pointers.Action, goal state.Literal) subgoal.Result {
	found := t.planner.Plan(ctx, subgoal.Request{After: after, Goal: goal, Protect: t.goals, Effort: subgoalEffort})
	if slices.ContainsFunc(t.schemas, func(s schema) bool { return len(s.updates) > 0 }) {
		found.Work *= numericSlowdown
	}
	return found
}
