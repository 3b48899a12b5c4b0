package ram

import "context"

// Run continues until the program halts, has executed maxSteps instructions in
// all, or ctx is done. After OutOfBudget it can be called again.
func (m *Machine) Run(ctx context.Context, maxSteps int64) Status {
	const stride = 1 << 16 // steps between looks at ctx
	watched := m.done
	m.Watch(ctx)
	defer func() { m.done, m.cancelled = watched, false }()
	for {
		status := m.Resume(m.steps + min(maxSteps-m.steps, stride))
		if status != OutOfBudget || m.steps >= maxSteps || ctx.Err() != nil {
			return status
		}
	}
}

// RunFor is Run until the machine has done about so much Work in all. A step may
// cost nothing (in a seek) or much (in a travel), so slices follow the rate so far.
func (m *Machine) RunFor(ctx context.Context, work int64) Status {
	const firstSlice, slicesPerBudget = 1 << 14, 256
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

// Watch lets ctx cut short a slow quantifier in Resume, Step and Unmet, as it
// can in Run. Once ctx is done, Unmet means nothing.
func (m *Machine) Watch(ctx context.Context) { m.done, m.cancelled = ctx.Done(), false }

// interrupted looks at the watched context now and then, for the sake of single
// instructions that can take long.
func (m *Machine) interrupted() bool {
	if m.polls++; m.polls == 0 {
		select {
		case <-m.done:
			m.cancelled = true
		default:
		}
	}
	return m.cancelled
}

// Step executes one instruction. OutOfBudget means that the run goes on.
func (m *Machine) Step() Status { return m.Resume(m.steps + 1) }
