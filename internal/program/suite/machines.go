package suite

import (
	"context"
	"sync"

	"bfgp/ram"
)

// machinePool keeps machines between runs. One that still holds its example is
// far cheaper to run again, so examples keep their own while there is room. A
// copy does so from its second run, as many are run only once.
type machinePool struct {
	mutex      sync.Mutex
	spare      []*ram.Machine
	workspaces []ram.Workspace // of the machines that have run; an idle one has none
	keepers    int             // examples that keep their machines
}

// admit loads an example for the first time, which shows that it can be loaded.
func (p *machinePool) admit(e *Example) error {
	m, _ := p.idle(e)
	m, err := load(context.Background(), m, e)
	if err != nil {
		return err
	}
	e.used = true
	p.put(e, m)
	return nil
}

// take returns a machine at the start of a program's run on an example.
func (p *machinePool) take(ctx context.Context, e *Example, program *ram.Program) *ram.Machine {
	m, loaded := p.idle(e)
	if !loaded {
		var err error
		m, err = load(ctx, m, e)
		if err != nil {
			panic(err) // it was admitted, or is a shuffled copy of one that was
		}
	}
	m.Watch(ctx) // other marks need another Load
	m.Reprogram(program)
	return m
}

// load puts an example in a spare machine, or else in a new one. The marks of a
// program may be too large for it, which only Reprogram makes a failed run and not an error.
func load(ctx context.Context, spare *ram.Machine, e *Example) (*ram.Machine, error) {
	spare.Watch(ctx) // the initial atoms may take long to derive
	if spare.Load(e.Instance) == nil {
		return spare, nil
	}
	m := blank(e)
	m.Watch(ctx)
	return m, m.Load(e.Instance)
}

// idle removes a machine from the pool, or makes one, and gives it a workspace.
func (p *machinePool) idle(e *Example) (m *ram.Machine, loaded bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if m = pop(&e.idle); m != nil {
		loaded = true
	} else if m = pop(&p.spare); m == nil {
		m = blank(e)
	}
	m.Exchange(new(pop(&p.workspaces)))
	return m, loaded
}

func blank(e *Example) *ram.Machine { return ram.NewMachine(&ram.Program{Domain: e.Domain}) }

// pop returns the zero value if the stack is empty.
func pop[T any](stack *[]T) (top T) {
	if last := len(*stack) - 1; last >= 0 {
		top, *stack = (*stack)[last], (*stack)[:last]
	}
	return top
}

func (p *machinePool) put(e *Example, m *ram.Machine) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var w ram.Workspace
	m.Exchange(&w)
	p.workspaces = append(p.workspaces, w)
	if e.used && !e.keeps && p.keepers < mostKeepers {
		e.keeps = true
		p.keepers++
	}
	e.used = true
	if e.keeps {
		e.idle = append(e.idle, m)
	} else {
		p.spare = append(p.spare, m)
	}
}
