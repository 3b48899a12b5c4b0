package random

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Moves draws a domain in which each of the predicates at0, at1, … has two moves,
// whose conditions, side effects and costs may interfere in any way.
func Moves(r *rand.Rand, predicates int) string {
	some := func(most int, from ...string) (text string) {
		for range r.IntN(most + 1) {
			text += " " + from[r.IntN(len(from))]
		}
		return text
	}
	var declared, actions strings.Builder
	for i := range predicates {
		fmt.Fprintf(&declared, "(at%d ?m - mover ?p - place) ", i)
		for j := range 2 {
			conditions := some(2, "(lit ?a)", "(lit ?b)", "(not (lit ?a))", "(not (lit ?b))", "(lit hub)", "(gate ?a ?b)", "(not (gate ?b ?a))", "(not (AT ?m ?b))")
			effects := some(2, "(lit ?a)", "(lit ?b)", "(not (lit ?a))", "(not (lit ?b))", "(gate ?b ?a)", "(not (gate ?a ?b))", "(gate ?a hub)")
			cost := some(1, "(increase (total-cost) (toll ?b))", "(increase (total-cost) (fare ?m ?a))", "(when (lit ?b) (increase (total-cost) (toll ?a)))")
			action := fmt.Sprintf("(:action go%d-%d :parameters (?m - mover ?a ?b - place)\n :precondition (and (AT ?m ?a) (road%[2]d ?a ?b)%s)\n :effect (and (not (AT ?m ?a)) (AT ?m ?b)%s%s))\n",
				i, j, conditions, effects, cost)
			actions.WriteString(strings.ReplaceAll(action, "AT", fmt.Sprint("at", i)))
		}
	}
	return fmt.Sprintf(`(define (domain moves) (:types mover place) (:constants hub - place)
(:predicates %s(lit ?p - place) (gate ?a ?b - place) (road0 ?a ?b - place) (road1 ?a ?b - place))
(:functions (toll ?p - place) (fare ?m - mover ?p - place) (total-cost))
%s)`, &declared, &actions)
}

// Map draws a problem of such a domain. Some costs are undefined, and some movers are in two places.
func Map(r *rand.Rand, predicates int) string {
	places := []string{"hub", "p1", "p2", "p3", "p4"}
	var facts strings.Builder
	fact := func(percent int, format string, args ...any) {
		if r.IntN(100) < percent {
			fmt.Fprintf(&facts, format+" ", args...)
		}
	}
	for _, a := range places {
		fact(50, "(lit %s)", a)
		fact(85, "(= (toll %s) 2)", a)
		fact(85, "(= (fare m %s) 3)", a)
		fact(85, "(= (fare n %s) 5)", a)
		for _, b := range places {
			fact(30, "(road0 %s %s)", a, b)
			fact(30, "(road1 %s %s)", a, b)
			fact(50, "(gate %s %s)", a, b)
		}
	}
	for i := range predicates {
		for _, mover := range []string{"m", "n"} {
			fact(100, "(at%d %s %s)", i, mover, places[r.IntN(len(places))])
			fact(15, "(at%d %s %s)", i, mover, places[r.IntN(len(places))])
		}
	}
	return fmt.Sprintf("(define (problem map) (:objects m n - mover p1 p2 p3 p4 - place) (:init %s) (:goal (and)))", &facts)
}
