// Package planner solves one classical task at a time by heuristic search, checks
// that a heuristic is direct, and has a model write one: "Property-Guided LLM
// Program Synthesis for Planning" (Pereira, Corrêa and Seipp, arXiv 2605.16142).
//
// Built-in heuristics run in this process, and compiled ones in a sandbox. A plan
// is only called a solution once the plan checker has passed it.
package planner

import (
	"context"
	"fmt"
	"io/fs"
	"time"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/planner/job"
	"bfgp/internal/planning/state"
	"bfgp/internal/query"
	"bfgp/internal/task"
	"bfgp/internal/work/queue"
	"bfgp/pointers"
	"bfgp/validate"
)

// Heuristic is a Builtin or a compiled file.
type Heuristic interface {
	run(ctx context.Context, request job.Request, limits sandbox.Limits) (job.Reply, error)
}

// Kit is what a heuristic for classical tasks is built with.
func Kit() *sandbox.Kit {
	return &sandbox.Kit{
		Packages: map[string]fs.FS{
			"bfgp/internal/limits/stop": stop.Sources, "bfgp/internal/work/queue": queue.Sources, "bfgp/internal/query": query.Sources,
			"bfgp/pointers": pointers.Sources, "bfgp/internal/planning/explore": explore.Sources, "bfgp/internal/planning/state": state.Sources,
			"bfgp/internal/task": task.Sources, "bfgp/internal/planning/planner/job": job.Sources,
		},
		API:  []string{"bfgp/internal/task"},
		Main: "package main\n\nimport (\n\t\"bfgp/heuristic\"\n\t\"bfgp/internal/planning/planner/job\"\n)\n\nfunc main() { job.Serve(heuristic.New) }\n",
	}
}

type compiled struct{ *sandbox.Program }

// Compile builds the Go source of a heuristic. What is wrong with it is a *sandbox.Fault.
func Compile(ctx context.Context, name, code string) (Heuristic, error) {
	p, err := Kit().Build(ctx, name, code)
	if err != nil {
		return nil, err
	}
	return compiled{p}, nil
}

func (c compiled) run(ctx context.Context, request job.Request, limits sandbox.Limits) (job.Reply, error) {
	return sandbox.Call[job.Reply](ctx, c.Program, limits, request)
}

// Result is the outcome of a search.
type Result struct {
	Stop stop.Reason
	explore.Stats
	SetUp, Time time.Duration // of the heuristic's set-up, and of the search

	Plan   []byte // as planners write it, if Solved
	Length int
	Cost   int64
}

// Solve searches for a plan. A compiled heuristic's failure is a *sandbox.Fault.
func Solve(ctx context.Context, in *pointers.Instance, h Heuristic, search explore.Options, limits sandbox.Limits) (Result, error) {
	reply, err := h.run(ctx, job.Request{Instance: in, Search: search}, limits)
	if err != nil && ctx.Err() != nil {
		return Result{Stop: stop.Cancelled}, nil
	} else if err != nil {
		return Result{}, err
	}
	r := Result{Stop: reply.Stop, Stats: reply.Stats, SetUp: reply.SetUp, Time: reply.Time, Length: len(reply.Plan)}
	if r.Stop != stop.Solved {
		return r, nil
	}
	if r.Plan, r.Cost, err = validate.FormatPlan(in, reply.Plan); err != nil {
		return Result{}, corrupted(h, err)
	}
	return r, nil
}

// corrupted explains a plan that does not apply.
func corrupted(h Heuristic, err error) error {
	if _, ours := h.(Builtin); ours {
		return fmt.Errorf("the planner made an invalid plan, which is a bug: %w", err)
	}
	return &sandbox.Fault{Kind: sandbox.Crashed, Detail: "the search made an invalid plan, as happens when a heuristic changes a list that a view gave it: " + err.Error()}
}
