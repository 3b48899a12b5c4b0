package suite_test

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/domains"
	"bfgp/internal/program/suite"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

func builtin(t *testing.T, name string, sizes ...int) *suite.Suite {
	b, _ := domains.Find(name)
	if sizes == nil {
		sizes = b.Training
	}
	return testkit.Must(suite.New(testkit.Must(testkit.Must(b.Tasks(sizes, 1)).LoadAll(t.Context()))))
}

func written(domain string, problems ...string) *suite.Suite {
	d := testkit.Must(translator.ParseDomain("d", "(define (domain d) "+domain+")"))
	var instances []*pointers.Instance
	for _, body := range problems {
		instances = append(instances, testkit.Must(translator.ParseProblem(d, "p", "(define (problem p) (:domain d) "+body+")")))
	}
	return testkit.Must(suite.New(instances))
}

func program(s *suite.Suite, text string) *ram.Program {
	p, _, err := pseudo.Load(s.Domain, "p", text)
	return testkit.Must(p, err)
}

const sort = "for one, other where vector(one) < vector(other):\n    swap(one, other)\n"

func TestTheVerdictNamesTheSmallestFailure(t *testing.T) {
	s := builtin(t, "reverse", 5, 3, 2)
	ends := program(s, "for(ptr_object_1++,1)\nendfor(ptr_object_1++,0)\nswap(ptr_object_0,ptr_object_1)\nend")
	v := suite.Judge(t.Context(), ends, s.Examples(), suite.Budget)
	if v.Solved() || v.Passed != 2 || v.Cost != 2 || v.Failure.Example.Size() != 5 || v.Failure.Status != ram.Incorrect {
		t.Errorf("%+v", v)
	}
	if err := s.Certify(t.Context(), ends); err == nil {
		t.Error("a wrong program is certified")
	}
	b, _ := domains.Find("reverse")
	if err := s.Add(testkit.Must(translator.ParseProblem(s.Domain, "four", testkit.Must(b.Problem(4, 1))))); err != nil {
		t.Fatal(err)
	}
	if score := s.Score(t.Context(), ends); score.Solved != 2 || score.Failing.Size() != 4 || len(s.Given()) != 3 {
		t.Errorf("%+v, of %d given", score, len(s.Given()))
	}
}

func TestASlowProgramIsScoredForWhatItSolves(t *testing.T) {
	s := written("(:predicates (done)) (:action finish :effect (done))", "(:init) (:goal (done))")
	slow := program(s, "var n = 0\nwhile n < 100000:\n    n = n + 1\nfinish()\n")
	if score := s.Score(t.Context(), slow); score.Solved != 1 {
		t.Errorf("%+v", score)
	}
}

func TestARunEndsAtItsLimit(t *testing.T) {
	s := written("(:functions (v)) (:action up :effect (increase (v) 2))", "(:init (= (v) 0)) (:goal (= (v) 1))")
	counts, e := program(s, "up()\ngoto(0,!((zf=1)(cf=1)))\nend"), s.Examples()[0]
	if run := e.Run(t.Context(), counts, 100); run.Status != ram.OutOfBudget || run.Work != 100 {
		t.Errorf("%+v", run)
	}
	if run := e.Inspect(t.Context(), counts, suite.Inspection{Work: 1e9, Record: 10}); run.Work > 1e5 {
		t.Errorf("%+v", run)
	}
}

func TestAKnownSolutionStillNeedsItsWork(t *testing.T) {
	s := builtin(t, "sorting", 9)
	p, e := program(s, sort), s.Examples()[0]
	if !e.Run(t.Context(), p, 1e6).Solved() || e.Run(t.Context(), p, 10).Solved() {
		t.Error("the limit of the second run is ignored")
	}
}

func TestExamplesBeyondThePoolShareMachines(t *testing.T) {
	sizes := make([]int, 1100)
	for i := range sizes {
		sizes[i] = 2 + i%4
	}
	s := builtin(t, "sorting", sizes...)
	if v := suite.Judge(t.Context(), program(s, sort), s.Examples(), suite.Budget); v.Passed != len(sizes) {
		t.Errorf("%+v", v)
	}
}

func TestProgramsAreMeasured(t *testing.T) {
	sorting := builtin(t, "sorting")
	marks := written("(:predicates (p ?x)) (:action mark :parameters (?x) :effect (p ?x))",
		"(:objects a) (:init) (:goal (p a))", "(:objects a b) (:init) (:goal (p b))")
	if sorting.DependsOnOrder(t.Context(), program(sorting, sort), 1) == nil {
		t.Error("a sort does not depend on order")
	}
	all := program(marks, "for x:\n    mark(x)\n")
	if marks.DependsOnOrder(t.Context(), all, 4) != nil || marks.Slow(t.Context(), all) != nil || marks.SlowAmongIdle(t.Context(), all) != nil {
		t.Error("one loop over all objects depends on order, or is slow")
	}
	if run := marks.SlowAmongIdle(t.Context(), program(marks, "for x, y, z:\n    mark(z)\n")); run == nil || !strings.Contains(run.Example.Name, "idle") {
		t.Errorf("three loops: %+v", run)
	}
	for text, want := range map[string]bool{sort: false, "for a, b, c, d:\n    swap(c, d)\n": true} {
		if got, _ := sorting.Explosive(t.Context(), program(sorting, text)); got != want {
			t.Errorf("explosive is %v for\n%s", got, text)
		}
	}
}

func TestTasksAreMeasured(t *testing.T) {
	const (
		marking = "(:predicates (p ?x) (held ?x)) (:functions (mass ?x) (total-cost)) (:action grab :parameters (?x) :effect (held ?x))"
		masses  = "(:objects a b) (:init (= (mass a) 1) (= (mass b) %d)) (:goal (p a))"
	)
	mark := func(rest string, mass int) *suite.Suite {
		return written(marking+"(:action mark :parameters (?x) "+rest+")", fmt.Sprintf(masses, mass))
	}
	for name, c := range map[string]struct {
		*suite.Suite
		givesAnswer, orderMatters bool
	}{
		"sorting":               {builtin(t, "sorting"), true, true},
		"select":                {builtin(t, "select"), true, true},
		"sieve":                 {builtin(t, "sieve_of_erathostenes"), true, true},
		"gripper":               {builtin(t, "gripper"), false, false},
		"marks and data":        {mark(":effect (p ?x)", 2), true, true},
		"equal numbers":         {mark(":effect (p ?x)", 1), false, false},
		"prices":                {mark(":effect (and (p ?x) (increase (total-cost) (mass ?x)))", 2), false, false},
		"a goal to be prepared": {mark(":precondition (held ?x) :effect (p ?x)", 2), false, false},
		"one counter":           {written("(:functions (v)) (:action up :effect (increase (v) 1))", "(:init (= (v) 0)) (:goal (> (v) 3))"), true, false},
	} {
		if c.GoalGivesAnswer() != c.givesAnswer || c.OrderMatters() != c.orderMatters {
			t.Errorf("%s: the goal gives the answer: %v; order matters: %v", name, c.GoalGivesAnswer(), c.OrderMatters())
		}
	}
}
