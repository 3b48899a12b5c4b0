package room

import (
	"slices"
	"testing"
)

func TestASliceIsSeldomCopiedAndALargeOneHasLittleToSpare(t *testing.T) {
	var s []int
	copies := 0
	for i := range 1_000_000 {
		before := cap(s)
		s = append(For(s, 1), i)
		if cap(s) != before {
			copies++
		}
	}
	if copies > 25 || cap(s) > len(s)*5/4 || s[0] != 0 || s[777_777] != 777_777 {
		t.Errorf("%d copies, and room for %d", copies, cap(s))
	}
}

func TestPaddingIsZeroInOldMemoryAndInNew(t *testing.T) {
	for _, n := range []int{0, 3, 5, 6, plenty} {
		got := Padded([]int{1, 2, 3, 4, 5}[:2], n)
		if want := append([]int{1, 2}, make([]int, max(n-2, 0))...); !slices.Equal(got, want) {
			t.Errorf("padded to %d, it starts %v", n, got[:min(len(got), 6)])
		}
	}
}
