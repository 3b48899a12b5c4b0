package sketch

import (
	"cmp"
	"context"

	"bfgp/internal/program/suite"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/validate"
)

// candidate is a program and how it fared.
type candidate struct {
	program *ram.Program
	tree    *pseudo.Tree    // nil for a listing
	source  validate.Source // names the lines of tree
	// mayUseOrder excuses dependsOnOrder: order matters in the task, or the sketch has the orderMark.
	mayUseOrder bool

	passed               int // examples solved before the first failure
	solved               bool
	dependsOnOrder, slow bool
	cost                 float64 // over the examples passed
	runs                 runs    // if it is solved
	// witness is the run that shows the gravest flaw, if there is one.
	witness suite.Run
}

// flaw is what keeps a candidate from being accepted. A graver one is larger.
type flaw int

const (
	flawless flaw = iota
	tooSlow
	needsOrder
	wrong
)

func (c *candidate) flaw() flaw {
	switch {
	case !c.solved:
		return wrong
	case c.dependsOnOrder && !c.mayUseOrder:
		return needsOrder
	case c.slow:
		return tooSlow
	}
	return flawless
}

func better(a, b candidate) bool {
	return cmp.Or(cmp.Compare(a.flaw(), b.flaw()), cmp.Compare(b.passed, a.passed), cmp.Compare(a.cost, b.cost)) < 0
}

// shuffledCopies are wanted in all: each example has at least one, and few examples several.
const shuffledCopies = 32

func (s *synthesis) shuffles() int { return 1 + (shuffledCopies-1)/len(s.suite.Examples()) }

// judge asks the suite whether a candidate is wrong, needs an order, or is slow.
func (s *synthesis) judge(ctx context.Context, c *candidate) {
	verdict := suite.Judge(ctx, c.program, s.suite.Examples(), suite.Budget)
	c.solved, c.passed, c.cost = verdict.Solved(), verdict.Passed, verdict.Cost
	if !c.solved {
		c.witness = *verdict.Failure
		return
	}
	c.runs = s.runsOf(ctx, c)
	slow, reordered := s.suite.Slow(ctx, c.program), s.suite.DependsOnOrder(ctx, c.program, s.shuffles())
	// Idle objects would break up an order that it needs, or lengthen a plan that doubles with each object.
	if slow == nil && reordered == nil && !c.runs.plansGrowSteeply() {
		slow = s.suite.SlowAmongIdle(ctx, c.program)
	}
	c.slow, c.dependsOnOrder = slow != nil, reordered != nil
	if c.flaw() == needsOrder {
		c.witness = *reordered
	} else if c.slow {
		c.witness = *slow
	}
}
