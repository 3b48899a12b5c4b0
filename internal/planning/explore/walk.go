package explore

import (
	"context"
	"math"
	"slices"
)

// node is a place in the tree of steps. The root is node 0.
type node struct {
	parent, depth int32
	step          Step
	closed        bool // expanded, or replaced by a cheaper way to the same place
}

// walk moves a space about the tree of the nodes that a search has kept.
type walk struct {
	ctx   context.Context
	space Space
	h     Heuristic
	nodes []node
	at    int32 // where the space stands
	known map[Key]int32
	room  int   // the most nodes and listed steps
	cost  int64 // of the way to the goal
	Stats

	steps, descent []Step // scratch
	collect        func(Step) bool
}

func newWalk(ctx context.Context, space Space, h Heuristic) *walk {
	w := &walk{ctx: ctx, space: space, h: h, nodes: []node{{}}, known: map[Key]int32{space.Key(): 0}, room: math.MaxInt}
	w.collect = func(s Step) bool {
		w.steps = append(w.steps, s)
		return len(w.steps)%1024 != 0 || !w.cancelled()
	}
	return w
}

func (w *walk) cancelled() bool { return len(w.nodes)+len(w.steps) > w.room || w.ctx.Err() != nil }

func (w *walk) evaluate() float64 {
	w.Evaluated++
	return w.h()
}

// successors lists the steps from the current node, until the next call.
func (w *walk) successors() []Step {
	w.steps = w.steps[:0]
	w.space.Successors(w.collect)
	return w.steps
}

// child adds a node below the current one.
func (w *walk) child(s Step) int32 {
	w.nodes = append(w.nodes, node{parent: w.at, depth: w.nodes[w.at].depth + 1, step: s})
	return int32(len(w.nodes) - 1)
}

// moveTo goes up to the common ancestor and down again.
func (w *walk) moveTo(target int32) {
	w.descent = w.descent[:0]
	for up, down := w.at, target; up != down; {
		if w.nodes[up].depth > w.nodes[down].depth {
			w.space.Undo()
			up = w.nodes[up].parent
		} else {
			w.descent = append(w.descent, w.nodes[down].step)
			down = w.nodes[down].parent
		}
	}
	for _, s := range slices.Backward(w.descent) {
		w.space.Apply(s)
	}
	w.at = target
}

// path lists the steps from the root to the current node.
func (w *walk) path() []Step {
	steps := make([]Step, w.nodes[w.at].depth)
	for n := w.nodes[w.at]; n.depth > 0; n = w.nodes[n.parent] {
		steps[n.depth-1] = n.step
	}
	return steps
}
