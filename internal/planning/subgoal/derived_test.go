package subgoal

import (
	"testing"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/plannertest"
	"bfgp/translator"
)

func TestDerivedLiteralsAreReachedIfBlindSearchReachesThem(t *testing.T) {
	d, ends := testkit.Must(translator.ParseDomain("grid", plannertest.Grid)), map[stop.Reason]int{}
	for seed := range 150 {
		in := testkit.Must(translator.ParseProblem(d, "p", plannertest.GridProblem(seed, "")))
		p := planner(t, in)
		for _, goal := range state.GoalLiterals(in) {
			blind := untilLiteral{state.NewSpace(in), goal}
			want := explore.Search(t.Context(), blind, func() float64 { return 0 }, explore.Options{Algorithm: explore.Greedy})
			got := p.Plan(t.Context(), Request{Goal: goal, Effort: 1e9})
			if got.Stop != want.Stop || p.After(actions(got.Plan)).Satisfies(goal) != (got.Stop == stop.Solved) {
				t.Fatalf("seed %d, %v: %v, but blind search: %v", seed, goal, got.Stop, want.Stop)
			}
			ends[got.Stop]++
		}
	}
	if ends[stop.Solved] < 100 || ends[stop.Exhausted] < 20 {
		t.Errorf("too few of one kind: %v", ends)
	}
}

type untilLiteral struct {
	*state.Space
	goal state.Literal
}

func (s untilLiteral) Goal() bool { return s.Satisfies(s.goal) }
