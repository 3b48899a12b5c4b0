package planner

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/excerpt"
	"bfgp/internal/llm/refine"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// Strategy is how a synthesis judges candidates, and what it tells the model.
type Strategy string

// The paper's method and its two baselines.
const (
	Property Strategy = "direct"   // repair from a state that shows the heuristic not to be direct
	Coverage Strategy = "coverage" // repair from the number of tasks solved
	Sample   Strategy = "sample"   // independent replies, of which the one that solves most wins
)

// Options steer a synthesis.
type Options struct {
	refine.Options // for Sample, every round is a sample
	Strategy       Strategy
	Search         explore.Options // what the baselines solve with
	Budget
	Checked func(done, total int) // hears of each task; may be nil
}

// Candidate is the score of a heuristic that compiles.
type Candidate struct {
	// Passed counts the tasks solved, or for Property those before the first failure.
	Passed    int
	Unrefuted int   // those of them whose check ran out of time
	Evaluated int64 // states, in the solved tasks
}

type synthesis struct {
	Options
	domainText string
	tasks      []*pointers.Instance // smallest first
}

// Synthesize has a model write a heuristic for a domain, of which it is given the text and some tasks.
func Synthesize(ctx context.Context, domainText string, tasks []*pointers.Instance, options Options) (refine.Result[Candidate], error) {
	if len(tasks) == 0 {
		return refine.Result[Candidate]{}, errors.New("there are no tasks to learn from")
	}
	s := &synthesis{options, domainText, smallestFirst(tasks)}
	s.Strategy = cmp.Or(s.Strategy, Property)
	s.Search.Algorithm = cmp.Or(s.Search.Algorithm, explore.Greedy)
	if s.Strategy == Sample {
		s.Samples = cmp.Or(s.Rounds, refine.DefaultRounds)
	}
	if s.Checked == nil {
		s.Checked = func(int, int) {}
	}
	return refine.Run(ctx, refine.Job[Candidate]{
		Brief: s.brief, Request: request, Language: "go", Check: s.judge,
		Better: func(a, b Candidate) bool {
			return a.Passed > b.Passed || a.Passed == b.Passed && a.Evaluated < b.Evaluated
		},
	}, s.Options.Options)
}

type verdict = refine.Verdict[Candidate]

func (s *synthesis) judge(ctx context.Context, code string) (verdict, error) {
	h, err := Compile(ctx, "heuristic.go", code)
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
		return verdict{Summary: "The file " + string(fault.Kind) + ".", Detail: refine.Fence("text", fault.Detail)}, nil
	} else if err != nil {
		return verdict{}, err
	}
	if s.Strategy == Property {
		return s.refute(ctx, h)
	}
	return s.cover(ctx, h)
}

func (s *synthesis) refute(ctx context.Context, h Heuristic) (verdict, error) {
	c, total := &Candidate{}, len(s.tasks)
	v := verdict{Candidate: c}
	err := Check(ctx, h, s.tasks, s.Budget, func(checked Verdict) {
		if checked.Failed() {
			v.Summary = fmt.Sprintf("It passed %d of %d tasks. On the next, with %d objects, the check found: %s.", c.Passed, total, checked.Task.Size(), checked.Summary)
			v.Detail = "The task:\n\n" + excerpt.Problem(checked.Task, maxTaskBytes) + "\n\nThe failure:\n\n" + refine.Fence("text", refine.Clip(checked.Detail, maxTaskBytes))
			return
		}
		if c.Passed++; checked.Finding == explore.Unrefuted {
			c.Unrefuted++
		}
		s.Checked(c.Passed, total)
	})
	if v.Accepted = c.Passed == total; v.Summary == "" {
		v.Summary = fmt.Sprintf("It is direct on %d of %d tasks, and unrefuted on %d.", c.Passed-c.Unrefuted, total, c.Unrefuted)
	}
	return v, err
}

// cover solves every task. A crash is reported, since that is no matter of search.
func (s *synthesis) cover(ctx context.Context, h Heuristic) (verdict, error) {
	c, done := &Candidate{}, 0
	v := verdict{Candidate: c}
	for result, err := range inOrder(ctx, s.tasks, s.Threads, func(ctx context.Context, in *pointers.Instance) (Result, error) {
		return Solve(ctx, in, h, s.Search, s.limits(cmp.Or(s.Solve, DefaultTaskTime)))
	}) {
		fault, faulty := errors.AsType[*sandbox.Fault](err)
		switch {
		case faulty && fault.Kind == sandbox.Crashed:
			v.Detail = cmp.Or(v.Detail, refine.Fence("text", fault.Error()))
		case err != nil && !faulty:
			return v, err
		case result.Stop == stop.Solved:
			c.Passed++
			c.Evaluated += result.Evaluated
		}
		done++
		s.Checked(done, len(s.tasks))
	}
	v.Accepted = c.Passed == len(s.tasks)
	v.Summary = fmt.Sprintf("With it, %s solved %d of %d tasks.", searchName(s.Search.Algorithm), c.Passed, len(s.tasks))
	return v, nil
}
