package ram_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/ram"
	"bfgp/translator"
)

const sweepers = `(define (domain sweepers) (:types cart crate - thing place)
  (:predicates (at ?t - thing ?p - place) (road ?a ?b - place) (open ?p - place)) (:functions (moved))
  (:action sweep :parameters (?a ?b - place)
    :precondition (exists (?c - cart) (at ?c ?a))
    :effect (forall (?x - crate) (when (at ?x ?a) (and (not (at ?x ?a)) (at ?x ?b) (increase (moved) 1)))))
  (:action spread :parameters (?a - place)
    :precondition (forall (?b - place) (imply (road ?b ?a) (not (open ?b))))
    :effect (forall (?x - crate ?b - place) (when (and (not (open ?b)) (at ?x ?b) (road ?a ?b)) (open ?b)))))`

func TestQuantifiersThatSeekChangeNothing(t *testing.T) {
	d, rng := testkit.Must(translator.ParseDomain("", sweepers)), rand.New(rand.NewPCG(3, 4))
	p := testkit.Must(ram.Parse(d, "", listing("for(P0++,5) for(P1--,4) spread(P1) sweep(P0,P1) endfor(P1--,1) endfor(P0++,0) end")))
	for range 20 {
		in := largeYard(d, rng)
		quick, plain := loaded(t, ram.NewMachine(p), in), loaded(t, ram.NewPlainMachine(p), in)
		quick.Resume(1e6)
		plain.Resume(1e6)
		if quick.Actions() == 0 || quick.Actions() != plain.Actions() || !slices.Equal(atoms(quick, in), atoms(plain, in)) {
			t.Fatalf("the states differ after %d actions, and %d by scanning", quick.Actions(), plain.Actions())
		}
	}
}
