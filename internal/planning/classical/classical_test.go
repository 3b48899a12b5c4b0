package classical

import (
	"context"
	"testing"
	"time"

	"bfgp/internal/checker"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/plannertest"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/translator"
)

// A relaxation that pruned a solvable state, or overestimated, would differ from blind search.
func TestRelaxedHeuristicsAreSound(t *testing.T) {
	d, solved := testkit.Must(translator.ParseDomain("mixed", random.Mixed)), 0
	for seed := range 2500 {
		in := plannertest.Task(d, seed)
		if in.Size() > 7 {
			continue
		}
		solve := func(h Builtin, algorithm explore.Algorithm) Result {
			return testkit.Must(Solve(t.Context(), in, h, explore.Options{Algorithm: algorithm}))
		}
		cost := func(r Result) int64 {
			if r.Stop != stop.Solved {
				return -1
			}
			_, total, err := checker.Written(t.Context(), in, r.Plan)
			return checker.Rounded(testkit.Must(total, err))
		}
		want := solve(Blind, explore.AStar)
		if got := solve(HMax, explore.AStar); got.Stop != want.Stop || cost(got) != cost(want) {
			t.Fatalf("seed %d: h_max gives %+v, want %+v", seed, got, want)
		}
		for _, h := range []Builtin{FF, HAdd, GoalCount} {
			if got := solve(h, explore.Greedy); got.Stop != want.Stop || cost(got) < cost(want) {
				t.Fatalf("seed %d: %s is %s, want %s", seed, h, got.Stop, want.Stop)
			}
		}
		if len(want.Plan) > 1 {
			solved++
		}
	}
	if solved < 40 {
		t.Errorf("only %d tasks needed a search", solved)
	}
}

func TestAJoinThatFindsNothingStillStops(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:predicates (done))
	  (:action never :parameters (?a ?b ?c ?d ?e) :precondition (and (= ?a ?e) (not (= ?a ?e))) :effect (done)))`))
	in := pointers.NewInstance(d, "wide", make([]pointers.Object, 1000))
	in.Goal.Wanted[0].Append(1)
	for _, h := range []Builtin{FF, Blind} {
		for _, algorithm := range []explore.Algorithm{explore.Greedy, explore.HillClimbing} {
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
			r := testkit.Must(Solve(ctx, in, h, explore.Options{Algorithm: algorithm}))
			cancel()
			if r.Stop != stop.Cancelled {
				t.Errorf("%s, %s: %+v", h, algorithm, r)
			}
		}
	}
}
