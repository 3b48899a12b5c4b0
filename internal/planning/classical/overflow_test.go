package classical

import (
	"testing"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/testkit"
	"bfgp/translator"
)

func TestNoPlanRestsOnAnOverflowInARuleAGuardOrTheMetric(t *testing.T) {
	const domain = `(define (domain ovens) (:predicates (hot ?x) (cold ?x) (done ?x) (ready ?x)) (:functions (heat ?x) (size ?x))
	 (:derived (hot ?x) (> (* (heat ?x) (heat ?x)) 5))
	 (:derived (cold ?x) (not (hot ?x)))
	 (:action blast :parameters (?x) :precondition (not (done ?x)) :effect (and (done ?x) (scale-up (heat ?x) 4000000000)))
	 (:action prepare :parameters (?x) :effect (ready ?x))
	 (:action bake :parameters (?x) :precondition (ready ?x) :effect (done ?x)))`
	d := testkit.Must(translator.ParseDomain("ovens", domain))
	for _, c := range []struct {
		heat, goal, metric string
		want               stop.Reason
		length             int
	}{
		{"1", "(and (done a) (cold a))", "", stop.Solved, 2},
		{"1", "(hot a)", "", stop.Solved, 1},
		{"4000000000", "(cold a)", "", stop.Exhausted, 0},
		{"1", "(forall (?x) (imply (> (* (size ?x) (size ?x)) 0) (ready ?x)))", "", stop.Solved, 1},
		{"1", "(done a)", "(:metric minimize (* (size a) (size a)))", stop.Exhausted, 0},
	} {
		problem := "(define (problem p) (:objects a) (:init (= (size a) 4000000000) (= (heat a) " + c.heat + ")) (:goal " + c.goal + ")" + c.metric + ")"
		in := testkit.Must(translator.ParseProblem(d, "p", problem))
		r := testkit.Must(Solve(t.Context(), in, Blind, explore.Options{Algorithm: explore.AStar}))
		if r.Stop != c.want || len(r.Plan) != c.length {
			t.Errorf("%s: %v with %d actions, want %v with %d", c.goal, r.Stop, len(r.Plan), c.want, c.length)
		} else if r.Stop == stop.Solved {
			mustBeValid(t, in, r)
		}
	}
}
