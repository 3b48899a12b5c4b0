package bfgp_test

import (
	"fmt"
	"testing"

	"bfgp/bfgp"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

func TestResourcesAreComposedBeforeAnyLineSearch(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("", `(define (domain shop) (:predicates (owned ?x)) (:functions (cash) (price ?x))
	  (:action buy :parameters (?x) :precondition (>= (cash) (price ?x)) :effect (and (owned ?x) (decrease (cash) (price ?x)))))`))
	for _, examples := range []int{5, 600} { // so many share their machines
		tasks := &translator.Tasks{Domain: d}
		for i := range examples {
			tasks.Problems = append(tasks.Problems, translator.Problem{Load: func() (*pointers.Instance, error) {
				return translator.ParseProblem(d, "", fmt.Sprintf(`(define (problem p) (:domain shop) (:objects a b c)
				  (:init (= (cash) 2) (= (price a) 1) (= (price b) 1) (= (price c) 1)) (:goal (and (owned %c) (owned %c))))`, 'a'+i%3, 'a'+(i+1)%3))
			}})
		}
		if r := synthesize(t, tasks, bfgp.Options{}, bfgp.Solved); r.Method != bfgp.Compose || r.Expanded != 0 {
			t.Errorf("found by %v after %d expansions", r.Method, r.Expanded)
		}
	}
}
