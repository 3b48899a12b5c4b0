package explore

// entry is a node that waits to be expanded.
type entry struct {
	first, second float64
	node          int32
	next, end     int32 // in a lazy search, the node's steps that are yet to be tried
}

func (a *entry) before(b *entry) bool {
	if a.first != b.first {
		return a.first < b.first
	}
	if a.second != b.second {
		return a.second < b.second
	}
	return a.node < b.node
}

// queue is a binary heap. container/heap would allocate on every push.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	heap, i := *q, len(*q)-1
	for ; i > 0 && e.before(&heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = e
}

func (q *queue) pop() entry {
	heap, n := *q, len(*q)-1
	top, last, i := heap[0], heap[n], 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && heap[child+1].before(&heap[child]) {
			child++
		}
		if !heap[child].before(&last) {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], *q = last, heap[:n]
	return top
}
