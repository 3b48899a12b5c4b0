package bfgp_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"bfgp/bfgp"
	"bfgp/bfgp/search"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// written makes tasks from the bodies of a domain and its problems.
func written(domain string, problems ...string) *translator.Tasks {
	tasks := &translator.Tasks{Domain: testkit.Must(translator.ParseDomain("d", "(define (domain d) "+domain+")"))}
	for i, body := range problems {
		name := fmt.Sprint("p", i)
		tasks.Problems = append(tasks.Problems, translator.Problem{Name: name, Load: func() (*pointers.Instance, error) {
			return translator.ParseProblem(tasks.Domain, name, "(define (problem p) (:domain d) "+body+")")
		}})
	}
	return tasks
}

// each repeats a text with # replaced by 0 to n−1, and @ by the next number.
func each(n int, text string) (all string) {
	for i := range n {
		all += " " + strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(text)
	}
	return all
}

const mark = "(:action mark :parameters (?x) :effect (p ?x))"

func marking(n int) string {
	return "(:objects" + each(n, "o#") + ") (:init) (:goal (and" + each(n, "(p o#)") + "))"
}

func TestATestCanNeedInstructionsThatNoExampleDid(t *testing.T) {
	tasks := written("(:predicates (p ?x))"+mark, marking(1), marking(9)) // with one object, no pointer moves
	tests := tasks.Problems[1:]
	tasks.Problems = tasks.Problems[:1]
	synthesize(t, tasks, bfgp.Options{Dialect: search.Goto, Lines: 5, Tests: tests}, bfgp.Solved)
}

func TestSpacesThatAreTooLargeAreSkipped(t *testing.T) {
	// Seven pointers fill seven parameters in 5,040 ways, or in 823,543 with repeats.
	wide := written("(:predicates (p ?x) (g))"+mark+"(:action big :parameters ("+each(7, "?x#")+") :precondition (g) :effect (p ?x0))",
		"(:objects a b) (:init) (:goal (g))")
	types := written("(:types"+each(100, "t#")+") (:predicates (g)"+each(100, "(p# ?x - t#)")+") (:action mark :parameters (?x - t0) :effect (p0 ?x))",
		"(:objects a b - t0) (:init) (:goal (g))")
	for _, tasks := range []*translator.Tasks{wide, types} {
		synthesize(t, tasks, bfgp.Options{Method: bfgp.Search, Effort: 1e7}, bfgp.OutOfEffort)
	}
	if _, err := bfgp.Synthesize(t.Context(), wide, bfgp.Options{ExtraPointers: new(5)}); err == nil {
		t.Error("no space could be searched, and nothing said so")
	}
}

func TestAProblemWithNoObjects(t *testing.T) {
	chain := written("(:predicates"+each(11, "(p#)")+")"+each(10, "(:action a# :precondition (p#) :effect (p@))"),
		"(:init (p0)) (:goal (and"+each(10, "(p@)")+"))")
	synthesize(t, chain, bfgp.Options{Dialect: search.Goto, Lines: 11, Effort: 1e7}, bfgp.Solved)
}

func TestCountingIsNeitherSlowNorOrdered(t *testing.T) {
	tasks := written("(:functions (v) (n)) (:action up :effect (and (increase (v) 2) (decrease (n) 1)))",
		"(:objects a) (:init (= (v) 0) (= (n) 300)) (:goal (= (v) 600))")
	if r := synthesize(t, tasks, bfgp.Options{Dialect: search.Goto, Lines: 4}, bfgp.Solved); r.Slow || r.DependsOnOrder {
		t.Errorf("slow: %v; depends on order: %v", r.Slow, r.DependsOnOrder)
	}
}

func TestLargeExamplesDoNotMakeAProgramSlow(t *testing.T) {
	tasks := written("(:functions (v ?x)) (:action up :parameters (?x) :effect (increase (v ?x) 1))",
		"(:objects"+each(50, "o#")+") (:init"+each(50, "(= (v o#) 0)")+") (:goal (and"+each(50, "(= (v o#) 1)")+"))")
	p := testkit.Must(ram.Parse(tasks.Domain, "p", strings.Repeat("clear(ptr_object_0)\n", 70)+"empty\ninc(ptr_object_0)\ngoto(70,!((zf=1)(cf=0)))\nend"))
	if r := synthesize(t, tasks, bfgp.Options{Start: &bfgp.Partial{Program: p}}, bfgp.Solved); r.Slow {
		t.Error("it is called slow")
	}
}

func TestAGoalThatTakesHoursToCheckCanBeCancelled(t *testing.T) {
	tasks := written("(:predicates (p ?x) (r ?x ?y))"+mark,
		"(:objects"+each(100, "o#")+") (:init) (:goal (and (p o1) (or (p o2) (forall (?a ?b ?c ?d ?e ?f) (or (not (r ?a ?b)) (r ?c ?d) (r ?e ?f))))))")
	holes := &bfgp.Partial{Program: testkit.Must(ram.Parse(tasks.Domain, "p", "empty\nend"))}
	for name, o := range map[string]bfgp.Options{"auto": {}, "search": {Method: bfgp.Search}, "holes": {Start: holes}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
			defer cancel()
			if r, err := bfgp.Synthesize(ctx, tasks, o); err != nil || r.Status != bfgp.Cancelled {
				t.Error(r.Status, err)
			}
		})
	}
}
