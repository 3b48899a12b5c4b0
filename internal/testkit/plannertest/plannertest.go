// Package plannertest makes random tasks for the tests of planners and their heuristics.
package plannertest

import (
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
)

// Task has a goal of a few atoms, so that it often has a plan.
func Task(d *pointers.Domain, seed int) *pointers.Instance {
	r := random.New(d, seed)
	in := r.Instance()
	for f := range in.Goal.Wanted {
		if in.Goal.Wanted[f].Len > 2 || d.Static(pointers.FuncID(f)) {
			in.Goal.Wanted[f] = pointers.Facts{}
		}
	}
	return in
}
