// Package heuristic uses every name of package task, and panics if one has
// changed its meaning. It is for ../transcripts/post.
package heuristic

import (
	"slices"

	"bfgp/internal/task"
)

func expect(holds bool, what string) {
	if !holds {
		panic(what + " has changed")
	}
}

func New(t *task.Task) func() float64 {
	var (
		at, waiting, roads task.Atoms   = t.Predicate("at"), t.Predicate("WAITING"), t.Predicate("next")
		next               task.Index   = roads.By(0)
		delivered          task.Numbers = t.Function("delivered")
	)
	office := t.Constant("office")
	wanted, asked := delivered.Wanted()
	expect(t.NumObjects() == 4, "NumObjects")
	expect(slices.Equal(t.Objects("stop"), []int{0, 1, 2, 3}), "Objects")
	expect(at.Holds(office) && !at.Holds(-1), "Constant or Holds")
	expect(t.Goal("served").Count() == 2 && t.Goal("waiting").Count() == 0, "Goal")
	expect(t.NegatedGoal("waiting").Count() == 1, "NegatedGoal")
	expect(t.UnmetGoals() == 4, "UnmetGoals")
	expect(len(roads.Tuples()) == 3 && slices.Equal(slices.Concat(roads.Tuples()...), roads.All()), "Tuples or All")
	expect(slices.Equal(roads.By(1).Of(next.First(office)), []int{office}), "By, Of or First")
	expect(asked && wanted == 2, "Wanted")

	return func() float64 {
		left := wanted - delivered.Value()
		expect(left == waiting.Count(), "Value")
		steps, ahead := 0, 0
		for stop := at.All()[0]; stop >= 0; stop = next.First(stop) {
			steps++
			if waiting.Holds(stop) {
				ahead++
			}
		}
		passedBy := left - ahead
		return float64(steps + ahead + 100*passedBy)
	}
}
