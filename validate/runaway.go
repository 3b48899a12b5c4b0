package validate

import (
	"context"
	"slices"

	"bfgp/internal/planning/moves"
	"bfgp/pointers"
	"bfgp/ram"
)

// A loop that forgets to move on while it adds to a total repeats no state, and
// would use up the whole budget. If nothing that steers the run reads that total,
// the same run with the total held still does repeat, which shows that it cannot end.
const (
	suspectWork = 1 << 24 // after so much, a run is tried that way
	frozenWork  = 1 << 22
)

// runsAway reports whether the program can be shown never to end on an instance.
func (r *runner) runsAway(ctx context.Context, in *pointers.Instance) bool {
	d := frozen(r.program)
	if d == nil {
		return false
	}
	p := *r.program
	p.Domain = d
	trial := newRunner(&p, Options{})
	trial.machine.Watch(ctx)
	return trial.machine.Load(in) == nil && trial.machine.RunFor(ctx, frozenWork) == ram.Infinite
}

// frozen returns the program's domain with no sums on the numbers that do not
// steer it, or nil if there are none.
func frozen(p *ram.Program) *pointers.Domain {
	d, steers, changed := p.Domain, steering(p), false
	still := &pointers.Domain{Types: d.Types, Constants: d.Constants, Functions: d.Functions, Schemas: slices.Clone(d.Schemas), Strata: d.Strata, ZeroDefault: d.ZeroDefault}
	for i := range still.Schemas {
		effects := slices.Clone(still.Schemas[i].Effects)
		for j, e := range effects {
			if f := e.Atom.Func; (e.Op == pointers.Increase || e.Op == pointers.Decrease) && d.Functions[f].Kind == pointers.Number && !steers[f] {
				// It must still read its value, as an undefined one keeps the action from applying.
				effects[j].Value, changed = pointers.Expr{Op: pointers.Times, Args: []pointers.Expr{e.Value, {}}}, true
			}
		}
		still.Schemas[i].Effects = effects
	}
	if !changed {
		return nil
	}
	return still
}

// steering marks the functions whose values can decide what the program does next.
func steering(p *ram.Program) []bool {
	steers := make([]bool, len(p.Domain.Functions))
	for _, rule := range slices.Concat(p.Domain.Strata...) {
		for atom := range rule.Body.Atoms() {
			steers[atom.Func] = true
		}
	}
	var schemas []pointers.SchemaID
	for _, in := range p.Lines {
		for _, o := range [...]ram.Operand{in.A, in.B} {
			if o.View == ram.State {
				steers[o.Func] = true
			}
			switch {
			case o.View == ram.Can:
				schemas = append(schemas, o.Schema)
			case o.View == ram.Distance, o.View == ram.Reachable, o.View == ram.State && in.Op == ram.Travel:
				schemas = append(schemas, moves.Schemas(p.Domain, o.Func)...)
				for _, f := range moves.Of(p.Domain, o.Func).Paid { // a metric may choose the way by them
					steers[f] = true
				}
			}
		}
	}
	var effects []pointers.Effect
	slices.Sort(schemas)
	for _, id := range slices.Compact(schemas) {
		s := &p.Domain.Schemas[id]
		conditions := pointers.Formula{Subs: []pointers.Formula{s.Pre}}
		for _, e := range s.Effects {
			conditions.Subs, effects = append(conditions.Subs, e.When), append(effects, e)
			steers[e.Atom.Func] = steers[e.Atom.Func] || s.SetsFlags
		}
		for atom := range conditions.Atoms() {
			steers[atom.Func] = true
		}
	}
	for grew := true; grew; {
		grew = false
		for _, e := range effects {
			for atom := range e.Value.Atoms() {
				if steers[e.Atom.Func] && !steers[atom.Func] {
					steers[atom.Func], grew = true, true
				}
			}
		}
	}
	return steers
}
