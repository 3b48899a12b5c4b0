package validate

import (
	"context"
	"iter"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// Step is one executed instruction, and the machine after it.
type Step struct {
	Number   int64 // from 1
	Line     Line
	Pointers []Binding
	Flags    ram.Flags
	Actions  []string // what it applied: one action, or the moves of a travel
	Skipped  string   // the action that did not apply, and why
	Undone   int64    // the last actions, which it took back
}

// Trace yields the first steps of a run as it makes them, in memory that does
// not grow. It ends at a step that alone would use up the default budget. It passes
// over the steps that no author wrote, such as the search for a route, unless they undo actions.
func Trace(ctx context.Context, p *ram.Program, in *pointers.Instance, source Source, steps int64) (iter.Seq[Step], error) {
	r := newRunner(p, Options{Source: source})
	m := r.machine
	m.Record = true
	m.Watch(ctx)
	if err := m.Load(in); err != nil {
		return nil, err
	}
	return func(yield func(Step) bool) {
		for m.Steps() < steps && !r.atEnd() && ctx.Err() == nil {
			number, line, before := m.Steps()+1, m.Line(), m.Actions()
			m.MostWork = m.Work() + DefaultWork
			status := r.step(ctx)
			if m.Steps() < number {
				return
			}
			undone := max(before-m.Actions(), 0)
			if r.hidden(line) && undone == 0 && status == ram.OutOfBudget {
				continue
			}
			step := Step{Number: number, Line: r.line(line), Pointers: r.bindingsAfter(in, line), Flags: m.Flags(), Undone: undone}
			for _, a := range m.TakePlan() {
				step.Actions = append(step.Actions, translator.FormatAction(in, a))
			}
			if acted, done := r.acted(line, before); acted && !done {
				action, cause := r.whySkipped(in, line)
				step.Skipped = action + ": " + cause
			}
			if !yield(step) || status != ram.OutOfBudget {
				return
			}
		}
	}, nil
}

// bindingsAfter lists the variables of a line that has just run. A call or a return has put others in their place.
func (r *runner) bindingsAfter(in *pointers.Instance, line int) []Binding {
	switch r.program.Lines[line].Op {
	case ram.Invoke, ram.Return:
		line = r.machine.Line()
	default:
	}
	return r.bindings(in, line, r.machine)
}
