package ram

import "context"

const (
	// stride is the number of steps, or of quantifier rounds, between looks at a context.
	stride = 1 << 16
	// roundWork is the Work of one round of a quantifier, which walks a formula
	// where an instruction reads a cell.
	roundWork = 4
)

// Run continues until the program halts, has executed maxSteps instructions in
// all, or ctx is done. After OutOfBudget it can be called again.
func (m *Machine) Run(ctx context.Context, maxSteps int64) Status {
	watched := m.done
	m.Watch(ctx)
	defer func() { m.done, m.cancelled = watched, false }()
	for {
		status := m.Resume(m.steps + min(maxSteps-m.steps, stride))
		if status != OutOfBudget || m.steps >= maxSteps || m.cancelled || ctx.Err() != nil {
			return status
		}
	}
}

// RunFor is Run until the machine has done about so much Work in all. A step may
// cost nothing (in a seek) or much (in a travel), so slices follow the rate so far.
func (m *Machine) RunFor(ctx context.Context, work int64) Status {
	const firstSlice, slicesPerBudget = 1 << 14, 256
	defer func(most int64) { m.MostWork = most }(m.MostWork)
	m.MostWork = work
	status := OutOfBudget
	for slice := int64(firstSlice); status == OutOfBudget && m.Work() < work && ctx.Err() == nil; {
		before := m.Work()
		m.Record = m.Record && (m.MostRecorded == 0 || m.actions < m.MostRecorded)
		status = m.Run(ctx, m.steps+slice)
		if m.Work()-before < work/slicesPerBudget {
			slice = min(2*slice, work)
		} else {
			slice = max(slice/2, 1)
		}
	}
	return status
}

// Watch lets ctx cut short a slow quantifier or rule in Load, Resume, Step and Unmet,
// as it can in Run. Once ctx is done, Unmet means nothing.
func (m *Machine) Watch(ctx context.Context) {
	m.done, m.cancelled = ctx.Done(), false
	if m.underived {
		_ = m.Load(m.given) // it has found no error before
	}
}

// interrupted counts one round of a quantifier or a join, and reports whether to
// give it up. A single instruction can take hours.
func (m *Machine) interrupted() bool {
	m.rounds++
	if m.rounds&(stride-1) == 0 {
		return m.look()
	}
	return m.cancelled
}

// look notes whether the watched context has ended, or MostWork is done.
func (m *Machine) look() bool {
	select {
	case <-m.done:
		m.cancelled = true
	default:
		m.cancelled = m.cancelled || m.MostWork > 0 && m.Work() >= m.MostWork
	}
	return m.cancelled
}

// Step executes one instruction. OutOfBudget means that the run goes on.
func (m *Machine) Step() Status { return m.Resume(m.steps + 1) }
