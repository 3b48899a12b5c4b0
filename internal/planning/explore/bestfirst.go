package explore

import (
	"cmp"

	"bfgp/internal/limits/stop"
	"bfgp/internal/work/queue"
)

// score is what a search knows of a node's worth.
type score struct {
	g int64
	h float64
}

// bestFirst evaluates every successor of the best open node. The A* orders
// reopen a node when they find a cheaper way to it, and accept a goal only when
// it is the best node.
func (w *walk) bestFirst(options Options) stop.Reason {
	weight := 0.0
	switch options.Algorithm {
	case AStar:
		weight = 1
	case WeightedAStar:
		weight = cmp.Or(options.Weight, DefaultWeight)
	}
	weight *= float64(cmp.Or(options.Unit, 1))
	priced := weight > 0
	var (
		open   queue.Heap[struct{}] // a key's Tie is its node
		scores []score              // by node
	)
	enter := func(n int32, s score) {
		scores = append(scores, s)
		key := queue.Key{Second: s.h, Tie: int64(n)}
		if priced {
			key.First = float64(s.g) + weight*s.h
		} else if options.Algorithm == DepthFirst {
			key.First = -float64(w.nodes[n].depth)
		}
		if finite(s.h) {
			open.Push(key, struct{}{})
		}
	}
	enter(0, score{h: w.evaluate()})
	for open.Len() > 0 {
		best, _ := open.Pop()
		n := int32(best.Tie)
		if w.nodes[n].closed {
			continue
		}
		w.moveTo(n)
		if priced && w.space.Goal() {
			w.cost = scores[n].g
			return stop.Solved
		}
		if options.spent() {
			return stop.OutOfEffort
		}
		w.Expanded++
		for _, step := range w.successors() {
			if w.cancelled() {
				return stop.Cancelled
			}
			g := min(scores[n].g+w.space.Apply(step), MaxCost)
			key := w.space.Key()
			old, seen := w.known[key]
			switch {
			case !seen && !priced && w.space.Goal():
				w.at = w.child(step)
				return stop.Solved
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
	return stop.Exhausted
}
