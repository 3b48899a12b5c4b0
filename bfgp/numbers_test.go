package bfgp_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	"bfgp/bfgp"
	"bfgp/bfgp/search"
	"bfgp/translator"
)

// sized makes tasks with a problem of each size.
func sized(domain string, problem func(n int) string, sizes ...int) *translator.Tasks {
	var problems []string
	for _, n := range sizes {
		problems = append(problems, problem(n))
	}
	return written(domain, problems...)
}

const swapping = `(:functions (v ?x))
  (:action swap :parameters (?x ?y) :effect (and (assign (v ?x) (v ?y)) (assign (v ?y) (v ?x))))`

// unsorted has decimals whose digits are in another order than their values.
func unsorted(n int, goal func(sorted []string) string) string {
	var sorted []string
	for i := range n {
		sorted = append(sorted, fmt.Sprint(float64(i*i+1)/8))
	}
	text := "(:objects" + each(n, "o#") + ") (:init"
	for o, i := range rand.New(rand.NewPCG(uint64(n), 1)).Perm(n) {
		text += fmt.Sprintf(" (= (v o%d) %s)", o, sorted[i])
	}
	return text + ") (:goal (and" + goal(sorted) + "))"
}

func TestASortOfDecimalsNeverReadsTheGoal(t *testing.T) {
	values := func(sorted []string) (goal string) {
		for o, value := range sorted {
			goal += fmt.Sprintf(" (= (v o%d) %s)", o, value)
		}
		return goal
	}
	chain := func(sorted []string) string { return each(len(sorted)-1, "(<= (v o#) (v o@))") }
	for _, goal := range []func([]string) string{values, chain} {
		problem := func(n int) string { return unsorted(n, goal) }
		r := synthesize(t, sized(swapping, problem, 2, 3, 4, 5, 6, 7, 8), bfgp.Options{}, bfgp.Solved)
		if r.ReadsGoal {
			t.Errorf("it reads the goal:\n%v", r.Tree)
		}
		mustSolve(t, r.Program, sized(swapping, problem, 30).Problems)
	}
}

func TestPouringUntilTheGoalsNumber(t *testing.T) {
	const domain = "(:functions (poured ?p)) (:action pour :parameters (?p) :effect (increase (poured ?p) 0.5))"
	problem := func(n int) string {
		goal := ""
		for p := range n {
			goal += fmt.Sprintf(" (= (poured p%d) %v)", p, float64((7*p*p+5*n)%23+1)/2)
		}
		return "(:objects" + each(n, "p#") + ") (:init" + each(n, "(= (poured p#) 0)") + ") (:goal (and" + goal + "))"
	}
	examples := sized(domain, problem, 1, 2, 3, 4, 5)
	mustSolve(t, synthesize(t, examples, bfgp.Options{}, bfgp.Solved).Program, sized(domain, problem, 40).Problems)
	synthesize(t, examples, bfgp.Options{Lines: 6}, bfgp.Solved)
	if r := synthesize(t, examples, bfgp.Options{GoalBlind: true, Lines: 6}, bfgp.Exhausted); r.ReadsGoal {
		t.Errorf("it reads a hidden goal:\n%v", r.Tree)
	}
}

func TestCountersFollowTheGoalsComparisons(t *testing.T) {
	const domain = "(:functions (value ?c)) (:action increment :parameters (?c) :effect (increase (value ?c) 1))"
	problem := func(n int) string {
		goal, order := "", rand.New(rand.NewPCG(uint64(n), 2)).Perm(n)
		for i := 1; i < n; i += 2 {
			goal += fmt.Sprintf(" (<= (+ (value c%d) 1) (value c%d))", order[i-1], order[i])
		}
		return "(:objects" + each(n, "c#") + ") (:init" + each(n, "(= (value c#) 0)") + ") (:goal (and" + goal + "))"
	}
	r := synthesize(t, sized(domain, problem, 2, 3, 4, 5, 6, 8, 10), bfgp.Options{}, bfgp.Solved)
	mustSolve(t, r.Program, sized(domain, problem, 41).Problems)
}

func TestTheMetricChoosesTheProgram(t *testing.T) {
	const domain = `(:predicates (waiting ?x) (sent ?x)) (:functions (days) (money))
	  (:action fly :parameters (?x) :precondition (waiting ?x)
	    :effect (and (sent ?x) (not (waiting ?x)) (increase (days) 0.001) (decrease (money) 9.5)))
	  (:action sail :parameters (?x) :precondition (waiting ?x)
	    :effect (and (sent ?x) (not (waiting ?x)) (increase (days) 0.004) (decrease (money) 1.25)))
	  (:action beg :parameters () :effect (increase (money) 1))`
	for metric, want := range map[string]string{
		"minimize (days)":             "fly",
		"maximize (days)":             "sail",
		"maximize (money)":            "sail",
		"minimize (money)":            "fly",
		"minimize (- 0 (/ (days) 3))": "sail",
	} {
		problem := func(n int) string {
			return "(:objects" + each(n, "o#") + ") (:init (= (days) 0) (= (money) 1000000)" + each(n, "(waiting o#)") +
				") (:goal (and" + each(n, "(sent o#)") + ")) (:metric " + metric + ")"
		}
		r := synthesize(t, sized(domain, problem, 1, 2, 3, 4, 5), bfgp.Options{}, bfgp.Solved)
		text := r.Tree.String()
		if first := regexp.MustCompile("fly|sail").FindString(text); first != want {
			t.Errorf("%s: want %s first, got\n%s", metric, want, text)
		}
		mustSolve(t, r.Program, sized(domain, problem, 30).Problems)
	}
}

func TestABudgetInTheGoalIsComposed(t *testing.T) {
	const domain = `(:predicates (p ?x)) (:functions (total-cost))
	  (:action mark :parameters (?x) :effect (and (p ?x) (increase (total-cost) 0.5)))`
	problem := func(n int) string {
		return fmt.Sprintf("(:objects%s) (:init (= (total-cost) 0)) (:goal (and (<= (total-cost) %d)%s))", each(n, "o#"), n, each(n, "(p o#)"))
	}
	synthesize(t, sized(domain, problem, 1, 2, 3, 4), bfgp.Options{Method: bfgp.Compose}, bfgp.Solved)
}

func TestAUniversalGoalIsItsExpansion(t *testing.T) {
	const domain = "(:predicates (p ?x) (due ?x))" + mark
	for universal, expansion := range map[string]string{
		"(forall (?x) (p ?x))":                  "(p a#) (p b#)",
		"(forall (?x) (imply (due ?x) (p ?x)))": "(p b#)",
	} {
		for _, o := range []bfgp.Options{{}, {Dialect: search.Structured}} {
			var programs []string
			for _, spelledOut := range []bool{false, true} {
				problem := func(n int) string {
					goal := universal
					if spelledOut {
						goal = "(and" + each(n, expansion) + ")"
					}
					return "(:objects" + each(n, "a# b#") + ") (:init" + each(n, "(due b#)") + ") (:goal " + goal + ")"
				}
				r := synthesize(t, sized(domain, problem, 1, 2, 3, 4), o, bfgp.Solved)
				programs = append(programs, fmt.Sprint(r.Method, r.Tree))
			}
			if programs[0] != programs[1] {
				t.Errorf("%s gives\n%sand its expansion\n%s", universal, programs[0], programs[1])
			}
		}
	}
}
