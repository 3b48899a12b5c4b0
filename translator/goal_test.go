package translator

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/files/format"
	"bfgp/internal/testkit"
	"bfgp/pointers"
)

// expanded writes the goal that programs see.
func expanded(in *pointers.Instance) string {
	plain := *in
	plain.Goal.Written = nil
	_, goal, _ := strings.Cut(squeezed(format.Problem(&plain)), "(:goal (and")
	goal, _, _ = strings.Cut(goal, ")) (:metric")
	return strings.TrimSpace(goal)
}

func TestUniversalGoals(t *testing.T) {
	d, facts := mains(), sample("mains-1.pddl")
	facts, _, _ = strings.Cut(facts, "(:goal")
	for _, c := range [][2]string{
		{"(forall (?t - tap) (open ?t))", "(open bath) (open sink) (open hose)"},
		{"(not (exists (?t - tap) (dry ?t)))", "(not (dry bath)) (not (dry sink)) (not (dry hose))"},
		{"(forall (?t - tap) (imply (below ?t spring) (wet ?t)))", "(wet bath) (wet sink)"},
		{"(forall (?t - tap) (imply (not (= ?t sink)) (= (flow ?t) 0.5)))", "(= (flow bath) 0.5) (= (flow hose) 0.5)"},
		{"(forall (?a ?b - joint) (imply (pipe ?a ?b) (open ?a)))", "(open spring) (open fork)"},
		{"(forall (?a - joint) (imply (or (pipe ?a bath) (pipe ?a fork)) (forall (?t - tap) (imply (pipe ?a ?t) (and (open ?t) (< (flow ?t) (flow ?a)))))))",
			"(open bath) (open sink) (< (flow bath) (flow fork)) (< (flow sink) (flow fork))"},
		{"(forall (?t - tap) (imply (and (pipe fork ?t) (> (width ?t) 0.5)) (open ?t)))", "(open sink)"},
		{"(forall (?t - tap) (imply (> (width ?t) 0.5) (open ?t)))", "(open sink) (or (<= (width hose) 0.5) (open hose))"}, // which is undefined
		{"(forall (?t - tap) (or (open ?t) (pipe fork ?t) (wet ?t)))", "(or (open hose) (wet hose))"},
		{"(forall (?t - tap) (imply (pipe ?t ?t) (open ?t)))", ""},
		{"(forall (?t - tap) (imply (= ?t hose) (exists (?a - joint) (and (pipe ?a ?t) (open ?a)))))", "(exists (?a - joint) (and (pipe ?a hose) (open ?a)))"},
		{"(and (= (total-cost) 2) (open fork) (forall (?t - tap) (imply (= ?t hose) (open ?t))))", "(open fork) (open hose) (= (total-cost) 2)"},
	} {
		in := testkit.Must(checkBulk(t, d, facts+"(:goal "+c[0]+"))"))
		checkInstance(t, in)
		if got := expanded(in); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
		lines := func(in *pointers.Instance) []string {
			_, goal, _ := strings.Cut(format.Problem(in), "(:goal")
			return slices.Sorted(strings.FieldsSeq(goal + " " + expanded(in)))
		}
		if shuffled := in.Shuffled(rand.New(rand.NewPCG(1, 1))); !slices.Equal(lines(shuffled), lines(in)) {
			t.Errorf("%s: a shuffled copy asks for %s", c[0], format.Problem(shuffled))
		}
	}
}

// chain is a problem with n taps in a row.
func chain(n int, goal string) *pointers.Instance {
	var objects, facts strings.Builder
	for i := range n {
		fmt.Fprintf(&objects, "t%d ", i)
		fmt.Fprintf(&facts, "(pipe t%d t%d) ", i, min(i+1, n-1))
	}
	return testkit.Must(ParseProblem(mains(), "p", fmt.Sprintf("(define (problem p) (:objects %s - tap) (:init %s) (:goal %s))", &objects, &facts, goal)))
}

// An expansion that tried all pairs would run out of its work.
func TestGuardedGoalsExpandInLinearWork(t *testing.T) {
	const n = 10_000
	for _, goal := range []string{
		"(forall (?a ?b ?c - tap) (imply (and (pipe ?b ?c) (pipe ?a ?b)) (open ?a)))",
		"(forall (?a - tap) (forall (?b - tap) (imply (or (pipe ?a ?b) (pipe ?b ?a)) (open ?a))))",
		"(forall (?a ?b - tap) (and (imply (pipe ?a ?b) (open ?a)) (wet ?b)))",
	} {
		if in := chain(n, goal); in.Goal.Unexpanded || in.Goal.Wanted[1].Len != n {
			t.Errorf("%s: %d atoms are wanted", goal, in.Goal.Wanted[1].Len)
		}
	}
}

func TestTooLargeAConjunctStaysQuantified(t *testing.T) {
	const huge = "(forall (?a - tap ?b - tap ?c - tap ?d - tap) (or (open ?a) (open ?b) (open ?c) (open ?d)))"
	in := chain(40, "(and "+huge+" (forall (?t - tap) (wet ?t)))")
	if got := expanded(in); !in.Goal.Unexpanded || strings.Count(got, "(wet") != 40 || !strings.HasSuffix(got, huge) {
		t.Errorf("got %s", got)
	}
}
