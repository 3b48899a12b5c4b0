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

// Estimate is a heuristic that has been set up for one space.
type Estimate struct {
	Value     explore.Heuristic
	Preferred func([]explore.Step) []explore.Step // as in explore.Advice; may be nil
}

// SetUp grounds the task if the heuristic needs that. It fails with
// relax.ErrTooLarge, or when ctx ends.
func (b Builtin) SetUp(ctx context.Context, space *state.Space) (Estimate, error) {
	switch b {
	case Blind:
		return Estimate{Value: func() float64 { return 0 }}, nil
	case GoalCount:
		return goalCount(space), nil
	}
	relaxed, err := relax.GroundWith(ctx, space.Instance, relax.Options{Limit: maxGround, ForPlanning: b == FF})
	if err != nil {
		return Estimate{}, err
	}
	return b.relaxed(space, relaxed.NewEvaluator()), nil
}

func goalCount(space *state.Space) Estimate {
	return Estimate{Value: func() float64 { return float64(space.Unmet()) }}
}

func (b Builtin) relaxed(space *state.Space, e *relax.Evaluator) (estimate Estimate) {
	compute, unit := e.Add, 1.0
	switch b {
	case HMax:
		compute = e.Max
		unit, _ = space.LeastCost()
	case FF:
		compute = e.FF
		estimate.Preferred = func(steps []explore.Step) []explore.Step {
			for action := range e.Helpful {
				if step, applies := space.Step(action); applies {
					steps = append(steps, step)
				}
			}
			return steps
		}
	}
	estimate.Value = func() float64 {
		e.ReadState(space.State)
		if value, reachable := compute(); reachable {
			return float64(value) * unit
		}
		return math.Inf(1)
	}
	return estimate
}
