package classical

import (
	"context"
	"math"

	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/relax"
	"bfgp/internal/planning/state"
)

// Builtin is a heuristic that needs no file.
type Builtin string

// The built-in heuristics. The first three ground the task.
const (
	FF        Builtin = "ff"
	HAdd      Builtin = "hadd"
	HMax      Builtin = "hmax" // scaled by the least cost of a step, so that it is admissible
	GoalCount Builtin = "goalcount"
	Blind     Builtin = "blind"
)

// Builtins lists them.
func Builtins() []Builtin { return []Builtin{FF, HAdd, HMax, GoalCount, Blind} }

func (b Builtin) admissible() bool { return b == HMax || b == Blind }

// maxGround bounds a relaxation at a few gigabytes, when one evaluation takes most of a second.
const maxGround = 50_000_000

// Estimate is a heuristic that has been set up for one space.
type Estimate struct {
	Value     explore.Heuristic
	Preferred func([]explore.Step) []explore.Step // as in explore.Options; may be nil
}

// SetUp grounds the task if the heuristic needs that. It fails with
// relax.ErrTooLarge, or when ctx ends.
func (b Builtin) SetUp(ctx context.Context, space *state.Space) (Estimate, error) {
	switch b {
	case Blind:
		return Estimate{Value: func() float64 { return 0 }}, nil
	case GoalCount:
		return Estimate{Value: func() float64 { return float64(space.Unmet()) }}, nil
	}
	relaxed, err := relax.Ground(ctx, space.Instance, maxGround)
	if err != nil {
		return Estimate{}, err
	}
	value, preferred := b.relaxed(space, relaxed.NewEvaluator())
	return Estimate{value, preferred}, nil
}

func (b Builtin) relaxed(space *state.Space, e *relax.Evaluator) (h explore.Heuristic, preferred func([]explore.Step) []explore.Step) {
	estimate, unit := e.Add, 1.0
	switch b {
	case HMax:
		estimate = e.Max
		unit, _ = space.LeastCost()
	case FF:
		estimate = e.FF
		var args []int
		preferred = func(steps []explore.Step) []explore.Step {
			for _, action := range e.Helpful() {
				schema, objects := e.Actions.At(action)
				args = state.Ints(args[:0], objects)
				id, _ := space.Actions.Add(schema, args)
				if space.Applicable(explore.Step(id)) {
					steps = append(steps, explore.Step(id))
				}
			}
			return steps
		}
	}
	return func() float64 {
		e.ReadState(space.State)
		if value, reachable := estimate(); reachable {
			return float64(value) * unit
		}
		return math.Inf(1)
	}, preferred
}
