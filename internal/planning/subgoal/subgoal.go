// Package subgoal plans for one literal at a time in a small instance: A* with
// the additive heuristic, over the actions that can matter to the literal. Every
// action counts 1.
//
// Effort is counted in work, of which a unit is about one fact or effect looked
// at, so no result depends on the clock.
package subgoal

import (
	"context"
	"math"
	"slices"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/relax"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Planner plans in one instance. It is immutable, so goroutines may share it.
type Planner struct {
	in        *pointers.Instance
	grounding *relax.Grounding
}

// New grounds the schemas that plans may use. Its errors are the context's, and
// relax.ErrTooLarge if their actions have more effects than the limit.
func New(ctx context.Context, in *pointers.Instance, allowed func(pointers.SchemaID) bool, limit int) (*Planner, error) {
	grounding, err := relax.GroundSchemas(ctx, in, allowed, limit)
	if err != nil {
		return nil, err
	}
	return &Planner{in, grounding}, nil
}

// Effects counts those of all ground actions.
func (p *Planner) Effects() int { return p.grounding.Size() }

// Actions yields every action that a plan may hold.
func (p *Planner) Actions(yield func(pointers.Action) bool) {
	for id := range int32(p.grounding.Actions.Len()) {
		if !yield(p.grounding.Actions.Action(id)) {
			return
		}
	}
}

// After returns the state to which applicable actions lead from the initial one.
func (p *Planner) After(actions []pointers.Action) *state.State {
	s := state.New(p.in)
	replay(s, actions)
	return s
}

func replay(s *state.State, actions []pointers.Action) {
	for _, a := range actions {
		s.Apply(s.Bind(a))
	}
}

// Request asks for a plan.
type Request struct {
	After []pointers.Action // lead from the initial state to where the plan starts
	Goal  state.Literal
	// Protect lists literals that the plan should leave true, of those that are.
	// Only if no plan is found without them are actions used that delete one.
	Protect []state.Literal
	Effort  int64 // the most work for each of those two searches
}

// Result is the end of a search.
type Result struct {
	Stop stop.Reason        // Solved, Exhausted, OutOfEffort or Cancelled
	Plan []state.Transition // empty unless solved, or if the goal held from the start
	Work int64
}

// Plan looks for a short plan.
func (p *Planner) Plan(ctx context.Context, request Request) Result {
	s := &space{Space: state.NewSpace(p.in), goal: request.Goal}
	s.Watch(ctx)
	replay(s.State, request.After)
	protected := slices.DeleteFunc(slices.Clone(request.Protect), func(l state.Literal) bool { return !s.Satisfies(l) })
	relevant := p.grounding.Relevant(request.Goal)
	slices.Reverse(relevant) // of equally good actions, take first the one that prepares the others
	sparing := p.grounding.Sparing(protected, relevant)

	result := p.search(ctx, s, sparing, request.Effort)
	if result.Stop != stop.Solved && len(sparing) < len(relevant) {
		result = p.search(ctx, s, relevant, request.Effort)
	}
	result.Work = s.spent()
	return result
}

// search leaves the space where it was, unless it finds a plan.
func (p *Planner) search(ctx context.Context, s *space, actions []int32, effort int64) Result {
	s.restrict(&p.grounding.Actions, actions)
	task := p.grounding.Task(s.goal, actions)
	evaluator := task.NewEvaluator()
	additive := func() float64 {
		s.work += int64(task.Size())
		evaluator.ReadState(s.State)
		h, reachable := evaluator.Add()
		if !reachable {
			return math.Inf(1)
		}
		return float64(h)
	}
	limit := s.spent() + effort
	found := explore.Search(ctx, s, additive, explore.Options{Algorithm: explore.AStar, Spent: func() bool { return s.spent() >= limit }})
	for s.depth > 0 {
		s.Undo()
	}
	result := Result{Stop: found.Stop}
	for _, action := range s.Plan(found.Plan) {
		result.Plan = append(result.Plan, s.Trace(action))
	}
	return result
}
