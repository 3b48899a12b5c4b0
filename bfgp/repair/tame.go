package repair

import (
	"context"
	"slices"

	"bfgp/internal/program/suite"
	"bfgp/ram"
)

// A repair can solve small examples in a time that doubles with each object. The
// search is then made once more, with the suite's growth test as a last example.
// There an explosive program is a wrong one that is nearly right, so its own edits
// come early. A repair that is not explosive pays for one run of that test.

// measureGrowth notes whether a solved result is explosive.
func (r *Result) measureGrowth(ctx context.Context, examples *suite.Suite) {
	if !r.Solved {
		return
	}
	explosive, work := examples.Explosive(ctx, r.Program)
	r.Explosive = explosive
	r.Work += work
}

// totals sum up a solution's runs on the given examples.
type totals struct{ actions, steps int64 }

func totalsOf(ctx context.Context, p *ram.Program, examples []example) (t totals) {
	for _, e := range examples {
		run := e.Run(ctx, p, suite.Budget(e.Example))
		t.actions, t.steps = t.actions+run.Actions, t.steps+run.Steps
	}
	return t
}

// repeats reports whether a solution does just what another does, and no faster. Most
// edits that leave an explosive program right change nothing, and this spares them the test.
func (t totals) repeats(other totals) bool {
	return t.actions == other.actions && t.steps >= other.steps
}

// tamingLimit is the work at which the search for a tamer program is given up.
func tamingLimit(spent int64) int64 { return tamingFactor*spent + tamingWork }

// mender searches for a repair, and counts on from the work that is spent.
type mender func(ctx context.Context, examples []example, o Options, spent Stats) (Result, error)

// tame returns a repair in the place of an explosive one, or else that one.
func tame(ctx context.Context, r Result, examples []example, o Options, mend mender) (Result, error) {
	s := examples[0].suite
	large, limit := s.GrowthTest(ctx, r.Program)
	test := example{Example: large, suite: s, budget: limit, enlarged: true, exploded: totalsOf(ctx, r.Program, examples)}
	o.Effort = min(o.effort(), tamingLimit(r.Work))
	tamer, err := mend(ctx, append(slices.Clip(examples), test), o, r.Stats)
	if !tamer.Solved {
		r.Stats = tamer.Stats
		return r, err
	}
	tamer.Passed, tamer.Explosive = len(examples), false
	return tamer, err
}
