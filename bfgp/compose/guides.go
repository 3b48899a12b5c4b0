package compose

import (
	"context"
	"slices"

	"bfgp/internal/planning/classical"
	"bfgp/internal/program/guide"
	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
)

// The limits of the planner's guides, in work.
const (
	// A run is first given up after about as long as its program took to lower, or a few looks at each object and fact.
	leastPatience, patiencePerItem = 400_000, 50
	patienceGrowth                 = 4
	totalPerPatience               = 4   // enough to see which variation gains goals fastest
	longPatience                   = 100 // times the first: one goal may lie behind hundreds of locks
	varyingRounds                  = 2   // each starts afresh with more patience, since short runs mislead

	// Once there is a plan, shorter ones are sought for a fifth of a second. A run that undoes nothing is quick.
	shorteningEffort, shorteningRun = 20_000_000, 2_000_000
)

// Guides returns guides for the default planner that need no examples: the procedures of the schemas
// as they are, and their variations. The planner's task is the only evidence, and nothing is kept of it.
// They are for one call of the planner.
func Guides() []classical.Guide {
	var read *search // by the first to act
	by := func(start func(*guiding)) classical.Guide {
		var g *guiding
		return classical.Guide{Act: func(ctx context.Context, in *pointers.Instance, spend func(int64)) ([]pointers.Action, bool) {
			if g != nil {
				attempt := guide.NewRunner(in, spend).Try(ctx, g.best.program, guide.Limits{Patience: firstPatience(in), Total: unbounded})
				return attempt.Plan, attempt.Solved
			}
			if read == nil {
				read = readSchemas(ctx, in)
			}
			g = &guiding{search: *read, spend: spend, patience: firstPatience(in)}
			g.runner = guide.NewRunner(in, g.account)
			if len(g.defaults.aims) > 0 {
				start(g)
				g.shorten()
			}
			return g.attempt.Plan, g.attempt.Solved
		}}
	}
	return []classical.Guide{by((*guiding).vary), by((*guiding).persist)}
}

// readSchemas returns a search that has no trials, and serves only to list variations.
func readSchemas(ctx context.Context, in *pointers.Instance) *search {
	s := &search{library: newLibrary(analyze([]*pointers.Instance{in}, in.Goal.Unexpanded)), ctx: ctx}
	s.defaults = editingAll(s.defaultProcedures(), s.failingEarly)
	return s
}

func firstPatience(in *pointers.Instance) int64 {
	return max(leastPatience, patiencePerItem*int64(suite.Extent(in)))
}

// guiding is a local search for procedures that solve one task. That may be huge, so
// runs are compared by how near they come to the goal before they stall.
type guiding struct {
	search
	runner   *guide.Runner
	spend    func(int64)
	patience int64
	attempt  guide.Attempt // of the best policy
	stalled  bool          // more patience takes it no further
}

// account lets the planner's other searches take their turns, until there is a plan.
func (g *guiding) account(work int64) {
	g.work += work
	if !g.attempt.Solved {
		g.spend(work)
	}
}

func (g *guiding) over() bool { return g.attempt.Solved || g.ctx.Err() != nil }

// persist runs the default procedures for as long as they may be getting somewhere.
func (g *guiding) persist() {
	g.restart(guide.Limits{Patience: longPatience * g.patience, Total: unbounded})
}

func (g *guiding) restart(limits guide.Limits) {
	g.best, g.tried, g.attempt = &candidate{}, map[string]bool{}, guide.Attempt{Unmet: unbounded}
	g.adoptNearest([]policy{{procedures: g.defaults}}, limits)
}

func (g *guiding) limits() guide.Limits {
	return guide.Limits{Patience: g.patience, Total: max(totalPerPatience*g.patience, g.attempt.Work)}
}

// vary changes the procedures until they solve the task, or no change brings them nearer.
// The changes that decide most and are fewest come first.
func (g *guiding) vary() {
	steps := []func() bool{
		g.among(g.narrowAims, g.gatherings, g.schemaSetups, g.moreWaits, g.styles),
		g.waitLonger,
		g.among(g.aimOrders, g.eagerAims, g.preparations),
		g.among(g.picks), // not renewals, whose methods may take seconds to derive
		g.among(g.methodOrders, g.needOrders),
		g.among(g.manners, g.omissions),
	}
	for round := 0; round < varyingRounds && !g.over(); round++ {
		g.attempt.Work = 0
		g.restart(g.limits())
		for i := 0; i < len(steps) && !g.over(); i++ {
			if steps[i]() {
				g.waitLonger()
				i = -1
			}
		}
		g.patience *= patienceGrowth
	}
}

// among returns the step that adopts the best policy of some neighbourhoods.
func (g *guiding) among(neighbourhoods ...func() []policy) func() bool {
	return func() bool {
		var policies []policy
		for _, neighbours := range neighbourhoods {
			policies = append(policies, neighbours()...)
		}
		return g.adoptNearest(policies, g.limits())
	}
}

// waitLonger raises the patience for as long as that takes the best policy further, and reports whether it did.
func (g *guiding) waitLonger() (further bool) {
	for g.attempt.GivenUp && !g.stalled && !g.over() {
		attempt := g.runner.Try(g.ctx, g.best.program, guide.Limits{Patience: patienceGrowth * g.patience, Total: unbounded})
		g.stalled = !g.isNearer(attempt)
		if !g.stalled {
			g.adopt(g.best) // the others deserve another try too
			g.attempt, g.patience, further = attempt, patienceGrowth*g.patience, true
		}
	}
	return further
}

func (g *guiding) isNearer(a guide.Attempt) bool { return a.Solved || a.Unmet < g.attempt.Unmet }

// adoptNearest adopts the policy that comes nearest to the goal, if that is nearer than the best one.
func (g *guiding) adoptNearest(policies []policy, limits guide.Limits) (adopted bool) {
	for _, p := range policies {
		if g.over() {
			break
		}
		if program, attempt := g.try(p, limits); program != nil && g.isNearer(attempt) {
			g.best, g.attempt = &candidate{policy: p, program: program}, attempt
			g.stalled, adopted = false, true
		}
	}
	return adopted
}

// try returns no program for a policy that has been tried, or is beyond the machine's limits.
func (g *guiding) try(p policy, limits guide.Limits) (*ram.Program, guide.Attempt) {
	if !g.claim(p) {
		return nil, guide.Attempt{}
	}
	program, err := g.render(p).Lower()
	if err != nil {
		return nil, guide.Attempt{}
	}
	g.account(int64(workPerLoweredLine * len(program.Lines)))
	return program, g.runner.Try(g.ctx, program, limits)
}

// shorten tries the goal orderings that may spare a solution from undoing its own work.
func (g *guiding) shorten() {
	if !g.attempt.Solved {
		return
	}
	deadline := g.work + shorteningEffort
	for _, p := range slices.Concat(g.sparingWaits(), g.eagerAims()) {
		if g.work >= deadline || g.ctx.Err() != nil {
			return
		}
		if _, attempt := g.try(p, guide.Limits{Patience: leastPatience, Total: shorteningRun}); attempt.Solved && len(attempt.Plan) < len(g.attempt.Plan) {
			g.attempt = attempt
		}
	}
}
