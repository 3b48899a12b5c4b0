package relax

import (
	"errors"
	"testing"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
	"bfgp/translator"
)

const post = `(define (domain post) (:types place parcel)
 (:predicates (road ?a ?b - place) (van ?p - place) (at ?x - parcel ?p - place) (in ?x - parcel)
  (urgent ?x - parcel) (stamped ?x - parcel) (open))
 (:functions (fuel) (weight ?x - parcel))
 (:action drive :parameters (?a ?b - place) :precondition (and (van ?a) (road ?a ?b) (> (fuel) 0))
  :effect (and (not (van ?a)) (van ?b) (decrease (fuel) 1)))
 (:action load :parameters (?x - parcel ?p - place) :precondition (and (van ?p) (at ?x ?p) (< (weight ?x) 10))
  :effect (and (not (at ?x ?p)) (in ?x)))
 (:action unload :parameters (?x - parcel ?p - place) :precondition (and (van ?p) (in ?x))
  :effect (and (at ?x ?p) (not (in ?x))))
 (:action stamp :precondition (not (open)) :effect (and (open) (forall (?x - parcel) (when (in ?x) (stamped ?x))))))`

func instance(t *testing.T, init, goal string) *pointers.Instance {
	t.Helper()
	d, err := translator.ParseDomain("domain", post)
	if err != nil {
		t.Fatal(err)
	}
	in, err := translator.ParseProblem(d, "problem", `(define (problem p) (:domain post) (:objects a b c d e - place x y heavy - parcel)
		(:init (van a) (road a b) (road b c) (at x b) (at y b) (at heavy a) (urgent y)
		 (= (fuel) 1) (= (weight x) 1) (= (weight y) 1) (= (weight heavy) 50) `+init+`) (:goal `+goal+`))`)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// The van reaches b at cost 1 and c at 2. A parcel is in it at 2, and at c at
// max(2, 2) + 1 = 3 or 2 + 2 + 1 = 5.
func TestValuesWorkedOutByHand(t *testing.T) {
	const none = -1
	for _, c := range []struct {
		name, init, goal string
		want             [4]int64 // h_max, h_add, FF, landmarks
	}{
		{"met", "", "(van a)", [4]int64{}},
		{"one parcel", "", "(at x c)", [4]int64{3, 5, 4, 4}},
		{"two parcels share the drive", "", "(and (at x c) (at y c))", [4]int64{3, 10, 6, 6}},
		{"a second road leaves b no landmark", "(road a d) (road d c)", "(van c)", [4]int64{2, 2, 2, 1}},
		{"no road", "", "(van e)", [4]int64{none, none, none, none}},
		{"a static comparison is exact", "", "(in heavy)", [4]int64{none, none, none, none}},
		{"a static goal", "", "(road c a)", [4]int64{none, none, none, none}},
		{"a negated goal needs a delete", "", "(not (at x b))", [4]int64{2, 2, 2, 2}},
		{"a wanted number needs a change", "", "(= (fuel) 0)", [4]int64{1, 1, 1, 1}},
		{"one action with two conditional effects", "(open)", "(and (stamped x) (stamped y))", [4]int64{3, 6, 4, 5}},
		{"forall and imply", "", "(forall (?x - parcel) (imply (urgent ?x) (at ?x c)))", [4]int64{3, 5, 4, 4}},
		{"a real choice is free", "", "(or (van c) (van e))", [4]int64{}},
	} {
		in := instance(t, c.init, c.goal)
		task, err := Ground(t.Context(), in, 1000)
		if err != nil {
			t.Fatal(err)
		}
		e := task.NewEvaluator()
		e.ReadState(state.New(in))
		var got [4]int64
		for i, h := range []func() (int64, bool){e.Max, e.Add, e.FF, e.Landmarks} {
			if value, reachable := h(); reachable {
				got[i] = value
			} else {
				got[i] = none
			}
		}
		if got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestGroundingStopsAtItsLimit(t *testing.T) {
	if _, err := Ground(t.Context(), instance(t, "", "(at x c)"), 3); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
