package planner

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/planner/job"
	"bfgp/internal/planning/relax"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Builtin is a heuristic that needs no file.
type Builtin string

// The built-in heuristics. The first three ground the task.
const (
	FF        Builtin = "ff"
	HAdd      Builtin = "hadd"
	HMax      Builtin = "hmax" // scaled by the cheapest action, so that A* is optimal
	GoalCount Builtin = "goalcount"
	Blind     Builtin = "blind"
)

// Builtins lists them.
func Builtins() []Builtin { return []Builtin{FF, HAdd, HMax, GoalCount, Blind} }

// maxGround bounds a relaxation at a few gigabytes, when one evaluation takes most of a second.
const maxGround = 50_000_000

// run leaves the memory limit to whoever watches this process.
func (b Builtin) run(ctx context.Context, request job.Request, limits sandbox.Limits) (job.Reply, error) {
	if limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
	}
	start, space := time.Now(), state.NewSpace(request.Instance)
	h := func() float64 { return 0 }
	switch b {
	case Blind:
	case GoalCount:
		h = func() float64 { return float64(space.Unmet()) }
	default:
		relaxed, err := relax.Ground(ctx, request.Instance, maxGround)
		if errors.Is(err, relax.ErrTooLarge) {
			return job.Reply{}, err
		} else if err != nil {
			return job.Reply{Stop: stop.Cancelled, Finding: explore.Unrefuted, SetUp: time.Since(start)}, nil
		}
		h, request.Search.Preferred = b.relaxed(space, relaxed.NewEvaluator())
	}
	prepared := time.Since(start)
	reply := request.Run(ctx, space, h)
	reply.SetUp = prepared
	return reply, nil
}

func (b Builtin) relaxed(space *state.Space, e *relax.Evaluator) (h explore.Heuristic, preferred func([]explore.Step) []explore.Step) {
	estimate, unit := e.Add, 1.0
	switch b {
	case HMax:
		estimate, unit = e.Max, float64(cheapest(space.Instance))
	case FF:
		estimate = e.FF
		var args []int
		preferred = func(steps []explore.Step) []explore.Step {
			for _, action := range e.Helpful() {
				schema, objects := e.Actions.At(action)
				args = state.Ints(args[:0], objects)
				if id, _ := space.Actions.Add(schema, args); space.Applicable(explore.Step(id)) {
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

// cheapest is a lower bound on the cost of any action.
func cheapest(in *pointers.Instance) int64 {
	d, least := in.Domain, int64(math.MaxInt64)
	priced := slices.IndexFunc(d.Functions, func(f pointers.Function) bool { return f.Kind == pointers.Cost })
	if priced < 0 {
		return 1
	}
	for i := range d.Schemas {
		cost := int64(0)
		for _, e := range d.Schemas[i].Effects {
			if int(e.Atom.Func) == priced && e.Plain() && e.Value.Op == pointers.Literal {
				cost += e.Value.Value
			}
		}
		least = min(least, cost)
	}
	return max(least, 0)
}
