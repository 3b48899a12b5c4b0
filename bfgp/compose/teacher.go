package compose

import (
	"context"
	"slices"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/state"
	"bfgp/internal/planning/subgoal"
	"bfgp/pointers"
)

// teacher plans in a small instance, so that rules can be learned from it.
type teacher struct {
	*analysis
	planner *subgoal.Planner
	goals   []state.Literal
	places  state.Table       // the atoms to or from which a move leads
	work    *int64            // of the search, which pays for the states that are replayed
	lessons map[string]lesson // by the actions before them, since many policies get stuck in one state
}

// lesson is the rules that go on from a state, and the work of finding them.
type lesson struct {
	rules []*rule
	work  int64
}

// newTeacher returns nil if the instance is too large. Its plans do without the avoided actions.
func (s *search) newTeacher(in *pointers.Instance, avoided ...pointers.SchemaID) *teacher {
	usable := func(id pointers.SchemaID) bool { return s.schemas[id].usable && !slices.Contains(avoided, id) }
	planner, err := subgoal.New(s.ctx, in, usable, maxGroundEffects)
	if err != nil {
		s.work += workPerGroundEffect * maxGroundEffects
		return nil
	}
	s.work += int64(workPerGroundEffect * planner.Effects())
	out := &teacher{analysis: s.analysis, planner: planner, goals: state.GoalLiterals(in), work: &s.work, lessons: map[string]lesson{}}
	for action := range planner.Actions {
		move := s.schemas[action.Schema].move
		if move == nil {
			continue
		}
		b := state.Binding{Objects: state.Ints(nil, action.Args)}
		place := b.Atom(move.Atom)
		out.places.Add(int32(place.Func), place.Args)
		place.Args[move.Position] = b.Object(move.To)
		out.places.Add(int32(place.Func), place.Args)
	}
	return out
}

// replay returns the state after some actions. Unlike plan, it is for one goroutine.
func (t *teacher) replay(actions []pointers.Action) *state.State {
	reached := t.planner.After(actions)
	*t.work += reached.Work()
	return reached
}

func (t *teacher) isPlace(a state.Atom) bool { return t.places.Find(int32(a.Func), a.Args) >= 0 }

// openGoals lists the goals that do not hold after some actions.
func (t *teacher) openGoals(after []pointers.Action) []state.Literal {
	return slices.DeleteFunc(slices.Clone(t.goals), t.replay(after).Satisfies)
}

// plan goes on from some actions to one goal, keeping the others if it can.
func (t *teacher) plan(ctx context.Context, after []pointers.Action, goal state.Literal) subgoal.Result {
	return t.planner.Plan(ctx, subgoal.Request{After: after, Goal: goal, Protect: t.goals, Effort: subgoalEffort})
}

// planInTurn plans for one goal after another. If impatient, it ends at the first that takes too much effort.
func (t *teacher) planInTurn(ctx context.Context, goals []state.Literal, impatient bool) (results []subgoal.Result) {
	var taken []pointers.Action
	for _, goal := range goals {
		found := t.plan(ctx, taken, goal)
		results, taken = append(results, found), extended(taken, found)
		if found.Stop == stop.Cancelled || impatient && found.Stop == stop.OutOfEffort {
			break
		}
	}
	return results
}

func extended(taken []pointers.Action, found subgoal.Result) []pointers.Action {
	for _, step := range found.Plan {
		taken = append(taken, step.Action)
	}
	return taken
}
