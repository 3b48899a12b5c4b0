package bfgp

import (
	"context"
	"slices"

	"bfgp/bfgp/compose"
	"bfgp/internal/checker"
	problems "bfgp/internal/family"
	"bfgp/internal/files/format"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/classical"
	"bfgp/internal/program/suite"
	"bfgp/ram/pseudo"
)

// Cause is a kind of reason why there is no program.
type Cause string

// The causes.
const (
	UnsolvableExample Cause = "unsolvable example" // it is proved to have no plan
	UnsupportedGoal   Cause = "unsupported goal"   // a program cannot read some part of it
	Lookahead         Cause = "lookahead"          // the planner solves an example that composition does not
	HardExample       Cause = "hard example"       // the planner does not soon solve it either
)

// Diagnosis says why composition found no program.
type Diagnosis struct {
	Cause   Cause
	Example string // that shows it
	// Detail is the part of the goal that is not supported, or else what could not be made and why.
	Detail     string
	PlanLength int // of the planner's plan, for Lookahead
}

// diagnose explains a composition that has ended without a solution. The line search, which
// seldom succeeds where that fails, then gets only a last chance, unless its effort was chosen.
func (c *composition) diagnose(ctx context.Context, r compose.Result) {
	planning := c.suite.Family() != nil && !c.suite.GoalSpellsAnswer() && !c.GoalBlind
	if !planning || c.hasProgram() || ctx.Err() != nil {
		return
	}
	var d *Diagnosis
	if r.Stop == compose.Inapplicable {
		d = unsupportedGoal(c.suite)
	} else {
		d = c.unmade(ctx, r)
	}
	if d == nil || ctx.Err() != nil {
		return
	}
	c.result.Diagnosis = d
	if lines := c.sources.lines; lines != nil && c.defaultEffort {
		lines.effort = min(lines.effort, lines.portfolio.spent.Work+lastChanceEffort)
	} else if lines != nil {
		c.Progress(Progress{Method: Compose, Diagnosis: d})
	}
}

func unsupportedGoal(examples *suite.Suite) *Diagnosis {
	for _, e := range examples.Given() {
		if part, found := e.ComplexGoal(); found {
			text := format.Formula(e.Instance, e.Goal.Vars, part, nil)
			return &Diagnosis{Cause: UnsupportedGoal, Example: e.Name, Detail: checker.Clip(text)}
		}
	}
	return nil
}

// unmade is about the smallest example that the best program fails. It is nil if there is none.
func (c *composition) unmade(ctx context.Context, r compose.Result) *Diagnosis {
	e := c.suite.Score(ctx, r.Program).Failing
	if e == nil {
		return nil
	}
	d := &Diagnosis{Cause: HardExample, Example: e.Name}
	// The schemas' own procedures say best where a goal is stuck, since no search has bent them.
	d.Detail = c.whyUnmet(ctx, e, c.composer.Defaults(), r.Tree)
	found, work := classical.Bounded(ctx, e.Instance, int64(problems.Thorough))
	c.result.Work += work
	switch found.Stop {
	case stop.Solved:
		d.Cause, d.PlanLength = Lookahead, len(found.Plan)
	case stop.Exhausted:
		c.noPlan(e.Name)
		return nil
	}
	return d
}

// whyUnmet is the first program's account of a goal that it could not make, or else the last one's reason for failing.
func (s *synthesis) whyUnmet(ctx context.Context, e *suite.Example, programs ...*pseudo.Tree) (why string) {
	for _, tree := range programs {
		failure := s.explain(ctx, tree, e)
		if failure == nil {
			continue
		}
		for _, m := range failure.Makes.First {
			if slices.Contains(failure.Unmet.First, m.Chain.First[0]) {
				return "could not make " + m.Why()
			}
		}
		why = failure.Reason()
	}
	return why
}
