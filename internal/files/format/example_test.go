package format_test

import (
	"fmt"

	"bfgp/internal/files/format"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

func hall() *pointers.Instance {
	d := testkit.Must(translator.ParseDomain("lamps.pddl", `(define (domain lamps) (:predicates (lit ?l))
		(:action light :parameters (?l) :precondition (not (lit ?l)) :effect (lit ?l)))`))
	return testkit.Must(translator.ParseProblem(d, "hall.pddl", `(define (problem hall) (:domain lamps)
		(:objects Left Right) (:init (lit Left)) (:goal (lit Right)))`))
}

func ExampleFormula() {
	in := hall()
	light := in.Domain.Schemas[0]
	fmt.Println(format.Formula(in, light.Vars, light.Pre, nil))
	fmt.Println(format.Formula(in, light.Vars, light.Pre, []pointers.ObjectID{0}))
	// Output:
	// (not (lit ?l))
	// (not (lit Left))
}

func ExampleProblem() {
	fmt.Print(format.Problem(hall()))
	// Output:
	// (define (problem hall)
	//   (:domain lamps)
	//   (:objects
	//     Left Right)
	//   (:init
	//     (lit Left))
	//   (:goal (and
	//     (lit Right))))
}

func ExampleSchemas() {
	fmt.Print(format.Schemas(hall().Domain))
	// Output:
	// domain lamps
	//
	// pointers
	//   ptr_object_0
	//
	// functions
	//   lit(ptr_object_0): predicate
	//
	// action light(ptr_object_0)
	//   pre    (not (lit ptr_object_0))
	//   effect (lit ptr_object_0)
}
