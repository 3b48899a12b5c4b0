package guest

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/refine"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/htn"
	"bfgp/internal/planning/htn/job"
	"bfgp/pointers"
	"bfgp/validate"
)

// Trial is a greedy search on one problem.
type Trial struct {
	Expanded   int64
	Length     int  // actions in the plan
	Unsolvable bool // there is no plan, which is no fault of the heuristic
	// Failure says in a line what went wrong, and Detail shows it. Both are empty if nothing did.
	Failure, Detail string
}

func (t Trial) String() string {
	switch {
	case t.Failure != "":
		return t.Failure
	case t.Unsolvable:
		return "there is no plan"
	}
	return fmt.Sprintf("solved with %d expansions and %d actions", t.Expanded, t.Length)
}

// Try runs a trial. Whatever the heuristic does wrong is the trial's Failure.
func (h Heuristic) Try(ctx context.Context, in *pointers.Instance, limits sandbox.Limits) (Trial, error) {
	reply, err := h.call(ctx, in, explore.Options{Algorithm: explore.Greedy}, limits)
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
		t := Trial{Failure: "the heuristic " + string(fault.Kind)}
		if fault.Detail != "" {
			t.Detail = refine.Fence("text", fault.Detail)
		}
		return t, nil
	} else if err != nil {
		return Trial{}, err
	}
	result, err := reply.Result()
	t := Trial{Expanded: result.Expanded}
	switch {
	case err != nil:
	case result.Stop == stop.Solved:
		t.Length, _, err = validate.CheckDecomposition(in, result.Plan)
	case result.Stop == stop.Exhausted && unsolvable(ctx, in, limits):
		t.Unsolvable = true
	case result.Stop == stop.Exhausted:
		t.Failure, t.Detail = "the search ran out of nodes, so the heuristic gave +Inf to one on the way to every plan", account(&reply)
	case reply.Evaluated < job.Watched:
		t.Failure = fmt.Sprintf("time ran out before %d calls, so the heuristic is too slow", job.Watched)
	default:
		t.Failure, t.Detail = "the search found no plan in time", account(&reply)
	}
	return t, err
}

func unsolvable(ctx context.Context, in *pointers.Instance, limits sandbox.Limits) bool {
	if limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
	}
	return htn.Solve(ctx, in).Stop == stop.Exhausted
}

// account shows where a search went.
func account(r *job.Reply) string {
	var parts []string
	for _, part := range [][2]string{
		{"The initial node:", r.First},
		{fmt.Sprintf("The lowest value in the first %d calls:", job.Watched), r.Lowest},
		{"The first +Inf:", r.Infinite},
		{"Where the search was by then:", strings.Join(r.Latest, "\n")},
	} {
		if part[1] != "" {
			parts = append(parts, part[0], refine.Fence("text", part[1]))
		}
	}
	return strings.Join(parts, "\n\n")
}
