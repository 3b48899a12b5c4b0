package heuristic

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/checker"
	"bfgp/internal/heuristic/job"
	survey "bfgp/internal/heuristic/worked/survey"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/internal/task"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/plannertest"
	"bfgp/internal/testkit/random"
	"bfgp/internal/testkit/sandboxtest"
	"bfgp/pointers"
	"bfgp/translator"
)

func TestMain(m *testing.M) { sandboxtest.Main(m) }

// unbuilt is a heuristic that needs no compiler.
func unbuilt(setUp func(*state.State) func() float64) Heuristic {
	return inProcess(func(ctx context.Context, request job.Request) (job.Reply, error) {
		space := state.NewSpace(request.Instance)
		return request.Run(ctx, space, setUp(space.State)), nil
	})
}

func viewing(setUp func(*task.Task) func() float64) Heuristic {
	return unbuilt(func(s *state.State) func() float64 { return setUp(task.New(s)) })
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
	after := func(plan []pointers.Action) *checker.State {
		s := checker.NewState(context.Background(), in)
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

func checkOne(t *testing.T, h Heuristic, in *pointers.Instance, budget Budget) (verdict Trial) {
	t.Helper()
	if err := Check(t.Context(), h, []*pointers.Instance{in}, budget, func(v Trial) { verdict = v }); err != nil {
		t.Fatal(err)
	}
	return verdict
}

func TestCheckAgreesWithBruteForce(t *testing.T) {
	d, found := testkit.Must(translator.ParseDomain("mixed", random.Mixed)), map[explore.Finding]int{}
	for seed := range 1000 {
		in := plannertest.Task(d, seed)
		v := checkOne(t, unbuilt(func(s *state.State) func() float64 {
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

func workedFile(name string) string { return string(testkit.Must(texts.ReadFile("worked/" + name))) }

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
		{(PDDL{}).builtin("goalcount"), trail(3, true), `a plateau: a state has value 2, and its best successor 2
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
		if v := checkOne(t, c.h, c.in, Budget{}); v.Failure+"\n"+v.Detail != c.want {
			t.Errorf("got\n%s\n%s\nwant\n%s", v.Failure, v.Detail, c.want)
		}
	}
}

func TestACheckOutOfTimeStillClimbs(t *testing.T) {
	in := trail(500, true)
	if v := checkOne(t, viewing(survey.New), in, Budget{Check: 1}); v.Finding != explore.Unrefuted {
		t.Errorf("a good heuristic: %+v", v)
	}
	if v := checkOne(t, (PDDL{}).builtin("goalcount"), in, Budget{Check: 1}); v.Finding != explore.Plateau {
		t.Errorf("a bad heuristic: %+v", v)
	}
	if v := checkOne(t, viewing(survey.New), in, Budget{Check: 1, Solve: 1}); v.Finding != TooSlow {
		t.Errorf("with no time to climb: %+v", v)
	}
}

func TestTrialsComeInOrderUpToTheFirstFailure(t *testing.T) {
	tasks := []*pointers.Instance{trail(9, true), trail(6, false), trail(3, true), trail(5, true), trail(7, false)}
	for _, threads := range []int{1, 2, 8} {
		var got []string
		err := Check(t.Context(), viewing(survey.New), tasks, Budget{Threads: threads}, func(trial Trial) {
			got = append(got, fmt.Sprint(trial.Task.Size(), trial.Failed()))
		})
		if err != nil || !slices.Equal(got, []string{"3 false", "5 false", "6 true"}) {
			t.Errorf("%d threads: %v, %v", threads, got, err)
		}
	}
}
