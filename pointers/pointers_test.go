package pointers_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/files/format"
	"bfgp/pointers"
	"bfgp/translator"
)

func port(t *testing.T) *pointers.Domain {
	t.Helper()
	d, err := translator.ParseDomain("port", `(define (domain port)
	  (:types dock hull - object tug barge - hull)
	  (:constants home - dock)
	  (:predicates (at ?h - hull ?d - dock) (lane ?a ?b - dock) (free ?d - dock) (tied-to ?a ?b - hull) (tied_to ?a - hull) (in-use))
	  (:functions (length ?a ?b - dock) (total-cost))
	  (:action steam :parameters (?t - tug ?a ?b - dock)
	    :precondition (and (at ?t ?a) (not (at ?t ?b)) (lane ?a ?b) (free ?b))
	    :effect (and (not (at ?t ?a)) (at ?t ?b) (free ?a) (not (free ?b)) (increase (total-cost) (length ?a ?b))))
	  (:action drift :parameters (?h - barge ?a ?b - dock)
	    :precondition (at ?h ?a) :effect (and (not (at ?h ?a)) (at ?h ?b) (in-use)))
	  (:action tie :parameters (?a ?b - hull) :effect (and (tied-to ?a ?b) (tied-to ?b ?a))))`)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestDomainQueries(t *testing.T) {
	d := port(t)
	moves := d.Moves(0)
	if len(moves) != 1 || moves[0].Schema != 0 || moves[0].Position != 1 || len(moves[0].Conditions) != 2 {
		t.Errorf("moves %+v: want steam alone, since drift has an effect on neither end", moves)
	}
	marked := d.WithMark(pointers.Function{Name: "seen", Params: d.Functions[0].Params})
	if len(marked.Moves(0)) != 1 || marked.Moves(pointers.FuncID(len(d.Functions))) != nil {
		t.Error("a mark has no moves, and changes no others")
	}
	if !d.Static(1) || d.Static(0) {
		t.Error("only lane is static")
	}
	if !d.Schemas[2].SymmetricIn(0, 1) || d.Schemas[0].SymmetricIn(1, 2) {
		t.Error("only tie is symmetric")
	}
	counts := map[string]int{}
	for id, n := range d.PointerCounts() {
		counts[d.Types[id].Name] = n
	}
	if got, want := fmt.Sprint(counts), "map[barge:1 dock:2 hull:2 object:0 tug:1]"; got != want {
		t.Errorf("pointers %s, want %s", got, want)
	}
	for name, want := range map[string]string{"TIED_TO": "tied_to", "tied-to": "tied-to", "in_use": "in-use", "inuse": ""} {
		if f, ok := d.FunctionNames().Find(name); ok != (want != "") || ok && d.Functions[f].Name != want {
			t.Errorf("Find(%q) = %d, %v", name, f, ok)
		}
	}
}

func TestShufflingKeepsTheTask(t *testing.T) {
	in, err := translator.ParseProblem(port(t), "p", `(define (problem p) (:domain port) (:objects a b c - dock t u - tug)
	  (:init (at t a) (lane home b) (= (length a c) 4)) (:goal (and (at t c) (not (free a)) (or (at u b) (at t home)))))`)
	if err != nil {
		t.Fatal(err)
	}
	shuffled := in.Shuffled(rand.New(rand.NewPCG(1, 1)))
	facts := func(in *pointers.Instance) string {
		_, rest, _ := strings.Cut(format.Problem(in), "(:init")
		return rest
	}
	if facts(in) != facts(shuffled) || shuffled.Objects[0].Name != "home" || slices.Equal(in.Objects, shuffled.Objects) {
		t.Errorf("%s\nbecame\n%s", format.Problem(in), format.Problem(shuffled))
	}
}
