package pseudo_test

import (
	"fmt"
	"strings"
	"sync"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

// depot has a type hierarchy, a constant, a move, a number, and keywords for names.
var depot = sync.OnceValue(func() *pointers.Domain {
	return testkit.Must(translator.ParseDomain("depot", `(define (domain depot)
	(:types truck crate - thing place)
	(:constants home - place)
	(:predicates (in ?x - thing ?p - place) (next ?a ?b - place) (marked ?x - thing) (holds ?t - truck ?c - crate) (stop))
	(:functions (load ?x - thing))
	(:action drive :parameters (?t - truck ?from ?to - place)
		:precondition (and (in ?t ?from) (next ?from ?to)) :effect (and (not (in ?t ?from)) (in ?t ?to)))
	(:action lift :parameters (?t - truck ?c - crate ?p - place)
		:precondition (in ?c ?p) :effect (and (not (in ?c ?p)) (holds ?t ?c) (increase (load ?t) 1)))
	(:action put :parameters (?c - crate ?p - place) :effect (in ?c ?p))
	(:action mark :parameters (?x - thing) :precondition (not (marked ?x)) :effect (and (marked ?x) (decrease (load ?x) 1)))
	(:action wipe :parameters (?x - thing) :effect (and (not (marked ?x)) (not (stop))))
	(:action cut :parameters (?a ?b - place) :precondition (next ?a ?b) :effect (not (next ?a ?b)))
	(:action find :effect (stop)))`))
})

// counters has actions that set the flags.
var counters = sync.OnceValue(func() *pointers.Domain {
	var text strings.Builder
	text.WriteString("[DOMAIN]: counters\n[FUNCTIONS]:\nv(?o:object)\n[ACTIONS]:\n")
	for _, a := range [][3]string{
		{"down", "(v(?y)>0)", "(v(?x)-=1)"}, {"diff", "", "(v(?x)-v(?y))"}, {"copy", "(v(?x)<2)", "(v(?x)=v(?y))"},
	} {
		fmt.Fprintf(&text, "[ACTION]: %s(?x:object,?y:object)\n[TYPE]: math\n[PRECONDITIONS]:\n%s\n[EFFECTS]:\n%s\n", a[0], a[1], a[2])
	}
	return testkit.Must(translator.ParseDomain("counters", text.String()))
})
