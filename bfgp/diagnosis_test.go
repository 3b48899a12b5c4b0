package bfgp_test

import (
	"fmt"
	"math/rand/v2"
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

// toggling flips a lamp together with those wired to it.
const toggling = `(:predicates (lit ?x) (wired ?x ?y))
  (:action press :parameters (?x)
    :effect (forall (?y) (and (when (and (wired ?x ?y) (lit ?y)) (not (lit ?y))) (when (and (wired ?x ?y) (not (lit ?y))) (lit ?y)))))`

// panel is wired at random, and is to be lit as some presses leave it: a system of equations.
func panel(seed uint64) string {
	const lamps = 8
	random := rand.New(rand.NewPCG(seed, 0))
	var wires, goal string
	var lit [lamps]bool
	for x := range lamps {
		pressed := random.IntN(2) == 0
		for _, y := range random.Perm(lamps)[:3] {
			wires += fmt.Sprintf("(wired l%d l%d)", x, y)
			lit[y] = lit[y] != pressed
		}
	}
	for y, on := range lit {
		if on {
			goal += fmt.Sprintf("(lit l%d)", y)
		} else {
			goal += fmt.Sprintf("(not (lit l%d))", y)
		}
	}
	return fmt.Sprintf("(:objects%s) (:init %s) (:goal (and %s))", each(lamps, "l#"), wires, goal)
}

func TestAPuzzleNeedsLookahead(t *testing.T) {
	r := synthesize(t, written(toggling, panel(1), panel(2), panel(3), panel(4)), bfgp.Options{Method: bfgp.Compose}, bfgp.Exhausted)
	if d := r.Diagnosis; d == nil || d.Cause != bfgp.Lookahead || d.PlanLength < 2 || !strings.Contains(d.Detail, "(lit l") {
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
