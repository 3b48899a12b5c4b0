package validate

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"bfgp/internal/work/pool"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// lookahead is how many results may wait for an earlier, slower one. They hold
// no instance and no plan.
const lookahead = 4096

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
	Plan       func(problem int, text []byte) error
	CountLines bool // for Summary.Lines
}

// shuffled returns the copy of an instance on which Shuffle runs the program.
func (b *Batch) shuffled(in *pointers.Instance) *pointers.Instance {
	return in.Shuffled(rand.New(rand.NewPCG(b.Seed, uint64(in.Size()))))
}

// Result is what became of one problem.
type Result struct {
	Name     string
	Verdict  Verdict
	Size     int // objects
	Steps    int64
	Actions  int64
	Undone   int64         // actions that applied and were taken back, which Actions leaves out
	Cost     *big.Rat      // of the plan of a solved problem, as PlanCost defines it
	Maximize bool          // the problem's metric is one of which more is better
	Time     time.Duration // of reading the problem and running the program once
	Shuffled bool          // it is solved as declared, and this is the shuffled run
	Failure  *Failure      // for a run that failed
	Err      error         // for an Unreadable problem
	// Interrupted says that the whole stream was stopped during the run. It is then
	// OutOfBudget, which is no fault of the program.
	Interrupted bool

	lines []int64 // how often each ran, with Batch.CountLines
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
	ctx, cancel := context.WithCancel(ctx) // an error ends the runs under way
	defer cancel()
	summary := &Summary{}
	runners := make([]*runner, min(pool.Threads(batch.Threads), len(problems)))
	for i := range runners {
		runners[i] = batch.newRunner(p)
	}
	fail := func(err error) error {
		if err != nil {
			cancel()
		}
		return err
	}
	judge := func(worker, i int) (Result, error) {
		result, err := runners[worker].judge(ctx, &batch, i, problems[i])
		return result, fail(err)
	}
	err := pool.Ordered(len(runners), len(problems), lookahead, judge, func(r Result) error {
		summary.Add(r)
		if report == nil {
			return nil
		}
		return fail(report(r))
	})
	return summary, err
}

func (b *Batch) newRunner(p *ram.Program) *runner {
	r := newRunner(p, b.Options)
	r.wantsPlan = b.Plan != nil && !b.Shuffle // the shuffled run comes last
	if b.CountLines {
		r.machine.Counts = make([]int64, len(p.Lines))
	}
	return r
}

func (r *runner) judge(ctx context.Context, batch *Batch, index int, problem translator.Problem) (result Result, err error) {
	if ctx.Err() != nil {
		return Result{Name: problem.Name, Verdict: NotRun}, nil
	}
	start := time.Now()
	unread := problem.Use(func(in *pointers.Instance) {
		reading := time.Since(start)
		result, err = r.judgeLoaded(ctx, batch, index, problem.Name, in)
		result.Time += reading
	})
	if unread != nil {
		result = Result{Name: problem.Name, Verdict: Unreadable, Err: unread, Time: time.Since(start)}
	}
	return result, err
}

func (r *runner) judgeLoaded(ctx context.Context, batch *Batch, index int, name string, in *pointers.Instance) (Result, error) {
	result := r.result(ctx, name, in)
	if result.Interrupted && result.Steps == 0 {
		return Result{Name: name, Verdict: NotRun}, nil
	}
	if result.Verdict == Solved && batch.Shuffle {
		shuffled := r.result(ctx, name, batch.shuffled(in))
		shuffled.Shuffled = true
		if shuffled.Verdict != Solved {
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
	clear(r.machine.Counts)
	start := time.Now()
	result.Verdict, result.Err = r.run(ctx, in)
	result.Time = time.Since(start)
	if result.Verdict == Solved {
		result.Cost, _ = r.machine.Cost()
		result.Maximize = in.Objective().Maximize
	}
	if result.Err == nil {
		result.Steps, result.Actions, result.Undone = r.machine.Steps(), r.machine.Actions(), r.machine.Undone()
		result.Interrupted = result.Verdict == OutOfBudget && ctx.Err() != nil
		result.lines = r.lineCounts(result.Verdict)
		if result.Verdict != Solved {
			result.Failure, result.Err = r.explain(ctx, name, in, result.Verdict)
		}
	}
	return result
}

// lineCounts copies those of the run that has just ended, before a diagnosis or a plan repeats it.
func (r *runner) lineCounts(verdict Verdict) []int64 {
	counts, last := slices.Clone(r.machine.Counts), r.machine.Line()
	halted := verdict == Solved || verdict == Incorrect || verdict == Undefined
	if halted && last < len(counts) { // halting is no step, but its line was reached
		counts[last]++
	}
	return counts
}
