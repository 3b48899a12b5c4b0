package ram_test

import (
	"testing"

	"bfgp/ram"
	"bfgp/translator"
)

func TestSteadyWorkIgnoresEarlierRuns(t *testing.T) {
	// The roads are fixed in the first domain, and can close in the second.
	for _, more := range []string{"", "(:action close :parameters (?a ?b) :effect (not (road ?a ?b)))"} {
		d, err := translator.ParseDomain("d", `(define (domain d) (:constants home far) (:predicates (at ?a) (road ?a ?b))
		  (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b)) :effect (and (not (at ?a)) (at ?b)))`+more+")")
		if err != nil {
			t.Fatal(err)
		}
		in, err := translator.ParseProblem(d, "p", "(define (problem p) (:domain d) (:objects x) (:init (at home) (road home x) (road x far)) (:goal (at home)))")
		if err != nil {
			t.Fatal(err)
		}
		p, err := ram.Parse(d, "p", "test(distance(at(far)))\nend")
		if err != nil {
			t.Fatal(err)
		}
		m := ram.NewMachine(p)
		if err := m.Load(in); err != nil {
			t.Fatal(err)
		}
		m.Resume(10)
		first := m.SteadyWork()
		if m.Work() <= m.Steps() { // edges count too
			t.Errorf("work %d", m.Work())
		}
		m.Reprogram(p)
		if m.Resume(10); m.SteadyWork() != first {
			t.Errorf("%d, and then %d", first, m.SteadyWork())
		}
	}
}
