// Package heuristic plans with a built-in heuristic or with one written in Go,
// checks that a heuristic is direct, and has a model write one. For PDDL the method
// is that of "Property-Guided LLM Program Synthesis for Planning" (Pereira, Corrêa
// and Seipp, arXiv 2605.16142), and for HDDL that of arXiv 2605.07707.
//
// Building, running, prompting and judging exist once. What differs between PDDL
// and HDDL is a Format, and what differs between methods is a criterion.
//
// Built-in heuristics run in this process, and compiled ones in a sandbox. A plan
// is only called a solution once the plan checker has passed it.
package heuristic

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"slices"
	"strings"
	"time"

	"bfgp/internal/files/source"
	"bfgp/internal/heuristic/job"
	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// Format is a kind of task, with all that is special to its heuristics.
type Format interface {
	fmt.Stringer
	// Builtins names the heuristics that need no file.
	Builtins() []string

	builtin(name string) Heuristic // the default for an empty name
	kit() *sandbox.Kit             // what a file is built with
	fileSearch() explore.Algorithm // what a file guides, unless told otherwise
	verify(context.Context, *pointers.Instance, *job.Reply) (Plan, error)

	wording() wording
	// prepare fills in the defaults of a synthesis, and picks its criterion and
	// the tasks that candidates are tried on.
	prepare(o *Options, smallestFirst []*pointers.Instance) (criterion, []*pointers.Instance)
}

// FormatOf is the format of a task.
func FormatOf(in *pointers.Instance) Format {
	if in.Network != nil {
		return HDDL{}
	}
	return PDDL{}
}

// Heuristic is a built-in one or a compiled file.
type Heuristic interface {
	run(ctx context.Context, request job.Request, limits sandbox.Limits) (job.Reply, error)
}

// Open finds a built-in heuristic, or builds a file. An empty name is the format's
// default. What is wrong with a file's code is a *sandbox.Fault.
func Open(ctx context.Context, f Format, name string, compiler sandbox.Compiler) (Heuristic, error) {
	if name == "" || slices.Contains(f.Builtins(), strings.ToLower(name)) {
		return f.builtin(strings.ToLower(name)), nil
	}
	file, err := source.Read(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return nil, fmt.Errorf("there is no file called %q, and the built-in heuristics are %s for %s", name, strings.Join(f.Builtins(), ", "), f)
	} else if err != nil {
		return nil, err
	}
	return compile(ctx, f, name, file.Text, compiler)
}

// inProcess is a heuristic of our own. It leaves the memory limit to whoever watches this process.
type inProcess func(context.Context, job.Request) (job.Reply, error)

func (h inProcess) run(ctx context.Context, request job.Request, limits sandbox.Limits) (job.Reply, error) {
	if limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
	}
	return h(ctx, request)
}

// compiled is a heuristic in a sandbox.
type compiled struct {
	program *sandbox.Program
	search  explore.Algorithm // the default
}

func compile(ctx context.Context, f Format, name, code string, compiler sandbox.Compiler) (Heuristic, error) {
	program, err := compiler.Build(ctx, f.kit(), name, code)
	if err != nil {
		return nil, err
	}
	return compiled{program, f.fileSearch()}, nil
}

func (c compiled) run(ctx context.Context, request job.Request, limits sandbox.Limits) (job.Reply, error) {
	if request.Search.Algorithm == "" {
		request.Search.Algorithm = c.search
	}
	reply, err := sandbox.Call[job.Reply](ctx, c.program, limits, request)
	if err != nil {
		return reply, err
	}
	err = reply.Unpack()
	return reply, err
}

// newKit builds a file into a process that serves jobs with the given function of package job.
func newKit(serve string, api ...string) *sandbox.Kit {
	const main = `package main

import (
	"bfgp/heuristic"
	"bfgp/internal/heuristic/job"
)

func main() { job.%s(heuristic.New) }
`
	return &sandbox.Kit{API: api, Main: fmt.Sprintf(main, serve)}
}

// Plan is one that the plan checker has passed.
type Plan struct {
	Text   []byte // as planners write it
	Length int
	Cost   *big.Rat
}

// Result is the outcome of a search.
type Result struct {
	Stop stop.Reason
	Plan // if Solved; if Stuck, Length counts the steps that were taken
	// Optimal says that the plan is known to be the best by the problem's metric.
	Optimal bool
	explore.Stats
	SetUp, Time time.Duration // of the heuristic's set-up, and of the search

	account job.Account
}

// Solve searches for a plan. With no algorithm, it takes the one that suits the
// heuristic. A compiled heuristic's failure is a *sandbox.Fault.
func Solve(ctx context.Context, in *pointers.Instance, h Heuristic, search explore.Options, limits sandbox.Limits) (Result, error) {
	reply, err := h.run(ctx, job.Request{Instance: in, Search: search}, limits)
	if err != nil && ctx.Err() != nil {
		return Result{Stop: stop.Cancelled}, nil
	} else if err != nil {
		return Result{}, err
	}
	r := Result{Stop: reply.Stop, Stats: reply.Stats, SetUp: reply.SetUp, Time: reply.Time, account: reply.Account}
	if r.Stop != stop.Solved {
		r.Length = len(reply.Plan)
		return r, nil
	}
	r.Plan, err = FormatOf(in).verify(ctx, in, &reply)
	switch {
	case err != nil && ctx.Err() != nil:
		r.Stop = stop.Cancelled
	case err != nil:
		return Result{}, corrupted(h, err)
	default:
		r.Optimal = reply.Optimal
	}
	return r, nil
}

// corrupted explains a plan that does not apply.
func corrupted(h Heuristic, err error) error {
	if _, ours := h.(inProcess); ours {
		return fmt.Errorf("the planner made an invalid plan, which is a bug: %w", err)
	}
	return &sandbox.Fault{Kind: sandbox.Crashed, Detail: "the search made an invalid plan, as happens when a heuristic changes a list that a view gave it: " + err.Error()}
}

func names[T ~string](builtins []T) (spelled []string) {
	for _, b := range builtins {
		spelled = append(spelled, string(b))
	}
	return spelled
}
