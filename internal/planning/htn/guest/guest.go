// Package guest runs hierarchical searches under a heuristic that a user or a
// model wrote in Go, and has a model write one (arXiv 2605.07707).
//
// Such code runs only in a sandbox, and every plan that it finds is verified.
package guest

import (
	"context"
	"io/fs"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/network"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/htn"
	"bfgp/internal/planning/htn/job"
	"bfgp/internal/planning/state"
	"bfgp/internal/query"
	"bfgp/internal/task"
	"bfgp/internal/work/queue"
	"bfgp/pointers"
)

func kit() *sandbox.Kit {
	return &sandbox.Kit{
		Packages: map[string]fs.FS{
			"bfgp/internal/limits/stop": stop.Sources, "bfgp/internal/work/queue": queue.Sources, "bfgp/internal/query": query.Sources,
			"bfgp/pointers": pointers.Sources, "bfgp/internal/planning/explore": explore.Sources, "bfgp/internal/planning/state": state.Sources,
			"bfgp/internal/task": task.Sources, "bfgp/internal/network": network.Sources,
			"bfgp/internal/planning/htn": htn.Sources, "bfgp/internal/planning/htn/job": job.Sources,
		},
		API:  []string{"bfgp/internal/task", "bfgp/internal/network"},
		Main: "package main\n\nimport (\n\t\"bfgp/heuristic\"\n\t\"bfgp/internal/planning/htn/job\"\n)\n\nfunc main() { job.Serve(heuristic.New) }\n",
	}
}

// Heuristic is a built source file.
type Heuristic struct{ program *sandbox.Program }

// Build compiles a heuristic. Whatever is wrong with the code is a *sandbox.Fault.
func Build(ctx context.Context, name, code string) (Heuristic, error) {
	program, err := kit().Build(ctx, name, code)
	return Heuristic{program}, err
}

// Search is htn.Search in a child process. The plan is yet to be verified.
func (h Heuristic) Search(ctx context.Context, in *pointers.Instance, search explore.Options, limits sandbox.Limits) (htn.Result, error) {
	reply, err := h.call(ctx, in, search, limits)
	if err != nil {
		return htn.Result{}, err
	}
	return reply.Result()
}

func (h Heuristic) call(ctx context.Context, in *pointers.Instance, search explore.Options, limits sandbox.Limits) (job.Reply, error) {
	return sandbox.Call[job.Reply](ctx, h.program, limits, job.Request{Instance: in, Search: search})
}
