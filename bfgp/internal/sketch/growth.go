package sketch

import (
	"context"
	"fmt"
	"math"
	"slices"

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

// power fits a measure to a power of the number of objects, by least squares on
// their logarithms. It needs examples of two sizes.
func (rs runs) power(measure func(suite.Run) int64) (power float64, known bool) {
	rs = slices.DeleteFunc(slices.Clone(rs), func(r suite.Run) bool { return measure(r) == 0 || r.Example.Size() == 0 })
	if len(rs) == 0 || rs[0].Example.Size() == rs[len(rs)-1].Example.Size() {
		return 0, false
	}
	var sumX, sumY, sumXX, sumXY float64
	for _, r := range rs {
		x, y := math.Log(float64(r.Example.Size())), math.Log(float64(measure(r)))
		sumX, sumY, sumXX, sumXY = sumX+x, sumY+y, sumXX+x*x, sumXY+x*y
	}
	n := float64(len(rs))
	return (n*sumXY - sumX*sumY) / (n*sumXX - sumX*sumX), true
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
