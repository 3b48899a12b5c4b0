// Package towers is the Towers of Hanoi, for tests of programs that need recursion.
package towers

import (
	"fmt"
	"strings"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

const domain = `(define (domain towers) (:requirements :adl) (:types disc peg)
  (:predicates (on ?d - disc ?p - peg) (smaller ?d ?e - disc) (follows ?d ?e - disc) (largest ?d - disc) (spare ?p - peg))
  (:action move :parameters (?d - disc ?from ?to - peg)
    :precondition (and (on ?d ?from) (forall (?e - disc) (imply (smaller ?e ?d) (and (not (on ?e ?from)) (not (on ?e ?to))))))
    :effect (and (not (on ?d ?from)) (on ?d ?to))))`

// Program solves the Problems.
const Program = `find d, a, b, c where largest(d) and on(d, a) and goal on(d, b) and spare(c)
shift(d, a, b, c)

to shift(d, a, b, c):
    if some e where follows(e, d):
        shift(e, a, c, b)
    move(d, a, b)
    if some e where follows(e, d):
        shift(e, c, b, a)
`

// Problems returns one problem for each number of discs, all of one domain.
func Problems(sizes ...int) (problems []*pointers.Instance) {
	d := testkit.Must(translator.ParseDomain("towers", domain))
	for _, n := range sizes {
		var discs, init, goal strings.Builder
		for i := range n {
			fmt.Fprintf(&discs, " d%d", i)
			fmt.Fprintf(&init, " (on d%d left)", i)
			fmt.Fprintf(&goal, " (on d%d right)", i)
			for j := range i {
				fmt.Fprintf(&init, " (smaller d%d d%d)", i, j)
			}
			if i > 0 {
				fmt.Fprintf(&init, " (follows d%d d%d)", i, i-1)
			}
		}
		text := fmt.Sprintf(`(define (problem p) (:domain towers) (:objects%s - disc left middle right - peg)
		  (:init (largest d0) (spare middle)%s) (:goal (and%s)))`, &discs, &init, &goal)
		problems = append(problems, testkit.Must(translator.ParseProblem(d, fmt.Sprint("towers-", n), text)))
	}
	return problems
}
