// Package heuristic is an example of a direct heuristic, for the courier domain
// with connected two-way roads and a goal for every parcel.
package heuristic

import "bfgp/internal/task"

// New counts the collections and deliveries that are left, and breaks ties by
// the distance to the next of them.
func New(t *task.Task) func() float64 {
	van, aboard := t.Predicate("van-at"), t.Predicate("aboard")
	where, wanted := t.Predicate("at").By(0), t.Goal("at").By(0)
	roads, parcels := t.Predicate("road").By(0), t.Objects("parcel")

	distance := make([][]int, t.NumObjects())
	for _, from := range t.Objects("town") {
		far := make([]int, t.NumObjects())
		for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
			for _, next := range roads.Of(queue[0]) {
				if next != from && far[next] == 0 {
					far[next], queue = far[queue[0]]+1, append(queue, next)
				}
			}
		}
		distance[from] = far
	}

	weight := t.NumObjects() // longer than any route
	return func() float64 {
		far, left := distance[van.All()[0]], 2*t.UnmetGoals()
		if aboard.Count() > 0 {
			return float64((left-1)*weight + far[wanted.First(aboard.All()[0])])
		}
		nearest := min(left, 1) * weight
		for _, p := range parcels {
			if where.First(p) != wanted.First(p) {
				nearest = min(nearest, far[where.First(p)])
			}
		}
		return float64(left*weight + nearest)
	}
}
