package relax

import (
	"testing"

	"bfgp/internal/planning/state"
	"bfgp/internal/testkit"
	"bfgp/translator"
)

const tanks = `(define (domain tanks) (:predicates (primed)) (:functions (a) (b) (c) (minus))
 (:action drip :effect (increase (a) 1))
 (:action prime :effect (primed))
 (:action pump :precondition (primed) :effect (increase (a) 10))
 (:action drain :effect (increase (b) (minus)))
 (:action fill :precondition (>= (a) 2) :effect (assign (c) 50)))`

func TestFFCountsRepetitions(t *testing.T) {
	const none = -1
	d := testkit.Must(translator.ParseDomain("tanks", tanks))
	for goal, want := range map[string]int64{
		"(>= (a) 0)":                    0,
		"(>= (a) 1)":                    1,
		"(>= (b) 1)":                    none,
		"(< (a) 0)":                     none,
		"(<= (b) -6)":                   3,
		"(< (b) -6)":                    4,
		"(= (b) -6)":                    3,
		"(>= (* (minus) (b)) 8)":        2,
		"(>= (* (minus) (a)) 8)":        none,
		"(and (<= (b) -6) (<= (b) -8))": 4,
		"(and (primed) (>= (a) 100))":   11,
		"(= (c) 50)":                    3,
	} {
		problem := "(define (problem p) (:init (= (a) 0) (= (b) 0) (= (c) 0) (= (minus) -2)) (:goal " + goal + "))"
		in := testkit.Must(translator.ParseProblem(d, "p", problem))
		e := testkit.Must(GroundWith(t.Context(), in, Options{Limit: 100, ForPlanning: true})).NewEvaluator()
		e.ReadState(state.New(in))
		got, reachable := e.FF()
		if !reachable {
			got = none
		}
		if got != want {
			t.Errorf("%s: got %d, want %d", goal, got, want)
		}
	}
}
