package suite

import (
	"strings"
	"testing"

	"bfgp/internal/files/format"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

func tank(init, goal string) *Suite {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:functions (level ?x) (used))
	  (:action fill :parameters (?x) :effect (and (increase (level ?x) 0.5) (increase (used) 1))))`))
	in := testkit.Must(translator.ParseProblem(d, "p",
		"(define (problem p) (:domain d) (:objects a b) (:init (= (used) 0)"+init+") (:goal "+goal+") (:metric maximize (used)))"))
	return testkit.Must(New([]*pointers.Instance{in}))
}

func TestCopiesKeepDecimalsTheGoalAndTheMetric(t *testing.T) {
	s := tank("(= (level a) 1.25) (= (level b) 3)", "(and (= (level b) 7.5) (> (level a) 2.5))")
	e := s.Examples()[0]
	kept := []string{"(= (level a) 1.25)", "(= (level b) 7.5)", "(> (level a) 2.5)", "(:metric maximize (used))"}
	for in, parts := range map[*pointers.Instance][]string{
		pad(s.Examples()):  kept,
		join(s.Examples()): kept[:1],
	} {
		for _, part := range parts {
			if text := format.Problem(in); strings.Count(text, part) != 1 {
				t.Errorf("want %s once in\n%s", part, text)
			}
		}
	}
	if e.Largest() != 7 {
		t.Errorf("the largest number is %d", e.Largest())
	}
}

func TestOnlyAGoalOfValuesOverDataCanBeCopied(t *testing.T) {
	const data, blank = "(= (level a) 1.5) (= (level b) 15)", "(= (level a) 0.50) (= (level b) 0.5)"
	for _, c := range []struct {
		init, goal string
		want       bool
	}{
		{data, "(= (level a) 2)", true},
		{data, "(> (level a) (level b))", false},
		{blank, "(= (level a) 2)", false},
	} {
		if got := tank(c.init, c.goal).GoalCanBeCopied(); got != c.want {
			t.Errorf("%s, %s: %v", c.init, c.goal, got)
		}
	}
}
