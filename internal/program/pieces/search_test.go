package pieces_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"bfgp/internal/limits/stop"
	"bfgp/internal/program/pieces"
	"bfgp/internal/program/suite"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// The names are those that a piece's own variables and words could clash with.
const domain = `(define (domain d) (:types loop) (:predicates (first ?c - loop)) (:functions (v ?c - loop) (x))
  (:action swap :parameters (?a ?b - loop) :effect (and (assign (v ?a) (v ?b)) (assign (v ?b) (v ?a))))
  (:action next :parameters (?c - loop) :effect (assign (v ?c) (- 0 (v ?c))))
  (:action stop :effect (increase (x) 1)))`

// sortedSizes asks for the magnitudes of n numbers in order, and for the count of the negative ones.
func sortedSizes(d *pointers.Domain, n int) *pointers.Instance {
	rng := rand.New(rand.NewPCG(uint64(n), 2))
	var objects, init, goal string
	var sizes []int
	negatives := 0
	for i := range n {
		value := rng.IntN(41) - 20
		objects, init = objects+fmt.Sprintf(" c%d", i), init+fmt.Sprintf(" (= (v c%d) %d)", i, value)
		sizes = append(sizes, max(value, -value))
		if value < 0 {
			negatives++
		}
	}
	slices.Sort(sizes)
	for i, size := range sizes {
		goal += fmt.Sprintf(" (= (v c%d) %d)", i, size)
	}
	return testkit.Must(translator.ParseProblem(d, "", fmt.Sprintf(
		"(define (problem p) (:domain d) (:objects%s - loop) (:init (= (x) 0)%s) (:goal (and (= (x) %d)%s)))", objects, init, negatives, goal)))
}

func TestThreePiecesInARow(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("", domain))
	examples := testkit.Must(suite.New([]*pointers.Instance{sortedSizes(d, 5), sortedSizes(d, 8), sortedSizes(d, 10)}))
	if !pieces.Applies(examples) {
		t.Fatal("the search does not apply")
	}
	last := testkit.Must(testkit.Must(pieces.New(t.Context(), examples)).Advance(t.Context(), 3e8))
	if last.Stop != stop.Solved {
		t.Fatal(last.Stop)
	}
	p := testkit.Must(testkit.Must(pseudo.Parse(d, "", last.Found)).Lower())
	if !suite.Judge(t.Context(), p, testkit.Must(suite.New([]*pointers.Instance{sortedSizes(d, 40)})).Examples(), suite.Budget).Solved() {
		t.Errorf("it fails on 40 numbers:\n%s", last.Found)
	}
}
