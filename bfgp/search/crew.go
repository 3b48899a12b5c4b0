package search

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// crew is the threads that help with one run of batches. A batch takes about a
// millisecond and waking a thread a good part of that, so they poll between batches.
type crew struct {
	size    int32
	batch   *batch       // nil sends them home
	started atomic.Int32 // batches
	busy    atomic.Int32
	left    sync.WaitGroup
}

// grow brings the crew up to a size, between batches.
func (c *crew) grow(ctx context.Context, s *Search, size int) {
	for ; int(c.size) < size; c.size++ {
		i, seen := int(c.size)+1, c.started.Load()
		c.left.Go(func() {
			for ; ; seen++ {
				if poll(func() bool { return c.started.Load() != seen }); c.batch == nil {
					return
				}
				s.worker(i).process(ctx, c.batch)
				c.busy.Add(-1)
			}
		})
	}
}

func (c *crew) start(b *batch) {
	c.batch = b
	c.busy.Store(c.size)
	c.started.Add(1)
}

func (c *crew) wait() { poll(func() bool { return c.busy.Load() == 0 }) }

func (c *crew) dismiss() {
	c.start(nil)
	c.left.Wait()
}

func poll(done func() bool) {
	const spins = 2000 // about a fifth of a millisecond
	for i := 0; !done(); i++ {
		if i < spins {
			runtime.Gosched()
		} else {
			time.Sleep(100 * time.Microsecond)
		}
	}
}
