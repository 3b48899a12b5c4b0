package pool

import "sync"

// Ordered does jobs 0 to n−1 as Run does, and delivers their results in order,
// one call at a time. The first error, of a job or a delivery, starts no further
// job, delivers nothing more, and is returned.
//
// No job starts more than ahead places after the one due for delivery, so that
// one slow job cannot make results pile up.
func Ordered[R any](workers, n, ahead int, job func(worker, i int) (R, error), deliver func(R) error) error {
	var (
		mu      sync.Mutex
		moved   = sync.NewCond(&mu)
		waiting = map[int]R{}
		due     int
		failure error
	)
	admit := func(i int) bool {
		mu.Lock()
		defer mu.Unlock()
		for failure == nil && i > due+ahead {
			moved.Wait()
		}
		return failure == nil
	}
	finish := func(i int, result R, err error) bool {
		mu.Lock()
		defer mu.Unlock()
		defer moved.Broadcast()
		if failure == nil {
			failure = err
		}
		waiting[i] = result
		for failure == nil {
			next, ready := waiting[due]
			if !ready {
				break
			}
			delete(waiting, due)
			due++
			failure = deliver(next)
		}
		return failure == nil
	}
	Run(workers, n, func(worker, i int) bool {
		if !admit(i) {
			return false
		}
		result, err := job(worker, i)
		return finish(i, result, err)
	})
	return failure
}
