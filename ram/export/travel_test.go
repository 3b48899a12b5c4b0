package export_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/ram/export"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// tour is a program that travels, with the text of its domain and problems.
type tour struct {
	domain, program string
	problems        []string
}

// everywhere repeats the body of a loop for each of the predicates at0, at1, ….
func everywhere(predicates int, body string) (program string) {
	for i := range predicates {
		program += fmt.Sprintf("for p in place, m in mover:"+body+`
    find far in place where reachable at%[1]d(m, far) maximizing distance at%[1]d(m, far)
    travel at%[1]d(m) to far
`, i)
	}
	return program
}

func detours() tour {
	const predicates = 12
	r := rand.New(rand.NewPCG(uint64(*firstSeed), 8))
	t := tour{domain: random.Moves(r, predicates), program: everywhere(predicates, "\n    travel at%[1]d(m) to p")}
	for range 25 {
		t.problems = append(t.problems, random.Map(r, predicates))
	}
	return t
}

// fuelled has the same first predicates, however many it has.
func fuelled(predicates int, program string) tour {
	r := rand.New(rand.NewPCG(uint64(*firstSeed), 9))
	t := tour{domain: random.Fuelled(r, predicates), program: program}
	for range 12 {
		t.problems = append(t.problems, random.FuelledMap(r, predicates))
	}
	return t
}

func refills() tour {
	const predicates = 10
	return fuelled(predicates, everywhere(predicates, `
    if distance at%[1]d(m, p) != 2 and distance at%[1]d(m, p) < 9223372036854775807:
        travel at%[1]d(m) to p`))
}

func undoneRefills() tour {
	return fuelled(2, `for p in place, m in mover:
    try
    travel at0(m) to p
    undo
    try
    travel at1(m) to p
    keep
    travel at0(m) to p
`)
}

// allTours is the three in one, of which the fluent "which" chooses.
func allTours() (all tour) {
	walks, paid := detours(), refills()
	apart := strings.NewReplacer("(at", "(on", " at", " on", "(:action go", "(:action walk").Replace
	walks.program = apart(walks.program)
	for i, problem := range walks.problems {
		walks.problems[i] = apart(problem)
	}
	_, predicates, _ := strings.Cut(apart(walks.domain), "(:predicates ")
	_, actions, _ := strings.Cut(predicates, "(total-cost))\n")
	predicates, _, _ = strings.Cut(predicates, "(lit ")
	all.domain = strings.NewReplacer(
		"(:predicates ", "(:predicates (gate ?a ?b - place) "+predicates,
		"(:functions ", "(:functions (which) (fare ?m - mover ?p - place) ",
	).Replace(strings.TrimSuffix(paid.domain, ")")) + actions
	for i, part := range []tour{walks, paid, undoneRefills()} {
		all.program += fmt.Sprintf("if which == %d:\n  %s\n", i, strings.ReplaceAll(part.program, "\n", "\n  "))
		for _, problem := range part.problems {
			all.problems = append(all.problems, strings.Replace(problem, "(:init", fmt.Sprintf("(:init (= (which) %d)", i), 1))
		}
	}
	return all
}

func TestTravelDetoursPaysAndRefillsAsTheMachineDoes(t *testing.T) {
	t.Parallel()
	inEachLanguage(t, func(t *testing.T, c toolchain) {
		tours := []tour{detours(), refills(), undoneRefills()}
		if c.Language == export.CPP { // a build takes most of its time
			tours = []tour{allTours()}
		}
		for _, tour := range tours {
			d := testkit.Must(translator.ParseDomain("tour", tour.domain))
			c.agrees(t, testkit.Must(pseudo.Parse(d, "tour", tour.program)), tour.problems)
		}
	})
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

func TestTheNearestOfACrowdIsTheMachines(t *testing.T) {
	t.Parallel()
	d := testkit.Must(translator.ParseDomain("crowd", random.CrowdDomain))
	tree := testkit.Must(pseudo.Parse(d, "p", random.CrowdProgram))
	r := rand.New(rand.NewPCG(uint64(*firstSeed), 11))
	var problems []string
	for range 3 {
		problems = append(problems, random.CrowdProblem(r, 14, 12))
	}
	inEachLanguage(t, func(t *testing.T, c toolchain) {
		if !c.checkedOnly(t, tree) {
			c.agrees(t, tree, problems)
		}
	})
}
