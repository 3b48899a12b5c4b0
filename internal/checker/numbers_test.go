package checker

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"bfgp/internal/planning/state"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
)

// meters has one action. (u) and (v y) are undefined.
func meters(t *testing.T, precondition, effect, objects, metric string) *pointers.Instance {
	return parse(t, fmt.Sprintf(`(define (domain meters) (:predicates (yes) (no) (p ?x)) (:functions (u) (n) (v ?x) (total-cost))
		(:action step :parameters (?a ?b) :precondition %s :effect (and %s)))`, precondition, effect),
		fmt.Sprintf(`(define (problem p) (:objects %s) (:init (yes) (p x) (= (n) 2) (= (v x) 1) (= (total-cost) 5)) (:goal (and)) %s)`, objects, metric))
}

// The values are VAL's, where a comment does not say otherwise.
func TestWhichStepsOnNumbersApply(t *testing.T) {
	for _, c := range []struct {
		precondition, effect string
		applies              bool
	}{
		{"(or (yes) (> (u) 0))", "", true},
		{"(or (> (u) 0) (yes))", "", false},
		{"(not (> (u) 0))", "", false},
		{"(imply (no) (> (u) 0))", "", true},
		{"(imply (> (u) 0) (yes))", "", false},
		{"(forall (?x) (imply (p ?x) (> (v ?x) 0)))", "", true},
		{"(exists (?x) (and (> (v ?x) 0) (p ?x)))", "", true},
		{"(exists (?x) (> (v ?x) 0))", "", false}, // VAL goes by which object it meets first
		{"()", "(when (> (u) 0) (no))", false},
		{"()", "(when (and (> (u) 0) (no)) (no))", true},
		{"()", "(when (and (> (u) 0) (< (n) 0)) (no))", false},
		{"()", "(when (and (< (n) 0) (> (u) 0)) (no))", true},
		{"()", "(when (no) (increase (n) (u)))", true},
		{"()", "(forall (?x) (when (= (v ?x) (n)) (no)))", false},
		{"()", "(assign (u) 1)", true},
		{"()", "(increase (u) 1)", false}, // VAL counts from 0
		{"()", "(assign (n) 1) (assign (n) 1)", false},
		{"()", "(assign (v ?a) 1) (assign (v ?b) 2)", false},
		{"()", "(increase (v ?a) 1) (assign (v ?b) 2)", false},
		{"()", "(assign (v ?a) 1) (assign (n) 2)", true},
		{"()", "(assign (n) 1) (forall (?x ?y ?z) (p ?x)) (increase (n) 1)", false},
		{"()", "(assign (n) 1) (forall (?x ?y ?z) (increase (v ?a) 1))", true},
		{"()", "(scale-up (n) 2) (scale-up (n) 2)", false},
		{"()", "(increase (n) 2) (scale-up (n) 2)", false},
		{"()", "(increase (v ?a) 2) (decrease (v ?b) 1)", true},
	} {
		for x, objects := range []string{"x y", "y x"} {
			in := meters(t, c.precondition, c.effect, objects, "")
			_, err := Plan(t.Context(), in, []pointers.Action{{Args: []pointers.ObjectID{pointers.ObjectID(x), pointers.ObjectID(x)}}})

			m := ram.NewMachine(testkit.Must(ram.Parse(in.Domain, "", strings.Repeat("inc(ptr_object_0)\n", x)+"step(ptr_object_0,ptr_object_0)")))
			if err := m.Load(in); err != nil {
				t.Fatal(err)
			}
			m.Resume(10)

			space := state.NewSpace(in)
			id, _ := space.Actions.Add(0, []int{x, x})
			planned := false
			for step := range space.Successors {
				planned = planned || int32(step) == id
			}
			if (err == nil) != c.applies || (m.Actions() == 1) != c.applies || planned != c.applies {
				t.Errorf("%+v on %s: the checker says %v, the machine took %d actions, the planner %v", c, objects, err, m.Actions(), planned)
			}
		}
	}
}

