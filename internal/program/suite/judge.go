package suite

import (
	"cmp"
	"context"
	"fmt"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
	"bfgp/validate"
)

// Verdict says whether a program solves some examples, and if not, where it fails.
type Verdict struct {
	Passed  int     // examples solved before the first failure
	Failure *Run    // nil if there is none
	Work    int64   // of all runs, the failed one included
	Cost    float64 // of the plans, as in a Run
}

// Solved reports whether the program solves all the examples.
func (v Verdict) Solved() bool { return v.Failure == nil }

// Judge runs a program on examples in turn, up to its first failure. A run that
// ctx cuts short is a failure.
func Judge(ctx context.Context, p *ram.Program, examples []*Example, limit Limit) (v Verdict) {
	for _, e := range examples {
		run := e.Run(ctx, p, limit(e))
		v.Work += run.Work
		if !run.Solved() {
			v.Failure = new(run)
			break
		}
		v.Passed++
		v.Cost += run.Cost
	}
	return v
}

// Solves reports whether a program solves all examples in cubic work, and the
// work that finding out took.
func (s *Suite) Solves(ctx context.Context, p *ram.Program) (work int64, solved bool) {
	v := Judge(ctx, p, s.examples, Cubic)
	return v.Work, v.Solved()
}

// Score says how near a partial solution is.
type Score struct {
	Solved  int
	Unmet   int64    // the distance to the goals of the other examples
	Failing *Example // the smallest of those
}

// Beats prefers more examples solved, then less distance.
func (s Score) Beats(t Score) bool {
	return s.Solved > t.Solved || s.Solved == t.Solved && s.Unmet < t.Unmet
}

// Score runs a program of any length on every example that was not generated. Those that it has not
// solved when ctx ends count as failed.
func (s *Suite) Score(ctx context.Context, p *ram.Program) (score Score) {
	for _, e := range s.examples {
		if e.Generated {
			continue
		}
		work := min(max(Cubic(e), scoreWorkPerLine*int64(len(p.Lines))), mostScoreWork)
		if score.Failing == nil { // a slow program gets credit, and an endless one wastes this only once
			work = leastBudget
		}
		e.Inspect(ctx, p, Inspection{Work: work, Look: func(m *ram.Machine, run Run) {
			if run.Solved() {
				score.Solved++
			} else {
				score.Unmet += m.Unmet()
				score.Failing = cmp.Or(score.Failing, e)
			}
		}})
	}
	return score
}

// Certify has the plan checker, which shares nothing with the machine, pass the
// plans of a program that solves the examples. It returns ctx's error if that
// ends first.
func (s *Suite) Certify(ctx context.Context, p *ram.Program) error {
	problems := make([]translator.Problem, len(s.examples))
	for i, e := range s.examples {
		problems[i] = translator.Problem{Name: e.Name, Load: func() (*pointers.Instance, error) { return e.Instance, nil }}
	}
	// A stream keeps one machine for all, and checks each plan that it hands on.
	batch := validate.Batch{Threads: 1, Plan: func(int, []byte) error { return nil }}
	_, err := validate.Stream(ctx, p, problems, batch, func(r validate.Result) error {
		switch {
		case r.Err != nil:
			return fmt.Errorf("%s: %w", r.Name, r.Err)
		case r.Verdict != validate.Solved:
			return cmp.Or(ctx.Err(), fmt.Errorf("%s is not solved under the rules of validation: %v", r.Name, r.Verdict))
		}
		return nil
	})
	return err
}
