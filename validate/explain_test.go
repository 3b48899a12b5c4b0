package validate

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

const counter = `(define (domain counter) (:types cell ghost)
(:predicates (on ?c - cell) (at ?c - cell) (road ?a ?b - cell)) (:functions (n))
(:action tick :effect (increase (n) 1))
(:action double :effect (scale-up (n) 2))
(:action light :parameters (?c - cell) :precondition (not (on ?c)) :effect (on ?c))
(:action go :parameters (?a ?b - cell) :precondition (and (at ?a) (road ?a ?b)) :effect (and (not (at ?a)) (at ?b)))
(:action haunt :parameters (?g - ghost) :effect (increase (n) 1)))`

const hugeGoal = "(exists (?a ?b ?c ?d - cell) (and (road ?a ?b) (road ?c ?d)))"

// cells is a task of lighting n cells, or else the given goal.
func cells(t testing.TB, n int, goal string) *pointers.Instance {
	t.Helper()
	var objects, all strings.Builder
	for i := range n {
		fmt.Fprintf(&objects, "c%d ", i)
		fmt.Fprintf(&all, "(on c%d)", i)
	}
	if goal == "" {
		goal = "(and " + all.String() + ")"
	}
	return parse(t, counter, fmt.Sprintf("(define (problem p) (:domain counter) (:objects %s- cell) (:init (at c0) (= (n) 1)) (:goal %s))", &objects, goal))
}

