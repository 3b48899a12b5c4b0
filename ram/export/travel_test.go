package export_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

func TestTravelPaysAndRefillsAsTheMachineDoes(t *testing.T) {
	t.Parallel()
	const predicates = 10
	r := rand.New(rand.NewPCG(uint64(*firstSeed), 9))
	var program strings.Builder
	for i := range predicates {
		fmt.Fprintf(&program, `
for p in place, m in mover:
    if distance at%[1]d(m, p) != 2 and distance at%[1]d(m, p) < 9223372036854775807:
        travel at%[1]d(m) to p
    find far in place where reachable at%[1]d(m, far) maximizing distance at%[1]d(m, far)
    travel at%[1]d(m) to far`, i)
	}
	d := testkit.Must(translator.ParseDomain("fuelled", random.Fuelled(r, predicates)))
	var problems []string
	for range 12 {
		problems = append(problems, random.FuelledMap(r, predicates))
	}
	agree(t, testkit.Must(pseudo.Parse(d, "tour", program.String())), problems...)
}

func TestTheNearestMatchIsTheCheapestToReach(t *testing.T) {
	t.Parallel()
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:predicates (at ?x) (road ?a ?b) (dirty ?x)) (:functions (length ?a ?b) (total-cost))
		(:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b)) :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (length ?a ?b))))
		(:action sweep :parameters (?x) :effect (not (dirty ?x))))`))
	tree := testkit.Must(pseudo.Parse(d, "p", "while some x where dirty(x) minimizing distance at(x):\n    travel at to x\n    sweep(x)"))
	const places = 40
	r := rand.New(rand.NewPCG(uint64(*firstSeed), 10))
	var problems []string
	for range 6 {
		var objects, facts strings.Builder
		for a := range places {
			fmt.Fprintf(&objects, "p%d ", a)
			fmt.Fprintf(&facts, "(dirty p%d) ", a)
			for _, b := range r.Perm(places)[:3] {
				fmt.Fprintf(&facts, "(road p%d p%d) (= (length p%[1]d p%[2]d) %v) ", a, b, float64(r.IntN(5))/2)
			}
		}
		problems = append(problems, fmt.Sprintf("(define (problem p) (:objects %s) (:init (at p0) %s) (:goal (and)))", &objects, &facts))
	}
	inEachLanguage(t, func(t *testing.T, c toolchain) {
		if !c.checkedOnly(t, tree) {
			c.agrees(t, tree, problems)
		}
	})
}

func TestALoopThatOnlyAddsMilesIsEnded(t *testing.T) {
	t.Parallel()
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:predicates (at ?x)) (:functions (miles))
		(:action go :parameters (?a ?b) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b) (increase (miles) 1))))`))
	tree := testkit.Must(pseudo.Parse(d, "p", "loop:\n    for x in object:\n        travel at to x"))
	got := toolchains[0].run(t, tree, []string{"(define (problem p) (:objects a b) (:init (at a) (= (miles) 0)) (:goal (and)))"})[0]
	if !strings.Contains(string(got.Stderr), "would count for ever") {
		t.Error(got)
	}
}

func TestADetourCanBeUndone(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(uint64(*firstSeed), 9))
	d := testkit.Must(translator.ParseDomain("fuelled", random.Fuelled(r, 2)))
	var problems []string
	for range 12 {
		problems = append(problems, random.FuelledMap(r, 2))
	}
	agree(t, testkit.Must(pseudo.Parse(d, "tour", `
for p in place, m in mover:
    try
    travel at0(m) to p
    undo
    try
    travel at1(m) to p
    keep
    travel at0(m) to p`)), problems...)
}
