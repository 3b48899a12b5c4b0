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

// sliding moves a tile into the one free cell.
const sliding = `(:predicates (at ?tile ?cell) (free ?cell) (beside ?a ?b))
  (:action slide :parameters (?tile ?from ?to) :precondition (and (at ?tile ?from) (free ?to) (or (beside ?from ?to) (beside ?to ?from)))
    :effect (and (at ?tile ?to) (free ?from) (not (at ?tile ?from)) (not (free ?to))))`

// board has two rows of three cells, which hold these tiles, with 0 for none. They are to be put in order.
func board(tiles string) string {
	start := ""
	for i, tile := range tiles {
		if tile == '0' {
			start += fmt.Sprintf("(free c%d)", i)
		} else {
			start += fmt.Sprintf("(at t%c c%d)", tile, i)
		}
	}
	const rows, columns = "(beside c0 c1) (beside c1 c2) (beside c3 c4) (beside c4 c5)", "(beside c0 c3) (beside c1 c4) (beside c2 c5)"
	return fmt.Sprintf("(:objects%s%s) (:init %s %s %s) (:goal (and%s))", each(6, "c#"), each(5, "t@"), rows, columns, start, each(5, "(at t@ c#)"))
}

func TestAPuzzleNeedsLookahead(t *testing.T) {
	r := synthesize(t, written(sliding, board("450123"), board("321540")), bfgp.Options{Method: bfgp.Compose}, bfgp.Exhausted)
	if d := r.Diagnosis; d == nil || d.Cause != bfgp.Lookahead || d.PlanLength < 10 || !strings.Contains(d.Detail, "(at t") {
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
