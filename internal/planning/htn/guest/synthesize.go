package guest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/llm/refine"
	"bfgp/pointers"
)

// The paper's settings.
const (
	DefaultSamples   = 20
	DefaultTrialTime = time.Minute
)

// Options direct a synthesis.
type Options struct {
	refine.Options
	Domain string         // its source
	Hint   string         // the user's advice to the model; may be empty
	Limits sandbox.Limits // on each trial
}

// Candidate is a heuristic that compiles, with the trials that it passed.
type Candidate struct{ Passed []Trial }

// Synthesize asks a model for independent candidates, and then for repairs while
// none passes every trial. The trials are on the rungs of a Ladder, in turn.
func Synthesize(ctx context.Context, rungs []*pointers.Instance, o Options) (refine.Result[Candidate], error) {
	return refine.Run(ctx, refine.Job[Candidate]{
		Brief:    func(brevity int) string { return brief(o.Domain, o.Hint, rungs, brevity) },
		Request:  request,
		Language: "go",
		Check: func(ctx context.Context, code string) (refine.Verdict[Candidate], error) {
			return check(ctx, code, rungs, o.Limits)
		},
		Better: better,
	}, o.Options)
}

// Ladder picks the smallest problem, the largest, and two evenly between them.
func Ladder(problems []*pointers.Instance) (rungs []*pointers.Instance) {
	const steps = 3
	sorted := slices.SortedStableFunc(slices.Values(problems), func(a, b *pointers.Instance) int {
		return cmp.Or(a.Size()-b.Size(), len(a.Network.Subtasks)-len(b.Network.Subtasks))
	})
	for i := range steps + 1 {
		rungs = append(rungs, sorted[i*(len(sorted)-1)/steps])
	}
	return slices.Compact(rungs)
}

// better prefers the candidate that got further. Then the smallest problem
// decides, by expansions and then by plan length, and each larger one in turn.
func better(a, b Candidate) bool {
	return cmp.Or(len(b.Passed)-len(a.Passed), slices.CompareFunc(a.Passed, b.Passed, func(x, y Trial) int {
		return cmp.Or(cmp.Compare(x.Expanded, y.Expanded), x.Length-y.Length)
	})) < 0
}

func check(ctx context.Context, code string, rungs []*pointers.Instance, limits sandbox.Limits) (v refine.Verdict[Candidate], err error) {
	h, err := Build(ctx, "heuristic.go", code)
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
		v.Summary, v.Detail = "The heuristic "+string(fault.Kind)+".", refine.Fence("text", fault.Detail)
		return v, nil
	} else if err != nil {
		return v, err
	}
	v.Candidate = &Candidate{}
	var outcomes []string
	for _, in := range rungs {
		t, err := h.Try(ctx, in, limits)
		if err != nil {
			return v, err
		}
		outcomes = append(outcomes, fmt.Sprintf("With %d objects, %s.", in.Size(), t))
		if v.Summary = strings.Join(outcomes, " "); t.Failure != "" {
			v.Detail = strings.TrimSpace(t.Detail + "\n\nThat problem:\n\n" + showProblem(in, 0))
			return v, nil
		}
		v.Candidate.Passed = append(v.Candidate.Passed, t)
	}
	v.Accepted = true
	return v, nil
}
