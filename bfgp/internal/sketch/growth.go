package sketch

import (
	"context"
	"fmt"

	"bfgp/internal/number"
	"bfgp/internal/program/suite"
)

// steepGrowth is the power of the objects beyond which plans are taken to grow exponentially.
const steepGrowth = 3

// runs are those of a solution on the examples, smallest first.
type runs []suite.Run

func (s *synthesis) runsOf(ctx context.Context, c *candidate) (all runs) {
	for _, e := range s.suite.Examples() {
		all = append(all, e.Run(ctx, c.program, suite.Budget(e)))
	}
	return all
}

func actionsOf(r suite.Run) int64 { return r.Actions }

func workOf(r suite.Run) int64 { return r.Work }

// power fits a measure to a power of the number of objects. It needs examples of two sizes.
func (rs runs) power(measure func(suite.Run) int64) (power float64, known bool) {
	const rounding = 1e-12
	var fit number.PowerFit
	for _, r := range rs {
		fit.Add(r.Example.Size(), measure(r))
	}
	if fit.Spread() > rounding {
		return fit.Power(), true
	}
	return 0, false
}

func (rs runs) plansGrowSteeply() bool {
	power, _ := rs.power(actionsOf)
	return power > steepGrowth
}

// String gives the cost of the plans, and how they and the steps grow.
func (rs runs) String() string {
	var actions int64
	var cost float64
	priced := false
	for _, r := range rs {
		actions, cost, priced = actions+r.Actions, cost+r.Cost, priced || r.Example.Priced()
	}
	text := fmt.Sprintf("Its plans take %d actions in all", actions)
	if priced {
		text += fmt.Sprintf(", and cost %.10g", cost)
	}
	largest := rs[len(rs)-1]
	text += fmt.Sprintf("; the largest example (%d objects) takes %d actions and %d steps.", largest.Example.Size(), largest.Actions, largest.Work)
	plans, plansKnown := rs.power(actionsOf)
	steps, stepsKnown := rs.power(workOf)
	if plansKnown && stepsKnown {
		text += fmt.Sprintf(" With n objects, plans grow as n^%.1f and steps as n^%.1f.", plans, steps)
	}
	return text
}
