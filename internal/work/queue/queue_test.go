package queue

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestHeapAgreesWithSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var heap Heap[int64]
	var waiting []Key
	for tie := range int64(2000) {
		if len(waiting) == 0 || rng.IntN(5) < 3 {
			key := Key{float64(rng.IntN(4)), float64(rng.IntN(4)), tie}
			heap.Push(key, tie)
			waiting = append(waiting, key)
			continue
		}
		slices.SortFunc(waiting, func(a, b Key) int {
			return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(a.Second, b.Second), cmp.Compare(a.Tie, b.Tie))
		})
		if key, item := heap.Pop(); key != waiting[0] || item != key.Tie {
			t.Fatalf("popped %v with item %d, want %v", key, item, waiting[0])
		}
		waiting = waiting[1:]
	}
	if heap.Len() != len(waiting) {
		t.Errorf("%d items wait, want %d", heap.Len(), len(waiting))
	}
}
