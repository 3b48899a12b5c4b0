package repair

import (
	"container/heap"
	"slices"
)

// greeds are the bits that undoing all of the given program's loss is worth, in
// each of the frontier's orders. The first trusts the prices of edits, and finds
// slips that hide each other; the last climbs, and mends independent faults one by one.
var greeds = [...]float64{6, 30, 200}

// frontier holds the waiting nodes in several orders, which get equal work.
type frontier[D, E any] struct {
	queues  [len(greeds)]queue[D, E]
	spent   [len(greeds)]int64
	current int
	scale   float64 // the loss of the given program
}

func (f *frontier[D, E]) push(n *node[D, E]) {
	bits := n.bits + n.nextPrice()
	for i, greed := range greeds {
		heap.Push(&f.queues[i], entry[D, E]{float32(bits + greed*n.loss/f.scale), int32(n.turn), n})
	}
}

// pop returns nil when no node waits.
func (f *frontier[D, E]) pop() *node[D, E] {
	for q := &f.queues[f.current]; q.Len() > 0; {
		// Another order may have given the node this turn already.
		if e := heap.Pop(q).(entry[D, E]); int(e.turn) == e.node.turn {
			return e.node
		}
	}
	return nil
}

func (f *frontier[D, E]) charge(work int64) { f.spent[f.current] += work }

// rotate changes to the order that has had the least work.
func (f *frontier[D, E]) rotate() { f.current = slices.Index(f.spent[:], slices.Min(f.spent[:])) }

type entry[D, E any] struct {
	key  float32
	turn int32
	node *node[D, E]
}

type queue[D, E any] []entry[D, E]

func (q queue[D, E]) Len() int           { return len(q) }
func (q queue[D, E]) Less(i, j int) bool { return q[i].key < q[j].key }
func (q queue[D, E]) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue[D, E]) Push(e any)        { *q = append(*q, e.(entry[D, E])) }

func (q *queue[D, E]) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
