// Package family infers, from some problems of a domain, what they have in common,
// and makes more like them: smaller or far larger, from other starts, with other goals.
//
// Nothing is drawn from a distribution alone. A new problem is a piece (an example,
// or a cut of one) copied as often as its size needs, with the copies joined, mixed
// and walked about. So what the examples hold to without the family knowing it, such
// as a spanner for each nut, mostly carries over.
//
// Inference is a guess. A problem is known to be solvable only by its witness, a plan
// that has passed the checker, and only such a problem may count against a program.
// Effort is counted in work, so each result depends on the examples and the seed alone.
package family

import (
	"context"
	"errors"
	"slices"
	"sync"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Family is what some problems of one domain have in common. Goroutines may share it.
type Family struct {
	domain   *pointers.Domain
	actions  actions
	examples []*draft        // those with the fewest objects first
	wholes   []func() *whole // beside the examples; made on first use
	sorts    []*sort
	regions  []*region
	shapes   []*shape
	shapeIDs state.Table // numbers the shapes
	starts   state.Table // the likenesses of the examples' initial atoms that actions change

	tried     sync.Once
	trial     trial
	plannable bool // the planner solves some small problem
}

// Infer reads a family off some problems of one domain, which it takes to be solvable.
func Infer(examples []*pointers.Instance) (*Family, error) {
	if len(examples) == 0 {
		return nil, errors.New("there are no problems to take after")
	}
	d := examples[0].Domain
	if d.Hierarchical || d.ZeroDefault {
		return nil, errors.New("new problems can be made only for a PDDL domain")
	}
	examples = slices.Clone(examples)
	slices.SortStableFunc(examples, func(a, b *pointers.Instance) int { return a.Size() - b.Size() })

	f := &Family{domain: d, actions: readActions(d)}
	for i, objects := range f.inferSorts(examples) {
		f.examples = append(f.examples, f.read(examples[i], objects))
	}
	f.inferRegions()
	f.inferShapes()
	f.inferTraits()
	for _, d := range f.examples {
		f.wholes = append(f.wholes, sync.OnceValue(func() *whole { return f.index(d) }))
	}
	return f, nil
}

// Sizes returns the fewest and the most objects that an example has.
func (f *Family) Sizes() (least, most int) {
	return len(f.examples[0].objects), len(f.examples[len(f.examples)-1].objects)
}

// Grows reports whether there are problems larger than the examples, other than copies side by side.
func (f *Family) Grows(ctx context.Context) bool {
	t := f.tested(ctx)
	return t.grows && !t.apart
}

// Unseen lists the static predicates that preconditions ask about, and of which no example,
// and so no new problem, has a fact.
func (f *Family) Unseen() (names []string) {
	asked := make([]bool, len(f.domain.Functions))
	for _, s := range f.domain.Schemas {
		for atom := range s.Pre.Atoms() {
			asked[atom.Func] = true
		}
	}
	for _, s := range f.shapes {
		asked[s.function] = false
	}
	for p := range pointers.FuncID(len(asked)) {
		if asked[p] && f.actions.isPredicate(p) && f.domain.Static(p) && !f.domain.Derived(p) {
			names = append(names, f.domain.Functions[p].PDDLName())
		}
	}
	return names
}

// always reports whether something holds of every example.
func (f *Family) always(holds func(*draft) bool) bool {
	return !slices.ContainsFunc(f.examples, func(d *draft) bool { return !holds(d) })
}

// whole returns an example, ready to be cut.
func (f *Family) whole(example int) *whole { return f.wholes[example]() }
