// Package heuristic is for goals that want parts cut and sealed. Each part needs one tool.
package heuristic

import (
	"math"

	"bfgp/internal/task"
)

// New counts the actions that a simple strategy has left: cut all that the
// fitted tool can, change tools, and seal what is cut. The strategy's next
// action always lowers the count by one.
func New(t *task.Task) func() float64 {
	fitted, cut, sealed := t.Predicate("fitted"), t.Predicate("cut"), t.Predicate("sealed")
	toolOf := t.Predicate("needs").By(0)
	toCut := t.Goal("cut").Tuples()
	needed := make([]bool, t.NumObjects()) // reused by every call

	return func() float64 {
		clear(needed)
		tools := 0
		for _, goal := range toCut {
			part := goal[0]
			if cut.Holds(part) {
				continue
			}
			if sealed.Holds(part) {
				return math.Inf(1) // sealed too early: this must never look like progress
			}
			if tool := toolOf.First(part); !needed[tool] {
				needed[tool] = true
				tools++
			}
		}
		changes := 2 * tools // a remove and a fit for each
		if tools > 0 && fitted.Count() == 0 {
			changes--
		} else if tools > 0 && needed[fitted.All()[0]] {
			changes -= 2
		}
		return float64(t.UnmetGoals() + changes)
	}
}
