package classical

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/plannertest"
	"bfgp/internal/testkit/random"
	"bfgp/internal/work/schedule"
	"bfgp/pointers"
	"bfgp/translator"
)

func parse(domain, problem string) *pointers.Instance {
	d := testkit.Must(translator.ParseDomain("domain", "(define (domain d) "+domain+")"))
	return testkit.Must(translator.ParseProblem(d, "problem", "(define (problem p) "+problem+")"))
}

// wander is a guide that takes a few actions at random.
func wander(rng *rand.Rand) Guide {
	return Guide{Trusted: true, Act: func(_ context.Context, in *pointers.Instance, _ func(int64)) ([]pointers.Action, bool) {
		sp := state.NewSpace(in)
		var path []explore.Step
		for range rng.IntN(5) {
			if steps := slices.Collect(sp.Successors); len(steps) > 0 {
				path = append(path, steps[rng.IntN(len(steps))])
				sp.Apply(path[len(path)-1])
			}
		}
		return sp.Plan(path), sp.Goal()
	}}
}

// randomSums has numbers that move within bounds, under comparisons of every form.
func randomSums(rng *rand.Rand) *pointers.Instance {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	term := func() string { return pick("(x)", "(y)", "(x)", "(y)", "(k)", "1", "-2") }
	comparison := func() string {
		return fmt.Sprintf("(%s (%s %s %s) %s)", pick("<", "<=", "=", ">=", ">"), pick("+", "-", "*", "/"), term(), term(), term())
	}
	domain := "(:functions (x) (y) (k))"
	for i := range 3 {
		changed := pick("(x)", "(y)")
		domain += fmt.Sprintf("(:action a%d :precondition (and (< -4 %s) (< %[2]s 4) %s) :effect (%s %[2]s %[5]s))",
			i, changed, pick("", comparison()), pick("increase", "decrease", "assign"), pick("1", "-1", "(k)", "(x)"))
	}
	return parse(domain, fmt.Sprintf("(:init (= (x) 1) (= (y) 0) (= (k) %s)) (:goal (and %s %s))", pick("-1", "0", "2"), comparison(), pick("", "(= (y) 2)")))
}

// Each member runs alone here, since in a portfolio the first would hide the others.
func TestEachMemberIsComplete(t *testing.T) {
	mixed := testkit.Must(translator.ParseDomain("mixed", random.Mixed))
	grid := testkit.Must(translator.ParseDomain("grid", plannertest.Grid))
	rng, searched := rand.New(rand.NewPCG(1, 1)), 0
	for seed := range 250 {
		tasks := []*pointers.Instance{randomSums(rng), randomSums(rng)}
		if in := plannertest.Task(mixed, seed); in.Size() <= 7 {
			tasks = append(tasks, in)
		}
		if seed < 40 {
			tasks = append(tasks, testkit.Must(translator.ParseProblem(grid, "p", plannertest.GridProblem(seed, ""))))
		}
		for _, in := range tasks {
			want := testkit.Must(Solve(t.Context(), in, Blind, explore.Options{Algorithm: explore.AStar}))
			p := &portfolio{ctx: t.Context(), in: in, maxGround: maxDefaultGround}
			p.grounding = schedule.NewCoroutine(p.ground)
			for i, m := range []member{p.lookingAhead, p.stepwise, p.guided(wander(rng))} {
				var got Result
				got.Plan, got.Stop = m(func(int64) {})
				if got.Stop != want.Stop {
					t.Fatalf("seed %d, %s: member %d is %s, want %s", seed, in.Domain.Name, i, got.Stop, want.Stop)
				} else if got.Stop == stop.Solved {
					mustBeValid(t, in, got)
				}
			}
			if len(want.Plan) > 1 {
				searched++
			}
		}
	}
	if searched < 30 {
		t.Errorf("only %d tasks needed a search", searched)
	}
}

