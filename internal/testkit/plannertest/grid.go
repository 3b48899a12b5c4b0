package plannertest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// GridBody is the inside of a domain with decimals and with rules of every kind:
// static, recursive, negated, universal, and one that reads a number which may be undefined.
const GridBody = `(:types node)
 (:predicates (wire ?a ?b - node) (source ?a - node) (on ?a - node) (sealed ?a - node)
  (linked ?a ?b - node) (live ?a - node) (dark ?a - node) (safe ?a - node) (full ?a - node))
 (:functions (charge ?a - node) (spent))
 (:derived (linked ?a ?b - node) (or (wire ?a ?b) (wire ?b ?a)))
 (:derived (live ?a - node) (and (on ?a) (or (source ?a) (exists (?b - node) (and (linked ?a ?b) (live ?b))))))
 (:derived (dark ?a - node) (not (live ?a)))
 (:derived (safe ?a - node) (forall (?b - node) (imply (wire ?a ?b) (dark ?b))))
 (:derived (full ?a - node) (or (>= (charge ?a) 0.3) (sealed ?a)))
 (:action connect :parameters (?a - node) :precondition (and (not (on ?a)) (not (sealed ?a))) :effect (and (on ?a) (increase (spent) 0.5)))
 (:action cut :parameters (?a - node) :precondition (and (on ?a) (full ?a)) :effect (and (not (on ?a)) (increase (spent) 1.25)))
 (:action fill :parameters (?a - node) :precondition (and (live ?a) (not (full ?a))) :effect (increase (charge ?a) (/ 1 6)))
 (:action seal :parameters (?a - node) :precondition (and (safe ?a) (not (live ?a))) :effect (and (sealed ?a) (increase (spent) 2)))`

// Grid is that domain.
const Grid = "(define (domain grid) " + GridBody + ")"

// GridProblem is a small random problem of Grid. The extra text follows its objects.
func GridProblem(seed int, extra string) string {
	rng := rand.New(rand.NewPCG(uint64(seed), 1))
	node := func() string { return string(rune('a' + rng.IntN(3))) }
	init := fmt.Sprintf("(wire %s %s) (wire %s %s) (source %s) (on %s) (on %s) (= (charge a) 0) (= (charge b) 0.2) (= (spent) 0)",
		node(), node(), node(), node(), node(), node(), node())
	literals := []string{"(live %s)", "(not (live %s))", "(dark %s)", "(safe %s)", "(not (safe %s))", "(full %s)", "(sealed %s)", "(not (on %s))"}
	var goal strings.Builder
	for range 1 + rng.IntN(3) {
		fmt.Fprintf(&goal, literals[rng.IntN(len(literals))], node())
	}
	return fmt.Sprintf("(define (problem p) (:domain grid) (:objects a b c - node) %s (:init %s) (:goal (and %s)))", extra, init, &goal)
}
