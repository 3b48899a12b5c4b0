package room

import "testing"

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
