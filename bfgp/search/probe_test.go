package search

import (
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

func TestRelaxedFunctionsByHand(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain fuse) (:predicates (at ?x) (next ?x ?y) (seen ?x))
	  (:action step :parameters (?x ?y) :precondition (and (at ?x) (next ?x ?y)) :effect (and (not (at ?x)) (at ?y)))
	  (:action look :parameters (?x) :precondition (at ?x) :effect (seen ?x)))`))
	in := testkit.Must(translator.ParseProblem(d, "p", `(define (problem p) (:domain fuse) (:objects a b c d)
	  (:init (at a) (next a b) (next b c) (next c d)) (:goal (and (seen a) (seen c) (seen d))))`))
	x := testkit.Must(NewExamples([]*pointers.Instance{in}))
	for text, want := range map[string][]int64{
		// The goals cost 1, 3 and 4, and need (at b), (at c) and (at d) besides.
		"empty empty end": {3, 4, 8, 6},
		// From b, with a seen, they cost 2 and 3.
		"look(P) inc(Q) step(P,Q) empty end": {2, 3, 5, 4},
		// There is no way back to look at a, so the program is dropped.
		"inc(Q) step(P,Q) empty end": nil,
	} {
		s, y := allActive(x, Config{Root: listing(d, text), Eval: []Function{Hamming, HMax, HAdd, Landmarks}}), yield{}
		s.worker(0).review(&s.lineage, node{}, &y)
		if got := y.keys[:min(len(y.keys), len(s.Eval))]; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", strings.Fields(text), got, want)
		}
	}
}
