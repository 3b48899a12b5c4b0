package ram_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/planning/moves"
	"bfgp/internal/planning/state"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
	"bfgp/validate"
)

// fewestMoves searches real states for the first of the shortest plans that take
// a mover from its first place to the target. The moves are all the actions.
func fewestMoves(in *pointers.Instance, before []pointers.Action, mover, target pointers.ObjectID) (plan []pointers.Action, found bool) {
	s, places := state.New(in), in.Members(in.Domain.Functions[0].Params[1])
	take := func(a pointers.Action) bool {
		schema := &in.Domain.Schemas[a.Schema]
		b := state.Binding{Vars: schema.Vars, Objects: state.Ints(nil, a.Args)}
		if !s.Holds(&schema.Pre, b) {
			return false
		}
		return s.Apply(schema, b)
	}
	replay := func(plan []pointers.Action) {
		s.Rewind()
		for _, a := range slices.Concat(before, plan) {
			take(a)
		}
	}
	isAt := func(place pointers.ObjectID) bool { return s.Relation(0).Holds([]int{int(mover), int(place)}) }
	replay(nil)
	if isAt(target) {
		return nil, true
	}
	start, seen := places[slices.IndexFunc(places, isAt)], map[string]bool{}
	for plans := [][]pointers.Action{nil}; len(plans) > 0; plans = plans[1:] {
		plan, from := plans[0], start
		if len(plan) > 0 {
			from = plan[len(plan)-1].Args[2]
		}
		if from == target {
			return plan, true
		}
		replay(plan)
		for schema := range in.Domain.Schemas {
			for _, to := range places {
				a := pointers.Action{Schema: pointers.SchemaID(schema), Args: []pointers.ObjectID{mover, from, to}}
				if !take(a) {
					continue
				}
				if key := fmt.Sprint(to, s.Key()); !seen[key] {
					seen[key], plans = true, append(plans, append(slices.Clone(plan), a))
				}
				s.Undo()
			}
		}
	}
	return nil, false
}

// withRules makes the moves of a random domain need a derived atom, and divide a cost.
func withRules(domain string, r *rand.Rand) string {
	bodies := []string{
		"(or (lit ?p) (exists (?q - place) (and (gate ?q ?p) (glows ?q))))",
		"(not (exists (?m - mover) (at0 ?m ?p)))",
		"(exists (?q - place) (and (road0 ?q ?p) (> (toll ?q) 1.5)))",
	}
	rule := fmt.Sprintf("(total-cost))\n(:derived (glows ?p - place) %s)\n(:action go0-0", bodies[r.IntN(len(bodies))])
	return strings.NewReplacer("(lit ?p - place)", "(lit ?p - place) (glows ?p - place)", "(total-cost))\n(:action go0-0", rule,
		"(road0 ?a ?b)", "(road0 ?a ?b) (glows ?b)", "(road1 ?a ?b)", "(road1 ?a ?b) (glows ?a)",
		"(fare ?m ?a)", "(/ 1 (- (fare ?m ?a) 3))").Replace(domain)
}

func TestTravelAgreesWithASearchOverStates(t *testing.T) {
	const tour = `for(ptr_place_0++,5) for(ptr_mover_0++,4) test(reachable(at0(ptr_mover_0,ptr_place_0)))
		travel(at0(ptr_mover_0,ptr_place_0)) endfor(ptr_mover_0++,1) endfor(ptr_place_0++,0)`
	seen := map[string]int{}
	for seed := range uint64(900) {
		r := rand.New(rand.NewPCG(seed, 7))
		domain, problem := random.Moves(r, 1), random.Map(r, 1)
		if seed%3 == 0 {
			domain = withRules(domain, r)
		}
		problem = strings.TrimSuffix(problem, ")") + " (:metric minimize (total-time)))" // so that costs only close roads
		d := testkit.Must(translator.ParseDomain("", domain))
		in := testkit.Must(translator.ParseProblem(d, "", problem))
		m := ram.NewMachine(testkit.Must(ram.Parse(d, "", strings.Join(strings.Fields(tour), "\n"))))
		m.Record = true
		for loaded(t, m, in); m.Line() < 6; m.Step() {
			if m.Line() != 3 {
				continue
			}
			target, _ := m.Pointer(0)
			mover, _ := m.Pointer(1)
			before, reachable := m.Plan(), m.Flags().CF()
			want, found := fewestMoves(in, before, mover, target)
			m.Step()
			if got := m.Plan()[len(before):]; reachable != found || m.Flags().CF() != found || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("%s\n%s\nafter %v, reachable is %v and travel takes %v; want %v, %v", domain, problem, before, reachable, got, found, want)
			}
			seen[fmt.Sprint("exact ", moves.Of(d, 0).Exact, ", found ", found, ", far ", len(want) > 1)]++
		}
		if _, err := validate.CheckPlan(in, m.Plan()); err != nil {
			t.Fatal(err)
		}
	}
	if t.Log(seen); len(seen) != 6 {
		t.Errorf("some kind of case is missing: %v", seen)
	}
}

// Each path through this grid lights other cells, so real states are too many to search.
func TestTravelLightsItsWayAcrossAGrid(t *testing.T) {
	const side = 30
	d := testkit.Must(translator.ParseDomain("", `(define (domain d) (:constants end) (:predicates (at ?x) (road ?a ?b) (lit ?x))
		(:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b) (lit ?a)) :effect (and (not (at ?a)) (at ?b) (lit ?b))))`))
	var objects, roads strings.Builder
	for i := range side * side {
		fmt.Fprintf(&objects, "c%d ", i)
		if i%side > 0 {
			fmt.Fprintf(&roads, "(road c%d c%d) ", i-1, i)
		}
		if i >= side {
			fmt.Fprintf(&roads, "(road c%d c%d) ", i-side, i)
		}
	}
	in := testkit.Must(translator.ParseProblem(d, "", fmt.Sprintf(
		"(define (problem p) (:objects %s) (:init (at c0) (lit c0) (road c%d end) %s) (:goal (at end)))", &objects, side*side-1, &roads)))
	m := loaded(t, ram.NewMachine(testkit.Must(ram.Parse(d, "", "travel(at(end))"))), in)
	if status := m.Resume(9); status != ram.Solved || m.Actions() != 2*side-1 || m.Work() > 20*side*side {
		t.Errorf("%v after %d moves and %d units of work", status, m.Actions(), m.Work())
	}
}
