package planner

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/planner/job"
	survey "bfgp/internal/planning/planner/worked/survey"
	"bfgp/internal/planning/state"
	"bfgp/internal/task"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/internal/testkit/sandboxtest"
	"bfgp/pointers"
	"bfgp/translator"
	"bfgp/validate"
)

func TestMain(m *testing.M) { sandboxtest.Main(m) }

// inProcess is a heuristic that needs no building.
type inProcess func(*state.State) func() float64

func (setUp inProcess) run(ctx context.Context, request job.Request, limits sandbox.Limits) (job.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, limits.Time)
	defer cancel()
	space := state.NewSpace(request.Instance)
	return request.Run(ctx, space, setUp(space.State)), nil
}

func viewing(setUp job.SetUp) inProcess {
	return func(s *state.State) func() float64 { return setUp(task.New(s)) }
}

// mixedTask has a goal of a few atoms, so that it often has a plan.
func mixedTask(d *pointers.Domain, seed int) *pointers.Instance {
	r := random.New(d, seed)
	in := r.Instance()
	for f := range in.Goal.Wanted {
		if in.Goal.Wanted[f].Len > 2 || d.Static(pointers.FuncID(f)) {
			in.Goal.Wanted[f] = pointers.Facts{}
		}
	}
	return in
}

// A relaxation that pruned a solvable state, or overestimated, would differ from blind search.
func TestRelaxedHeuristicsAreSound(t *testing.T) {
	d, solved := testkit.Must(translator.ParseDomain("mixed", random.Mixed)), 0
	for seed := range 2500 {
		in := mixedTask(d, seed)
		if in.Size() > 7 {
			continue
		}
		solve := func(h Builtin, algorithm explore.Algorithm) Result {
			return testkit.Must(Solve(t.Context(), in, h, explore.Options{Algorithm: algorithm}, sandbox.Limits{}))
		}
		want := solve(Blind, explore.AStar)
		if got := solve(HMax, explore.AStar); got.Stop != want.Stop || got.Cost != want.Cost {
			t.Fatalf("seed %d: h_max gives %+v, want %+v", seed, got, want)
		}
		for _, h := range []Builtin{FF, HAdd, GoalCount} {
			if got := solve(h, explore.Greedy); got.Stop != want.Stop {
				t.Fatalf("seed %d: %s is %s, want %s", seed, h, got.Stop, want.Stop)
			}
		}
		if want.Length > 1 {
			solved++
		}
	}
	if solved < 40 {
		t.Errorf("only %d tasks needed a search", solved)
	}
}

// noisy is an arbitrary function of a state that tends to fall as goals are met.
func noisy(in *pointers.Instance, seed int, value func(pointers.FuncID, ...pointers.ObjectID) (int64, bool)) float64 {
	hash, unmet := fnv.New32a(), 0
	for i, fn := range in.Domain.Functions {
		f := pointers.FuncID(i)
		for _, args := range random.Tuples(in, fn.Params) {
			if v, _ := value(f, args...); fn.Kind != pointers.Cost {
				hash.Write([]byte{byte(v), byte(seed)})
			}
		}
		for row := range in.Goal.Wanted[f].Len {
			args, wanted := in.Goal.Wanted[f].Row(row)
			if v, _ := value(f, args...); v != wanted {
				unmet++
			}
		}
	}
	return float64(3*unmet + int(hash.Sum32()>>8)%(1+seed%5))
}

// direct reads the definition with the plan checker's states, trying every tuple of objects.
func direct(in *pointers.Instance, seed int, plan []pointers.Action) bool {
	after := func(plan []pointers.Action) *validate.State {
		s := validate.NewState(in)
		if slices.ContainsFunc(plan, func(a pointers.Action) bool { return s.Apply(a) != nil }) {
			return nil
		}
		return s
	}
	here, improves := after(plan), false
	if here.CheckGoal() == nil {
		return true
	}
	for i := range in.Domain.Schemas {
		for _, args := range random.Tuples(in, in.Domain.Schemas[i].Params()) {
			longer := append(slices.Clip(plan), pointers.Action{Schema: pointers.SchemaID(i), Args: args})
			if next := after(longer); next != nil && noisy(in, seed, next.Value) < noisy(in, seed, here.Value) {
				if improves = true; !direct(in, seed, longer) {
					return false
				}
			}
		}
	}
	return improves
}

func checkOne(t *testing.T, h Heuristic, in *pointers.Instance, budget Budget) (verdict Verdict) {
	t.Helper()
	if err := Check(t.Context(), h, []*pointers.Instance{in}, budget, func(v Verdict) { verdict = v }); err != nil {
		t.Fatal(err)
	}
	return verdict
}

