package ram_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

const yardDomain = `(define (domain yard)
  (:types place thing ghost - object cart crate - thing)
  (:constants gate - place)
  (:predicates (at ?t - thing ?p - place) (road ?a ?b - place) (open ?p - place)
               (via ?t - thing ?a ?b - place) (haunts ?g - ghost) (on ?x - crate ?c - cart))
  (:functions (load ?t - thing) (toll ?a ?b - place) (clock))
  (:action drive :parameters (?c - cart ?a ?b - place)
    :precondition (and (at ?c ?a) (road ?a ?b) (open ?b)) :effect (and (not (at ?c ?a)) (at ?c ?b)))
  (:action slide :parameters (?x - crate ?a ?b - place)
    :precondition (and (at ?x ?a) (via ?x ?a ?b)) :effect (and (not (at ?x ?a)) (at ?x ?b)))
  (:action lift :parameters (?x - crate ?c - cart ?p - place)
    :precondition (and (at ?x ?p) (not (on ?x ?c))) :effect (and (on ?x ?c) (not (at ?x ?p))))
  (:action pave :parameters (?c - cart ?a ?b - place) :precondition (road ?a ?b) :effect (and (via ?c ?a ?b) (not (via ?c ?b ?a))))
  (:action shut :parameters (?p - place) :precondition (open ?p) :effect (not (open ?p)))
  (:action flicker :parameters (?p - place) :effect (and (open ?p) (not (open ?p))))
  (:action trade :parameters (?x ?y - thing) :effect (and (assign (load ?x) (load ?y)) (assign (load ?y) (load ?x))))
  (:action pour :parameters (?x ?y - thing)
    :precondition (> (load ?x) 0) :effect (and (decrease (load ?x) 1) (increase (load ?y) 1)))
  (:action square :parameters (?x - thing) :effect (scale-up (load ?x) (load ?x)))
  (:action double :parameters (?x - thing) :effect (increase (load ?x) (load ?x)))
  (:action tick :effect (increase (clock) 1))
  (:action clear :parameters (?g - ghost) :effect (open gate)))`

const yardProblem = `(define (problem p) (:domain yard)
  (:objects a b c - place van - cart box bin - crate)
  (:init (at van gate) (road gate a) (road a b) (road gate c) (road c b) (open a) (open b) (open c)
         (= (load van) 3) (= (load box) -2) (= (clock) 0))
  (:goal (and (at van b) (not (open gate)))))`

func yard() *pointers.Domain { return testkit.Must(translator.ParseDomain("yard", yardDomain)) }

// listing expands short pointer names and flag patterns, and splits lines at spaces.
func listing(text string) string {
	return strings.NewReplacer("P0", "ptr_place_0", "P1", "ptr_place_1", "C0", "ptr_cart_0", "X0", "ptr_crate_0", "X1", "ptr_crate_1",
		"G0", "ptr_ghost_0", "ZERO", "(zf=1)(cf=0)", "POS", "(zf=0)(cf=1)", "NEVER", "(zf=1)(cf=1)", " ", "\n").Replace(text)
}

