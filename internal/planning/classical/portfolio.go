package classical

import (
	"context"
	"time"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/relax"
	"bfgp/internal/work/schedule"
	"bfgp/pointers"
)

// Guide is a way to act, such as a program, that may stop short of the goal or do harm.
type Guide struct {
	// Act returns the actions that it takes from a task's initial state, and whether they solve it. It calls
	// spend with its work as it goes. The first task is the planner's own, and the others start in later states.
	Act func(ctx context.Context, in *pointers.Instance, spend func(work int64)) (actions []pointers.Action, solves bool)
	// Trusted gives its first run a head start, and most of the time. Any other guide is dropped if that run does nothing.
	Trusted bool
}

// member is a search of the portfolio. It calls spend as a Guide does.
type member func(spend func(work int64)) ([]pointers.Action, stop.Reason)

// withdrawn ends a member that has nothing to add to the others.
const withdrawn = stop.OutOfMemory

// portfolio is the default planner at work on one task.
type portfolio struct {
	ctx       context.Context
	in        *pointers.Instance
	maxGround int
	effort    int64 // 0 for no limit
	work      int64
	// grounding is shared by the members: each advances it in its own turns, until it is done.
	grounding *schedule.Coroutine[*relax.Task]
	acting    int // trusted guides whose first run has not ended
	result    Result
}

// Plan is the default planner. Lazy greedy searches take turns: one that follows each guide, one that
// looks ahead along relaxed plans, and one that takes single steps, for where such strides do harm. Each is
// complete, so the first to end has the answer. Turns are of counted work, so the plan is the same in every run.
func Plan(ctx context.Context, in *pointers.Instance, guides ...Guide) Result {
	return (&portfolio{ctx: ctx, in: in, maxGround: maxDefaultGround}).plan(guides)
}

func (p *portfolio) plan(guides []Guide) Result {
	start := time.Now()
	var cancel context.CancelFunc
	p.ctx, cancel = context.WithCancel(p.ctx)
	p.grounding = schedule.NewCoroutine(p.ground)
	var (
		turns   schedule.Scheduler[[]pointers.Action]
		members []*schedule.Coroutine[[]pointers.Action]
	)
	enter := func(m member) *schedule.Entry[[]pointers.Action] {
		c := schedule.NewCoroutine(m)
		members = append(members, c)
		return turns.Add(c, equalShare())
	}
	for _, guide := range guides {
		entry := enter(p.guided(guide))
		if !guide.Trusted {
			entry.Delay = turn // a small task is solved by then
		}
	}
	ahead, stepwise := enter(p.lookingAhead), enter(p.stepwise)

	end := schedule.Turn[[]pointers.Action]{Stop: stop.OutOfEffort}
	for end.Stop == stop.OutOfEffort || end.Stop == withdrawn {
		share := equalShare()
		if p.acting > 0 {
			share.Delay, share.Weight = headStart, besideAGuide
		}
		ahead.Share, stepwise.Share = share, share
		end, _ = turns.Give(p.ctx, turns.Due(), turn) // a coroutine has no error
		p.work += end.Work
		if p.effort > 0 && p.work >= p.effort && end.Stop == stop.OutOfEffort {
			break
		}
	}
	cancel()
	for _, m := range members {
		m.Close() // so that it adds its counts
	}
	p.grounding.Close()
	p.result.Stop, p.result.Plan, p.result.Time = end.Stop, end.Found, time.Since(start)-p.result.SetUp
	return p.result
}

func equalShare() schedule.Share { return schedule.Share{Shortest: turn, Longest: turn} }

func (p *portfolio) ground(spend func(int64)) (*relax.Task, stop.Reason) {
	task, err := relax.GroundWith(p.ctx, p.in, relax.Options{Limit: p.maxGround, ForPlanning: true, Spend: spend})
	if err != nil {
		return nil, stop.OutOfMemory
	}
	return task, stop.Solved
}

// relaxation returns the relaxed task once it is made, or nil if it is too large.
func (p *portfolio) relaxation(spend func(int64)) *relax.Task {
	for {
		start := time.Now()
		t, _ := p.grounding.Advance(p.ctx, turn)
		p.result.SetUp += time.Since(start)
		spend(t.Work)
		if t.Stop != stop.OutOfEffort {
			return t.Found
		}
	}
}

func (p *portfolio) lookingAhead(spend func(int64)) ([]pointers.Action, stop.Reason) {
	task := p.relaxation(spend)
	if task == nil {
		return nil, withdrawn
	}
	g := p.newGreedy(task, spend)
	return g.search(g.evaluator.NewLookahead(g.space).Path)
}

func (p *portfolio) stepwise(spend func(int64)) ([]pointers.Action, stop.Reason) {
	return p.newGreedy(p.relaxation(spend), spend).search(nil)
}

// guided lets a guide act. If that solves nothing, it searches, and lets the guide act from every state that it expands.
func (p *portfolio) guided(guide Guide) member {
	if guide.Trusted {
		p.acting++
	}
	return func(spend func(int64)) ([]pointers.Action, stop.Reason) {
		actions, solves := guide.Act(p.ctx, p.in, spend)
		if guide.Trusted {
			p.acting--
		}
		if solves {
			return actions, stop.Solved
		}
		if len(actions) == 0 && !guide.Trusted {
			return nil, withdrawn
		}
		g := p.newGreedy(p.relaxation(spend), spend)
		return g.search(func(steps []explore.Step) []explore.Step {
			if g.space.Depth() > 0 {
				actions, _ = guide.Act(p.ctx, g.space.Snapshot(), spend)
			}
			spend(workPerStep * int64(len(actions)))
			return g.space.Path(steps, actions)
		})
	}
}
