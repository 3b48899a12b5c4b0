package bfgp

import (
	"context"

	"bfgp/internal/program/suite"
	"bfgp/ram"
)

// cost ranks programs that solve the same examples.
type cost struct {
	copies bool  // it reads a goal that spells out the answer
	slow   bool  // it would not do on large problems
	work   int64 // on the examples, and on the large instance that tried it
}

func costOf(ctx context.Context, examples *suite.Suite, p *ram.Program) cost {
	work, _ := examples.Solves(ctx, p)
	explosive, large := examples.Explosive(ctx, p)
	return cost{copies: p.ReadsGoal() && examples.GoalCanBeCopied(), slow: explosive, work: work + large}
}

func (c cost) beats(other cost) bool {
	if c.copies != other.copies {
		return other.copies
	}
	if c.slow != other.slow {
		return other.slow
	}
	return c.work < other.work-other.work/clearGain
}
