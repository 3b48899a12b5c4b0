package task_test

import (
	"fmt"

	"bfgp/internal/planning/state"
	"bfgp/internal/task"
	"bfgp/pointers"
	"bfgp/translator"
)

func Example() {
	d, _ := translator.ParseDomain("domain", `(define (domain d) (:types car city) (:constants home - city)
	  (:predicates (road ?a ?b - city ?c - car) (At-Car ?c - car ?x - city) (sunny)) (:functions (fuel ?c - car)))`)
	in, _ := translator.ParseProblem(d, "problem", `(define (problem p) (:domain d) (:objects away - city red blue - car)
	  (:init (road home away blue) (road away away red) (road home away red) (at-car red home) (sunny) (= (fuel red) 7))
	  (:goal (and (at-car red away) (not (sunny)) (= (fuel red) 7))))`)
	s := state.New(in)
	t := task.New(s)
	at, home, red := t.Predicate("at_car"), t.Constant("home"), t.Objects("car")[0]
	where := at.By(0)
	fmt.Println(t.NumObjects(), at.Holds(red, home), at.Holds(home, red), at.Holds(red, -1), where.First(red), where.First(red+1))
	fmt.Println(t.Predicate("road").By(1).Of(1), t.Goal("at-car").Tuples(), t.NegatedGoal("sunny").Holds(), t.UnmetGoals())
	fmt.Println(t.Function("fuel").Wanted(red))

	s.Set(1, []int{red, 1}, true) // the views follow the state
	fmt.Println(at.All(), where.Of(red), t.Function("fuel").Value(red), t.UnmetGoals())
	// Output:
	// 4 true false false 0 -1
	// [0 2 0 3 1 2] [[2 1]] true 2
	// 7 true
	// [2 0 2 1] [0 1] 7 1
}

func Example_fractionsAndConditions() {
	d, _ := translator.ParseDomain("domain", `(define (domain d) (:predicates (Open ?t) (low ?t)) (:functions (level ?t))
	  (:derived (low ?t) (< (level ?t) 2)) (:action fill :parameters (?t) :effect (increase (level ?t) 0.5)))`)
	in, _ := translator.ParseProblem(d, "problem", `(define (problem p) (:domain d) (:objects a b c)
	  (:init (= (level a) 1.75) (= (level b) 1))
	  (:goal (and (= (level b) 2.5) (>= (level a) (+ (level b) 1)) (exists (?t) (open ?t)))))`)
	s := state.New(in)
	t := task.New(s)
	level, low, conditions := t.Function("level"), t.Predicate("low"), t.Conditions()
	fmt.Println(level.Value(0), level.Float(0), level.Defined(2), low.All())
	fmt.Println(level.WantedFloat(1))

	left, right := conditions[0].Sides()
	fmt.Println(conditions[0].Operator(), conditions[0].Holds(), left.Float(), right.Operator(), right.Float())
	fmt.Println(left.Function())
	fmt.Println(conditions[1].Operator(), len(conditions[1].Parts()))
	fmt.Println(conditions[1].Parts()[1].Atom())

	s.Apply(s.Bind(pointers.Action{Args: []pointers.ObjectID{0}}))
	fmt.Println(conditions[0].Holds(), left.Float(), low.All())
	// Output:
	// 1 1.75 false [0 1]
	// 2.5 true
	// >= false 1.75 + 2
	// level [0]
	// or 3
	// open [1]
	// true 2.25 [1]
}
