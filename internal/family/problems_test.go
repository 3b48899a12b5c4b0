package family

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"bfgp/domains"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

// stacking is untyped, and its goals are whole arrangements.
const stacking = `(define (domain stacking) (:predicates (on ?x ?y) (down ?x) (top ?x) (held ?x) (idle))
  (:action lift :parameters (?x) :precondition (and (down ?x) (top ?x) (idle))
    :effect (and (held ?x) (not (down ?x)) (not (top ?x)) (not (idle))))
  (:action lower :parameters (?x) :precondition (held ?x) :effect (and (down ?x) (top ?x) (idle) (not (held ?x))))
  (:action take :parameters (?x ?y) :precondition (and (on ?x ?y) (top ?x) (idle))
    :effect (and (held ?x) (top ?y) (not (on ?x ?y)) (not (top ?x)) (not (idle))))
  (:action put :parameters (?x ?y) :precondition (and (held ?x) (top ?y))
    :effect (and (on ?x ?y) (top ?x) (idle) (not (held ?x)) (not (top ?y)))))`

// reversal asks for a pile of n to be turned over.
func reversal(n int) string {
	var objects, start, goal string
	for i := range n {
		objects += fmt.Sprint(" b", i)
		if i > 0 {
			start, goal = start+fmt.Sprintf("(on b%d b%d)", i, i-1), goal+fmt.Sprintf("(on b%d b%d)", i-1, i)
		}
	}
	return fmt.Sprintf(`(define (problem p) (:domain stacking) (:objects%s) (:init (idle) (down b0) (top b%d) %s)
	  (:goal (and (down b%[2]d) (top b0) %[4]s)))`, objects, n-1, start, goal)
}

// haulage has predicates for types, a scale, numbers on edges and a universal goal.
const haulage = `(define (domain haulage) (:requirements :adl :action-costs)
  (:predicates (cart ?c) (sack ?s) (yard ?y) (mill ?y) (load ?n) (lane ?a ?b) (more ?m ?n) (at ?x ?y) (in ?s ?c) (holds ?c ?n) (ground ?s))
  (:functions (length ?a ?b) (total-cost))
  (:action pull :parameters (?c ?a ?b) :precondition (and (cart ?c) (at ?c ?a) (lane ?a ?b))
    :effect (and (at ?c ?b) (not (at ?c ?a)) (increase (total-cost) (length ?a ?b))))
  (:action load :parameters (?s ?c ?y ?m ?n) :precondition (and (sack ?s) (cart ?c) (at ?s ?y) (at ?c ?y) (holds ?c ?m) (more ?m ?n))
    :effect (and (in ?s ?c) (holds ?c ?n) (not (at ?s ?y)) (not (holds ?c ?m))))
  (:action unload :parameters (?s ?c ?y ?m ?n) :precondition (and (in ?s ?c) (at ?c ?y) (holds ?c ?n) (more ?m ?n))
    :effect (and (at ?s ?y) (holds ?c ?m) (not (in ?s ?c)) (not (holds ?c ?n))))
  (:action grind :parameters (?s ?y) :precondition (and (sack ?s) (at ?s ?y) (mill ?y)) :effect (ground ?s)))`

// village has n yards in a row, a mill in every fourth and a sack in each.
func village(n int) string {
	var objects, start string
	for i := range n {
		objects += fmt.Sprintf(" y%d s%[1]d", i)
		start += fmt.Sprintf("(yard y%d) (sack s%[1]d) (at s%[1]d y%d)", i, i*i%n)
		if i%4 == 2 {
			start += fmt.Sprintf("(mill y%d)", i)
		}
		if i > 0 {
			start += fmt.Sprintf("(lane y%d y%d) (lane y%[2]d y%[1]d) (= (length y%[1]d y%[2]d) %d) (= (length y%[2]d y%[1]d) %[3]d)", i-1, i, 1+i%3)
		}
	}
	return `(define (problem p) (:domain haulage) (:objects c n0 n1 n2` + objects + `)
	  (:init (cart c) (at c y0) (load n0) (load n1) (load n2) (more n0 n1) (more n1 n2) (holds c n0) (= (total-cost) 0)` + start + `)
	  (:goal (forall (?s) (imply (sack ?s) (ground ?s)))) (:metric minimize (total-cost)))`
}

// mowing is a grid with a predicate for each way, whose first row is a path and not to be mown.
const mowing = `(define (domain mowing) (:requirements :typing) (:types cell)
  (:predicates (north ?a ?b - cell) (east ?a ?b - cell) (at ?a - cell) (mown ?a - cell))
  (:action go :parameters (?a ?b - cell) :precondition (and (at ?a) (or (north ?a ?b) (north ?b ?a) (east ?a ?b) (east ?b ?a)))
    :effect (and (at ?b) (not (at ?a))))
  (:action mow :parameters (?a ?b - cell) :precondition (and (at ?a) (north ?a ?b)) :effect (mown ?b)))`

func lawn(n int) string {
	var objects, start, goal string
	for row := range n {
		for column := range n + 1 {
			cell := fmt.Sprintf("c%d-%d", row, column)
			objects += " " + cell
			if row > 0 {
				start, goal = start+fmt.Sprintf("(north c%d-%d %s)", row-1, column, cell), goal+"(mown "+cell+")"
			}
			if column > 0 {
				start += fmt.Sprintf("(east c%d-%d %s)", row, column-1, cell)
			}
		}
	}
	return "(define (problem p) (:domain mowing) (:objects" + objects + " - cell) (:init (at c0-0)" + start + ") (:goal (and " + goal + ")))"
}

// examplesOf returns problems of one of the domains above, or of a built-in one.
func examplesOf(name string, sizes ...int) (examples []*pointers.Instance) {
	if b, ok := domains.Find(name); ok {
		return testkit.Must(testkit.Must(b.Tasks(sizes, 1)).LoadAll(context.Background()))
	}
	own := map[string]struct {
		domain  string
		problem func(int) string
	}{"stacking": {stacking, reversal}, "haulage": {haulage, village}, "mowing": {mowing, lawn}}[name]
	d := testkit.Must(translator.ParseDomain(name, own.domain))
	for _, n := range sizes {
		examples = append(examples, testkit.Must(translator.ParseProblem(d, name, own.problem(n))))
	}
	return examples
}

func familyOf(name string, sizes ...int) *Family {
	return testkit.Must(Infer(examplesOf(name, sizes...)))
}

// atoms returns the initial atoms of a function, or the goal's.
func atoms(t *testing.T, in *pointers.Instance, all []pointers.Facts, name string) (rows [][]id) {
	t.Helper()
	f, ok := in.Domain.FunctionNames().Find(name)
	if !ok {
		t.Fatalf("there is no %s in %s", name, strings.Join(in.Domain.FunctionNames(), " "))
	}
	for i := range all[f].Len {
		args, _ := all[f].Row(i)
		rows = append(rows, args)
	}
	return rows
}
