package random

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// CrowdDomain has sweepers that stand in each other's way, and that wall up what they have swept.
const CrowdDomain = `(define (domain crowd) (:types sweeper cell)
(:predicates (at ?s - sweeper ?c - cell) (next ?a ?b - cell) (clear ?c - cell) (dirty ?c - cell) (rested ?s - sweeper))
(:action go :parameters (?s - sweeper ?a ?b - cell) :precondition (and (at ?s ?a) (next ?a ?b) (clear ?b))
  :effect (and (not (at ?s ?a)) (at ?s ?b) (clear ?a) (not (clear ?b))))
(:action sweep :parameters (?s - sweeper ?a ?b - cell) :effect (and (not (dirty ?b)) (not (rested ?s))))
(:action wall :parameters (?c - cell) :effect (not (clear ?c))))`

// CrowdProgram sends the nearest sweeper: first one that is rested, then to given cells and beside them, then any.
// At the end it walls up the cells in many passes, each of which leaves most for later.
const CrowdProgram = `
while some s, a, b where rested(s) and dirty(b) and next(a, b) minimizing distance at(s, a):
    travel at(s) to a
    sweep(s, a, b)
for b where dirty(b) and not clear(b):
    find s in sweeper minimizing distance at(s, b)
    sweep(s, b, b)
for b where dirty(b) and (some c where next(b, c) and not clear(c)):
    find a, s where next(a, b) minimizing distance at(s, a)
    travel at(s) to a
    sweep(s, a, b)
while some b, a, s where dirty(b) and next(a, b) minimizing distance at(s, a):
    travel at(s) to a
    sweep(s, a, b)
    wall(b)
repeat:
    for a, b where next(a, b) and no c where next(b, c) and c > b and clear(c): make not clear(b)
until no a, b where next(a, b) and clear(b)
to make not clear(b): wall(b)`

// CrowdProblem is a square of cells with some doors that open one way only, and with sweepers of whom the first is nowhere.
func CrowdProblem(r *rand.Rand, side, sweepers int) string {
	var objects, facts strings.Builder
	for i, cell := range r.Perm(side * side) {
		fmt.Fprintf(&objects, "c%d - cell ", cell)
		if i < sweepers {
			fmt.Fprintf(&objects, "s%d - sweeper ", i)
		}
		if i > 0 && i < sweepers {
			fmt.Fprintf(&facts, "(at s%[1]d c%[2]d) (rested s%[1]d) ", i, cell)
		} else if r.IntN(20) > 0 {
			fmt.Fprintf(&facts, "(clear c%d) ", cell)
		}
		if r.IntN(2) == 0 && cell < side*side/2 {
			fmt.Fprintf(&facts, "(dirty c%d) ", cell)
		}
		for _, other := range [...]int{cell - side, cell - 1, cell + 1, cell + side} {
			if other >= 0 && other < side*side && r.IntN(10) > 0 {
				fmt.Fprintf(&facts, "(next c%d c%d) ", cell, other)
			}
		}
	}
	return fmt.Sprintf("(define (problem p) (:domain crowd) (:objects %s) (:init %s) (:goal (and)))", &objects, &facts)
}