// program reads a listing whose lines are parted by semicolons.
func program(t testing.TB, d *pointers.Domain, lines string) *ram.Program {
	t.Helper()
	text := ""
	for i, line := range strings.Split(lines, ";") {
		text += fmt.Sprintf("%d. %s\n", i, strings.NewReplacer("$", "ptr_cell_0", "always", "!((zf=1)(cf=1))", "moved", "!((zf=1)(cf=0))").Replace(line))
	}
	p, err := ram.Parse(d, "program", text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestReasons(t *testing.T) {
	in := cells(t, 3, "")
	const none = "ended without (on c0), (on c1) and 1 more"
	for lines, want := range map[string]string{
		"end":                                 none,
		"light($); light($)":                  "ended without (on c1), (on c2); skipped (light c0): the precondition (not (on c0)) is false",
		"haunt(ptr_ghost_0); end":             none + "; skipped haunt: there is no object of type ghost",
		"inc($); travel(at($)); end":          none + "; skipped travel to (at c1): no moves lead there",
		"tick(); inc($); goto(1,always); end": "loops for ever on lines 1, 2",
		"tick(); empty; end":                  "halted on line 1, which is empty",
		"double(); goto(0,always); end":       "a number overflows 64 bits on line 0 `double()`",
		"inc($); tick(); goto(1,always); end": "still running after 5000 steps, on lines 1, 2",
	} {
		if got := Explain(t.Context(), program(t, in.Domain, lines), in, Options{MaxSteps: 5000}).Reason(); got != want {
			t.Errorf("%s:\n got %s\nwant %s", lines, got, want)
		}
	}
	if f := Explain(t.Context(), program(t, in.Domain, "light($); inc($); goto(0,moved); end"), in, Options{}); f != nil {
		t.Errorf("a correct program got %v", f)
	}
}

func TestAnUndefinedMetricIsNamed(t *testing.T) {
	in := cells(t, 1, "")
	in.Metric = &pointers.Metric{Value: pointers.Expr{Op: pointers.Divide, Args: []pointers.Expr{{}, {}}}}
	f := Explain(t.Context(), program(t, in.Domain, "light($); end"), in, Options{})
	if !strings.HasPrefix(f.Reason(), "met the goal, but the metric is undefined") {
		t.Error(f)
	}
}

func TestARunOutOfTimeIsOutOfBudget(t *testing.T) {
	in := cells(t, 1, "(> (n) 0)") // the goal holds all along, but the program never ends
	f := Explain(t.Context(), program(t, in.Domain, "tick(); goto(0,always); end"), in, Options{MaxTime: time.Millisecond})
	if f.Verdict != OutOfBudget {
		t.Error(f)
	}
	in = cells(t, 2000, hugeGoal)
	if f := Explain(t.Context(), program(t, in.Domain, "tick(); end"), in, Options{MaxTime: time.Millisecond}); f.Verdict != OutOfBudget {
		t.Error(f)
	}
}

func TestFailuresAreBounded(t *testing.T) {
	in := cells(t, 20_000, "")
	p := program(t, in.Domain, strings.Repeat("go($,$);", 200)+"tick(); goto(0,always); end")
	f := Explain(t.Context(), p, in, Options{MaxSteps: 3 * watchedSteps, State: true})
	if f.Watched != watchedSteps || f.Unmet.Total != 20_000 || f.Loop.Total != 202 || f.Skipped.Total != 200 || len(f.String()) > 3000 {
		t.Errorf("watched %d steps: %v", f.Watched, f)
	}
}

func TestAHugeGoalDoesNotHoldUpADiagnosis(t *testing.T) {
	in := cells(t, 2000, hugeGoal)
	if f := Explain(t.Context(), program(t, in.Domain, "empty; end"), in, Options{}); f.Verdict != Undefined || f.Unmet.Total != 0 {
		t.Error(f)
	}
}

func TestTheDefaultBudgetCountsWorkAndNotSteps(t *testing.T) {
	const work = 1_000_000
	in := cells(t, 5000, "")
	for lines, want := range map[string]ram.Status{
		"tick(); goto(0,always); end": ram.OutOfBudget,
		// Each of 5,000 rounds seeks past 5,000 cells.
		"for($++,6); light($); for(ptr_cell_1++,5); test(at(ptr_cell_1)); if((zf=0)(cf=1),5); endfor(ptr_cell_1++,2); endfor($++,0); end": ram.Solved,
	} {
		r := newRunner(program(t, in.Domain, lines), Options{})
		if err := r.machine.Load(in); err != nil {
			t.Fatal(err)
		}
		if got := r.machine.RunFor(t.Context(), work); got != want || r.machine.Steps() < work || r.machine.Work() > work*1.1 {
			t.Errorf("%s: %v after %d steps and %d work", lines, got, r.machine.Steps(), r.machine.Work())
		}
	}
}

func TestAGoalHasABudget(t *testing.T) {
	in := cells(t, 100, "(forall (?a ?b ?c ?d ?e ?f - cell) (or (road ?a ?b) (road ?c ?d) (road ?e ?f) (= ?a ?f) (not (= ?a ?f))))")
	r := newRunner(program(t, in.Domain, "tick(); end"), Options{})
	if err := r.machine.Load(in); err != nil {
		t.Fatal(err)
	}
	const work = 1 << 20
	if got := r.machine.RunFor(t.Context(), work); got != ram.OutOfBudget || r.machine.Work() > 2*work {
		t.Fatalf("%v after %d work", got, r.machine.Work())
	}
	f, err := r.explain(t.Context(), "p", in, OutOfBudget)
	if want := "ended after 1 step, and was still checking the goal"; err != nil || f.Reason() != want {
		t.Errorf("%v, %v; want %s", f, err, want)
	}
}

// One round of this cycle has 10¹⁰ steps, nearly all of which seeks pass over.
func TestALongCycleIsExplained(t *testing.T) {
	in := cells(t, 60_000, "(on c0)")
	p := program(t, in.Domain, "tick(); for($++,6); for(ptr_cell_1++,5); test(at(ptr_cell_1)); if((zf=0)(cf=1),5); endfor(ptr_cell_1++,2); endfor($++,1); goto(1,always); end")
	f := Explain(t.Context(), p, in, Options{})
	if want := "loops for ever on lines 1, 2, 3, 4, 5, 6, 7"; f == nil || f.Reason() != want {
		t.Errorf("%v, want %s", f, want)
	}
}

func parse(t testing.TB, domain, problem string) *pointers.Instance {
	t.Helper()
	d := testkit.Must(translator.ParseDomain("domain.pddl", domain))
	return testkit.Must(translator.ParseProblem(d, "problem.pddl", problem))
}
