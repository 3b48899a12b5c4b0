package bfgp_test

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/bfgp"
)

func TestAnUnsupportedGoalIsQuoted(t *testing.T) {
	tasks := written("(:predicates (p ?x))"+mark, "(:objects a b) (:init) (:goal (exists (?x) (p ?x)))")
	r := synthesize(t, tasks, bfgp.Options{Method: bfgp.Compose}, bfgp.Exhausted)
	if d := r.Diagnosis; d == nil || d.Cause != bfgp.UnsupportedGoal || d.Example != "p0" || !strings.HasPrefix(d.Detail, "(exists (?x") {
		t.Errorf("%+v", d)
	}
	if r := synthesize(t, tasks, bfgp.Options{}, bfgp.Solved); r.Diagnosis != nil {
		t.Errorf("a solution has the diagnosis %+v", r.Diagnosis)
	}
}

// toggling flips a lamp with its neighbour, so an order must be planned for the whole row.
const toggling = `(:predicates (lit ?x) (next ?x ?y))
  (:action flip :parameters (?x ?y) :precondition (next ?x ?y)
    :effect (and (when (lit ?x) (not (lit ?x))) (when (not (lit ?x)) (lit ?x)) (when (lit ?y) (not (lit ?y))) (when (not (lit ?y)) (lit ?y))))`

func TestAPuzzleNeedsLookahead(t *testing.T) {
	ends := func(n int) string {
		return fmt.Sprintf("(:objects%s) (:init%s) (:goal (and (lit l0) (lit l%d)%s))",
			each(n+2, "l#"), each(n+1, "(next l# l@)"), n+1, each(n, "(not (lit l@))"))
	}
	r := synthesize(t, sized(toggling, ends, 3, 4, 5), bfgp.Options{Method: bfgp.Compose}, bfgp.Exhausted)
	if d := r.Diagnosis; d == nil || d.Cause != bfgp.Lookahead || d.PlanLength < 4 || !strings.Contains(d.Detail, "(lit l") {
		t.Errorf("%+v", d)
	}
}

func TestAProgramThatGetsNowhereIsFutile(t *testing.T) {
	tasks := sized(upgrading, replicas, 2)
	for text, futile := range map[string]bool{"find r where serving(r)\nupgrade(r)\n": true, "find r where serving(r)\ndrain(r)\nupgrade(r)\nrestore(r)\n": false} {
		if r := synthesize(t, tasks, bfgp.Options{Start: begun(tasks, text)}, bfgp.Exhausted); r.Futile != futile {
			t.Errorf("futile is %v for\n%s", r.Futile, text)
		}
	}
}
