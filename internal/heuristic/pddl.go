package heuristic

import (
	"cmp"
	"context"
	"errors"
	"time"

	"bfgp/internal/checker"
	"bfgp/internal/heuristic/job"
	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/refine"
	"bfgp/internal/planning/classical"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/relax"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// PDDL is the Format of classical tasks.
type PDDL struct{}

func (PDDL) String() string { return "PDDL" }

// Builtins implements Format.
func (PDDL) Builtins() []string { return names(classical.Builtins()) }

func (PDDL) builtin(name string) Heuristic {
	b := cmp.Or(classical.Builtin(name), classical.FF)
	return inProcess(func(ctx context.Context, request job.Request) (job.Reply, error) {
		if request.Check > 0 {
			return checkBuiltin(ctx, b, request)
		}
		r, err := classical.Solve(ctx, request.Instance, b, request.Search)
		return replyOf(r), err
	})
}

// Portfolio is the default planner for PDDL, with any guides. It makes its own choice of searches.
func Portfolio(guides ...classical.Guide) Heuristic {
	return inProcess(func(ctx context.Context, request job.Request) (job.Reply, error) {
		return replyOf(classical.Plan(ctx, request.Instance, guides...)), nil
	})
}

func replyOf(r classical.Result) job.Reply {
	return job.Reply{Stop: r.Stop, Optimal: r.Optimal, Stats: r.Stats, SetUp: r.SetUp, Time: r.Time, Classical: job.Classical{Plan: r.Plan}}
}

func checkBuiltin(ctx context.Context, b classical.Builtin, request job.Request) (job.Reply, error) {
	start := time.Now()
	space := state.NewSpace(request.Instance)
	estimate, err := b.SetUp(ctx, space)
	if errors.Is(err, relax.ErrTooLarge) {
		return job.Reply{}, err
	}
	setUp := time.Since(start)
	reply := job.Reply{Stop: stop.Cancelled, Classical: job.Classical{Finding: explore.Unrefuted}}
	if err == nil {
		reply = request.Run(ctx, space, estimate.Value)
	}
	reply.SetUp = setUp
	return reply, nil
}

func (PDDL) kit() *sandbox.Kit { return newKit("ServeClassical", "bfgp/internal/task") }

func (PDDL) fileSearch() explore.Algorithm { return explore.HillClimbing }

func (PDDL) verify(ctx context.Context, in *pointers.Instance, reply *job.Reply) (Plan, error) {
	text, cost, err := checker.Written(ctx, in, reply.Plan)
	return Plan{text, len(reply.Plan), cost}, err
}

func (PDDL) wording() wording {
	return wording{
		template: "pddl.md",
		worked:   []string{"survey", "workshop"},
		request: "First explain in a few sentences how the heuristic works, and why it has the property that is asked for. " +
			"Then give the whole file, last, in one fenced block that opens with ```go.",
	}
}

func (PDDL) prepare(o *Options, tasks []*pointers.Instance) (criterion, []*pointers.Instance) {
	o.Strategy = cmp.Or(o.Strategy, Direct)
	if o.Strategy == Direct {
		return directness{}, tasks
	}
	if o.Strategy == Sample {
		o.Samples = cmp.Or(o.Rounds, refine.DefaultRounds)
	}
	o.Search.Algorithm = cmp.Or(o.Search.Algorithm, explore.Greedy)
	return coverage{o.Search}, tasks
}
