package heuristic

import (
	"context"
	"slices"
	"time"

	"bfgp/internal/checker"
	"bfgp/internal/files/format"
	"bfgp/internal/heuristic/job"
	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/htn"
	"bfgp/pointers"
)

// HDDL is the Format of hierarchical tasks.
type HDDL struct{}

func (HDDL) String() string { return "HDDL" }

// Builtins implements Format.
func (HDDL) Builtins() []string { return names(htn.Builtins()) }

func (HDDL) builtin(name string) Heuristic {
	return inProcess(func(ctx context.Context, request job.Request) (job.Reply, error) {
		start := time.Now()
		r := htn.Builtin(name).Search(ctx, request.Instance, request.Search)
		reply := job.Reply{Stop: r.Stop, Stats: r.Stats, Time: time.Since(start), Hierarchical: job.Hierarchical{Decomposition: r.Plan}}
		reply.Optimal = htn.Builtin(name).Optimal(request.Instance, request.Search)
		return reply, nil
	})
}

func (HDDL) kit() *sandbox.Kit {
	return newKit("ServeHierarchical", "bfgp/internal/task", "bfgp/internal/network")
}

func (HDDL) fileSearch() explore.Algorithm { return explore.Greedy }

func (HDDL) verify(ctx context.Context, in *pointers.Instance, reply *job.Reply) (Plan, error) {
	length, cost, err := checker.Decomposition(ctx, in, reply.Decomposition)
	if err != nil {
		return Plan{}, err
	}
	return Plan{format.Decomposition(in, reply.Decomposition), length, cost}, nil
}

func (HDDL) wording() wording {
	return wording{
		template: "hddl.md",
		worked:   []string{"printshop"},
		request: "First say briefly where the search has choices in this domain, which of them lead to dead ends or extra work, " +
			"and how the value tells them apart. Then give the whole file in one fenced go block.",
	}
}

// prepare picks the smallest problem, the largest, and some evenly between them.
func (HDDL) prepare(o *Options, problems []*pointers.Instance) (criterion, []*pointers.Instance) {
	o.Threads = 1 // greedy search keeps every node, so each gets all of the memory
	var rungs []*pointers.Instance
	for i := range ladderSteps + 1 {
		rungs = append(rungs, problems[i*(len(problems)-1)/ladderSteps])
	}
	return expansions{}, slices.Compact(rungs)
}
