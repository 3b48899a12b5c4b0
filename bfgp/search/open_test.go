package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNodesAreSmall(t *testing.T) {
	if nodeBytes != 8 || ancestorBytes != 12 {
		t.Errorf("an open node takes %d bytes and an expanded one %d", nodeBytes, ancestorBytes)
	}
}

func TestOpenListIsAStablePriorityQueue(t *testing.T) {
	type entry struct {
		key []int64
		node
	}
	rng, open := rand.New(rand.NewPCG(1, 1)), newOpenList()
	var plain []entry
	for i := range uint32(20_000) {
		if len(plain) == 0 || rng.IntN(100) < 70-int(i/2000%2)*45 {
			e := entry{[]int64{rng.Int64N(4) - 2, rng.Int64N(3)}, node{parent: i}}
			open.push(e.key, e.node)
			plain = append(plain, e)
			continue
		}
		best := slices.MinFunc(plain, func(a, b entry) int { return slices.Compare(a.key, b.key) })
		plain = slices.DeleteFunc(plain, func(e entry) bool { return e.node == best.node })
		if got := open.pop(); got != best.node || open.len != int64(len(plain)) {
			t.Fatalf("step %d: popped %v, want %v", i, got, best)
		}
	}
}