func TestCheckAgreesWithBruteForce(t *testing.T) {
	d, found := testkit.Must(translator.ParseDomain("mixed", random.Mixed)), map[explore.Finding]int{}
	for seed := range 1000 {
		in := mixedTask(d, seed)
		v := checkOne(t, inProcess(func(s *state.State) func() float64 {
			return func() float64 {
				return noisy(in, seed, func(f pointers.FuncID, args ...pointers.ObjectID) (int64, bool) {
					return s.Value(f, state.Ints(nil, args))
				})
			}
		}), in, Budget{})
		if (v.Finding == explore.Direct) != direct(in, seed, nil) {
			t.Fatalf("seed %d: %+v", seed, v)
		}
		if v.Expanded > 0 {
			found[v.Finding]++
		}
	}
	for _, kind := range []explore.Finding{explore.Direct, explore.Plateau, explore.LocalMinimum, explore.DeadEnd} {
		if found[kind] < 10 {
			t.Errorf("too few cases of each kind: %v", found)
		}
	}
}

func workedFile(name string) string { return string(testkit.Must(worked.ReadFile("worked/" + name))) }

// trail is a line of sites with the walker on the second, and a goal at each end.
func trail(sites int, bothWays bool) *pointers.Instance {
	var objects, paths strings.Builder
	for i := range sites {
		if fmt.Fprintf(&objects, "s%d ", i); i > 0 {
			if fmt.Fprintf(&paths, "(path s%d s%d)", i-1, i); bothWays {
				fmt.Fprintf(&paths, "(path s%d s%d)", i, i-1)
			}
		}
	}
	return testkit.Must(translator.ParseProblem(testkit.Must(translator.ParseDomain("survey", workedFile("survey/domain.pddl"))), "trail", fmt.Sprintf(
		"(define (problem trail) (:domain survey) (:objects %s - site) (:init (at s1) %s) (:goal (and (mapped s0) (mapped s%d))))", &objects, &paths, sites-1)))
}

func TestCounterexamplesInWords(t *testing.T) {
	rightwards := viewing(func(t *task.Task) func() float64 {
		at, mapped := t.Predicate("at"), t.Predicate("mapped")
		return func() float64 { return float64(10*t.UnmetGoals() - at.All()[0] + mapped.Count()) }
	})
	for _, c := range []struct {
		h    Heuristic
		in   *pointers.Instance
		want string
	}{
		{GoalCount, trail(3, true), `a plateau: a state has value 2, and its best successor 2
This is the initial state.

The state, without static atoms, has value 2:
  (at s1)

Its 3 successors, each with its value, action and changes:
  2 (walk s1 s0) +(at s0) -(at s1)
  2 (walk s1 s2) +(at s2) -(at s1)
  2 (map s1) +(mapped s1)
`},
		{rightwards, trail(3, true), `a local minimum: a state has value 9, and its best successor 10
It is reached by: (walk s1 s2) (map s2)

The state, without static atoms, has value 9:
  (at s2)
  (mapped s2)

Its parent has value 18.

Its 1 successors, each with its value, action and changes:
  10 (walk s2 s1) +(at s1) -(at s2)
`},
		{rightwards, trail(3, false), `a dead end: no action changes a state of value 9, which is no goal
It is reached by: (walk s1 s2) (map s2)

The state, without static atoms, has value 9:
  (at s2)
  (mapped s2)

Its parent has value 18, so the step looked like progress:
  (at s2)
`},
	} {
		if v := checkOne(t, c.h, c.in, Budget{}); v.Summary+"\n"+v.Detail != c.want {
			t.Errorf("got\n%s\n%s\nwant\n%s", v.Summary, v.Detail, c.want)
		}
	}
}

func TestAJoinThatFindsNothingStillStops(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:predicates (done))
	  (:action never :parameters (?a ?b ?c ?d ?e) :precondition (and (= ?a ?e) (not (= ?a ?e))) :effect (done)))`))
	in := pointers.NewInstance(d, "wide", make([]pointers.Object, 1000))
	in.Goal.Wanted[0].Append(1)
	for _, h := range []Builtin{FF, Blind} {
		for _, algorithm := range []explore.Algorithm{explore.Greedy, explore.HillClimbing} {
			if r := testkit.Must(Solve(t.Context(), in, h, explore.Options{Algorithm: algorithm}, sandbox.Limits{Time: 1e7})); r.Stop != stop.Cancelled {
				t.Errorf("%s, %s: %+v", h, algorithm, r)
			}
		}
	}
}

func TestACheckOutOfTimeStillClimbs(t *testing.T) {
	in := trail(500, true)
	if v := checkOne(t, viewing(survey.New), in, Budget{Check: 1}); v.Finding != explore.Unrefuted {
		t.Errorf("a good heuristic: %+v", v)
	}
	if v := checkOne(t, GoalCount, in, Budget{Check: 1}); v.Finding != explore.Plateau {
		t.Errorf("a bad heuristic: %+v", v)
	}
	if v := checkOne(t, viewing(survey.New), in, Budget{Check: 1, Solve: 1}); v.Finding != TooSlow {
		t.Errorf("with no time to climb: %+v", v)
	}
}
