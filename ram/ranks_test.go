package ram

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestARankSetIsASortedSet(t *testing.T) {
	const n = 4 * chunkSize
	rng, present := rand.New(rand.NewPCG(1, 2)), make([]bool, n)
	var initial listMemory
	for range n / 2 {
		rank := rng.Int32N(n)
		initial.entries, present[rank] = append(initial.entries, listEntry{0, rank}), true
	}
	set := initial.rankSets(1)[0]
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

func TestRankSetsInReusedMemoryStayApart(t *testing.T) {
	rng, mem := rand.New(rand.NewPCG(3, 4)), listMemory{}
	for round := range 300 {
		want := make([][]int32, 1+rng.IntN(6))
		draw := func() listEntry {
			e := listEntry{rng.Int32N(int32(len(want))), rng.Int32N(20)}
			want[e.list] = append(want[e.list], e.rank)
			return e
		}
		mem.entries = mem.entries[:0]
		for range rng.IntN(30) {
			mem.entries = append(mem.entries, draw())
		}
		sets := mem.rankSets(len(want))
		for range rng.IntN(10) {
			e := draw()
			sets[e.list].insert(e.rank)
		}
		for i, list := range want {
			slices.Sort(list)
			if list = slices.Compact(list); !slices.Equal(sets[i].all(), list) {
				t.Fatalf("round %d: set %d is %v, want %v", round, i, sets[i].all(), list)
			}
		}
	}
}
