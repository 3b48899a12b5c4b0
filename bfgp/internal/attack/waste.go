package attack

import (
	"cmp"
	"context"
	"slices"

	"bfgp/internal/family"
	"bfgp/internal/limits/stop"
	"bfgp/internal/program/suite"
	"bfgp/internal/work/pool"
	"bfgp/ram"
)

// MostActions is the longest plan that is not many times longer than need be.
func (f Failure) MostActions() int64 { return wasteFactor*int64(len(f.Plan)) + spareActions }

// waste returns the smallest of a few solved problems on which the planner does many times better, if there is one.
func (a *Attacker) waste(ctx context.Context, p *ram.Program, solved []trial) []Failure {
	suspects := slices.DeleteFunc(solved, func(t trial) bool {
		return t.Size() > largestSuspect || t.run.Actions <= actionsPerItem*int64(t.example.Weight())+spareActions
	})
	slices.SortStableFunc(suspects, func(s, t trial) int { return cmp.Compare(t.actionsPerItem(), s.actionsPerItem()) })
	suspects = suspects[:min(len(suspects), mostSuspects)]
	wasteful := make([]bool, len(suspects))
	pool.Run(a.Threads, len(suspects), func(_, i int) bool {
		wasteful[i] = suspects[i].wasteful(ctx, p)
		return true
	})
	if i := slices.Index(wasteful, true); i >= 0 {
		return []Failure{{suspects[i].Problem, suspects[i].run.Actions}}
	}
	return nil
}

func (t trial) actionsPerItem() float64 { return float64(t.run.Actions) / float64(t.example.Weight()) }

// wasteful is false for a long plan that is no worse by the problem's own measure.
func (t trial) wasteful(ctx context.Context, p *ram.Program) (worse bool) {
	if t.Witness(ctx, family.Quick) != stop.Solved || t.run.Actions <= (Failure{Problem: t.Problem}).MostActions() {
		return false
	}
	t.example.Inspect(ctx, p, suite.Inspection{Work: suite.Budget(t.example), Look: func(m *ram.Machine, run suite.Run) {
		cost, defined := m.Cost()
		if run.Solved() && defined && t.Cost != nil {
			order := cost.Cmp(t.Cost)
			worse = order != 0 && order < 0 == (t.Metric != nil && t.Metric.Maximize)
		}
	}})
	return worse
}
