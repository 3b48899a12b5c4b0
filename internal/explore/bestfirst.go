package explore

import "cmp"

// score is what a search knows of a node's worth.
type score struct {
	g int64
	h float64
}

// bestFirst evaluates every successor of the best open node. The A* orders
// reopen a node when they find a cheaper way to it, and accept a goal only when
// it is the best node.
func (w *walk) bestFirst(options Options) Stop {
	weight := 0.0
	switch options.Algorithm {
	case AStar:
		weight = 1
	case WeightedAStar:
		weight = cmp.Or(options.Weight, DefaultWeight)
	}
	priced := weight > 0
	var (
		open   queue
		scores []score // by node
	)
	enter := func(n int32, s score) {
		scores = append(scores, s)
		e := entry{second: s.h, node: n}
		if priced {
			e.first = float64(s.g) + weight*s.h
		} else if options.Algorithm == DepthFirst {
			e.first = -float64(w.nodes[n].depth)
		}
		if finite(s.h) {
			open.push(e)
		}
	}
	for enter(0, score{h: w.evaluate()}); len(open) > 0; {
		n := open.pop().node
		if w.nodes[n].closed {
			continue
		}
		if w.moveTo(n); priced && w.space.Goal() {
			return Solved
		}
		w.Expanded++
		for _, step := range w.successors() {
			if w.cancelled() {
				return Cancelled
			}
			g := scores[n].g + w.space.Apply(step)
			key := w.space.Key()
			old, seen := w.known[key]
			switch {
			case !seen && !priced && w.space.Goal():
				w.at = w.child(step)
				return Solved
			case !seen:
				w.known[key] = w.child(step)
				enter(int32(len(scores)), score{g, w.evaluate()})
			case priced && g < scores[old].g:
				w.nodes[old].closed = true
				w.known[key] = w.child(step)
				enter(int32(len(scores)), score{g, scores[old].h})
			}
			w.space.Undo()
		}
	}
	return Exhausted
}

// boost is how many turns the preferred steps gain whenever the search comes
// nearer to the goal than before (Richter and Helmert, ICAPS 2009).
const boost = 1000

// lazy is greedy search with deferred evaluation: a step waits under its
// parent's value. Two queues take turns, one of preferred steps and one of all.
// A node's other successors are not even generated until their turn comes.
func (w *walk) lazy(preferred func([]Step) []Step) Stop {
	const unlisted = -1
	var (
		all, favoured queue
		steps         []Step // those of the entries, end to end
		credit        int    // turns owed to the favoured
		best          float64
	)
	expand := func() {
		h := w.evaluate()
		if !finite(h) {
			return
		}
		if w.Expanded++; w.at == 0 || h < best {
			best, credit = h, credit+boost
		}
		all.push(entry{first: h, node: w.at, next: unlisted})
		start := len(steps)
		if steps = preferred(steps); len(steps) > start {
			favoured.push(entry{first: h, node: w.at, next: int32(start), end: int32(len(steps))})
		}
	}
	for expand(); len(all) > 0 && !w.cancelled(); {
		q := &all
		if credit++; credit > 0 && len(favoured) > 0 {
			q, credit = &favoured, credit-2
		}
		e := &(*q)[0]
		if w.moveTo(e.node); e.next == unlisted {
			e.next = int32(len(steps))
			steps = append(steps, w.successors()...)
			e.end = int32(len(steps))
		}
		if e.next == e.end {
			q.pop()
			continue
		}
		step := steps[e.next]
		e.next++
		w.space.Apply(step)
		key := w.space.Key()
		if _, seen := w.known[key]; seen {
			w.space.Undo()
			continue
		}
		w.at = w.child(step)
		if w.known[key] = w.at; w.space.Goal() {
			return Solved
		}
		expand()
	}
	return Exhausted
}
