package validate

import (
	"testing"

	"bfgp/ram/pseudo"
)

func TestOnlyAnEndlessRunIsARunaway(t *testing.T) {
	in := parse(t, `(define (domain tally) (:functions (total) (a) (b) (void))
	  (:action add :effect (increase (total) (a)))
	  (:action feed :effect (and (increase (a) 1) (increase (b) (a))))
	  (:action drain :precondition (< (total) 5) :effect (increase (total) 1))
	  (:action stall :effect (and (increase (total) (void)) (assign (b) 1))))`,
		`(define (problem p) (:domain tally) (:init (= (total) 0) (= (a) 0) (= (b) 0)) (:goal (and)))`)
	for lines, want := range map[string]bool{
		"drain(); feed(); goto(0,always)":                         true,
		"feed(); add(); test(void()); goto(0,!((zf=0)(cf=1)))":    true,
		"stall(); feed(); cmp(a(),0); goto(0,!((zf=0)(cf=1)))":    false,
		"add(); feed(); cmp(b(),900); goto(0,!((zf=0)(cf=1)))":    false, // b grows only as a does
		"drain(); test(can(drain())); goto(0,!((zf=1)(cf=0)))":    false,
		"stall(); test(b()); goto(0,!((zf=0)(cf=1))); add(); end": true,
	} {
		if got := newRunner(program(t, in.Domain, lines), Options{}).runsAway(t.Context(), in); got != want {
			t.Errorf("%s: runs away: %v", lines, got)
		}
	}
	if f := Explain(t.Context(), program(t, in.Domain, "feed(); goto(0,always)"), in, Options{}); f.Verdict != OutOfBudget || f.Steps > 2*suspectWork {
		t.Error(f)
	}
}

func TestANumberThatARuleOrAProcedureReadsSteers(t *testing.T) {
	in := parse(t, `(define (domain tally) (:predicates (enough)) (:functions (a) (b))
	  (:derived (enough) (> (a) 900))
	  (:action feed :effect (and (increase (a) 1) (increase (b) 1)))
	  (:action add :effect (increase (b) 1)))`,
		`(define (problem p) (:domain tally) (:init (= (a) 0) (= (b) 0)) (:goal (and)))`)
	for text, want := range map[string]bool{
		"while not enough(): feed()":                          false,
		"define twice(): b() * 2\nwhile twice() < 900: add()": false,
		"to more():\n  mark fed()\n  add()\nloop: more()":     true,
	} {
		p, _, err := pseudo.Load(in.Domain, "p", text)
		if err != nil {
			t.Fatal(err)
		}
		if got := newRunner(p, Options{}).runsAway(t.Context(), in); got != want {
			t.Errorf("%s: runs away: %v", text, got)
		}
	}
}