func TestMachineAndCheckerGiveOneCost(t *testing.T) {
	const overflows = math.MinInt64
	for _, c := range []struct {
		price, metric string
		want          int64
	}{
		{"3", "", 11},
		{"(v ?a)", "(:metric minimize (* 2 (total-cost)))", 14},
		{"3", "(:metric minimize total-time)", 2},
		{"3", "(:metric maximize (+ (- (total-time)) (* 10 (n)) (v x)))", 39},
		{"4611686018427387904", "", overflows},
		{"3", "(:metric minimize (* 4611686018427387904 (n)))", overflows},
	} {
		in := meters(t, "()", "(increase (n) 1) (increase (total-cost) "+c.price+")", "x", c.metric)
		step := pointers.Action{Args: []pointers.ObjectID{0, 0}}
		if cost, err := Plan(t.Context(), in, []pointers.Action{step, step}); (err != nil) != (c.want == overflows) || err == nil && Rounded(cost) != c.want {
			t.Errorf("%+v: the checker gives %v, %v", c, cost, err)
		}
		m := ram.NewMachine(testkit.Must(ram.Parse(in.Domain, "", strings.Repeat("step(ptr_object_0,ptr_object_0)\n", 2))))
		if err := m.Load(in); err != nil {
			t.Fatal(err)
		}
		m.Step()
		m.Mark()
		m.Step()
		m.Undo()
		status := m.Resume(10)
		if cost, fits := m.Cost(); fits == (c.want == overflows) || fits && cost.Num().Int64() != c.want || fits == (status == ram.Overflow) {
			t.Errorf("%+v: the machine gives %v, %v", c, cost, status)
		}
	}
}

func TestNarrowingChangesNoTruth(t *testing.T) {
	for seed := range uint64(1500) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 2)), wild: true, rich: seed%4 == 0}
		problem := a.problem()
		goal := a.quantified(pick(a.Rand, "forall", "exists"), func() string { return a.formula(2) })
		in := parse(t, a.domain(), withGoal(problem, goal))
		s := NewState(context.Background(), in)
		slow := &evaluator{in: in, read: s.read, fractional: in.Fractional(), fuel: math.MaxInt64}
		s.eval.bind(in.Goal.Vars, nil)
		slow.bind(in.Goal.Vars, nil)
		if got, want := s.eval.truth(&in.Goal.AsWritten().Rest), slow.truth(&in.Goal.AsWritten().Rest); got != want {
			t.Fatalf("%s is %v, want %v, in\n%s", goal, got, want, problem)
		}
	}
}

func TestQuantifiedStepsTakeConstantWork(t *testing.T) {
	const size = 300
	var objects, facts strings.Builder
	for i := range size {
		fmt.Fprintf(&objects, "o%d ", i)
		fmt.Fprintf(&facts, "(= (rank o%d) %d) (next o%d o%d) ", i, i, i, (i+1)%size)
	}
	in := parse(t, `(define (domain d) (:predicates (next ?a ?b) (seen ?a)) (:functions (rank ?a) (head))
		(:action step :parameters (?a)
		 :precondition (and (forall (?b) (imply (next ?a ?b) (not (= ?a ?b)))) (exists (?b) (>= (rank ?b) 0)))
		 :effect (and (increase (head) 1) (forall (?b) (when (= (rank ?b) (head)) (seen ?b))))))`,
		fmt.Sprintf("(define (problem p) (:objects %s) (:init (= (head) 0) %s) (:goal (and)))", &objects, &facts))
	s := NewState(context.Background(), in)
	for o := range pointers.ObjectID(size) {
		if err := s.Apply(pointers.Action{Args: []pointers.ObjectID{o}}); err != nil {
			t.Fatal(err)
		}
	}
	if tried := math.MaxInt64 - s.eval.fuel; tried > 5*size {
		t.Errorf("%d steps tried %d objects", size, tried)
	}
}

func TestOneHugeGoalStopsWithTheContext(t *testing.T) {
	for _, goal := range []string{"(exists (?z) (forall (%s) (or (= ?a ?b) (not (= ?a ?b)))))", "(exists (%s) (and (= ?a ?b) (not (= ?a ?b))))"} {
		in := parse(t, "(define (domain d))", fmt.Sprintf("(define (problem p) (:objects a b c d e f g h i j) (:goal "+goal+"))",
			"?a ?b ?c ?d ?e ?f ?g ?h ?i ?j ?k ?l ?m ?n"))
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, _, err := Text(ctx, in, "plan", ""); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: the checker says %v", goal, err)
		}
		s := state.New(in)
		s.Watch(ctx)
		if s.Goal() {
			t.Errorf("%s: the planners take it for met", goal)
		}
	}
}