// courier is a ring of places with one charger, and parcels for the far side.
func courier(places, parcels int) *pointers.Instance {
	const domain = `(:predicates (in ?p) (road ?p ?q) (charger ?p) (at ?x ?p) (held ?x) (free)) (:functions (battery))
	 (:action go :parameters (?p ?q) :precondition (and (in ?p) (road ?p ?q) (>= (battery) 1)) :effect (and (not (in ?p)) (in ?q) (decrease (battery) 1)))
	 (:action charge :parameters (?p) :precondition (and (in ?p) (charger ?p)) :effect (assign (battery) 24))
	 (:action take :parameters (?x ?p) :precondition (and (in ?p) (at ?x ?p) (free)) :effect (and (held ?x) (not (at ?x ?p)) (not (free))))
	 (:action put :parameters (?x ?p) :precondition (and (in ?p) (held ?x)) :effect (and (at ?x ?p) (free) (not (held ?x))))`
	var objects, init, goal strings.Builder
	for p := range places {
		fmt.Fprintf(&objects, " p%d", p)
		fmt.Fprintf(&init, "(road p%d p%d) (road p%[2]d p%[1]d)", p, (p+1)%places)
	}
	for x := range parcels {
		fmt.Fprintf(&objects, " x%d", x)
		fmt.Fprintf(&init, "(at x%d p%d)", x, 1+x%3)
		fmt.Fprintf(&goal, "(at x%d p%d)", x, places/2)
	}
	return parse(domain, fmt.Sprintf("(:objects%s) (:init (in p0) (charger p0) (free) (= (battery) 24) %s) (:goal (and %s))", &objects, &init, &goal))
}

func TestLookaheadsDriveAndRefill(t *testing.T) {
	in := courier(10, 30)
	r := Plan(t.Context(), in)
	if r.Stop != stop.Solved || r.Evaluated > 10 {
		t.Fatalf("%s after %d evaluations", r.Stop, r.Evaluated)
	}
	mustBeValid(t, in, r)
}

func TestATaskTooLargeToGroundIsStillSearched(t *testing.T) {
	in := courier(6, 3)
	r := (&portfolio{ctx: t.Context(), in: in, maxGround: 3}).plan(nil)
	if r.Stop != stop.Solved {
		t.Fatal(r.Stop)
	}
	mustBeValid(t, in, r)
}

func TestAGuideThatNeverEndsCostsOnlyTime(t *testing.T) {
	endless := func(ctx context.Context, _ *pointers.Instance, spend func(int64)) ([]pointers.Action, bool) {
		for ctx.Err() == nil {
			spend(turn)
		}
		return nil, false
	}
	if r := Plan(t.Context(), courier(6, 3), Guide{Act: endless, Trusted: true}); r.Stop != stop.Solved {
		t.Error(r.Stop)
	}
}

// cellar is a square room with two crates for the far corners, so that the pusher has to come round.
func cellar(side int) *pointers.Instance {
	const domain = `(:predicates (in ?p) (line ?p ?q ?r) (beside ?p ?q) (at ?x ?p) (empty ?p))
	 (:action go :parameters (?p ?q) :precondition (and (in ?p) (beside ?p ?q) (empty ?q)) :effect (and (not (in ?p)) (in ?q)))
	 (:action push :parameters (?x ?p ?q ?r) :precondition (and (in ?p) (line ?p ?q ?r) (at ?x ?q) (empty ?r))
	  :effect (and (not (in ?p)) (in ?q) (not (at ?x ?q)) (at ?x ?r) (empty ?q) (not (empty ?r))))`
	var objects, init strings.Builder
	inside := func(x, y int) bool { return min(x, y) >= 0 && max(x, y) < side }
	for cell := range side * side {
		x, y := cell/side, cell%side
		fmt.Fprintf(&objects, " p%d_%d", x, y)
		if x != y || x != 2 && x != side-3 {
			fmt.Fprintf(&init, "(empty p%d_%d)", x, y)
		}
		for _, d := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			if inside(x+d[0], y+d[1]) {
				fmt.Fprintf(&init, "(beside p%d_%d p%d_%d)", x, y, x+d[0], y+d[1])
			}
			if inside(x+2*d[0], y+2*d[1]) {
				fmt.Fprintf(&init, "(line p%d_%d p%d_%d p%d_%d)", x, y, x+d[0], y+d[1], x+2*d[0], y+2*d[1])
			}
		}
	}
	return parse(domain, fmt.Sprintf("(:objects a b%s) (:init (in p0_0) (at a p2_2) (at b p%[3]d_%[3]d) %[2]s) (:goal (and (at a p%[4]d_1) (at b p1_%[4]d)))",
		&objects, &init, side-3, side-1))
}

func TestLookaheadsHaul(t *testing.T) {
	in := cellar(12)
	r := Plan(t.Context(), in)
	if r.Stop != stop.Solved || r.Evaluated > 1 {
		t.Fatalf("%s after %d evaluations", r.Stop, r.Evaluated)
	}
	mustBeValid(t, in, r)
}
