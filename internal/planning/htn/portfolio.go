package htn

import (
	"context"
	"iter"
	"math/rand/v2"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// Solve is the default planner. Three searches take turns: a greedy one, which finds
// shorter plans and gets out of traps; a depth-first one, which is quickest where the
// methods are a recipe; and short depth-first ones in shuffled orders, for where an
// early choice fails late. Turns are of counted work, so the result repeats.
func Solve(ctx context.Context, in *pointers.Instance) (result Result) {
	ctx, cancel := context.WithCancel(ctx)
	s := summarize(in)
	members := []func(endTurn func()) Result{
		func(endTurn func()) Result {
			return search(ctx, s, metered(Guided, endTurn), explore.Options{Algorithm: explore.Greedy})
		},
		func(endTurn func()) Result {
			return search(ctx, s, metered(InOrder, endTurn), explore.Options{Algorithm: explore.DepthFirst})
		},
		func(endTurn func()) Result { return restarts(ctx, s, endTurn) },
	}
	var resumes []func() (struct{}, bool)
	for _, member := range members {
		resume, stop := iter.Pull(func(pause func(struct{}) bool) {
			found := member(func() { pause(struct{}{}) })
			result.count(found.Stats)
			if result.Stop == "" {
				result.Stop, result.Plan = found.Stop, found.Plan
			}
		})
		defer stop() // after the cancel, so that the others end and add their counts
		resumes = append(resumes, resume)
	}
	defer cancel()
	for i := 0; result.Stop == ""; i++ {
		resumes[i%len(resumes)]()
	}
	return result
}

// metered calls endTurn after each turn's work. Work counts only once a search has
// had a choice, since until then all searches would do the same.
func metered(heuristic Heuristic, endTurn func()) Heuristic {
	var spent int64
	return func(sp *Space) explore.Heuristic {
		estimate := heuristic(sp)
		return func() float64 {
			spent, sp.work = spent+sp.work, 0
			if spent > turn {
				spent -= turn
				endTurn()
			}
			return estimate()
		}
	}
}

// restarts gives each shuffled search a number of turns from the sequence 1, 2, 1, 4, 1, 2, 1, 8, …
func restarts(ctx context.Context, s *summary, endTurn func()) (result Result) {
	rng := rand.New(rand.NewPCG(1, 1))
	for run := 1; ; run++ {
		limited, giveUp := context.WithCancel(ctx)
		turns := run & -run
		found := search(limited, s, metered(shuffled(rng), func() {
			turns--
			if turns == 0 {
				giveUp()
			}
			endTurn()
		}), explore.Options{Algorithm: explore.DepthFirst})
		giveUp()
		result.count(found.Stats)
		result.Stop, result.Plan = found.Stop, found.Plan
		if found.Stop != stop.Cancelled || ctx.Err() != nil {
			return result
		}
	}
}

// shuffled puts the methods in one random order, and their bindings in any.
func shuffled(rng *rand.Rand) Heuristic {
	return func(sp *Space) explore.Heuristic {
		sp.AllowOpen()
		ranks := rng.Perm(len(sp.methods) + 1)
		return func() float64 {
			rank := len(ranks)
			if sp.method != nextPage {
				rank = ranks[sp.method-instantiation]
			}
			return float64(rank) + rng.Float64()
		}
	}
}
