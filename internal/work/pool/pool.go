// Package pool shares numbered jobs among threads. Jobs start in order, and each
// is told which worker runs it, so that workers can keep scratch state.
package pool

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Threads is the number of workers for a setting, in which 0 means all cores.
func Threads(setting int) int {
	if setting <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return setting
}

// Job does job i on a worker. If it returns false, no further job starts.
type Job func(worker, i int) bool

// Run does jobs 0 to n−1 on so many workers, and returns when all have ended.
func Run(workers, n int, job Job) {
	r := &round{n: int64(n), job: job}
	var helpers sync.WaitGroup
	for worker := 1; worker < min(workers, n); worker++ {
		helpers.Go(func() { r.serve(worker) })
	}
	r.serve(0)
	helpers.Wait()
}

// round is one list of jobs.
type round struct {
	n    int64
	job  Job
	next atomic.Int64
}

func (r *round) serve(worker int) {
	for {
		i := r.next.Add(1) - 1
		if i >= r.n {
			return
		}
		if !r.job(worker, int(i)) {
			r.next.Store(r.n)
		}
	}
}

// Standing is a pool whose helpers stay awake between rounds. It is for rounds of
// about a millisecond, of which waking a thread would take a good part. Its zero
// value is ready, and one goroutine at a time may use it.
type Standing struct {
	helpers int
	round   *round // nil ends the helpers
	workers int    // that may serve it
	started atomic.Int32
	busy    atomic.Int32
	ended   sync.WaitGroup
}

// Run is like the function of that name. Call Close after the last.
func (p *Standing) Run(workers, n int, job Job) {
	p.Start(workers, n, job)
	p.Join()
}

// Start sets the helpers to work, and leaves the caller free until it calls Join.
func (p *Standing) Start(workers, n int, job Job) {
	workers = min(workers, n)
	for p.helpers < workers-1 {
		p.helpers++
		worker, seen := p.helpers, p.started.Load()
		p.ended.Go(func() { p.help(worker, seen) })
	}
	p.announce(&round{n: int64(n), job: job}, workers)
}

// Join does jobs of the round as worker 0, and returns when all have ended.
func (p *Standing) Join() {
	p.round.serve(0)
	poll(func() bool { return p.busy.Load() == 0 })
}

// Close ends the helpers. The pool can be used again.
func (p *Standing) Close() {
	p.announce(nil, 0)
	p.ended.Wait()
	p.helpers = 0
}

func (p *Standing) announce(r *round, workers int) {
	p.round, p.workers = r, workers
	p.busy.Store(int32(p.helpers))
	p.started.Add(1)
}

func (p *Standing) help(worker int, seen int32) {
	for ; ; seen++ {
		poll(func() bool { return p.started.Load() != seen })
		if p.round == nil {
			return
		}
		if worker < p.workers {
			p.round.serve(worker)
		}
		p.busy.Add(-1)
	}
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
