package syntax_test

import (
	"testing"

	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

func TestTravelChangesAndReadsWhatItsRefillsDo(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("", `(define (domain d) (:predicates (at ?x) (pump ?x) (seen ?x)) (:functions (fuel) (stops))
		(:action drive :parameters (?a ?b) :precondition (and (at ?a) (> (fuel) 0)) :effect (and (not (at ?a)) (at ?b) (decrease (fuel) 1)))
		(:action fill :parameters (?x) :precondition (and (at ?x) (pump ?x)) :effect (and (assign (fuel) 9) (increase (stops) 1)))
		(:action build :parameters (?x) :effect (pump ?x))
		(:action look :parameters (?x) :effect (seen ?x)))`))
	for text, want := range map[string]bool{
		"if fuel > 0: travel at to x":  true,
		"if stops > 0: travel at to x": true,
		"if pump(x): travel at to x":   false,
		"if reachable at(x): build(x)": true,
		"if reachable at(x): look(x)":  false,
	} {
		guarded := testkit.Must(pseudo.Parse(d, "", "var x = first object\n"+text)).Body[1]
		if got := syntax.ChangesOf(d, guarded.Body).Affect(guarded.Cond); got != want {
			t.Errorf("%s: affects the guard: %v", text, got)
		}
	}
}
