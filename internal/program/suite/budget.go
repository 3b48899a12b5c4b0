package suite

import "bfgp/validate"

// The suite's limits, in work unless they say otherwise.
const (
	// leastBudget is a quarter of a second: a slow program is not a wrong one.
	leastBudget = 50_000_000
	// patience is how far above a scalable program's work a run is given up.
	patience = 16
	// A scalable program has this much to start with, and then looks through all
	// objects a few times for each atom and each action.
	setUpWork, looks = 20_000, 32
	// Calls, and the marks in which a make or a path keeps its search, take several
	// instructions for each look. On small examples that is no sign of growth.
	procedureOverhead = 8
	// A cubic program has this much for each round of its innermost loop, and for
	// each unit that it counts. Objects and units are counted up to mostCounted.
	roundWork, unitWork, mostCounted = 8, 4, 1000
	// Once a partial result has failed an example, its other runs are brief, but may go through each line often.
	mostScoreWork, scoreWorkPerLine = 10_000_000, 1000
	// A run in another order that takes this many times its usual work is taken never to end.
	reorderedSlowdown = 64

	// beyondCosts bounds the metrics that are told apart, far enough below the largest
	// float for sums and ratios. A plan whose metric has no value costs more.
	beyondCosts = 1e100

	// stride is the steps between looks at the work and the length of the plan.
	stride = 1 << 16
	// mostKeepers bounds the memory of loaded machines, in examples.
	mostKeepers = 1000
	// mostRelaxed is the most ground effects of an example that is relaxed. Grounding
	// that many takes under a second, and a search could afford few evaluations of more.
	mostRelaxed = 1 << 20
	// joinedObjects are enough to tell an exponential program from a cubic one.
	joinedObjects = 40
	// idleObjects of a type make a loop through all its pairs cost more than any that follows atoms.
	idleObjects = 300
)

// Limit is the work that a run on an example may take.
type Limit func(*Example) int64

// Budget is the work after which a run is taken never to end. No run gets more.
func Budget(e *Example) int64 {
	return min(max(leastBudget, Cubic(e), patience*scalable(e, 0)), validate.DefaultWork)
}

// Cubic is the work of three loops, one within another, over all objects, and of
// counting to its numbers. A search of many programs gives each up after that.
func Cubic(e *Example) int64 {
	n := int64(min(max(e.Size(), 1), mostCounted) + 1)
	return roundWork*n*n*n + unitWork*e.scale.units()
}

// scalable is the most work of a program that will do on far larger problems.
func scalable(e *Example, actions int64) int64 {
	return setUpWork + looks*int64(e.Size())*(int64(Extent(e.Instance))+actions)
}
