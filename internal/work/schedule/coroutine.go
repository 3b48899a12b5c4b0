package schedule

import (
	"context"
	"iter"

	"bfgp/internal/limits/stop"
)

// Coroutine is a Source made of a function that runs to its end, and is paused
// wherever it reports its work. It finds one value at most.
type Coroutine[R any] struct {
	resume       func() (struct{}, bool)
	abandon      func()
	spent, quota int64 // in this turn
	end          Turn[R]
}

// NewCoroutine prepares a function, which must call spend as it goes. It has its own context.
func NewCoroutine[R any](run func(spend func(work int64)) (R, stop.Reason)) *Coroutine[R] {
	c := &Coroutine[R]{end: Turn[R]{Stop: stop.Cancelled}}
	c.resume, c.abandon = iter.Pull(func(pause func(struct{}) bool) {
		c.end.Found, c.end.Stop = run(func(work int64) {
			c.spent += work
			if c.spent >= c.quota {
				pause(struct{}{})
			}
		})
	})
	return c
}

// Advance implements Source.
func (c *Coroutine[R]) Advance(_ context.Context, work int64) (Turn[R], error) {
	c.spent, c.quota = 0, work
	turn := Turn[R]{Stop: stop.OutOfEffort}
	if _, paused := c.resume(); !paused {
		turn = c.end
	}
	turn.Work = c.spent
	return turn, nil
}

// Close lets a function that has begun run to its end with no further pause. End its context first.
func (c *Coroutine[R]) Close() { c.abandon() }
