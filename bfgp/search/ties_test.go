package search

import (
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

func TestTiesByHand(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain post) (:predicates (held ?x) (sent ?x))
	  (:action take :parameters (?x) :effect (held ?x))
	  (:action leave :parameters (?x) :effect (not (held ?x)))
	  (:action send :parameters (?x) :precondition (held ?x) :effect (sent ?x)))`))
	in := testkit.Must(translator.ParseProblem(d, "p", "(define (problem p) (:domain post) (:objects a b) (:init) (:goal (sent b)))"))
	x := testkit.Must(NewExamples([]*pointers.Instance{in}))
	key := func(dialect Dialect, text string) []int64 {
		s, y := allActive(x, Config{Dialect: dialect, Eval: []Function{H5}, Root: listing(d, text)}), yield{}
		if at := strings.Index(text, "goto"); at >= 0 {
			s.root[strings.Count(text[:at], " ")].Target = ram.Undecided
		}
		s.workers[0] = nil
		s.worker(0).review(&s.lineage, node{}, &y)
		return y.keys
	}
	for _, test := range []struct {
		dialect       Dialect
		first, second string
		want          int
	}{
		{Goto, "take(P) empty empty empty end", "inc(P) empty empty empty end", -1},
		{Goto, "take(P) leave(P) empty empty end", "inc(P) empty empty empty end", 0},
		{Goto, "inc(P) inc(P) empty empty end", "inc(P) goto(0,!(MORE)) empty empty end", -1},
		{Goto, "take(P) inc(P) goto(0,!(MORE)) empty end", "inc(P) inc(P) empty empty end", -1},
		{Structured, "inc(P) inc(P) empty empty end", "inc(P) empty empty empty end", -1},
		{Structured, "take(P) empty empty empty end", "inc(P) inc(P) inc(P) empty end", -1},
	} {
		if got := slices.Compare(key(test.dialect, test.first), key(test.dialect, test.second)); got != test.want {
			t.Errorf("%v: %s against %s is %d, want %d", test.dialect, test.first, test.second, got, test.want)
		}
	}
}
