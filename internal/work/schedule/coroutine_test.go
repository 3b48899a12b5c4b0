package schedule

import (
	"slices"
	"testing"

	"bfgp/internal/limits/stop"
)

func TestACoroutinePausesWhereItHasSpentItsTurn(t *testing.T) {
	steps := 0
	count := func(spend func(int64)) (int, stop.Reason) {
		steps = 0
		for range 5 {
			spend(3)
			steps++
		}
		return steps, stop.Solved
	}
	c := NewCoroutine(count)
	var got []Turn[int]
	for range 4 {
		turn, _ := c.Advance(t.Context(), 5)
		got = append(got, turn)
	}
	want := []Turn[int]{{stop.OutOfEffort, 0, 6}, {stop.OutOfEffort, 0, 6}, {stop.Solved, 5, 3}, {stop.Solved, 5, 0}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}

	c = NewCoroutine(count)
	_, _ = c.Advance(t.Context(), 1)
	c.Close()
	if steps != 5 {
		t.Errorf("closing left the function at step %d", steps)
	}
}
