package repair

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

// gardens has plants that start alike, each of which is to get its own amount.
func gardens(conjunct func(plant, plants int) string) (examples []*pointers.Instance) {
	d := testkit.Must(translator.ParseDomain("garden", `(define (domain garden)
	  (:predicates (wet ?p)) (:functions (poured ?p))
	  (:derived (wet ?p) (>= (poured ?p) 1.5))
	  (:action pour :parameters (?p) :precondition (< (poured ?p) 9) :effect (increase (poured ?p) 0.5)))`))
	for n := 2; n < 7; n++ {
		var objects, init, goal string
		for p := range n {
			objects, init, goal = objects+fmt.Sprint(" p", p), init+fmt.Sprintf("(= (poured p%d) 0)", p), goal+conjunct(p, n)
		}
		text := fmt.Sprintf("(define (problem p) (:domain garden) (:objects %s) (:init %s) (:goal (and %s)))", objects, init, goal)
		examples = append(examples, testkit.Must(translator.ParseProblem(d, "p", text)))
	}
	return examples
}

func TestDecimalsRulesAndPatternsAreOffered(t *testing.T) {
	amounts := gardens(func(p, n int) string { return fmt.Sprintf("(= (poured p%d) %v)", p, float64((3*p+n)%7)/2) })
	same := gardens(func(p, _ int) string { return fmt.Sprintf("(= (poured p%d) 1.5)", p) })
	pairs := gardens(func(p, n int) string {
		if p%2 == 0 {
			return ""
		}
		return fmt.Sprintf("(< (poured p%d) (poured p%d))", p-n%2, p-1+n%2)
	})
	const pouring = "for p:\n    while %s:\n        pour(p)\n"
	for _, c := range []struct {
		examples      []*pointers.Instance
		program, want string
		blind         bool
	}{
		{amounts, fmt.Sprintf(pouring, "??"), "goal poured(p)", false},
		{pairs, "for p, q:\n    if ??:\n        pour(q)\n", "goal poured(", false},
		{same, fmt.Sprintf(pouring, "??"), "not wet(p)", true},
		{same, fmt.Sprintf(pouring, "poured(p) <= 0.9"), "", true},
	} {
		r := testkit.Must(repairText(t.Context(), c.program, c.examples, Options{GoalBlind: c.blind, Effort: 2e8}))
		if !r.Solved || !strings.Contains(r.Tree.String(), c.want) {
			t.Fatalf("%sbecame\n%v", c.program, r.Tree)
		}
		checkSolves(t, r.Tree.String(), c.examples)
	}
	r := testkit.Must(repairText(t.Context(), fmt.Sprintf(pouring, "??"), amounts, Options{GoalBlind: true, Effort: 3e6}))
	if r.Solved || r.Program.ReadsGoal() {
		t.Errorf("with the goal hidden:\n%v", r.Tree)
	}
}
