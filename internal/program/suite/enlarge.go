package suite

import (
	"fmt"
	"slices"

	"bfgp/pointers"
)

// Two probes of speed, which need no family and no plan, since only the work of a run on them counts.
// Join shows work that explodes with the data. Pad shows loops through all combinations of objects.

// enlarged returns an enlargement of the examples, which it makes on first use.
// It is nil if that is too large to load.
func (s *Suite) enlarged(kept **Example, enlarge func([]*Example) *pointers.Instance) *Example {
	if *kept == nil {
		*kept, _ = s.Adopt(enlarge(s.examples))
	}
	return *kept
}

// join lays the largest of the small examples end to end. Only the work of a
// run on it counts, so it has no goal and no metric.
func join(examples []*Example) *pointers.Instance {
	d := examples[0].Domain
	objects := slices.Clone(d.Constants)
	var parts []*Example
	var names [][]pointers.ObjectID
	for _, e := range slices.Backward(examples) {
		if len(objects) >= joinedObjects || e.Size() > joinedObjects {
			continue
		}
		renamed := make([]pointers.ObjectID, e.Size())
		for o, object := range e.Objects {
			renamed[o] = pointers.ObjectID(o)
			if o >= len(d.Constants) {
				renamed[o] = pointers.ObjectID(len(objects))
				objects = append(objects, object)
			}
		}
		parts, names = append(parts, e), append(names, renamed)
	}
	joined := pointers.NewInstance(d, "the examples end to end", objects)
	for n, part := range parts {
		for f := range part.Init {
			appendRenamed(&joined.Init[f], part.Init[f], names[n], n == 0)
		}
	}
	return joined
}

// appendRenamed copies atoms with other objects. Those that stay the same come
// from the first copy alone.
func appendRenamed(to *pointers.Facts, from pointers.Facts, renamed []pointers.ObjectID, first bool) {
	var copied []pointers.ObjectID
	for i := range from.Len {
		args, _ := from.Row(i)
		copied = copied[:0]
		for _, o := range args {
			copied = append(copied, renamed[o])
		}
		if first || !slices.Equal(copied, args) {
			to.AppendNumber(from.Number(i), copied...)
		}
	}
}

// pad adds idle objects, which no atom mentions, to the largest example: to each
// type whose count varies. Loops that follow atoms pass over them.
func pad(examples []*Example) *pointers.Instance {
	counts := func(e *Example) []int {
		byType := make([]int, len(e.Domain.Types))
		for _, o := range e.Objects {
			byType[o.Type]++
		}
		return byType
	}
	largest := examples[len(examples)-1]
	usual, varies := counts(largest), make([]bool, len(largest.Domain.Types))
	for _, e := range examples {
		for t, n := range counts(e) {
			varies[t] = varies[t] || n != usual[t]
		}
	}
	objects := slices.Clone(largest.Objects)
	for t := range varies {
		for i := 0; varies[t] && i < idleObjects; i++ {
			objects = append(objects, pointers.Object{Name: fmt.Sprint("idle", len(objects)), Type: pointers.TypeID(t)})
		}
	}
	in := pointers.NewInstance(largest.Domain, largest.Name+" with idle objects added", objects)
	in.Init, in.Goal, in.Metric = largest.Init, largest.Goal, largest.Metric
	return in
}
