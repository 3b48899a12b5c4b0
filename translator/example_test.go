package translator_test

import (
	"context"
	"fmt"
	"log"

	"bfgp/pointers"
	"bfgp/translator"
)

const lamps = `(define (domain lamps)
  (:predicates (lit ?l))
  (:action light :parameters (?l) :precondition (not (lit ?l)) :effect (lit ?l)))`

func hall() *pointers.Instance {
	d, err := translator.ParseDomain("lamps.pddl", lamps)
	if err != nil {
		log.Fatal(err)
	}
	in, err := translator.ParseProblem(d, "hall.pddl",
		`(define (problem hall) (:domain lamps) (:objects Left Right) (:init (lit left)) (:goal (lit right)))`)
	if err != nil {
		log.Fatal(err)
	}
	return in
}

func ExampleParseDomain() {
	_, err := translator.ParseDomain("lamps.pddl", `(define (domain lamps)
  (:predicates (lit ?l))
  (:action light :parameters (?l) :effect (lid ?l)))`)
	fmt.Println(err)
	// Output: lamps.pddl:3:44: unknown predicate "lid"; did you mean "lit"?
}

func ExampleParseProblem() {
	in, err := translator.ParseProblem(hall().Domain, "attic.pddl",
		`(define (problem attic) (:domain lamps) (:objects a b c) (:goal (lit c)))`)
	fmt.Println(in.Name, in.Size(), err)
	// Output: attic 3 <nil>
}

func ExampleParsePlan() {
	in := hall()
	plan, err := translator.ParsePlan(in, "hall.plan", "0.001: (LIGHT RIGHT) [1]")
	fmt.Println(translator.FormatAction(in, plan[0]), err)
	// Output: (light Right) <nil>
}

func ExampleOpen() {
	tasks, err := translator.Open("testdata/post.pddl", "testdata/post-1.pddl")
	if err != nil {
		log.Fatal(err)
	}
	instances, err := tasks.LoadAll(context.Background())
	fmt.Println(tasks.Domain.Name, tasks.Problems[0].Relative, instances[0].Name, err)
	// Output: post post-1.pddl two-towns <nil>
}
