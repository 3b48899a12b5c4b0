package translator

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bfgp/internal/files/format"
	"bfgp/internal/testkit"
	"bfgp/pointers"
)

func sample(name string) string {
	return string(testkit.Must(os.ReadFile(filepath.Join("testdata", name))))
}

func postProblem() *pointers.Instance {
	return testkit.Must(ParseProblem(testkit.Must(ParseDomain("d", sample("post.pddl"))), "p", sample("post-1.pddl")))
}

// squeezed puts a text on one line.
func squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if squeezed(got) != squeezed(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestPDDL(t *testing.T) {
	in := postProblem()
	_, schemas, _ := strings.Cut(format.Schemas(in.Domain), "functions")
	wantText(t, schemas, `
		at(ptr_either-vehicle-parcel_0,ptr_town_0): predicate
		in(ptr_parcel_0,ptr_vehicle_0): predicate
		road(ptr_town_0,ptr_town_1): static predicate
		closed(ptr_town_0): static predicate
		fuel(ptr_vehicle_0): number
		distance(ptr_town_0,ptr_town_1): static number
		total-cost(): cost
	action drive(ptr_vehicle_0,ptr_town_0,ptr_town_1)
		pre (at ptr_vehicle_0 ptr_town_0)
		pre (not (= ptr_town_0 ptr_town_1))
		pre (or (road ptr_town_0 ptr_town_1) (road ptr_town_1 ptr_town_0))
		pre (or (not (closed ptr_town_1)) (= ptr_town_1 depot))
		pre (>= (fuel ptr_vehicle_0) 1)
		effect (not (at ptr_vehicle_0 ptr_town_0))
		effect (at ptr_vehicle_0 ptr_town_1)
		effect (decrease (fuel ptr_vehicle_0) 1)
		effect (increase (total-cost) (* 2 (distance ptr_town_0 ptr_town_1)))
		effect (forall (?p - parcel) (when (in ?p ptr_vehicle_0) (not (at ?p ptr_town_0))))
		effect (forall (?p - parcel) (when (in ?p ptr_vehicle_0) (at ?p ptr_town_1)))
	action load(ptr_parcel_0,ptr_van_0,ptr_town_0)
		pre (at ptr_parcel_0 ptr_town_0)
		pre (at ptr_van_0 ptr_town_0)
		pre (forall (?w - vehicle) (not (in ptr_parcel_0 ?w)))
		effect (in ptr_parcel_0 ptr_van_0)`)
	wantText(t, format.Problem(in), `(define (problem two-towns) (:domain post)
		(:objects Red - van p1 p2 - parcel Ely - town)
		(:init (at Red depot) (at p1 depot) (at p2 Ely) (road depot Ely)
			(= (fuel Red) 3) (= (distance depot Ely) 7) (= (total-cost) 0))
		(:goal (and (at p1 Ely) (not (in p2 Red)) (= (fuel Red) 2) (forall (?t - town) (not (closed ?t)))))
		(:metric minimize (total-cost)))`)
	if rest := in.Goal.AsWritten().Rest.Conjuncts(); len(rest) != 1 || rest[0].Op != pointers.Forall {
		t.Errorf("only the quantifier should be left out of the wanted values, not %v", rest)
	}
}

func TestText(t *testing.T) {
	tasks := testkit.Must(Open("testdata/jars.txt", "testdata/jars-1.txt"))
	wantText(t, format.Schemas(tasks.Domain), `domain jars
	types jar
	constants sink - jar
	pointers ptr_jar_0 ptr_jar_1
	functions
		level(ptr_jar_0): number
		open(ptr_jar_0): predicate
		rank(ptr_jar_0): static number
		beside(ptr_jar_0,ptr_jar_1): static predicate
	action pour(ptr_jar_0,ptr_jar_1)
		pre (open ptr_jar_1)
		pre (< (+ (level ptr_jar_0) (level ptr_jar_1)) 1000000000)
		pre (>= (level ptr_jar_0) 1)
		effect (assign (level ptr_jar_0) 0)
		effect (increase (level ptr_jar_1) (level ptr_jar_0))
		effect (not (open ptr_jar_1))
	action weigh(ptr_jar_0)
		pre (not (= (level ptr_jar_0) -1))
		effect (- (level ptr_jar_0) (level sink))
		sets the flags from its last effect`)
	wantText(t, format.Problem(testkit.Must(tasks.Problems[0].Load())), `(define (problem two-jars) (:domain jars)
		(:objects a b - jar)
		(:init (= (level a) 5) (= (level b) 0) (open b) (= (rank a) 2) (beside a b))
		(:goal (and (= (level b) 5) (not (open b)) (< (level a) (level b)))))`)
	if !tasks.Domain.ZeroDefault || tasks.Domain.Schemas[0].Pre.Subs[1].Sides[1].Op != pointers.Bound {
		t.Error("text has numbers that default to 0, and sums under the bound")
	}
	alone := testkit.Must(ParseDomain("d", sample("jars.txt")))
	if alone.Functions[1].Kind != pointers.Predicate || alone.Functions[3].Kind != pointers.Number {
		t.Errorf("without problems, only functions that actions use are predicates: %v", alone.Functions)
	}
}

func TestMathActionThatEndsByAssigningZero(t *testing.T) {
	d := testkit.Must(ParseDomain("d", "[DOMAIN]: d [FUNCTIONS]: f() g() [ACTION]: a() [TYPE]: math [EFFECTS]: (f()+=g()) (g()=0)"))
	_, action, _ := strings.Cut(format.Schemas(d), "a()")
	wantText(t, action, "effect (assign (g) 0) effect (increase (f) (g)) effect (- (g) (g)) sets the flags from its last effect")
}

func TestOrdinaryDomains(t *testing.T) {
	for _, c := range []struct{ name, sections, want string }{
		{"no space before a variable", `(:predicates (p?a?b))`, "p(ptr_object_0,ptr_object_1)"},
		{"repeated declared variable", `(:predicates (in ?obj ?obj))`, "in(ptr_object_0,ptr_object_1)"},
		{"no space after a dash", `(:types t) (:predicates (p ?a -t))`, "p(ptr_t_0)"},
		{"any order", `(:action a :effect (p c) :parameters ()) (:predicates (p ?x - t)) (:constants c - t) (:types t)`, "action a() effect (p c)"},
		{"undeclared supertype", `(:types a - b)`, "types a - b b"},
		{"a type among its own subtypes", `(:types cargo crate - cargo)`, "types cargo crate - cargo"},
		{"object as a subtype", `(:types object room - thing crate - object) (:predicates (p ?x - object ?y - room ?z))`, "types object room crate - object pointers ptr_thing_0 ptr_object_0 ptr_room_0"},
		{"odd characters", `(:constants c# a/b 5%) (:predicates (</p> ?x)) (:action */%s :effect (</p> c#))`, "action */%s() effect (</p> c#)"},
		{"two supertypes", `(:types a - b a - c object)`, "types a - b - c"},
		{"union in any order", `(:types a b) (:predicates (p ?x - (either a b) ?y - (either b a)))`, "p(ptr_either-a-b_0,ptr_either-a-b_1)"},
		{"union whose name is taken", `(:types a b either-a-b) (:predicates (p ?x - (either a b)))`, "p(ptr_either-a-b-union_0)"},
		{"union with a supertype", `(:types a - b) (:predicates (p ?x - (either a b)))`, "p(ptr_b_0)"},
		{"namespaces", `(:types x) (:constants x - x) (:predicates (x ?x - x)) (:action x :effect (x x))`, "action x() effect (x x)"},
		{"empty parts", `(:action a) (:action b :precondition () :effect (and)) (:action c :precondition (and) :effect ())`, "action a() action b() action c()"},
		{"vars", `(:predicates (p ?x)) (:action a :vars (?y) :parameters (?x) :effect (p ?y))`, "a(ptr_object_0,ptr_object_1) effect (p ptr_object_1)"},
		{"equality across types", `(:types a b) (:action x :parameters (?a - a ?b - b) :precondition (= ?a ?b))`, "pre (= ptr_a_0 ptr_b_0)"},
		{"wider argument", `(:types a - b) (:predicates (p ?x - a)) (:action x :parameters (?y - b) :effect (p ?y))`, "p(ptr_b_0): predicate"},
		{"shadowing", `(:predicates (p ?x)) (:action a :parameters (?x) :precondition (and (exists (?X) (p ?x)) (p ?x)))`, "(exists (?X - object) (p ?X)) pre (p ptr_object_0)"},
		{"negations", `(:predicates (p) (q)) (:action a :precondition (not (or (imply (p) (q)) (not (and (q) (not ()))))))`, "pre (p) pre (not (q)) pre (q) pre (or)"},
		{"nested conditions", `(:predicates (p) (q)) (:action a :effect (when (p) (and (when (q) (p)) (q))))`, "effect (when (and (and (p)) (q)) (p)) effect (when (p) (q))"},
		{"arithmetic", `(:functions (f)) (:action a :effect (and (assign f (+ 1 2.0 (- (f)))) (scale-up (f) 1e2)))`, "(assign (f) (+ (+ 1 2) (- 0 (f)))) effect (scale-up (f) 100)"},
		{"a predicate called assign", `(:predicates (assign ?x ?y)) (:action a :parameters (?x) :effect (assign ?x ?x))`, "effect (assign ptr_object_0 ptr_object_0)"},
		{"a cost that is read", `(:functions (total-cost)) (:action a :precondition (< (total-cost) 9) :effect (increase (total-cost) 1))`, "total-cost(): number"},
		{"a cost that is assigned", `(:functions (total-cost)) (:action a :effect (assign (total-cost) 1))`, "total-cost(): number"},
		{"accented names", `(:predicates (CAFÉ)) (:action a :effect (café))`, "effect (CAFÉ)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d, err := ParseDomain("d", `(in-package "PDDL") (define (domain d) `+c.sections+")")
			if err != nil {
				t.Fatal(err)
			}
			if got := squeezed(format.Schemas(d)); !strings.Contains(got, c.want) {
				t.Errorf("got %s\nwant in it: %s", got, c.want)
			}
		})
	}
}

