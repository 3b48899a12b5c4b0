package pointers

import "slices"

// A mark is a predicate or a numeric function that a program keeps for itself. It
// is part of a run's state, where it starts as false or 0, and of no task.

// WithMark returns a domain that also has a mark, as its last function. All else
// keeps its number, so an instance of d can be run in it.
func (d *Domain) WithMark(mark Function) *Domain {
	mark.Mark = true
	return &Domain{
		Name: d.Name, Types: d.Types, Constants: d.Constants, Functions: append(slices.Clip(d.Functions), mark),
		Schemas: d.Schemas, Strata: d.Strata, ZeroDefault: d.ZeroDefault,
	}
}
