package repair

import "bfgp/internal/work/queue"

// frontier holds the waiting nodes in several orders, one for each of lossWeights.
type frontier[D, E any] struct {
	orders [len(lossWeights)]queue.Heap[*node[D, E]]
	scale  float64 // the loss of the given program
}

// push lines a node up for its next turn, in every order.
func (f *frontier[D, E]) push(n *node[D, E]) {
	bits := n.bits + n.nextPrice()
	for i, weight := range lossWeights {
		f.orders[i].Push(queue.Key{First: bits + weight*n.loss/f.scale, Tie: n.turn}, n)
	}
}

// pop returns the first node in an order, or nil when none waits.
func (f *frontier[D, E]) pop(order int) *node[D, E] {
	for waiting := &f.orders[order]; waiting.Len() > 0; {
		key, n := waiting.Pop()
		if key.Tie == n.turn { // or another order has given it this turn already
			return n
		}
	}
	return nil
}
