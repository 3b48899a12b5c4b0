package validate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// Batch says how Stream treats its problems.
type Batch struct {
	Options
	Threads int // 0 for all cores
	// Shuffle also runs each solved instance with its objects in a random
	// order, which depends only on Seed and the instance.
	Shuffle bool
	Seed    uint64
	// Plan, if set, receives the checked plan of each solved problem, with the
	// problem's index. Calls come from several goroutines, in any order.
	Plan func(problem int, text []byte) error
	// Profile, if set, is also run on each problem, for Summary.Lines. It is
	// usually the same program in the form that will be shown.
	Profile *ram.Program
}

// Shuffled returns the copy of an instance on which Shuffle runs the program.
func (b *Batch) Shuffled(in *pointers.Instance) *pointers.Instance {
	return in.Shuffled(rand.New(rand.NewPCG(b.Seed, uint64(in.Size()))))
}

// Result is what became of one problem.
type Result struct {
	Name     string
	Verdict  Verdict
	Size     int // objects
	Steps    int64
	Actions  int64
	Shuffled bool     // it is solved as declared, and this is the shuffled run
	Failure  *Failure // for a run that failed
	Err      error    // for an Unreadable problem

	cut bool // the whole stream was stopped during the run, which is no fault of the program
}

// Reason says in one line why the problem was not solved.
func (r Result) Reason() string {
	switch {
	case r.Err != nil:
		return r.Err.Error()
	case r.Failure == nil:
		return ""
	case r.Shuffled:
		return "with its objects shuffled, " + r.Failure.Reason()
	default:
		return r.Failure.Reason()
	}
}

// Stream runs a program on every problem and passes the results to report, if
// that is not nil: one call at a time, in the order of the problems. Once ctx
// ends, the runs under way are OutOfBudget and the rest are NotRun. Only an
// error of report or of a plan stops it.
func Stream(ctx context.Context, p *ram.Program, problems []translator.Problem, batch Batch, report func(Result) error) (*Summary, error) {
	summary := &Summary{}
	var profiles []*runner
	q := newQueue(len(problems), func(r Result) error {
		summary.Add(r)
		if report == nil {
			return nil
		}
		return report(r)
	})
	if batch.Threads <= 0 {
		batch.Threads = runtime.GOMAXPROCS(0)
	}
	group, ctx := errgroup.WithContext(ctx)
	for range min(batch.Threads, len(problems)) {
		r := newRunner(p, batch.Options)
		r.wantsPlan = batch.Plan != nil && !batch.Shuffle // the shuffled run comes last
		if batch.Profile != nil {
			r.profile = newRunner(batch.Profile, batch.Options)
			r.profile.machine.Counts = make([]int64, len(batch.Profile.Lines))
			profiles = append(profiles, r.profile)
		}
		group.Go(func() error {
			defer q.close()
			for i, more := q.take(); more; i, more = q.take() {
				result, err := r.judge(ctx, &batch, i, problems[i])
				if err == nil {
					err = q.put(i, result)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	for _, r := range profiles {
		summary.AddLines(r.machine.Counts)
	}
	return summary, err
}

func (r *runner) judge(ctx context.Context, batch *Batch, index int, problem translator.Problem) (result Result, err error) {
	if ctx.Err() != nil {
		return Result{Name: problem.Name, Verdict: NotRun}, nil
	}
	if unread := problem.Use(func(in *pointers.Instance) { result, err = r.judgeLoaded(ctx, batch, index, problem.Name, in) }); unread != nil {
		result = Result{Name: problem.Name, Verdict: Unreadable, Err: unread}
	}
	return result, err
}

func (r *runner) judgeLoaded(ctx context.Context, batch *Batch, index int, name string, in *pointers.Instance) (Result, error) {
	result := r.result(ctx, name, in)
	if result.cut && result.Steps == 0 {
		return Result{Name: name, Verdict: NotRun}, nil
	}
	if r.profile != nil {
		_, _ = r.profile.run(ctx, in) // it ends as the run above did
	}
	if result.Verdict == Solved && batch.Shuffle {
		shuffled := r.result(ctx, name, batch.Shuffled(in))
		if shuffled.Shuffled = true; shuffled.Verdict != Solved {
			return shuffled, nil
		}
	}
	if result.Verdict != Solved || batch.Plan == nil {
		return result, nil
	}
	text, err := r.plan(ctx, in)
	switch {
	case err != nil:
		return result, fmt.Errorf("%s: %w", name, err)
	case text == nil:
		return Result{Name: name, Verdict: NotRun}, nil
	default:
		return result, batch.Plan(index, text)
	}
}

func (r *runner) result(ctx context.Context, name string, in *pointers.Instance) Result {
	result := Result{Name: name, Size: in.Size()}
	result.Verdict, result.Err = r.run(ctx, in)
	if result.Err == nil {
		result.Steps, result.Actions = r.machine.Steps(), r.machine.Actions()
		result.cut = result.Verdict == OutOfBudget && ctx.Err() != nil
		if result.Verdict != Solved {
			result.Failure, result.Err = r.explain(ctx, name, in, result.Verdict)
		}
	}
	return result
}

// lookahead is how many results may wait for an earlier, slower one. They hold
// no instance and no plan.
const lookahead = 4096

// queue hands out indices in order and puts results back in that order. The
// worker that fills a gap does the reporting, so no goroutine waits to be woken.
type queue struct {
	mu              sync.Mutex
	room            sync.Cond
	taken, reported int
	end             int
	waiting         map[int]Result
	report          func(Result) error
}

func newQueue(n int, report func(Result) error) *queue {
	q := &queue{end: n, waiting: map[int]Result{}, report: report}
	q.room.L = &q.mu
	return q
}

func (q *queue) take() (index int, more bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.taken < q.end && q.taken-q.reported >= lookahead {
		q.room.Wait()
	}
	if q.taken >= q.end {
		return 0, false
	}
	q.taken++
	return q.taken - 1, true
}

func (q *queue) put(index int, result Result) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	defer q.room.Broadcast()
	q.waiting[index] = result
	for next, ready := q.waiting[q.reported]; ready; next, ready = q.waiting[q.reported] {
		delete(q.waiting, q.reported)
		if err := q.report(next); err != nil {
			return err // the gap left here ends all reporting
		}
		q.reported++
	}
	return nil
}

// close hands out no more indices.
func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.end = 0
	q.room.Broadcast()
}
