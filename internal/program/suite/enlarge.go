package suite

import (
	"fmt"
	"slices"

	"bfgp/pointers"
)

// Small examples hide three things, and there is an enlargement for each. Clone
// shows limits, and keeps the goal. Join shows work that explodes with the data.
// Pad shows loops through all combinations of objects.

// enlarged returns an enlargement of the examples, which it makes on first use.
// It is nil if that is too large to load.
func (s *Suite) enlarged(kept **Example, enlarge func([]*Example) *pointers.Instance) *Example {
	if *kept == nil {
		*kept, _ = s.Adopt(enlarge(s.examples))
	}
	return *kept
}

// Clone returns an instance in which each marked object is there so many times,
// with its atoms and goals: two cars never fill a ferry for four. It may have no plan.
// The metric stays as it is, so it counts no clone of an object that it names.
func Clone(in *pointers.Instance, marked []bool, times int) *pointers.Instance {
	objects, twins := slices.Clone(in.Objects), make([][]pointers.ObjectID, times)
	for n := range twins {
		for o, object := range in.Objects {
			twin := pointers.ObjectID(o)
			if n > 0 && marked[o] {
				twin = pointers.ObjectID(len(objects))
				objects = append(objects, pointers.Object{Name: fmt.Sprint(object.Name, "-", n), Type: object.Type})
			}
			twins[n] = append(twins[n], twin)
		}
	}
	out := pointers.NewInstance(in.Domain, in.Name, objects)
	for f := range in.Init {
		for n, twin := range twins {
			appendRenamed(&out.Init[f], in.Init[f], twin, n == 0)
			appendRenamed(&out.Goal.Wanted[f], in.Goal.Wanted[f], twin, n == 0)
		}
	}
	out.Metric, out.Goal.Vars = in.Metric, in.Goal.Vars
	for _, conjunct := range in.Goal.Rest.Conjuncts() {
		for n, twin := range twins {
			if copied, differs := renamedFormula(conjunct, twin); n == 0 || differs {
				out.Goal.Rest.Subs = append(out.Goal.Rest.Subs, copied)
			}
		}
	}
	return out
}

func renamedFormula(f pointers.Formula, renamed []pointers.ObjectID) (copied pointers.Formula, differs bool) {
	copied = f.Rewritten(func(t pointers.Term) pointers.Term {
		if t.IsVar() {
			return t
		}
		differs = differs || renamed[t.Object()] != t.Object()
		return pointers.Const(renamed[t.Object()])
	})
	return copied, differs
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
