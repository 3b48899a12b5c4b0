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
}

// Trace yields the first steps of a run, one instruction at a time.
func Trace(ctx context.Context, p *ram.Program, in *pointers.Instance, source Source, steps int64) (iter.Seq[Step], error) {
	r := newRunner(p, Options{Source: source})
	m := r.machine
	m.Record = true
	if err := m.Load(in); err != nil {
		return nil, err
	}
	m.Run(ctx, steps)
	plan := m.Plan()
	m.Record = false
	m.Restart()
	e := &evaluator{in: in, read: m.Value}
	return func(yield func(Step) bool) {
		for n, status := int64(1), ram.OutOfBudget; n <= steps && status == ram.OutOfBudget && ctx.Err() == nil; n++ {
			line, before := m.Line(), m.Actions()
			if status = r.step(ctx); m.Steps() < n {
				return
			}
			step := Step{Number: n, Line: r.line(line), Pointers: r.bindings(in, line), Flags: m.Flags()}
			if m.Actions() > before {
				step.Actions = texts(plan[before:m.Actions()], func(a pointers.Action) string { return translator.FormatAction(in, a) })
			}
			if acted, done := r.acted(line, before); acted && !done {
				action, cause := r.whySkipped(e, line)
				step.Skipped = action + ": " + cause
			}
			if !yield(step) {
				return
			}
		}
	}, nil
}
