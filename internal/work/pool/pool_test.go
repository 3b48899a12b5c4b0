package pool

import (
	"errors"
	"slices"
	"sync/atomic"
	"testing"
)

func TestEachJobRunsOnceOnItsOwnWorker(t *testing.T) {
	var standing Standing
	defer standing.Close()
	for name, run := range map[string]func(int, int, Job){"Run": Run, "Standing": standing.Run} {
		for _, workers := range []int{1, 4, 2} {
			for _, n := range []int{0, 1, 3, 100} {
				runs, busy := make([]int, n), make([]atomic.Bool, workers)
				run(workers, n, func(worker, i int) bool {
					if busy[worker].Swap(true) {
						t.Errorf("%s: worker %d has two jobs at once", name, worker)
					}
					runs[i]++
					busy[worker].Store(false)
					return true
				})
				if !slices.Equal(runs, slices.Repeat([]int{1}, n)) {
					t.Errorf("%s on %d workers ran the jobs %v times", name, workers, runs)
				}
			}
		}
	}
}

func TestAJobCanEndTheRound(t *testing.T) {
	last := -1
	Run(1, 10, func(_, i int) bool {
		last = i
		return i < 4
	})
	if last != 4 {
		t.Errorf("the last job was %d, want 4", last)
	}
}

func TestOrderedDeliversInOrderUntilAnError(t *testing.T) {
	const ahead = 5
	enough := errors.New("enough")
	var delivered atomic.Int64
	err := Ordered(4, 1000, ahead, func(_, i int) (int, error) {
		if due := int(delivered.Load()); i > due+ahead {
			t.Errorf("job %d started while %d was due", i, due)
		}
		return i, nil
	}, func(i int) error {
		if due := int(delivered.Add(1)) - 1; i != due {
			t.Errorf("delivered %d, want %d", i, due)
		}
		if i == 500 {
			return enough
		}
		return nil
	})
	if !errors.Is(err, enough) || delivered.Load() != 501 {
		t.Errorf("ended with %v after %d deliveries", err, delivered.Load())
	}
}
