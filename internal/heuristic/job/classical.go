package job

import (
	"context"
	"math"
	"time"

	"bfgp/internal/heuristic/sandbox/child"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/internal/task"
	"bfgp/pointers"
)

// Classical is the part of a Reply that is about a classical task.
type Classical struct {
	Plan []pointers.Action // to the goal, or to the state at fault

	Finding       explore.Finding
	Value, Before Value // as in explore.Check
	Successors    []Successor
}

// Successor is an action with the value that it leads to.
type Successor struct {
	Action pointers.Action
	Value  Value
}

// ServeClassical is the main function of the process, given the heuristic's New.
func ServeClassical(setUp func(*task.Task) func() float64) {
	child.Serve(func(ctx context.Context, r *Request) Reply {
		space := state.NewSpace(state.Restore(r.Instance))
		start := time.Now()
		h := setUp(task.New(space.State))
		if h == nil {
			panic(nilEstimate)
		}
		prepared := time.Since(start)
		reply := r.Run(ctx, space, func() float64 { return number(h()) })
		reply.SetUp = prepared
		return reply
	})
}

// Run does the job in a space that stands on the initial state.
func (r *Request) Run(ctx context.Context, space *state.Space, h explore.Heuristic) (reply Reply) {
	defer func(start time.Time) { reply.Time = time.Since(start) }(time.Now())
	if r.Check > 0 {
		reply = r.check(ctx, space, h)
		if reply.Finding != explore.Unrefuted || reply.Stop == stop.Solved {
			return reply
		}
		space.Rewind()
	}
	space.Watch(ctx)
	options := r.Search
	options.Unit = space.Unit()
	result := explore.Search(ctx, space, h, options)
	if r.Check > 0 && result.Stop == stop.Stuck { // there the check needs one expansion
		reply = (&Request{Check: math.MaxInt64}).check(ctx, space, h)
		result.Stop = reply.Stop
	}
	reply.Stop, reply.Plan = result.Stop, append(space.Plan(result.Plan), reply.Plan...)
	reply.Expanded += result.Expanded
	reply.Evaluated += result.Evaluated
	return reply
}

func (r *Request) check(ctx context.Context, space *state.Space, h explore.Heuristic) Reply {
	ctx, cancel := context.WithTimeout(ctx, r.Check)
	defer cancel()
	space.Watch(ctx)
	c := explore.CheckDirect(ctx, space, h, r.CheckMemory)
	reply := Reply{Stats: c.Stats, Stop: stop.Stuck}
	reply.Classical = Classical{Finding: c.Finding, Plan: space.Plan(c.Path), Value: Value(c.Value), Before: Value(c.Before)}
	if c.Goals > 0 {
		reply.Stop = stop.Solved
	} else if c.Finding == explore.Unrefuted {
		reply.Stop = stop.Cancelled
	}
	for _, s := range c.Successors {
		reply.Successors = append(reply.Successors, Successor{space.Actions.Action(int32(s.Step)), Value(s.Value)})
	}
	return reply
}
