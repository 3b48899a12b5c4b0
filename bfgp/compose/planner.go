package compose

import (
	"context"
	"slices"

	"github.com/emirpasic/gods/queues/priorityqueue"
)

// planEffort bounds one search, in actions and cells looked at.
const planEffort = 20_000_000

// deadEnd is the estimate for a goal that not even a relaxed plan reaches.
const deadEnd = 1 << 20

// planner finds a short plan for one goal atom: A* with the additive heuristic,
// over the actions that can matter to it.
type planner struct {
	*world
	goal    fact
	actions []*groundAction
	costs   []int32 // by fact; scratch
	effort  int64
}

type planNode struct {
	state           state
	parent          *planNode
	action          *groundAction
	depth, estimate int32
	age             int
}

// solve makes goal true. It keeps the goals that already hold if it can.
func (w *world) solve(ctx context.Context, from state, goal fact) (plan []*groundAction, effort int64) {
	p := planner{world: w, goal: goal, costs: make([]int32, 2*len(w.cells))}
	all := p.relevant()
	p.actions = slices.DeleteFunc(slices.Clone(all), func(a *groundAction) bool {
		return slices.ContainsFunc(a.gives, func(f fact) bool {
			return from.has(f.opposite()) && slices.Contains(w.goals, f.opposite())
		})
	})
	if plan = p.search(ctx, from); plan == nil && len(p.actions) < len(all) {
		p.actions = all
		plan = p.search(ctx, from)
	}
	return plan, p.effort
}

// relevant chains backward from the goal, and lists the actions farthest from it first.
func (p *planner) relevant() []*groundAction {
	var found []*groundAction
	taken, wanted := make([]bool, len(p.world.actions)), make([]bool, len(p.costs))
	for queue := []fact{p.goal}; len(queue) > 0; queue = queue[1:] {
		if wanted[queue[0]] {
			continue
		}
		wanted[queue[0]] = true
		for _, i := range p.givers[queue[0]] {
			if a := &p.world.actions[i]; !taken[i] {
				taken[i], found, queue = true, append(found, a), append(queue, a.needs...)
				queue = append(queue, a.guard.mentioned()...)
				for _, o := range a.outcomes {
					for _, f := range o.when.mentioned() { // the effect may be wanted, or in the way
						queue = append(queue, f, f.opposite())
					}
				}
				for _, cell := range a.reads {
					queue = append(queue, factOf(cell, true))
				}
			}
		}
	}
	slices.Reverse(found)
	return found
}

func (p *planner) search(ctx context.Context, from state) []*groundAction {
	open := priorityqueue.NewWith(func(x, y any) int {
		a, b := x.(*planNode), y.(*planNode)
		return slices.Compare([]int{int(a.depth + a.estimate), int(a.estimate), a.age},
			[]int{int(b.depth + b.estimate), int(b.estimate), b.age})
	})
	if p.estimate(from) < deadEnd {
		open.Enqueue(&planNode{state: from})
	}
	seen := map[uint64]bool{from.hash(): true}
	for limit := p.effort + planEffort; !open.Empty() && p.effort < limit; {
		top, _ := open.Dequeue()
		n := top.(*planNode)
		for _, a := range p.actions {
			if !p.applies(a, n.state) {
				continue
			}
			if ctx.Err() != nil {
				return nil
			}
			child := &planNode{state: p.apply(a, n.state), parent: n, action: a, depth: n.depth + 1, age: len(seen)}
			if child.state.has(p.goal) {
				return child.plan()
			}
			p.effort += int64(len(from))
			if hash := child.state.hash(); !seen[hash] {
				seen[hash] = true
				if child.estimate = p.estimate(child.state); child.estimate < deadEnd {
					open.Enqueue(child)
				}
			}
		}
	}
	return nil
}

func (n *planNode) plan() []*groundAction {
	if n.parent == nil {
		return nil
	}
	return append(n.parent.plan(), n.action)
}

func (s state) hash() uint64 {
	var h uint64
	for _, v := range s {
		h = (h ^ h>>29 + uint64(v) + 1) * 0x9E3779B97F4A7C15
	}
	return h
}

// estimate ignores deletes and numbers.
func (p *planner) estimate(s state) int32 {
	for cell, v := range s {
		p.costs[factOf(cell, v != 0)], p.costs[factOf(cell, v == 0)] = 0, deadEnd
	}
	for changed := true; changed; {
		changed = false
		p.effort += int64(len(p.actions))
		for _, a := range p.actions {
			cost := p.plus(1, a.needs)
			if cost == deadEnd {
				continue
			}
			for _, f := range a.gives {
				if cost < p.costs[f] {
					p.costs[f], changed = cost, true
				}
			}
			p.effort += int64(len(a.outcomes))
			for _, o := range a.outcomes {
				if cost := p.plus(cost, o.when.necessary()); cost < p.costs[o.gives] {
					p.costs[o.gives], changed = cost, true
				}
			}
		}
	}
	return p.costs[p.goal]
}

func (p *planner) plus(cost int32, facts []fact) int32 {
	for _, f := range facts {
		if cost += p.costs[f]; cost >= deadEnd {
			return deadEnd
		}
	}
	return cost
}
