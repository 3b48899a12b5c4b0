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
	for _, examples := range []int{5, 1100} { // so many share their machines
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

// rafting carries so many crates over a river, one at a time.
func rafting(functions, numbers string, sizes ...int) *translator.Tasks {
	var problems []string
	for _, n := range sizes {
		problems = append(problems, "(:objects near far - bank"+each(n, "c# - crate")+")"+
			"(:init (moored near) (unladen)"+each(n, "(on c# near)"+numbers)+") (:goal (and"+each(n, "(on c# far)")+"))")
	}
	return written(`(:types crate bank) (:predicates (on ?c - crate ?b - bank) (afloat ?c - crate) (moored ?b - bank) (unladen))`+functions+`
	  (:action row :parameters (?a ?b - bank) :precondition (moored ?a) :effect (and (not (moored ?a)) (moored ?b)))
	  (:action lade :parameters (?c - crate ?b - bank) :precondition (and (on ?c ?b) (moored ?b) (unladen))
	    :effect (and (afloat ?c) (not (on ?c ?b)) (not (unladen))))
	  (:action land :parameters (?c - crate ?b - bank) :precondition (and (afloat ?c) (moored ?b))
	    :effect (and (on ?c ?b) (unladen) (not (afloat ?c))))`, problems...)
}

func TestAnUnusedNumberChangesNothing(t *testing.T) {
	const mass = "(:functions (mass ?c - crate))"
	for _, c := range []struct {
		options bfgp.Options
		numbers string
	}{
		{bfgp.Options{}, ""},
		{bfgp.Options{}, "(= (mass c#) 1#)"},
		{bfgp.Options{Method: bfgp.Search}, ""},
	} {
		plain := synthesize(t, rafting("", "", 1, 2, 3, 4), c.options, bfgp.Solved)
		massive := synthesize(t, rafting(mass, c.numbers, 1, 2, 3, 4), c.options, bfgp.Solved)
		if plain.Work == 0 || massive.Stats != plain.Stats || massive.Tree.String() != plain.Tree.String() {
			t.Errorf("with %q: %+v for\n%vand without, %+v for\n%v", c.numbers, massive.Stats, massive.Tree, plain.Stats, plain.Tree)
		}
	}
}

func TestCompositionReturnsWhenATestJoins(t *testing.T) {
	// One ball can only be memorised, so the first program is the line search's.
	r := synthesize(t, builtin("gripper", 1), bfgp.Options{Tests: builtin("gripper", 3, 6).Problems}, bfgp.Solved)
	if r.Method != bfgp.Compose || r.Expanded == 0 || len(r.Learned) == 0 {
		t.Errorf("found by %v after %d expansions and the tests %v", r.Method, r.Expanded, r.Learned)
	}
}

func TestATestCanShowThatTheGoalGivesTheAnswer(t *testing.T) {
	// One cell has no data to select by.
	r := synthesize(t, builtin("select", 1), bfgp.Options{Tests: builtin("select", 2, 3, 4, 5, 6, 7, 8, 9).Problems}, bfgp.Solved)
	if r.ReadsGoal {
		t.Errorf("found by %v:\n%v", r.Method, r.Tree)
	}
}
