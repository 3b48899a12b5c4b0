package subgoal

import (
	"fmt"
	"testing"

	"bfgp/internal/planning/state"
	"bfgp/internal/testkit"
	"bfgp/translator"
)

func TestNumbersAndRulesAreWork(t *testing.T) {
	work := func(rule, effect string) (loading, planning int64) {
		const domain = `(define (domain d) (:predicates (on ?x) (lit)) (:functions (used)) %s
		 (:action light :parameters (?x) :effect (and (on ?x) %s)))`
		d := testkit.Must(translator.ParseDomain("d", fmt.Sprintf(domain, rule, effect)))
		in := testkit.Must(translator.ParseProblem(d, "p", "(define (problem p) (:objects a b) (:init (= (used) 0)) (:goal (on a)))"))
		p := planner(t, in)
		loading = p.After(nil).Work()
		return loading, p.Plan(t.Context(), Request{Goal: state.GoalLiterals(in)[0], Effort: 1e6}).Work - loading
	}
	plainLoad, plain := work("", "")
	_, whole := work("", "(increase (used) 1)")
	_, thirds := work("", "(increase (used) (/ 1 3))")
	if plain >= whole || whole >= thirds {
		t.Errorf("the work is %d with no number, %d with an integer and %d with thirds", plain, whole, thirds)
	}
	ruledLoad, ruled := work("(:derived (lit) (exists (?x) (on ?x)))", "")
	if plainLoad >= ruledLoad || plain >= ruled {
		t.Errorf("a rule takes loading from %d to %d, and planning from %d to %d", plainLoad, ruledLoad, plain, ruled)
	}
}
