// Package queue is the priority queue of every best-first search whose keys are
// too varied for buckets.
package queue

// Key orders entries, the least first: by First, then Second, then Tie. It is
// concrete, so that comparisons are inlined; container/heap would also allocate
// on every push.
type Key struct {
	First, Second float64
	Tie           int64
}

func (a *Key) before(b *Key) bool {
	if a.First != b.First {
		return a.First < b.First
	}
	if a.Second != b.Second {
		return a.Second < b.Second
	}
	return a.Tie < b.Tie
}

type entry[T any] struct {
	key  Key
	item T
}

// Heap is a binary heap. Its zero value is empty.
type Heap[T any] struct{ entries []entry[T] }

// Len is the number of items that wait.
func (h *Heap[T]) Len() int { return len(h.entries) }

// Clear empties the heap and keeps its memory.
func (h *Heap[T]) Clear() { h.entries = h.entries[:0] }

// Push adds an item.
func (h *Heap[T]) Push(key Key, item T) {
	h.entries = append(h.entries, entry[T]{})
	i := len(h.entries) - 1
	for i > 0 && key.before(&h.entries[(i-1)/2].key) {
		h.entries[i] = h.entries[(i-1)/2]
		i = (i - 1) / 2
	}
	h.entries[i] = entry[T]{key, item}
}

// Peek returns the item that Pop would, to read or change.
func (h *Heap[T]) Peek() *T { return &h.entries[0].item }

// Pop removes the item with the least key. The heap must not be empty.
func (h *Heap[T]) Pop() (Key, T) {
	entries, n := h.entries, len(h.entries)-1
	top, last := entries[0], entries[n]
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && entries[child+1].key.before(&entries[child].key) {
			child++
		}
		if !entries[child].key.before(&last.key) {
			break
		}
		entries[i] = entries[child]
		i = child
	}
	entries[i] = last
	h.entries = entries[:n]
	return top.key, top.item
}
