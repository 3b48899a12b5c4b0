// Package job is what the process of a compiled heuristic does with a classical
// task: a search, or the check of directness. It imports only packages whose
// sources are embedded.
package job

import (
	"context"
	"math"
	"strconv"
	"time"

	"bfgp/internal/heuristic/sandbox/child"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/internal/task"
	"bfgp/pointers"
)

// SetUp is the type of a heuristic's function New.
type SetUp = func(*task.Task) func() float64

// Request is one job.
type Request struct {
	Instance *pointers.Instance
	Search   explore.Options
	// Check, unless 0, asks for so long a check of directness. The search then
	// runs only if the check has neither ended nor reached a goal.
	Check       time.Duration
	CheckMemory int64 // bytes; 0 is no limit
}

// Reply is the outcome of a job.
type Reply struct {
	explore.Stats
	SetUp, Time time.Duration // of the heuristic's New, and of what came after

	Stop stop.Reason       // after a check, Solved says that some goal was reached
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

// Value is a heuristic value. It travels as text, since JSON has no infinity.
type Value float64

func (v Value) String() string {
	if magnitude := math.Abs(float64(v)); magnitude > 1e-6 && magnitude < 1e21 {
		return strconv.FormatFloat(float64(v), 'f', -1, 64)
	}
	return strconv.FormatFloat(float64(v), 'g', -1, 64)
}

// MarshalText implements encoding.TextMarshaler.
func (v Value) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Value) UnmarshalText(text []byte) error {
	parsed, err := strconv.ParseFloat(string(text), 64)
	*v = Value(parsed)
	return err
}

// Serve is the main function of the process.
func Serve(setUp SetUp) {
	child.Serve(func(ctx context.Context, r *Request) Reply {
		space := state.NewSpace(state.Restore(r.Instance))
		start := time.Now()
		h := setUp(task.New(space.State))
		if h == nil {
			panic("New returned nil")
		}
		prepared := time.Since(start)
		reply := r.Run(ctx, space, func() float64 {
			value := h()
			if math.IsNaN(value) {
				panic("the value is NaN")
			}
			return value
		})
		reply.SetUp = prepared
		return reply
	})
}

// Run does the job in a space that stands on the initial state.
func (r *Request) Run(ctx context.Context, space *state.Space, h explore.Heuristic) (reply Reply) {
	defer func(start time.Time) { reply.Time = time.Since(start) }(time.Now())
	if r.Check > 0 {
		if reply = r.check(ctx, space, h); reply.Finding != explore.Unrefuted || reply.Stop == stop.Solved {
			return reply
		}
		space.Rewind()
	}
	space.Watch(ctx)
	result := explore.Search(ctx, space, h, r.Search)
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
	reply := Reply{Stats: c.Stats, Stop: stop.Stuck, Finding: c.Finding, Plan: space.Plan(c.Path), Value: Value(c.Value), Before: Value(c.Before)}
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
