package moves_test

import (
	"fmt"
	"testing"

	"bfgp/internal/planning/moves"
	"bfgp/internal/testkit"
	"bfgp/translator"
)

func TestStepsAreReadFromTheSchemas(t *testing.T) {
	const (
		drive = `(:action drive :parameters (?t - truck ?a ?b - place) :precondition (and (at ?t ?a) (>= (fuel ?t) 2))
			:effect (and (not (at ?t ?a)) (at ?t ?b) (decrease (fuel ?t) 2) (increase (miles) 1)))`
		burn = `(:action burn :parameters (?t - truck ?a ?b - place ?k ?l - level) :precondition (and (at ?t ?a) (tank ?t ?k) (next ?l ?k))
			:effect (and (not (at ?t ?a)) (at ?t ?b) (not (tank ?t ?k)) (tank ?t ?l)))`
	)
	roll := func(mover string) string {
		return "(:action roll :parameters (?x - " + mover + " ?a ?b - place) :precondition (at ?x ?a) :effect (and (not (at ?x ?a)) (at ?x ?b)))"
	}
	fill := func(condition, effect string) string {
		return fmt.Sprintf("(:action fill :parameters (?t ?u - truck ?k ?l - level) :precondition (and %s) :effect (and %s))", condition, effect)
	}
	const full = "(assign (fuel ?t) (size ?t))"
	for name, c := range map[string]struct {
		actions, want string
		dominance     bool
	}{
		"a refill may add to a tally":         {drive + fill("", full+"(increase (miles) 1)"), "[drive fill]", true},
		"a top-up keeps dominance":            {drive + fill("(< (fuel ?t) (size ?t))", full), "[drive fill]", true},
		"a threshold loses it":                {drive + fill("(<= (fuel ?t) 80)", "(increase (fuel ?t) 20)"), "[drive fill]", false},
		"a refill spends nothing else":        {drive + fill("(> (cash) 0)", full+"(decrease (cash) 1)"), "[drive]", true},
		"nor changes an atom":                 {drive + fill("", full+"(dirty ?t)"), "[drive]", true},
		"nor another mover's fuel":            {drive + fill("", full+"(decrease (fuel ?u) 1)"), "[drive]", true},
		"to use fuel up is no refill":         {drive + fill("", "(decrease (fuel ?t) 1)"), "[drive]", true},
		"a level is a resource":               {burn + fill("(tank ?t ?k) (next ?k ?l)", "(not (tank ?t ?k)) (tank ?t ?l)"), "[burn fill]", false},
		"a mover keeps to its simple moves":   {drive + roll("truck") + fill("", full), "[roll]", false},
		"another mover's simple moves do not": {drive + roll("ball"), "[drive roll]", true},
	} {
		d := testkit.Must(translator.ParseDomain("", `(define (domain d) (:types truck ball - thing place level)
			(:predicates (at ?x - thing ?p - place) (tank ?t - truck ?l - level) (next ?k ?l - level) (dirty ?t - truck))
			(:functions (fuel ?t - truck) (size ?t - truck) (miles) (cash))`+c.actions+")"))
		var steps []string
		for _, id := range moves.Schemas(d, 0) {
			steps = append(steps, d.Schemas[id].Name)
		}
		if gauges := moves.Of(d, 0).Gauges; fmt.Sprint(steps) != c.want || (gauges != nil) != c.dominance {
			t.Errorf("%s: steps %v, gauges %v", name, steps, gauges)
		}
	}
}
