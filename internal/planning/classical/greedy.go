package classical

import (
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/relax"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// greedy is a lazy greedy search with preferred steps and novelty, which reports its work to a portfolio.
type greedy struct {
	*portfolio
	space     *state.Space
	evaluator *relax.Evaluator // nil if it counts goals
	estimate  Estimate
	novelty   *novelty
	spend     func(int64)
	reported  int64
}

// newGreedy sets up a search with FF, or with the goal count if there is no relaxed task.
func (p *portfolio) newGreedy(task *relax.Task, spend func(int64)) *greedy {
	g := &greedy{portfolio: p, space: state.NewSpace(p.in), spend: spend}
	g.space.Watch(p.ctx)
	g.novelty, g.estimate = newNovelty(g.space.State), goalCount(g.space)
	if task != nil {
		g.evaluator = task.NewEvaluator()
		g.estimate = FF.relaxed(g.space, g.evaluator)
	}
	return g
}

// search takes an explore.Advice.Lookahead, which may be nil.
func (g *greedy) search(lookahead func([]explore.Step) []explore.Step) ([]pointers.Action, stop.Reason) {
	value := func() float64 {
		g.report()
		return g.estimate.Value()
	}
	found := explore.Search(g.ctx, g.space, value, explore.Options{
		Algorithm: explore.Greedy,
		Advice:    explore.Advice{Preferred: g.estimate.Preferred, Novelty: g.novelty.rank, Lookahead: lookahead},
		Spent: func() bool { // steps to known states take time too
			g.report()
			return false
		},
	})
	g.result.Expanded += found.Expanded
	g.result.Evaluated += found.Evaluated
	return g.space.Plan(found.Plan), found.Stop
}

// report spends the work since the last report, and so may wait for the search's next turn.
func (g *greedy) report() {
	work := g.space.Work() + g.novelty.work
	if g.evaluator != nil {
		work += g.evaluator.Work()
	}
	g.spend(work - g.reported + workPerNode)
	g.reported = work
}
