package subgoal

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/relax"
	"bfgp/internal/planning/state"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
	"bfgp/validate"
)

// A house with a negative, a disjunctive and a numeric precondition, and conditional effects.
const house = `(define (domain house) (:requirements :adl :numeric-fluents) (:types room)
 (:predicates (in ?r - room) (door ?a ?b - room) (locked ?r - room) (key ?r - room) (lit ?r - room)
  (wired ?a ?b - room) (swept ?r - room))
 (:functions (charge))
 (:action walk :parameters (?a ?b - room) :precondition (and (in ?a) (door ?a ?b) (not (locked ?b)))
  :effect (and (not (in ?a)) (in ?b)))
 (:action unlock :parameters (?a ?b - room) :precondition (and (in ?a) (or (key ?a) (lit ?b))) :effect (not (locked ?b)))
 (:action crank :parameters (?r - room) :precondition (and (in ?r) (< (charge) 2)) :effect (increase (charge) 1))
 (:action switch :parameters (?a - room) :precondition (and (in ?a) (>= (charge) 2))
  :effect (and (assign (charge) 0) (forall (?b - room) (when (and (wired ?a ?b) (not (swept ?b))) (lit ?b)))))
 (:action sweep :parameters (?r - room) :precondition (in ?r) :effect (and (swept ?r) (not (lit ?r)))))`

func instance(init, goal string) *pointers.Instance {
	text := `(define (problem p) (:domain house) (:objects a b c d - room) (:init (in a) (= (charge) 0) %s) (:goal (and %s)))`
	return testkit.Must(translator.ParseProblem(testkit.Must(translator.ParseDomain("domain", house)), "problem", fmt.Sprintf(text, init, goal)))
}

func all(pointers.SchemaID) bool { return true }

func planner(t *testing.T, in *pointers.Instance) *Planner {
	return testkit.Must(New(t.Context(), in, all, 1000))
}

func actions(plan []state.Transition) (actions []pointers.Action) {
	for _, step := range plan {
		actions = append(actions, step.Action)
	}
	return actions
}

func randomInstance(rng *rand.Rand) *pointers.Instance {
	room := func() string { return string(rune('a' + rng.IntN(4))) }
	var init strings.Builder
	for range 6 {
		fmt.Fprintf(&init, "(door %s %s)", room(), room())
	}
	fmt.Fprintf(&init, "(locked %s) (locked %s) (key %s) (wired %s %s) (wired %s %s)", room(), room(), room(), room(), room(), room(), room())
	goals := []string{"(in %s)", "(not (in %s))", "(lit %s)", "(swept %s)", "(not (locked %s))"}
	return instance(init.String(), fmt.Sprintf(goals[rng.IntN(len(goals))], room()))
}

// From the end of a random walk, there must be a plan exactly if blind search finds one, and the checker must accept it.
func TestAgreesWithBlindSearch(t *testing.T) {
	rng, ends := rand.New(rand.NewPCG(1, 1)), map[stop.Reason]int{}
	for round := range 400 {
		in := randomInstance(rng)
		space := state.NewSpace(in)
		var walk []explore.Step
		for range rng.IntN(4) {
			steps := slices.Collect(space.Successors)
			walk = append(walk, steps[rng.IntN(len(steps))])
			space.Apply(walk[len(walk)-1])
		}
		after := space.Plan(walk)
		want := explore.Search(t.Context(), space, func() float64 { return 0 }, explore.Options{Algorithm: explore.Greedy})
		got := planner(t, in).Plan(t.Context(), Request{After: after, Goal: state.GoalLiterals(in)[0], Effort: 1e9})
		if got.Stop != want.Stop {
			t.Fatalf("round %d: %v, but blind search: %v", round, got.Stop, want.Stop)
		}
		if _, err := validate.CheckPlan(in, append(after, actions(got.Plan)...)); (err == nil) != (got.Stop == stop.Solved) {
			t.Fatalf("round %d: %v, but the checker says %v", round, got.Stop, err)
		}
		ends[got.Stop]++
	}
	if ends[stop.Solved] < 100 || ends[stop.Exhausted] < 100 {
		t.Errorf("too few of one kind: %v", ends)
	}
}

// Walking away is the quickest way to the key, but a light opens the lock too.
func TestProtection(t *testing.T) {
	for _, c := range []struct {
		name, wiring     string
		protected, steps int
	}{
		{"with none, the walk", "(wired a c)", 0, 2},
		{"a longer plan spares the goal", "(wired a c)", 1, 4},
		{"the goal gives way if it must", "", 1, 2},
	} {
		in := instance("(door a b) (key b) (locked c)"+c.wiring, "(in a) (not (locked c))")
		goals := state.GoalLiterals(in)
		if r := planner(t, in).Plan(t.Context(), Request{Goal: goals[1], Protect: goals[:c.protected], Effort: 1e9}); len(r.Plan) != c.steps {
			t.Errorf("%s: %d steps, want %d", c.name, len(r.Plan), c.steps)
		}
	}
}

func TestTransitionsSayWhatHappened(t *testing.T) {
	in := instance("(wired a b) (wired a c) (wired a d) (swept c) (lit d)", "(lit b)")
	goal := state.GoalLiterals(in)[0]
	plan := planner(t, in).Plan(t.Context(), Request{Goal: goal, Effort: 1e9}).Plan
	last := plan[len(plan)-1]
	if len(last.Changed) != 1 || !last.Changed[0].Equal(goal) {
		t.Errorf("changed %v, want only %v", last.Changed, goal)
	}
	if len(last.Fired) != 3 || !last.Fired[1].Equal(goal) || !slices.Equal(last.Fired[1].Binding.Objects, []int{0, 1}) {
		t.Fatalf("fired %v, want the charge and the lights of b and d", last.Fired)
	}
	if len(last.Reads) != 1 || !last.Reads[0].Equal(plan[0].Fired[0].Atom) {
		t.Errorf("read %v, want the charge that the first step wrote", last.Reads)
	}
}

func TestLimits(t *testing.T) {
	in := instance("(wired a b)", "(lit b)")
	request := Request{Goal: state.GoalLiterals(in)[0], Effort: 1}
	if r := planner(t, in).Plan(t.Context(), request); r.Stop != stop.OutOfEffort || r.Work == 0 {
		t.Errorf("with no effort: %+v", r)
	}
	request.Effort = 1e9
	noCrank := func(s pointers.SchemaID) bool { return in.Domain.Schemas[s].Name != "crank" }
	if r := testkit.Must(New(t.Context(), in, noCrank, 1000)).Plan(t.Context(), request); r.Stop != stop.Exhausted {
		t.Errorf("with no crank: %+v", r)
	}
	if _, err := New(t.Context(), in, all, 2); !errors.Is(err, relax.ErrTooLarge) {
		t.Errorf("with room for two effects: %v", err)
	}
}
