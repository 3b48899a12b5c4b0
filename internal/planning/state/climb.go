package state

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"bfgp/internal/planning/explore"
)

// climber is what Climb learns from one call to the next.
type climber struct {
	rng *rand.Rand
	// follows[a][b] weighs how often, lately, a step of schema b came after one of a.
	follows [][]float64
	last    int
	order   []int
	listed  []int // arguments, end to end
}

// Climb implements explore.Climber. One schema may have millions of actions, all
// useless, so the schemas take turns with growing allowances, the likeliest
// first. Beside its next actions in order, a schema tries some random ones,
// in case the order begins with a long run of bad ones.
func (sp *Space) Climb(accept func() bool) (explore.Step, bool) {
	if sp.follows == nil {
		for range sp.schemas {
			sp.follows = append(sp.follows, make([]float64, len(sp.schemas)))
		}
	}
	if len(sp.schemas) == 0 {
		return 0, false
	}
	weights := sp.follows[sp.last]
	sp.order = sp.order[:0]
	for i := range sp.schemas {
		sp.order = append(sp.order, i)
	}
	slices.SortStableFunc(sp.order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	for from, to := 0, 8; len(sp.order) > 0 && sp.ctx.Err() == nil; from, to = to, 2*to {
		unfinished := sp.order[:0]
		for _, i := range sp.order {
			found, more := sp.turn(&sp.schemas[i], from, to, accept)
			if found {
				for j := range weights {
					weights[j] *= 0.9
				}
				weights[i]++
				sp.last = i
				id, _ := sp.Actions.Add(int32(i), sp.schemas[i].binding.Objects[:sp.schemas[i].Arity])
				return explore.Step(id), true
			}
			if more {
				unfinished = append(unfinished, i)
			}
		}
		sp.order = unfinished
	}
	return 0, false
}

// turn tries a range of a schema's applicable actions, and says whether there
// are more. An accepted action is left in the generator's binding.
func (sp *Space) turn(g *generator, from, to int, accept func() bool) (found, more bool) {
	seen := 0
	sp.listed = sp.listed[:0]
	more = !g.query.Each(func() bool {
		if seen == to {
			return false
		}
		if seen++; seen > from {
			sp.listed = append(sp.listed, g.query.Objects[:g.Arity]...)
		}
		return true
	})
	for i := range seen - from {
		if sp.try(g, sp.listed[i*g.Arity:(i+1)*g.Arity], accept) {
			return true, more
		}
	}
	for i := 0; more && i < (to-from)/4; i++ {
		if g.query.Guess(sp.rng) && sp.try(g, g.query.Objects[:g.Arity], accept) {
			return true, more
		}
	}
	return false, more
}

func (sp *Space) try(g *generator, args []int, accept func() bool) bool {
	copy(g.binding.Objects, args)
	before := sp.key
	if !sp.State.Apply(g.Schema, g.binding) {
		return false
	}
	if sp.key != before && accept() {
		return true
	}
	sp.Undo()
	return false
}
