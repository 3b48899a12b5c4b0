package validate

import (
	"testing"

	"bfgp/internal/testkit"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// With its fuel held still, this run would never end.
func TestFuelThatOnlyTravelReadsSteersARun(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("car", `(define (domain car) (:predicates (at ?p) (road ?p ?q)) (:functions (fuel))
		(:action drive :parameters (?p ?q) :precondition (and (at ?p) (road ?p ?q) (>= (fuel) 1))
			:effect (and (not (at ?p)) (at ?q) (decrease (fuel) 1))))`))
	tree := testkit.Must(pseudo.Parse(d, "x", "while some p where not at(p) and reachable at(p): travel at to p"))
	if frozen(testkit.Must(tree.Lower())) != nil {
		t.Error("the fuel is held still")
	}
}
