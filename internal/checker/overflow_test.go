package checker

import (
	"testing"

	"bfgp/internal/testkit"
	"bfgp/translator"
)

func TestRulesAndStaticGuardsHaveNoLimit(t *testing.T) {
	const domain = `(define (domain d) (:predicates (big ?x) (done ?x)) (:functions (size ?x) (level ?x))
	 (:derived (big ?x) (> (- (* (level ?x) (level ?x)) 1) 5))
	 (:action finish :parameters (?x) :effect (and (done ?x) (increase (level ?x) 1))))`
	d := testkit.Must(translator.ParseDomain("d", domain))
	for goal, want := range map[string]string{
		"(big a)":       "",
		"(not (big a))": "the goal does not hold at the end: it needs (not (big a))",
		"(forall (?x) (imply (< (* (size ?x) (size ?x)) 0) (done ?x)))":   "",
		"(forall (?x) (imply (< (* (level ?x) (level ?x)) 0) (done ?x)))": "a number overflows 64 bits in the goal",
		"(> (* (size a) (size a)) 0)":                                     "a number overflows 64 bits in the goal",
	} {
		problem := "(define (problem p) (:objects a) (:init (= (size a) 4000000000) (= (level a) 4000000000)) (:goal " + goal + "))"
		got := ""
		if err := NewState(t.Context(), testkit.Must(translator.ParseProblem(d, "p", problem))).CheckGoal(); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", goal, got, want)
		}
	}
}
