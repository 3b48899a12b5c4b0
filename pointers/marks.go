package pointers

import "slices"

// A mark is a predicate or a numeric function that a program keeps for itself. It
// is part of a run's state, where it starts as false or 0, and of no task.

// WithMark returns a domain that also has a mark, as its last function. All else
// keeps its number, so an instance of d can be run in it.
func (d *Domain) WithMark(mark Function) *Domain {
	mark.Mark = true
	marked := &Domain{
		Name: d.Name, Types: d.Types, Constants: d.Constants, Functions: append(slices.Clip(d.Functions), mark),
		Schemas: d.Schemas, Strata: d.Strata, ZeroDefault: d.ZeroDefault,
	}
	if moves := d.moves.Load(); moves != nil { // no action changes a mark, and each candidate of a search has its own
		longer := append(slices.Clip(*moves), nil)
		marked.moves.Store(&longer)
	}
	return marked
}

// ForProgram returns the instance as a program sees it, sharing its facts. The domain d is
// the instance's own with the program's marks, and fractional says that the program divides.
func (in *Instance) ForProgram(d *Domain, fractional bool) *Instance {
	marks := make([]Facts, max(len(d.Functions)-len(in.Domain.Functions), 0))
	if len(marks) == 0 && !fractional {
		return in
	}
	seen := *in
	seen.Domain, seen.divided = d, fractional
	seen.Init, seen.Goal.Wanted = slices.Concat(in.Init, marks), slices.Concat(in.Goal.Wanted, marks)
	return &seen
}
