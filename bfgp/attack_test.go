package bfgp_test

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/bfgp"
	"bfgp/internal/testkit"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

// upgrading replaces replicas, of which one at a time may be out of service.
const upgrading = `(:predicates (serving ?r) (drained ?r) (new ?r) (whole))
  (:action drain :parameters (?r) :precondition (and (serving ?r) (whole)) :effect (and (drained ?r) (not (serving ?r)) (not (whole))))
  (:action upgrade :parameters (?r) :precondition (and (drained ?r) (not (new ?r))) :effect (new ?r))
  (:action restore :parameters (?r) :precondition (drained ?r) :effect (and (serving ?r) (whole) (not (drained ?r))))`

func replicas(n int) string {
	return "(:objects" + each(n, "r#") + ") (:init (whole)" + each(n, "(serving r#)") + ") (:goal (and" + each(n, "(new r#) (serving r#)") + "))"
}

func begun(tasks *translator.Tasks, text string) *bfgp.Partial {
	tree := testkit.Must(pseudo.Parse(tasks.Domain, "", text))
	return &bfgp.Partial{Tree: tree, Program: testkit.Must(tree.Lower())}
}

func TestOneTinyExampleIsEnough(t *testing.T) {
	var results []string
	for _, threads := range []int{1, 3} {
		r := synthesize(t, rafting("", "", 1), bfgp.Options{Threads: threads}, bfgp.Solved)
		g := r.Generated
		if g.Counterexample != nil || g.Solved < bfgp.DefaultGenerate/2 || g.Largest < 300 || g.PlanGrowth < 0.5 || g.PlanGrowth > 1.5 || r.Examples != 1 {
			t.Errorf("%d examples, %+v", r.Examples, g)
		}
		mustSolve(t, r.Program, rafting("", "", 50).Problems)
		results = append(results, fmt.Sprint(r.Tree, *g))
	}
	if results[0] != results[1] {
		t.Error(results)
	}
}

func TestALuckyListingGivesWay(t *testing.T) {
	tasks := sized(upgrading, replicas, 1)
	lucky := synthesize(t, tasks, bfgp.Options{Method: bfgp.Search, Generate: new(0)}, bfgp.Solved)
	large := sized(upgrading, replicas, 30).Problems
	if s := testkit.Must(validate.Stream(t.Context(), lucky.Program, large, validate.Batch{}, nil)); s.Smallest == nil || lucky.Generated != nil {
		t.Fatalf("this needs no attack:\n%v", lucky.Tree)
	}
	r := synthesize(t, tasks, bfgp.Options{Method: bfgp.Search}, bfgp.Solved)
	if r.Generated.Learned == 0 || r.Generated.Counterexample != nil {
		t.Errorf("%+v", r.Generated)
	}
	mustSolve(t, r.Program, large)
}

func TestAKnownFailureComesWithItsProblem(t *testing.T) {
	tasks := sized(upgrading, replicas, 1)
	const first = "find r where serving(r)\ndrain(r)\nupgrade(r)\nrestore(r)\n"
	r := synthesize(t, tasks, bfgp.Options{Start: begun(tasks, first)}, bfgp.Solved)
	c := r.Generated.Counterexample
	if c == nil || c.Objects != 2 || c.PlanLength != 6 || !strings.HasPrefix(c.Reason, "ended without (new ") {
		t.Fatalf("%+v", c)
	}
	in := testkit.Must(translator.ParseProblem(tasks.Domain, "", c.Text))
	if validate.Explain(t.Context(), r.Program, in, validate.Options{}) == nil {
		t.Errorf("it solves\n%s", c.Text)
	}
}

func TestPlansManyTimesTooLongAreNoAnswer(t *testing.T) {
	tasks := sized(upgrading, replicas, 1, 2, 3)
	const everyPair = "for r where serving(r):\n    for other where %s:\n        drain(other)\n        upgrade(r)\n        restore(other)\n"
	wasteful := synthesize(t, tasks, bfgp.Options{Start: begun(tasks, fmt.Sprintf(everyPair, "serving(other)"))}, bfgp.Solved)
	if c := wasteful.Generated.Counterexample; c == nil || c.PlanLength != 3*c.Objects || c.Reason != fmt.Sprint("its own plan has ", c.Objects*(2*c.Objects+1), " actions") {
		t.Errorf("%+v", c)
	}
	r := synthesize(t, tasks, bfgp.Options{Start: begun(tasks, fmt.Sprintf(everyPair, "??"))}, bfgp.Solved)
	run, _, _ := validate.Solve(t.Context(), r.Program, testkit.Must(sized(upgrading, replicas, 100).Problems[0].Load()), validate.Options{})
	if r.Generated.Counterexample != nil || run.Actions != 300 {
		t.Errorf("%d actions by\n%v", run.Actions, r.Tree)
	}
}

func TestCasesThatNoProblemShowsAreNamed(t *testing.T) {
	const sealing = "(:predicates (p ?x) (sealed ?x)) (:action mark :parameters (?x) :precondition (not (sealed ?x)) :effect (p ?x))"
	if g := synthesize(t, written(sealing, marking(3)), bfgp.Options{}, bfgp.Solved).Generated; fmt.Sprint(g.Unseen) != "[sealed]" || g.NoLarger {
		t.Errorf("%+v", g)
	}
	const oneSealed = "(:objects a b) (:init (sealed b)) (:goal (p a))"
	if g := synthesize(t, written(sealing, marking(3), oneSealed), bfgp.Options{}, bfgp.Solved).Generated; g.Unseen != nil {
		t.Errorf("%+v", g)
	}
}

func TestNumbersMeetAtTheirBounds(t *testing.T) {
	const sliders = `(:predicates (set ?s)) (:functions (level ?s) (spare ?s))
	  (:action raise :parameters (?s) :effect (increase (spare ?s) 1))
	  (:action lower :parameters (?s) :effect (decrease (level ?s) 1))
	  (:action fix :parameters (?s) :precondition (<= (level ?s) (spare ?s)) :effect (set ?s))`
	tasks := written(sliders, "(:objects a b) (:init (= (level a) 1) (= (spare a) 2) (= (level b) 5) (= (spare b) 6)) (:goal (and (set a) (set b)))")
	r := synthesize(t, tasks, bfgp.Options{Start: begun(tasks, "for s where goal set(s): fix(s)\n")}, bfgp.Solved)
	if c := r.Generated.Counterexample; c == nil || c.PlanLength != 4 { // a level of 5 has met a spare of 2
		t.Errorf("%+v", c)
	}
}
