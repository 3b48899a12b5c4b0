package bfgp

import (
	"context"

	"bfgp/bfgp/compose"
	"bfgp/bfgp/repair"
	"bfgp/bfgp/search"
	"bfgp/internal/limits/stop"
	"bfgp/internal/program/suite"
)

// composition is package compose as a source, with a repair of what is nearly right.
type composition struct {
	*synthesis
	composer *compose.Source // nil before its first turn
	spent    int64           // since the last example joined
	doubted  bool            // it has offered a program that looks memorised, for these examples
	counted  int             // of its candidates, in the result
}

// Advance composes on, within composition's own effort.
func (c *composition) Advance(ctx context.Context, work int64) (turn, error) {
	if c.composer == nil {
		c.Progress(Progress{Method: Compose})
		c.composer = compose.New(c.suite, compose.Options{Seed: c.Seed, Threads: c.Threads, GoalBlind: c.GoalBlind, Progress: c.report})
	}
	last, err := c.composer.Advance(ctx, min(work, compose.DefaultEffort-c.spent))
	if err != nil {
		return turn{}, err
	}
	c.spent += last.Work
	c.result.Work += last.Work
	r := last.Found
	if last.Stop == stop.OutOfEffort {
		if c.spent < compose.DefaultEffort && ctx.Err() == nil {
			return turn{Stop: stop.OutOfEffort, Work: last.Work}, nil
		}
		r = c.composer.Close()
	}
	c.count(r.Candidates)
	found, err := c.finish(ctx, r)
	if found == nil && err == nil {
		c.diagnose(ctx, r)
	}
	return ending(found, last.Work), err
}

// finish makes a candidate of composition's best program, if that is right or can be mended.
func (c *composition) finish(ctx context.Context, r compose.Result) (*candidate, error) {
	if r.Generalizes {
		return &candidate{method: Compose, program: r.Program, tree: r.Tree}, nil
	}
	if r.Stop == compose.Inapplicable {
		return nil, nil
	}
	c.keep(ctx, Compose, r.Tree, r.Program)
	// Tiny examples make any program look like their plans, so larger problems decide: generated ones, if there are no tests.
	memorised := &candidate{method: Compose, program: r.Program, tree: r.Tree, memorised: true}
	if r.Failing == nil && !c.doubted && len(c.Tests) == 0 && c.attackable(memorised) {
		c.doubted = true
		return memorised, nil
	}
	// A few edits cannot memorise, so most of the work must already be done.
	if r.Memorised || 2*r.Solved <= len(c.suite.Examples()) {
		return nil, nil
	}
	inAnyOrder := append(c.suite.Instances(), suite.Instances(c.suite.Shuffled(shuffles))...)
	mended, err := repair.Tree(ctx, r.Tree, inAnyOrder, c.repairOptions(polishEffort))
	return c.repaired(ctx, Compose, mended), err
}

func (c *composition) report(p compose.Progress) {
	c.count(p.Candidates)
	c.Progress(Progress{Method: Compose, Solved: p.Solved, Stats: search.Stats{Evaluated: int64(p.Candidates)}})
}

func (c *composition) count(candidates int) {
	c.result.Evaluated += int64(candidates - c.counted)
	c.counted = candidates
}

func (c *composition) close() {
	if c.composer != nil {
		c.composer.Close()
	}
}

// ending is the turn of a source that has nothing more to do, unless what it found fails a test.
func ending(found *candidate, work int64) turn {
	if found == nil {
		return turn{Stop: stop.Exhausted, Work: work}
	}
	return turn{Stop: stop.Solved, Found: found, Work: work}
}
