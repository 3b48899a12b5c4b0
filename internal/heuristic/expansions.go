package heuristic

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/heuristic/job"
	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// expansions wants greedy search to solve every hierarchical problem, and then to expand few nodes.
type expansions struct{}

func (expansions) stopsAtFailure() bool { return true }

func (expansions) try(ctx context.Context, h Heuristic, in *pointers.Instance, budget Budget) (Trial, error) {
	limits := sandbox.Limits{Time: cmp.Or(budget.Solve, hierarchicalTaskTime), Memory: budget.Memory}
	r, err := Solve(ctx, in, h, explore.Options{Algorithm: explore.Greedy}, limits)
	t := Trial{Stats: r.Stats, length: r.Length}
	switch {
	case err != nil || r.Stop == stop.Solved:
	case r.Stop == stop.Exhausted && unsolvable(ctx, in, limits):
		t.unsolvable = true
	case r.Stop == stop.Exhausted:
		t.Failure, t.Detail = "the search ran out of nodes, so the heuristic gave +Inf to one on the way to every plan", effort(r)
	case r.Evaluated < job.Watched:
		t.Failure, t.Detail = fmt.Sprintf("time ran out before %d calls, so the heuristic is too slow", job.Watched), effort(r)
	default:
		t.Failure, t.Detail = "the search found no plan in time", effort(r)
	}
	return t, err
}

// effort says what a failed search spent, and where it went. Times are in whole seconds,
// so that a quick search gives the same prompt on every machine.
func effort(r Result) string {
	spent := fmt.Sprintf("New took %.0f s. The search took %.0f s, for %d expansions and %d calls of the heuristic.",
		r.SetUp.Seconds(), r.Time.Seconds(), r.Expanded, r.Evaluated)
	return strings.TrimSpace(spent + "\n\n" + r.account.String())
}

// unsolvable reports whether the default planner shows in time that there is no plan.
func unsolvable(ctx context.Context, in *pointers.Instance, limits sandbox.Limits) bool {
	reply, err := HDDL{}.builtin("").run(ctx, job.Request{Instance: in}, limits)
	return err == nil && reply.Stop == stop.Exhausted
}

func (expansions) feedback(trials []Trial, _ int) (summary, detail string) {
	var sentences []string
	for _, t := range trials {
		outcome := fmt.Sprintf("solved with %d expansions and %d actions", t.Expanded, t.length)
		if t.Failed() {
			outcome, detail = t.Failure, showFailure(t)
		} else if t.unsolvable {
			outcome = "there is no plan"
		}
		sentences = append(sentences, fmt.Sprintf("With %d objects, %s.", t.Task.Size(), outcome))
	}
	return cmp.Or(strings.Join(sentences, " "), "No trial had ended."), detail
}

// compare lets the smallest problem decide, by expansions and then by plan length,
// and then each larger one in turn.
func (expansions) compare(a, b []Trial) int {
	return slices.CompareFunc(a, b, func(x, y Trial) int {
		return cmp.Or(cmp.Compare(x.Expanded, y.Expanded), x.length-y.length)
	})
}
