package compose

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/classical"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/translator"
	"bfgp/validate"
)

func task(domain, problem string) *pointers.Instance {
	d := testkit.Must(translator.ParseDomain("d", "(define (domain d) "+domain+")"))
	return testkit.Must(translator.ParseProblem(d, "p", "(define (problem p) (:domain d) "+problem+")"))
}

// solvesAlone reports whether a guide solves a task with no search, and checks its plan if so.
func solvesAlone(t *testing.T, g classical.Guide, in *pointers.Instance) bool {
	t.Helper()
	plan, solves := g.Act(t.Context(), in, func(int64) {})
	if _, err := validate.CheckPlan(in, plan); solves != (err == nil) {
		t.Errorf("it says %v, and the checker %v", solves, err)
	}
	return solves
}

func TestTheDefaultProceduresNeedNoExamples(t *testing.T) {
	if !solvesAlone(t, Guides()[1], instances(domainOf("shuttle"), 200)[0]) {
		t.Error("not solved")
	}
}

func TestVariationsAvoidDeadEnds(t *testing.T) {
	const n = 12
	tasks := map[string]*pointers.Instance{
		"supplies along a one-way road": task(
			`(:types place log stove) (:predicates (in ?p - place) (road ?p ?q - place) (lies ?l - log ?p - place) (held ?l - log) (stands ?s - stove ?p - place) (lit ?s - stove))
			(:action go :parameters (?p ?q - place) :precondition (and (in ?p) (road ?p ?q)) :effect (and (in ?q) (not (in ?p))))
			(:action take :parameters (?l - log ?p - place) :precondition (and (in ?p) (lies ?l ?p)) :effect (and (held ?l) (not (lies ?l ?p))))
			(:action light :parameters (?s - stove ?l - log ?p - place) :precondition (and (in ?p) (stands ?s ?p) (held ?l)) :effect (and (lit ?s) (not (held ?l))))`,
			"(:objects p0"+numbered(n, "p#")+" - place"+numbered(n, "l#")+" - log"+numbered(n, "s#")+" - stove) (:init (in p0)"+
				numbered(n, fmt.Sprintf("(road p@ p#) (lies l# p@) (stands s# p%d)", n))+") (:goal (and"+numbered(n, "(lit s#)")+"))"),
		"supplies that only some goals need": task(
			`(:types room guest) (:predicates (free ?r - room) (level ?r - room) (walks ?g - guest) (rolls ?g - guest) (housed ?g - guest))
			(:action house :parameters (?g - guest ?r - room) :precondition (and (walks ?g) (free ?r)) :effect (and (housed ?g) (not (free ?r))))
			(:action house-level :parameters (?g - guest ?r - room) :precondition (and (rolls ?g) (level ?r) (free ?r)) :effect (and (housed ?g) (not (free ?r))))`,
			"(:objects"+numbered(n, "low#")+numbered(n, "high#")+" - room"+numbered(n, "w#")+numbered(n, "r#")+" - guest) (:init"+
				numbered(n, "(free low#) (level low#) (free high#) (walks w#) (rolls r#)")+") (:goal (and"+numbered(n, "(housed w#) (housed r#)")+"))"),
		"goals that shut others out": task(
			`(:predicates (behind ?a ?b) (filled ?a))
			(:action fill :parameters (?a ?b) :precondition (and (behind ?a ?b) (not (filled ?b))) :effect (filled ?a))`,
			"(:objects c0"+numbered(n, "c#")+") (:init"+numbered(n, "(behind c# c@)")+") (:goal (and"+numbered(n, "(filled c#)")+"))"),
	}
	for name, in := range tasks {
		t.Run(name, func(t *testing.T) {
			guides := Guides()
			if solvesAlone(t, guides[1], in) {
				t.Error("the default procedures solve it, so it shows nothing")
			}
			if !solvesAlone(t, guides[0], in) {
				t.Error("no variation solves it")
			}
		})
	}
}

// Each guide runs to its end here, though the search alone would settle such a small task first.
func TestGuidesAreSoundOnRandomDomains(t *testing.T) {
	solved := 0
	for seed := range 12 {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		d := testkit.Must(translator.ParseDomain("random", random.Moves(rng, 2)))
		in := testkit.Must(translator.ParseProblem(d, "random", random.Map(rng, 2)))
		for f, fn := range d.Functions {
			if tuples := random.Tuples(in, fn.Params); fn.Kind == pointers.Predicate && !d.Static(pointers.FuncID(f)) && len(tuples) > 0 {
				in.Goal.Wanted[f] = pointers.Facts{}
				in.Goal.Wanted[f].Append(1, tuples[rng.IntN(len(tuples))]...)
				break
			}
		}
		for _, g := range Guides() {
			if solvesAlone(t, g, in) {
				solved++
			}
		}
	}
	if solved < 6 {
		t.Errorf("only %d guides solved their tasks", solved)
	}
}

func TestGuidesEndWithTheirContext(t *testing.T) {
	in := instances(domainOf("towers"), 200)[0]
	for i, g := range Guides() {
		ctx, cancel := context.WithCancel(t.Context())
		if _, solves := g.Act(ctx, in, func(int64) { cancel() }); solves {
			t.Errorf("guide %d went on to a plan", i)
		}
		cancel()
	}
}

func TestGuidesLeaveThePlannerComplete(t *testing.T) {
	// The procedures house all guests but one, and the search has to show that nothing does better.
	in := task(`(:predicates (free ?r) (housed ?g)) (:action house :parameters (?g ?r) :precondition (free ?r) :effect (and (housed ?g) (not (free ?r))))`,
		"(:objects o0"+numbered(6, "o#")+") (:init"+numbered(6, "(free o#)")+") (:goal (and (housed o0)"+numbered(6, "(housed o#)")+"))")
	if r := classical.Plan(t.Context(), in, Guides()...); r.Stop != stop.Exhausted {
		t.Error(r.Stop)
	}
}
