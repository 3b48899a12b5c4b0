package checker

import (
	"errors"
	"fmt"
	"testing"
)

const workshop = `(define (domain workshop) (:requirements :adl :fluents :action-costs)
(:types part tool - thing)
(:predicates (dirty ?x - thing) (done ?p - part) (lit))
(:functions (charge ?t - tool) (price ?p - part) (total-cost))
(:action wash :parameters () :effect (forall (?x - thing) (when (dirty ?x) (not (dirty ?x)))))
(:action drill :parameters (?p - part ?t - tool)
  :precondition (and (forall (?x - thing) (not (dirty ?x))) (or (lit) (done ?p)) (> (charge ?t) 1))
  :effect (and (done ?p) (decrease (charge ?t) 1) (decrease (charge ?t) 1) (increase (total-cost) (price ?p))))
(:action flick :parameters () :effect (and (lit) (not (lit))))
(:action boost :parameters (?t - tool) :effect (scale-up (charge ?t) 4000000000)))`

const workshopProblem = `(define (problem small) (:domain workshop)
(:objects gear axle odd - part bit spare - tool)
(:init (dirty bit) (= (charge bit) 5) (= (price gear) 7) (= (price axle) 30) (= (total-cost) 0))
(:goal (and (done gear) (not (dirty bit)) (< (charge bit) 4))))`

func TestCheckPlan(t *testing.T) {
	in := parse(t, workshop, workshopProblem)
	const ready = "(wash) (flick) "
	for plan, want := range map[string]string{
		ready + "(drill gear bit)":                        "3 steps cost 7",
		ready + "(drill gear bit) (drill axle bit)":       "4 steps cost 37",
		"0: (WASH) [1]\n1.5: (flick) 2: (drill gear bit)": "3 steps cost 7",

		"":                 "the goal does not hold at the end: it needs (not (dirty bit)), (done gear), (< (charge bit) 4) [(charge bit) is 5]",
		"(drill gear bit)": "step 1 (drill gear bit): the precondition (not (dirty bit)) is false",

		"(wash) (drill gear bit)":    "step 2 (drill gear bit): the precondition (or (lit) (done gear)) is false",
		ready + "(drill bit bit)":    "step 3 (drill bit bit): bit has type tool, not part",
		ready + "(drill gear spare)": "step 3 (drill gear spare): the precondition (> (charge spare) 1) [(charge spare) is undefined] is false",
		ready + "(drill odd bit)":    "step 3 (drill odd bit): an effect reads (price odd), which is undefined",
		"(boost spare)":              "step 1 (boost spare): an effect reads (charge spare), which is undefined",
		"(boost bit) (boost bit)":    "step 2 (boost bit): a number overflows 64 bits",

		ready + "(drill gear bit) (drill gear bit) (drill gear bit)": "step 5 (drill gear bit): the precondition (> (charge bit) 1) [(charge bit) is 1] is false",

		"(wash) (flik)":           `step 2 (flik): unknown action "flik"; did you mean "flick"?`,
		"(drill gear bit) (flik)": "step 1 (drill gear bit): the precondition (not (dirty bit)) is false",
	} {
		length, cost, err := Text(t.Context(), in, "plan", plan)
		var got string
		if invalid, ok := errors.AsType[*PlanError](err); ok {
			got = invalid.Error()
		} else if err != nil {
			t.Fatal(err)
		} else {
			got = fmt.Sprint(length, " steps cost ", cost.RatString())
		}
		if got != want {
			t.Errorf("%q:\n got %s\nwant %s", plan, got, want)
		}
	}
}
