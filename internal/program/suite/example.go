package suite

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"bfgp/internal/planning/relax"
	"bfgp/pointers"
	"bfgp/ram"
)

// Example is an instance on which programs are run.
type Example struct {
	*pointers.Instance
	Original *Example // of a shuffled copy
	// Generated says that no user gave it: synthesis made it, as a problem that some program failed.
	Generated bool

	scale         scale
	priced        bool
	starting      sync.Once
	initialMetric float64

	pool   *machinePool
	idle   []*ram.Machine // loaded with it; the pool's lock guards this and the next two
	used   bool
	keeps  bool
	solved atomic.Pointer[solution] // the last, since a solution is asked about many times

	grounding  sync.Once
	relaxation *relax.Task
}

type solution struct {
	program *ram.Program
	run     Run
}

func (s *Suite) newExample(in *pointers.Instance) *Example {
	return &Example{Instance: in, pool: s.machines, scale: scaleOf(in), priced: isPriced(in)}
}

// Run is how a program did on an example.
type Run struct {
	Example              *Example
	Status               ram.Status
	Steps, Work, Actions int64
	Cost                 float64 // of the plan, if solved; less is better, and it may be negative
}

// Solved reports whether the run ended with the goal met.
func (r Run) Solved() bool { return r.Status == ram.Solved }

// Run runs a program for at most about so much work, and never beyond the Budget.
func (e *Example) Run(ctx context.Context, p *ram.Program, work int64) Run {
	if last := e.solved.Load(); last != nil && last.program == p && last.run.Work < work {
		return last.run
	}
	return e.Inspect(ctx, p, Inspection{Work: work})
}

// Inspection is a run whose final state, or plan, is wanted.
type Inspection struct {
	Work int64
	// Record, unless it is 0, has the machine record its plan, and ends the run after
	// about so many actions: a counter that grows for ever repeats no state.
	Record int64
	// Look is lent the machine as it halted.
	Look func(*ram.Machine, Run)
}

// Inspect is Run with a look at the machine.
func (e *Example) Inspect(ctx context.Context, p *ram.Program, how Inspection) Run {
	m := e.pool.take(ctx, e, p)
	defer e.pool.put(e, m)
	e.noteStart(m)
	m.Record = how.Record > 0
	mostActions := int64(math.MaxInt64)
	if m.Record {
		mostActions = how.Record
	}
	limit, status := min(how.Work, Budget(e)), ram.OutOfBudget
	for status == ram.OutOfBudget && m.SteadyWork() < limit && m.Actions() < mostActions && ctx.Err() == nil {
		// Steps that cost no work lengthen the stride, or they would be taken a few at a time.
		free := m.Steps() - m.SteadyWork()
		status = m.Run(ctx, m.Steps()+max(min(limit-m.SteadyWork(), stride), free/8))
	}
	run := Run{Example: e, Status: e.Verdict(status, m.Actions()), Steps: m.Steps(), Work: m.SteadyWork(), Actions: m.Actions()}
	if run.Solved() {
		run.Cost = e.cost(m)
		e.solved.Store(&solution{p, run})
	}
	if how.Look != nil {
		how.Look(m, run)
	}
	return run
}

// Verdict is the status of a run here, in which a plan beyond the Horizon is over budget.
func (e *Example) Verdict(status ram.Status, actions int64) ram.Status {
	if status == ram.Solved && e.Horizon > 0 && actions > e.Horizon {
		return ram.OutOfBudget
	}
	return status
}

// Relaxation returns the example's delete relaxation, or nil if that is too large.
func (e *Example) Relaxation() *relax.Task {
	e.grounding.Do(func() { e.relaxation, _ = relax.Ground(context.Background(), e.Instance, mostRelaxed) })
	return e.relaxation
}

// Extent is the size of a problem's description: its objects and atoms.
func Extent(in *pointers.Instance) int {
	n := in.Size()
	for f := range in.Init {
		n += in.Init[f].Len + in.Goal.Wanted[f].Len
	}
	return n
}
