package bfgp_test

import (
	"strings"
	"testing"

	"bfgp/bfgp"
)

func TestDerivedAtomsAreComposed(t *testing.T) {
	const house = `(:types room lamp) (:predicates (in ?l - lamp ?r - room) (on ?l - lamp) (lit ?r - room) (bright ?r - room) (swept ?r - room))
	  (:derived (lit ?r - room) (exists (?l - lamp) (and (in ?l ?r) (on ?l))))
	  (:derived (bright ?r - room) (forall (?l - lamp) (imply (in ?l ?r) (on ?l))))
	  (:action light :parameters (?l - lamp) :precondition (not (on ?l)) :effect (on ?l))
	  (:action douse :parameters (?l - lamp) :precondition (on ?l) :effect (not (on ?l)))
	  (:action sweep :parameters (?r - room) :precondition (lit ?r) :effect (swept ?r))`
	for _, c := range []struct{ init, goal string }{
		{"", "(swept r#) (not (lit s#))"},
		{"", "(lit r#) (not (lit s#))"},
		{"", "(bright r#) (not (lit s#))"},
		{"(on a#) (on b#) (on c#)", "(not (lit r#)) (lit s#)"},
	} {
		problem := func(n int) string {
			return "(:objects" + each(n, "r# s# - room a# b# c# - lamp") + ") (:init" +
				each(n, "(in a# r#) (in b# r#) (in c# s#)"+c.init) + ") (:goal (and" + each(n, c.goal) + "))"
		}
		r := synthesize(t, sized(house, problem, 1, 2, 3, 4, 5), bfgp.Options{Method: bfgp.Compose}, bfgp.Solved)
		if !strings.Contains(r.Tree.String(), "in(") {
			t.Errorf("it does not look for the room's own lamps:\n%v", r.Tree)
		}
		mustSolve(t, r.Program, sized(house, problem, 30).Problems)
	}
}

func TestTheLineSearchTestsAFixedDerivedAtom(t *testing.T) {
	const domain = `(:predicates (p ?x) (root ?x) (link ?x ?y) (fed ?x))
	  (:derived (fed ?x) (or (root ?x) (exists (?y) (and (link ?y ?x) (fed ?y)))))` + mark
	problem := func(n int) string {
		return "(:objects" + each(n+1, "b#") + each(n+1, "a#") + " z) (:init (root a0)" + each(n, "(link a# a@) (link b# b@)") +
			") (:goal (and (not (p z))" + each(n+1, "(p a#) (not (p b#))") + "))"
	}
	r := synthesize(t, sized(domain, problem, 1, 2, 3, 4), bfgp.Options{Method: bfgp.Search, GoalBlind: true}, bfgp.Solved)
	if !strings.Contains(r.Program.String(), "fed") {
		t.Errorf("got\n%v", r.Program)
	}
}
