// Package heuristic is for goals that want some sites mapped. Paths run both ways.
package heuristic

import "bfgp/internal/task"

// New ranks states by the sites left to map, and then by the distance to the
// nearest. Mapping a site may raise the second term by less than n, so the
// first has weight n. Otherwise a step towards the nearest site improves.
func New(t *task.Task) func() float64 {
	n := t.NumObjects()
	at, mapped := t.Predicate("at"), t.Predicate("mapped")
	into := t.Predicate("path").By(1)
	wanted := t.Goal("mapped").Tuples()

	// Distances are found when first needed, since a large task may need few.
	distances := make([][]int32, n)
	distanceTo := func(target int) []int32 {
		if distances[target] == nil {
			d := make([]int32, n)
			for queue := []int{target}; len(queue) > 0; queue = queue[1:] {
				for _, from := range into.Of(queue[0]) {
					if from != target && d[from] == 0 {
						d[from] = d[queue[0]] + 1
						queue = append(queue, from)
					}
				}
			}
			distances[target] = d
		}
		return distances[target]
	}

	return func() float64 {
		here, left, nearest := at.All()[0], 0, n
		for _, goal := range wanted {
			if site := goal[0]; !mapped.Holds(site) {
				left++
				nearest = min(nearest, int(distanceTo(site)[here]))
			}
		}
		if left == 0 {
			return 0
		}
		return float64(left*n + nearest)
	}
}
