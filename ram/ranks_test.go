package ram

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestARankSetIsASortedSet(t *testing.T) {
	const n = 4 * chunkSize
	rng, present := rand.New(rand.NewPCG(1, 2)), make([]bool, n)
	var initial []int32
	for range n / 2 {
		rank := rng.Int32N(n)
		initial, present[rank] = append(initial, rank), true
	}
	set := rankSets([][]int32{initial})[0]
	for round := range 30 * n {
		rank := rng.Int32N(n)
		present[rank] = round/(10*n) != 1 // it fills, empties and fills again
		if present[rank] {
			set.insert(rank)
		} else {
			set.remove(rank)
		}
		from, direction := rng.Int32N(n), 1-2*rng.Int32N(2)
		want := from
		for want >= 0 && want < n && !present[want] {
			want += direction
		}
		if want == n {
			want = -1
		}
		if got := set.next(from, direction); got != want {
			t.Fatalf("round %d: next(%d, %d) = %d, want %d", round, from, direction, got, want)
		}
	}
	if all := set.all(); !slices.IsSorted(all) || len(set) < 4 {
		t.Errorf("%d chunks hold %v", len(set), all)
	}
}
