package random

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

func oneOf(r *rand.Rand, from ...string) string { return from[r.IntN(len(from))] }

// Fuelled draws a domain in which each of the predicates at0, at1, … has two moves and two
// refills, of a number or a level. All four take a mover and two places, then any levels.
func Fuelled(r *rand.Rand, predicates int) string {
	var declared, numbers, actions strings.Builder
	for i := range predicates {
		fmt.Fprintf(&declared, "(at%d ?m - mover ?p - place) (tank%[1]d ?m - mover ?l - level) ", i)
		fmt.Fprintf(&numbers, "(fuel%d ?m - mover) ", i)
		names := strings.NewReplacer("AT", fmt.Sprint("at", i), "FUEL", fmt.Sprint("fuel", i), "TANK", fmt.Sprint("tank", i))
		uses, refills := resource(r)
		for j := range 2 {
			use := uses[j*r.IntN(len(uses))]
			condition := oneOf(r, "", "", "", "(lit ?b)", "(not (AT ?m ?b))", "(< (toll ?a) 3)")
			effect := oneOf(r, "", "", "", "(lit ?a)", "(not (lit ?b))")
			cost := oneOf(r, "", "(increase (total-cost) (toll ?b))", "(increase (total-cost) (length ?a ?b))", "(increase (miles ?m) (length ?a ?b))",
				"(increase (miles ?m) (/ (toll ?a) 3))", "(decrease (miles ?m) 1)", "(when (lit ?b) (increase (total-cost) 2))")
			actions.WriteString(names.Replace(fmt.Sprintf("(:action go%d-%d :parameters (?m - mover ?a ?b - place %s)\n :precondition (and (AT ?m ?a) (road%[2]d ?a ?b) %[4]s %s)\n"+
				" :effect (and (not (AT ?m ?a)) (AT ?m ?b) %s %s %s))\n", i, j, use.levels, use.condition, condition, use.effect, effect, cost)))
		}
		for j := range 2 * min(len(refills), 1) {
			refill := refills[r.IntN(len(refills))]
			where := oneOf(r, "(AT ?m ?a) (dock ?a)", "(AT ?m ?a) (dock ?a)", "(AT ?m ?a) (dock ?a) (lit ?a)", "(AT ?m hub) (= ?a hub)", "(= ?a hub) (lit hub) (dock hub)")
			cost := oneOf(r, "", "(increase (total-cost) 1)", "(increase (miles ?m) (toll ?a))")
			actions.WriteString(names.Replace(fmt.Sprintf("(:action fill%d-%d :parameters (?m - mover ?a ?b - place %s)\n :precondition (and (= ?a ?b) %s %s) :effect (and %s %s))\n",
				i, j, refill.levels, where, refill.condition, refill.effect, cost)))
		}
	}
	return fmt.Sprintf(`(define (domain fuelled) (:types mover place level) (:constants hub - place)
(:predicates %s(lit ?p - place) (dock ?p - place) (road0 ?a ?b - place) (road1 ?a ?b - place) (next ?k ?l - level))
(:functions %s(toll ?p - place) (length ?a ?b - place) (size ?m - mover) (miles ?m - mover) (total-cost))
%s)`, &declared, &numbers, &actions)
}

// part is what a resource adds to an action.
type part struct{ levels, condition, effect string }

// resource draws the ways in which moves use one, of which the first tests and changes it, and its refills.
func resource(r *rand.Rand) (uses, refills []part) {
	const step = "(not (TANK ?m ?k)) (TANK ?m ?l)"
	switch r.IntN(6) {
	case 0:
		return []part{{"", "(> (size ?m) 0)", ""}}, nil
	case 1:
		return []part{{"?k ?l - level", "(TANK ?m ?k) (next ?l ?k)", step}}, []part{{"?k ?l - level", "(TANK ?m ?k) (next ?k ?l)", step}}
	case 2:
		return []part{{"", "(<= (+ (FUEL ?m) (length ?a ?b)) (size ?m))", "(increase (FUEL ?m) (length ?a ?b))"}},
			[]part{{"", "", "(assign (FUEL ?m) 0)"}, {"", "(> (FUEL ?m) 1)", "(assign (FUEL ?m) 1)"}, {"", "(>= (FUEL ?m) 2)", "(decrease (FUEL ?m) 2)"}}
	}
	uses = []part{
		{"", "(>= (FUEL ?m) (length ?a ?b))", "(decrease (FUEL ?m) (length ?a ?b))"},
		{"", "(< 1 (FUEL ?m))", "(decrease (FUEL ?m) 2)"},
		{"", "(> (FUEL ?m) 0) (< (FUEL ?m) 3)", "(decrease (FUEL ?m) 1)"},
		{"", "(> (FUEL ?m) 0)", "(decrease (FUEL ?m) 1) (increase (total-cost) (FUEL ?m))"},
	}
	return uses, []part{
		{"", "", "(assign (FUEL ?m) (size ?m))"},
		{"", "(> (size ?m) (FUEL ?m))", "(assign (FUEL ?m) (size ?m))"},
		{"", "(<= (FUEL ?m) 2)", "(increase (FUEL ?m) 3)"},
	}
}

// FuelledMap draws a problem of such a domain, with any kind of metric. Some numbers are undefined.
func FuelledMap(r *rand.Rand, predicates int) string {
	places := []string{"hub", "p1", "p2", "p3", "p4", "p5"}
	var facts strings.Builder
	fact := func(percent int, format string, args ...any) {
		if r.IntN(100) < percent {
			fmt.Fprintf(&facts, format+" ", args...)
		}
	}
	for _, a := range places {
		fact(70, "(lit %s)", a)
		fact(50, "(dock %s)", a)
		fact(90, "(= (toll %s) %d)", a, r.IntN(4))
		for _, b := range places {
			fact(30, "(road0 %s %s)", a, b)
			fact(20, "(road1 %s %s)", a, b)
			fact(95, "(= (length %s %s) %s)", a, b, oneOf(r, "0", "1", "1", "1.5", "2", "4"))
		}
	}
	for _, mover := range []string{"m", "n"} {
		fact(100, "(= (size %s) %d) (= (miles %[1]s) 0)", mover, 3+r.IntN(3))
		for i := range predicates {
			fact(100, "(at%d %s %s) (tank%[1]d %[2]s l%[4]d)", i, mover, oneOf(r, places...), r.IntN(3))
			fact(90, "(= (fuel%d %s) %d)", i, mover, r.IntN(5))
		}
	}
	metric := oneOf(r, "", "", "minimize (total-time)", "minimize (+ (miles m) (total-cost) (miles n))", "minimize (+ (* 2 (total-time)) (* (miles m) (size n) 3))",
		"maximize (- (miles n) (/ (total-cost) 7))", "maximize (- (miles m))", "minimize (* (miles m) (total-cost))")
	if metric != "" {
		metric = "(:metric " + metric + ")"
	}
	return fmt.Sprintf("(define (problem map) (:objects m n - mover p1 p2 p3 p4 p5 - place l0 l1 l2 - level)\n"+
		"(:init (= (total-cost) 0) (next l0 l1) (next l1 l2) %s) (:goal (and)) %s)", &facts, metric)
}