func TestInstructions(t *testing.T) {
	in := testkit.Must(translator.ParseProblem(yard(), "p", yardProblem))
	for _, c := range []struct{ program, want string }{
		// want: the status, the steps, zf and cf, the first pointer's object, and the plan.
		{"inc(P0)", "incorrect 1 01 a"},
		{"inc(P0) goto(0,!(ZERO))", "incorrect 8 10 c"},
		{"inc(P0) inc(P0) dec(P0)", "incorrect 3 01 a"},
		{"inc(P0) dec(P0) dec(P0)", "incorrect 3 10 gate"},
		{"inc(P0) clear(P0)", "incorrect 2 10 gate"},
		{"clear(P0) inc(P1) set(P0,P1)", "incorrect 3 01 a"},
		{"inc(P0) set(P0,gate)", "incorrect 2 10 gate"},
		{"inc(P0) cmp(P0,P1)", "incorrect 2 01 a"},
		{"inc(P0) cmp(gate,P0)", "incorrect 2 00 a"},
		{"cmp(load(X0),load(C0))", "incorrect 1 00 box"},
		{"cmp(load(C0),3)", "incorrect 1 10 van"},
		{"inc(X0) test(load(X0))", "incorrect 2 10 bin"},
		{"test(at(C0,P0))", "incorrect 1 01 van"},
		{"test(=(C0,X0))", "incorrect 1 10 van"},
		{"test(goal(at(C0,P0)))", "incorrect 1 10 van"},
		{"test(goalnot(open(P0)))", "incorrect 1 01 gate"},
		{"inc(P1) test(can(drive(C0,P0,P1)))", "incorrect 2 01 a"},
		{"inc(P1) drive(C0,P1,P0) drive(C0,P0,P1)", "incorrect 3 01 a (drive van gate a)"},
		{"flicker(P0) test(open(P0))", "incorrect 2 01 gate (flicker gate)"},
		{"trade(C0,X0) test(load(C0))", "incorrect 2 00 van (trade van box)"},
		{"inc(X0) trade(C0,X0)", "incorrect 2 01 bin"}, // bin's load is undefined
		{"for(P0++,2) shut(P0) endfor(P0++,0)", "incorrect 9 00 c (shut a) (shut b) (shut c)"},
		{"for(P0--,2) shut(P0) endfor(P0--,0)", "incorrect 9 00 gate (shut c) (shut b) (shut a)"},
		{"test(open(P0)) if(POS,3) inc(P0) end", "incorrect 2 10 gate"},
		{"for(G0++,2) tick() endfor(G0++,0) do(clear(G0)) inc(P0) test(haunts(G0))", "incorrect 4 10 none"},
		{"inc(P0) inc(P0) travel(at(C0,P0))", "solved 3 01 b (drive van gate a) (drive van a b)"},
		{"inc(P0) shut(P0) inc(P0) travel(at(C0,P0))", "solved 4 01 b (shut a) (drive van gate c) (drive van c b)"},
		{"inc(P0) inc(P0) cmp(distance(at(C0,P0)),2)", "incorrect 3 10 b"},
		{"travel(at(X0,P0))", "incorrect 1 10 box"},
		{"inc(P0) empty", "undefined 1 01 a"},
		{"dec(P0) goto(0,!(NEVER))", "infinite 4 10 gate"},
	} {
		m := ram.NewMachine(testkit.Must(ram.Parse(in.Domain, "x", listing(c.program))))
		m.Record = true
		if err := m.Load(in); err != nil {
			t.Fatal(err)
		}
		status, under, bit := m.Run(t.Context(), 1000), "none", map[bool]int{true: 1}
		if o, ok := m.Pointer(0); ok {
			under = in.Objects[o].Name
		}
		got := fmt.Sprintf("%v %d %d%d %s", status, m.Steps(), bit[m.Flags().ZF()], bit[m.Flags().CF()], under)
		for _, a := range m.Plan() {
			got += " " + translator.FormatAction(in, a)
		}
		if got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.program, got, c.want)
		}
	}
}

func TestRunsThatDoNotEnd(t *testing.T) {
	in := testkit.Must(translator.ParseProblem(yard(), "p", yardProblem))
	for _, c := range []struct {
		program string
		want    ram.Status
		cycle   []int
	}{
		{"square(C0) goto(0,!(NEVER))", ram.Overflow, nil},
		{"double(C0) goto(0,!(NEVER))", ram.Overflow, nil},
		{"double(X0) goto(0,!(NEVER))", ram.Overflow, nil},
		{"tick() goto(0,!(NEVER))", ram.OutOfBudget, nil}, // no state repeats
		{"inc(P0) trade(C0,X0) goto(1,!(NEVER)) end", ram.Infinite, []int{1, 2}},
		{"for(P0++,2) clear(P0) endfor(P0++,0)", ram.Infinite, []int{1, 2}},
	} {
		m := ram.NewMachine(testkit.Must(ram.Parse(in.Domain, "x", listing(c.program))))
		if err := m.Load(in); err != nil {
			t.Fatal(err)
		}
		if got := m.Run(t.Context(), 100_000); got != c.want {
			t.Errorf("%s: %v, want %v", c.program, got, c.want)
		} else if got == ram.Infinite && !slices.Equal(m.Cycle(), c.cycle) {
			t.Errorf("%s: cycle %v, want %v", c.program, m.Cycle(), c.cycle)
		}
	}
}

func TestCancellingStopsAHugeQuantifier(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:predicates (p ?x))
	  (:action a :precondition (forall (?a ?b ?c ?d ?e ?f ?g ?h) (not (p ?h))) :effect (and)))`))
	m := ram.NewMachine(testkit.Must(ram.Parse(d, "x", "a()")))
	if err := m.Load(pointers.NewInstance(d, "", make([]pointers.Object, 100))); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := m.Run(ctx, 10); got != ram.OutOfBudget || m.Actions() != 0 {
		t.Errorf("%v after %d actions", got, m.Actions())
	}
}

func Example() {
	d, _ := translator.ParseDomain("lamps.pddl", `(define (domain lamps) (:predicates (lit ?x))
	  (:action light :parameters (?x) :precondition (not (lit ?x)) :effect (lit ?x)))`)
	in, _ := translator.ParseProblem(d, "three.pddl", `(define (problem three) (:domain lamps)
	  (:objects a b c) (:init (lit b)) (:goal (and (lit a) (lit b) (lit c))))`)
	p, _ := ram.Parse(d, "lamps.prog", `0. light(ptr_object_0)
	  1. inc(ptr_object_0)
	  2. goto(0,!((zf=1)(cf=0)))
	  3. end`)
	m := ram.NewMachine(p)
	if err := m.Load(in); err == nil {
		fmt.Println(m.Run(context.Background(), 1000), "with", m.Actions(), "actions in", m.Steps(), "steps")
	}
	// Output: solved with 2 actions in 9 steps
}