func TestProblemNarrowsAConstantForItselfAlone(t *testing.T) {
	d := testkit.Must(ParseDomain("d", "(define (domain d) (:types crate) (:constants a) (:predicates (ready ?c - crate)))"))
	const narrowing = "(define (problem p) (:domain d) (:objects a b - crate) (:init (ready a)) (:goal (and)))"
	wantText(t, format.Problem(testkit.Must(ParseProblem(d, "p", narrowing))), narrowing)
	wantMistake(t, "(define (problem q) (:goal (ready §a)))", `"a" has type object`, func(text string) error {
		_, err := ParseProblem(d, "f", text)
		return err
	})
}

func TestOrdinaryProblems(t *testing.T) {
	d := postProblem().Domain
	for _, c := range []struct{ name, sections, want string }{
		{"any order", `(:goal (closed a)) (:init (closed a)) (:objects a - town)`, "(:init (closed a)) (:goal (and (closed a)))"},
		{"another domain's name", `(:domain mail) (:goal ())`, "(:goal (and))"},
		{"a repeated constant", `(:objects depot a - town depot) (:goal (and))`, "(:objects a - town)"},
		{"a narrower repeat", `(:objects v - vehicle v - van) (:goal ())`, "(:objects v - van)"},
		{"false facts", `(:init (not (closed depot))) (:goal ())`, "(:init)"},
		{"a whole decimal", `(:init (= (distance depot depot) -3.00) (= total-cost 0)) (:goal ())`, "(= (distance depot depot) -3) (= (total-cost) 0)"},
		{"a number that the domain lacks", `(:init (= (petrol-burnt) 0.5) (= (total-cost) 0)) (:goal ())`, "(:init (= (total-cost) 0))"},
		{"one value twice", `(:init (= (total-cost) 2) (= (total-cost) 2)) (:goal ())`, "(= (total-cost) 2)"},
		{"a contradictory goal", `(:goal (and (closed depot) (and (not (closed depot)))))`, "(:goal (and (closed depot) (not (closed depot))))"},
		{"a number on the left", `(:goal (= 4 (distance depot depot)))`, "(= (distance depot depot) 4)"},
		{"advice", `(:requirements :strips) (:goal ()) (:length (:serial 3)) (:metric minimize total-time)`, "(:goal (and))"},
	} {
		t.Run(c.name, func(t *testing.T) {
			in, err := ParseProblem(d, "p", "(define (problem p) "+c.sections+")")
			if err != nil {
				t.Fatal(err)
			}
			checkInstance(t, in)
			if got := squeezed(format.Problem(in)); !strings.Contains(got, c.want) {
				t.Errorf("got %s\nwant in it: %s", got, c.want)
			}
		})
	}
}
